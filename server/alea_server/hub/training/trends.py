"""A player's progress in one game, and the habit that their mistakes give evidence of."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import exp, lgamma, log
from typing import get_args

from alea.protocol import Habit, Trend
from alea.protocol.training import Lead
from alea_server.store.decks import Grade

LEAST_GAMES = 3  # in which the mistake was made
SLIPS = 0.1  # A mistake on no more than this part of its occasions is a slip, and no habit.
SIGNIFICANT = 0.01  # the chance of such evidence where there is no habit


def trend_of(game: str, grades: Sequence[Grade]) -> Trend:
    """Returns the trend of some graded games, which come oldest first."""
    lost = tuple(grade.lost for grade in grades)
    choices = tuple(grade.choices for grade in grades)
    # Earlier releases counted no occasions, and without them a mistake is evidence of nothing.
    counted = [grade for grade in grades if grade.occasions]
    made = Counter(habit for grade in counted for habit in grade.mistakes)
    occasions = sum((Counter(dict(grade.occasions)) for grade in counted), Counter[Habit]())
    games = Counter(kind for grade in counted for kind in _kinds(grade.mistakes))
    habits = [
        kind
        for kind in games
        if games[kind] >= LEAST_GAMES and _has_evidence(kind, made, occasions)
    ]
    if not habits:
        return Trend(game, lost, choices)
    # One that shows with a certain score says more, so it wins over the same one with any score.
    habit = max(habits, key=lambda kind: (_count(made, _any_score(kind)), kind.standing or ""))
    return Trend(game, lost, choices, habit, _count(made, habit), _count(occasions, habit))


def _kinds(mistakes: Iterable[Habit]) -> list[Habit]:
    """Returns each kind among these mistakes once, with its standing and without."""
    return list(dict.fromkeys(kind for each in mistakes for kind in (each, _any_score(each))))


def _any_score(habit: Habit) -> Habit:
    return Habit(habit.played, habit.better, None)


def _count(counts: Counter[Habit], kind: Habit) -> int:
    """Returns the count of a kind. With no standing, it is that of all three together."""
    standings = [kind.standing] if kind.standing else get_args(Lead)
    return sum(counts[Habit(kind.played, kind.better, standing)] for standing in standings)


def _has_evidence(kind: Habit, made: Counter[Habit], occasions: Counter[Habit]) -> bool:
    """Returns whether a mistake is more than a slip, and goes with its standing if it has one."""
    times, out_of = _count(made, kind), _count(occasions, kind)
    if _chance_of_slips(times, out_of) > SIGNIFICANT:
        return False
    if kind.standing is None:
        return True
    in_all, out_of_all = _count(made, _any_score(kind)), _count(occasions, _any_score(kind))
    return _chance_of_bunching(times, out_of, in_all, out_of_all) <= SIGNIFICANT


def _chance_of_slips(times: int, out_of: int) -> float:
    """Returns the chance of so many slips or more: the tail of a binomial distribution."""
    return sum(
        exp(_log_comb(out_of, n) + n * log(SLIPS) + (out_of - n) * log(1 - SLIPS))
        for n in range(times, out_of + 1)
    )


def _chance_of_bunching(times: int, out_of: int, in_all: int, out_of_all: int) -> float:
    """Returns the chance that so many of all the mistakes fall on these occasions, by Fisher."""
    fewest = max(times, in_all - (out_of_all - out_of))
    return sum(
        exp(
            _log_comb(out_of, n)
            + _log_comb(out_of_all - out_of, in_all - n)
            - _log_comb(out_of_all, in_all)
        )
        for n in range(fewest, min(out_of, in_all) + 1)
    )


def _log_comb(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)
