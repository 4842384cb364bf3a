"""The chart of Dado Romano's 36 pairs: a row for the first die, a column for the second."""

from alea.games.dado_romano.pairs import PAIRS, Pair
from alea.games.dado_romano.state import DadoRomanoState
from alea.numerals import roman
from alea_tui.kit.grid import Pane, Span
from alea_tui.kit.shared import recurring
from alea_tui.kit.theme import Ink

ROWS = 7
LEGEND: tuple[Span, ...] = (
    (" ? quiz", Ink.QUIZ),
    ("   = go to", Ink.TEXT),
    ("   d more dice ", Ink.MUTED),
)
_LABEL, _CELL = 3, 5


def chart_width(step: int) -> int:
    return _LABEL + 6 * step


def paint_chart(pane: Pane, state: DadoRomanoState, picking: str, step: int) -> None:
    """Paints the chart. While a pair is declared, `picking` is "declare" and then its first die."""
    _paint_pairs(pane.middle(chart_width(step), ROWS), state.pair, state.declared, picking, step)


@recurring
def _paint_pairs(
    pane: Pane, thrown: tuple[int, ...], declared: tuple[int, ...], picking: str, step: int
) -> None:
    left = _LABEL - _CELL  # A column's cell starts this far from its multiple of the step.
    for face in range(1, 7):
        pane.write(left + face * step, 0, roman(face).rjust(_CELL), Ink.MUTED)
        pane.write(0, face, roman(face), Ink.CHOSEN if picking == str(face) else Ink.MUTED)
    for (first, second), pair in PAIRS.items():
        x, ink = left + second * step, INKS[first, second]
        if picking:
            pane.part(x, first, _CELL, 1).on_click(f"declare:{first}-{second}")
            ink = Ink.GOLD if picking == str(first) else ink
        elif (first, second) in (thrown, declared):
            mark, ink = ("▸", Ink.CHOSEN) if (first, second) == thrown else ("*", Ink.MARKED)
            pane.write(x - 1, first, mark, Ink.GOLD)
        pane.write(x, first, pair.short.rjust(_CELL), ink)


def _ink(pair: Pair) -> Ink:
    if pair.kind in ("out", "debt", "skip"):
        return Ink.LOSS
    if pair.short.startswith("+-"):
        return Ink.TEXT
    return {"+": Ink.GAIN, "x": Ink.GAIN, "-": Ink.LOSS, "?": Ink.QUIZ}.get(pair.short[0], Ink.TEXT)


INKS = {dice: _ink(pair) for dice, pair in PAIRS.items()}
