"""Lotto's rules of thumb."""

from functools import cache

from alea.games.lotto import Lotto, LottoState
from alea.numerals import DICE, FACES, readings
from alea.text import listed
from alea_ai.course.lesson import RuleOfThumb

_RARE = (4, 6, 8, 14, 16, 21, 24, 25, 26)  # Each comes in 1 turn of 12 or fewer, if rolled for.


def newcomer(game: Lotto, state: LottoState) -> str:
    """Marks the first open number."""
    return game.legal(state)[-1]


def _lacking(game: Lotto, state: LottoState) -> dict[int, int]:
    """Returns each number that a line needs, with how many the fullest such line lacks."""
    lines = game.missing(state.marks[state.turn])
    return {number: len(line) for line in reversed(lines) for number in line}


def _in_hand(game: Lotto, state: LottoState, lacking: dict[int, int]) -> int | None:
    """Returns the reading that serves the fullest line, if any serves a line."""
    needed = [number for number in game.readings[state.hand] if number in lacking]
    return min(needed, key=lacking.__getitem__, default=None)


@cache
def _within_reach(hand: str, order: bool) -> frozenset[int]:
    """Returns the numbers that more dice can make of a hand."""
    numbers: set[int] = set()
    for face in FACES if len(hand) < DICE else ():
        if made := readings(hand + face, order):
            numbers.update(made, _within_reach(hand + face, order))
    return frozenset(numbers)


def _build_a_close_line(game: Lotto, state: LottoState) -> str:
    lacking = _lacking(game, state)
    number = _in_hand(game, state, lacking)
    if number is None:
        return "roll"
    hopes = _within_reach(state.hand, game.order) & lacking.keys()
    is_better = (lacking[hope] in (2, 3) and lacking[hope] < lacking[number] for hope in hopes)
    return "roll" if any(is_better) else f"stop:{number}"


def _common_numbers_can_wait(game: Lotto, state: LottoState) -> str | None:
    lacking = _lacking(game, state)
    number = _in_hand(game, state, lacking)
    if number is None or number in _RARE or lacking[number] <= 3:
        return None
    hopes = _within_reach(state.hand, game.order) & lacking.keys()
    return "roll" if hopes.intersection(_RARE) else None


def _go_for_the_win(game: Lotto, state: LottoState) -> str | None:
    winning = {number for number, count in _lacking(game, state).items() if count == 1}
    if in_hand := winning.intersection(game.readings[state.hand]):
        return f"stop:{max(in_hand)}"
    return "roll" if winning & _within_reach(state.hand, game.order) else None


RULES = (
    RuleOfThumb(
        "build-a-close-line",
        "Build on your fullest lines",
        "Count what each line lacks. If more dice can make a number for a line that lacks only"
        " two or three, roll on, unless the number in hand serves a line as full. Otherwise mark"
        " it, if any line needs it.",
        _build_a_close_line,
    ),
    RuleOfThumb(
        "common-numbers-can-wait",
        "Common numbers can wait",
        f"The rare numbers are {listed(_RARE)}. Mark a common one only if its line lacks three or"
        " fewer, or if more dice cannot make a rare one that you need.",
        _common_numbers_can_wait,
        precedence=1,
    ),
    RuleOfThumb(
        "go-for-the-win",
        "One short? Go for the win",
        "When a line lacks one number, roll past everything else for as long as more dice can"
        " make it, however likely a bust is. When it comes, mark it.",
        _go_for_the_win,
        precedence=2,
    ),
)
