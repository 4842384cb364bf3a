"""Moves with their chances and where those come from: for a hint, a review or a puzzle."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from alea.protocol import DieOutcome
from alea.text import counted

WHAT_A_POINT_IS = "A point is 1 in 100 of the chance of winning."
_FINEST_ODDS = 6**6  # six dice, all thrown again


class WeighedMove(NamedTuple):
    move: str
    label: str
    win: float
    is_exact: bool
    outcomes: Sequence[DieOutcome] = ()

    @property
    def reading(self) -> str:
        return chance(self.win, self.is_exact)

    def reading_after(self, outcome: DieOutcome) -> str:
        return chance(outcome.win, self.is_exact)

    def is_bettered_by(self, outcome: DieOutcome) -> bool:
        """Says whether an outcome leaves at least the chance that the move had."""
        return round(outcome.win - self.win, 3) >= 0

    @staticmethod
    def odds_of(outcome: DieOutcome) -> str:
        share = _fraction(outcome.odds)
        return "always" if share == 1 else str(share)

    @property
    def sentence(self) -> str:
        """Tells of the outcomes, to be read aloud."""
        about = "" if self.is_exact else "about "
        choice = f"If you {self.label[:1].lower()}{self.label[1:]}"
        results = [f"{each.makes}, winning {about}{each.win:.0%}." for each in self.outcomes]
        if len(results) == 1:
            return f"{choice}, whatever falls: {results[0]}"
        told = (
            f"{each.label}, {times_in(each.odds)}: {result}"
            for each, result in zip(self.outcomes, results, strict=True)
        )
        return " ".join((f"{choice}:", *told))


def weigh(
    chances: Iterable[tuple[str, float]],
    outcomes: Mapping[str, Sequence[DieOutcome]],
    is_exact: bool,
    label: Callable[[str], str],
) -> list[WeighedMove]:
    return [
        WeighedMove(move, label(move), win, is_exact, outcomes.get(move, ()))
        for move, win in chances
    ]


def first_with_dice(moves: Iterable[WeighedMove]) -> WeighedMove | None:
    """Returns the move whose outcomes are shown where there is room for those of only one."""
    return next((move for move in moves if move.outcomes), None)


def chance(win: float, is_exact: bool) -> str:
    return f"{win:.1%}" if is_exact else f"≈{win:.0%}"


def _fraction(odds: float) -> Fraction:
    return Fraction(odds).limit_denominator(_FINEST_ODDS)


def times_in(odds: float) -> str:
    share = _fraction(odds)
    return "always" if share == 1 else f"{counted(share.numerator, 'time')} in {share.denominator}"
