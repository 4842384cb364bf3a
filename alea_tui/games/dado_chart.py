"""The chart of Dado Romano's 36 pairs: a row for the first die, a column for the second."""

from itertools import accumulate
from typing import NamedTuple

from alea.games.dado_romano.pairs import NOTHING, PAIRS, Gain, Pair, SetTo
from alea.games.dado_romano.state import GOAL, DadoRomanoState
from alea.numerals import roman
from alea_tui.kit.grid import Pane, Span
from alea_tui.kit.shared import recurring
from alea_tui.kit.theme import Ink

ROWS = 7
_FACES = range(1, 7)
_LABEL = 3


class Chart(NamedTuple):
    words: tuple[str, ...]  # in the order of the pairs
    ends: tuple[int, ...]  # of each column, whose words stand against its right edge
    legend: Span

    @property
    def width(self) -> int:
        return self.ends[-1]


def _chart(words: list[str], gap: int, legend: Span) -> Chart:
    widths = [max(map(len, words[column::6])) + gap for column in range(6)]
    # The first column's longest word is beside a short numeral, which leaves the gap.
    ends = accumulate(widths, initial=_LABEL - 1)
    return Chart(tuple(words), tuple(ends)[1:], legend)


def _in_one_word(pair: Pair) -> str:
    if pair.kind in ("riddle", "question"):
        return "quiz!" if isinstance(pair.if_wrong, SetTo) else "quiz"
    if pair.dice:
        return "dice" if pair.dice > 1 else "die"
    return "double" if pair.short.startswith("double") else pair.short


BRIEF = _chart(
    [*map(_in_one_word, PAIRS.values())], 1, (" quiz! A wrong answer goes to 0 ", Ink.QUIZ)
)
FULL = _chart(
    [pair.short for pair in PAIRS.values()],
    2,
    (" The first die picks the row, and the second the column ", Ink.MUTED),
)


def paint_chart(pane: Pane, chart: Chart, state: DadoRomanoState, picking: str) -> None:
    """Paints the chart. While a pair is declared, `picking` is "declare" and then its first die."""
    _paint_pairs(pane.middle(chart.width, ROWS), chart, state.pair, state.declared, picking)


@recurring
def _paint_pairs(
    pane: Pane, chart: Chart, thrown: tuple[int, ...], declared: tuple[int, ...], picking: str
) -> None:
    for face, end in zip(_FACES, chart.ends, strict=True):
        pane.part(0, 0, end).right(0, (roman(face), Ink.MUTED))
        pane.write(0, face, roman(face), Ink.CHOSEN if picking == str(face) else Ink.MUTED)
    for (first, second), word in zip(PAIRS, chart.words, strict=True):
        start, end = (_LABEL, *chart.ends)[second - 1], chart.ends[second - 1]
        ink = INKS[first, second]
        if picking:
            pane.part(start, first, end - start, 1).on_click(f"declare:{first}-{second}")
            ink = Ink.GOLD if picking == str(first) else ink
        elif (first, second) in (thrown, declared):
            mark, ink = ("▸", Ink.CHOSEN) if (first, second) == thrown else ("*", Ink.MARKED)
            pane.write(end - len(word) - 1, first, mark, Ink.GOLD)
        pane.write(end - len(word), first, word, ink)


def _ink(pair: Pair) -> Ink:
    if pair.kind in ("out", "debt", "skip"):
        return Ink.LOSS
    if pair.kind in ("riddle", "question"):
        return Ink.QUIZ
    if not isinstance(pair.effect, Gain) or pair.effect is NOTHING:
        return Ink.TEXT
    amounts = [pair.effect.amount(GOAL, pips) for pips in _FACES]
    if min(amounts) > 0:
        return Ink.GAIN
    return Ink.LOSS if max(amounts) < 0 else Ink.TEXT


INKS = {dice: _ink(pair) for dice, pair in PAIRS.items()}


def kind_of(dice: tuple[int, ...], is_reversed: bool) -> Span:
    """Says in a few words what sort of thing a pair brings."""
    pair, ink = PAIRS[dice], INKS[dice]
    if ink == Ink.QUIZ:
        return "a quiz", ink
    if pair.kind in ("out", "debt", "skip"):
        return "a setback", ink
    if isinstance(pair.effect, SetTo):
        return "a jump", ink
    if ink in (Ink.GAIN, Ink.LOSS):
        return ("a gain", Ink.GAIN) if (ink == Ink.GAIN) != is_reversed else ("a loss", Ink.LOSS)
    return {"again": "a new pair", "challenge": "a duel"}.get(pair.kind, "a gamble"), ink
