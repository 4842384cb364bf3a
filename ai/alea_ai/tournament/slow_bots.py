"""Which bots make a tournament long, and by how much."""

from typing import NamedTuple

from alea_ai.tournament.plan import Plan
from alea_ai.tournament.results import Results

_SLOW_MOVE_SECONDS = 0.005
_WORTH_TELLING_SECONDS = 10


class SlowBot(NamedTuple):
    name: str
    move_seconds: float
    seconds_left: float  # that its moves will add to the wait


def slow_bots(plan: Plan, results: Results, deals: int, jobs: int) -> list[SlowBot]:
    """Returns the bots whose moves will hold up the rest of so many deals, the costliest first."""
    slow = []
    for bot, conduct in results.conduct.items():
        move_seconds = conduct.timed_seconds / max(conduct.timed_moves, 1)
        if move_seconds < _SLOW_MOVE_SECONDS or not conduct.timed_games:
            continue
        lineups = [each for each in plan.lineups_without(results.withdrawn) if bot in each]
        played = sum(results.won[each].count for each in lineups if each in results.won)
        games_left = (deals * len(lineups) / len(plan.lineups) - played) * plan.seats
        seconds_left = games_left * conduct.timed_seconds / conduct.timed_games / jobs
        if seconds_left >= _WORTH_TELLING_SECONDS:
            slow.append(SlowBot(plan.names[bot], move_seconds, seconds_left))
    return sorted(slow, key=lambda each: -each.seconds_left)
