"""Bots, solvers, the coach and headless tournaments. The names below are public."""

from alea_ai.api import as_bot, chances, env, evaluate, gym_env, vector_env

__all__ = ["as_bot", "chances", "env", "evaluate", "gym_env", "vector_env"]
