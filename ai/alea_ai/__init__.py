"""Bots, solvers, the coach and headless tournaments. The names below are public."""

from alea_ai.api import chances, env, evaluate

__all__ = ["chances", "env", "evaluate"]
