"""How each game is drawn, and which keys make its moves."""

from alea_tui.games.registry import PAINTERS, paint_position, painter_for

__all__ = ["PAINTERS", "paint_position", "painter_for"]
