"""A brain for each game, and the arithmetic that they share."""

from alea_ai.games.registry import brain_for, graph_for

__all__ = ["brain_for", "graph_for"]
