"""Everybody's score in a row or two, where the players' panel has no room."""

from alea_tui.games.painter import AnyPainter
from alea_tui.kit.grid import Pane, Span, fit
from alea_tui.kit.theme import SEAT_INKS, Ink

_SHORTEST_NAME = 5


def paint_scores(pane: Pane, painter: AnyPainter) -> int:
    """Writes them in a pane's last row, or else its last two, and returns how many it took."""
    scores, seats = [f" {score}" for score in painter.state.scores], len(painter.seats)
    beside_name = max(map(len, scores)) + 2
    rows = 1 if pane.width // seats >= _SHORTEST_NAME + beside_name else 2
    across = -(-seats // rows)
    for row in range(rows):
        spans: list[Span] = []
        for seat in painter.seats[row * across : (row + 1) * across]:
            name = fit(painter.names[seat], pane.width // across - beside_name)
            spans += (f" {name}", SEAT_INKS[seat]), (f"{scores[seat]} ", Ink.STRONG)
        pane.clear_row(pane.height - rows + row)
        pane.centre(pane.height - rows + row, *spans)
    return rows
