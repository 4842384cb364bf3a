"""Bots, solvers, the coach and headless tournaments. The names below are public."""

from alea_ai.api import chances, evaluate

__all__ = ["chances", "evaluate"]
