"""Bots, solvers, the coach and headless tournaments. The names below are public."""

from alea_ai.api import chances

__all__ = ["chances"]
