"""An event's or a class's results, counted into its standings."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from alea.protocol import Standing

_DIGITS = 6  # Accuracies and lucks that agree so far differ only by rounding.


class Entrant(NamedTuple):
    id: int
    name: str
    is_here: bool = True
    right: int = 0  # answers, in a class; each is a point


class Result(NamedTuple):
    """One person's part in one finished game."""

    who: int  # an entrant's id
    share: Fraction  # of the win: see `share_of`
    evening: int = 1
    is_final: bool = False
    # These are the coach's, once it has graded the game:
    choices: int = 0
    accuracy: float | None = None
    luck: float | None = None


class Total(NamedTuple):
    """Some of one person's results, added up."""

    games: int = 0
    wins: Fraction = Fraction()
    choices: int = 0
    marks: float = 0  # for those choices, each from 0 to 1
    luck: float | None = None

    def plus(self, results: Sequence[Result]) -> "Total":
        # Fractions are slow to add, so equal shares are counted first.
        shares = Counter(each.share.as_integer_ratio() for each in results)
        all_lucks = (self.luck, *(each.luck for each in results))
        lucks = [luck for luck in all_lucks if luck is not None]
        return Total(
            self.games + len(results),
            sum((count * Fraction(*share) for share, count in shares.items()), self.wins),
            self.choices + sum(each.choices for each in results),
            sum((each.choices * (each.accuracy or 0) for each in results), self.marks),
            sum(lucks) if lucks else None,
        )


class Ranking(NamedTuple):
    rows: tuple[Standing, ...]  # the best first
    best_play: str  # the evening's, as a name, or "" if there is none
    worst_luck: str


def share_of(seat: int, winners: Collection[int]) -> Fraction:
    """Returns a seat's part of the game's one point. It is exact, so three thirds tie with one."""
    return Fraction(1, len(winners)) if seat in winners else Fraction()


def add_up(results: Iterable[Result]) -> dict[int, Total]:
    """Returns the total of each entrant who has a result."""
    return {who: Total().plus(own) for who, own in _by_entrant(results).items()}


def _by_entrant(results: Iterable[Result]) -> defaultdict[int, list[Result]]:
    own = defaultdict(list)
    for result in results:
        own[result.who].append(result)
    return own


def rank(
    entrants: Iterable[Entrant],
    results: Iterable[Result],
    evening: int = 1,
    carried: Mapping[int, Total] | None = None,
) -> Ranking:
    """Returns the standings, by points and then by accuracy, over all the evenings.

    Those who have played this evening's final come first, with its winners on top. Entrants who
    cannot be told apart share a place, in the order given. Results of anybody else are ignored.
    `carried` has the totals of any earlier evenings that are left out of `results`.
    """
    own, before = _by_entrant(results), carried or {}
    tallies = {
        each.id: _Tally(each, own[each.id], before.get(each.id, Total())) for each in entrants
    }
    merits = {who: tally.merit(evening) for who, tally in tallies.items()}
    places: dict[_Merit, int] = {}
    rows = []
    for position, who in enumerate(sorted(merits, key=merits.__getitem__, reverse=True), 1):
        merit = merits[who]
        rows.append(tallies[who].row(merit.points, places.setdefault(merit, position)))
    tonight = [tallies[row.id].of_evening(evening) for row in rows]
    return Ranking(tuple(rows), _best_play(tonight), _worst_luck(tonight))


class _Merit(NamedTuple):
    """What decides a place, the weightiest first."""

    has_played_final: bool
    share_of_final: Fraction
    points: Fraction
    accuracy: float  # below 0 for somebody with no graded choice


@dataclass
class _Tally:
    entrant: Entrant
    results: list[Result]
    carried: Total

    def of_evening(self, evening: int) -> "_Tally":
        results = [each for each in self.results if each.evening == evening]
        return _Tally(self.entrant, results, Total())

    @cached_property
    def total(self) -> Total:
        return self.carried.plus(self.results)

    @property
    def choices(self) -> int:
        return self.total.choices

    @property
    def accuracy(self) -> float | None:
        """Every choice weighs the same, whichever game it was made in."""
        return round(self.total.marks / self.choices, _DIGITS) if self.choices else None

    @property
    def luck(self) -> float | None:
        return None if self.total.luck is None else round(self.total.luck, _DIGITS)

    def merit(self, evening: int) -> _Merit:
        finals = [each.share for each in self.results if each.is_final and each.evening == evening]
        accuracy = self.accuracy
        return _Merit(
            has_played_final=bool(finals),
            share_of_final=max(finals, default=Fraction()),
            points=self.total.wins + self.entrant.right,
            accuracy=-1 if accuracy is None else accuracy,
        )

    def row(self, points: Fraction, place: int) -> Standing:
        return Standing(
            self.entrant.name,
            float(points),
            place,
            games=self.total.games,
            accuracy=self.accuracy,
            luck=self.luck,
            right=self.entrant.right,
            is_here=self.entrant.is_here,
            id=self.entrant.id,
        )


def _best_play(tallies: list[_Tally]) -> str:
    """Names the most accurate of those who made at least half as many choices as is usual."""
    graded = [tally for tally in tallies if tally.choices]
    if not graded:
        return ""
    from statistics import median  # Slow to import, and a solo game loads this module.

    enough = median(tally.choices for tally in graded) / 2
    regulars = [tally for tally in graded if tally.choices >= enough]
    return max(regulars, key=lambda tally: (tally.accuracy, tally.choices)).entrant.name


def _worst_luck(tallies: list[_Tally]) -> str:
    """Names whoever the dice cost most, if they cost anybody anything."""
    lucks = [(tally.luck or 0, tally.entrant.name) for tally in tallies]
    luck, name = min(lucks, default=(0, ""))
    return name if luck < 0 else ""
