"""The daily five: the same positions for everybody on a date, on any machine and in any release.

So every draw comes from SHA-256, the games' options are written out, and figures are rounded to
whole numbers before they are compared. The tests pin some dates: change nothing that moves them.
"""

from collections.abc import Iterator, Sequence
from datetime import date
from hashlib import sha256
from itertools import count
from typing import Any, NamedTuple, TypeVar

from alea.game import CHANCE, OVER, AnyGame
from alea.games import new_game
from alea.records import Record
from alea_ai.games import brain_for
from alea_ai.strategies import evaluator_for

T = TypeVar("T")

_CENTURION = new_game("centurion", 2, {"target": 100, "order": "on"})
_ROMANOFF = new_game("romanoff", 2, {"target": 100, "order": "on"})
_TRIBUTUM = new_game("tributum", 2, {"turns": 10, "order": "on"})
_DIE = "IIIVXX"
# Were it always 2 or 3, the first four answers would tell the fifth on two days in five.
_ROLLS_IN_A_DAY = (1, 2, 2, 2, 2, 3, 3, 3, 3, 4)
_GAMES_FOR_A_SURPRISE = 8  # Some kinds are too rare to wait for.

# In ten-thousandths of the chance of winning
_LARGEST_COST_ON_THE_WAY = 100  # of any move that leads to a position
_COSTS = range(151, 1200)  # of the wrong move; a costlier one is plain to see
_COSTS_IF_OBVIOUS = range(151, 400)
_OPEN = range(500, 9500)  # the chance after either move


class _Criteria(NamedTuple):
    """What kind of position one of the five is to be."""

    game: AnyGame
    rolls: bool  # the best move is to roll
    surprises: bool  # the best move is not the one that makes the most points on average


class _Draws:
    """Makes random choices that depend on the seed alone, in any version of Python."""

    def __init__(self, seed: str) -> None:
        self._digests = (sha256(f"{seed}/{n}".encode()).digest() for n in count())

    def pick(self, items: Sequence[T]) -> T:
        return items[int.from_bytes(next(self._digests)) % len(items)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: next(self._digests))


def daily_five(day: date) -> tuple[Record, ...]:
    """Returns the day's five records, each of which ends at a choice between two moves.

    It waits for the strategies, a second at most.
    """
    draws = _Draws(f"daily five/{day.isoformat()}")
    five: list[Record] = []
    for criteria in _draw_criteria(draws):
        # The same dice again, in any order, would feel like the same position.
        shown = [sorted(record.state.hand) for record in five if record.game is criteria.game]
        five.append(_find(criteria, shown, draws, day))
    return tuple(five)


def _draw_criteria(draws: _Draws) -> Iterator[_Criteria]:
    """Draws the five kinds, shuffling each list by itself so that nothing tells the answer."""
    games = draws.shuffled([_CENTURION, _CENTURION, _TRIBUTUM, _TRIBUTUM, _ROMANOFF])
    rolling = draws.pick(_ROLLS_IN_A_DAY)
    rolls = draws.shuffled([place < rolling for place in range(len(games))])
    surprises = draws.shuffled([True, True, False, False, False])
    return map(_Criteria, games, rolls, surprises)


def _find(criteria: _Criteria, shown: list[list[str]], draws: _Draws, day: date) -> Record:
    """Plays games until one has a position that fits, with dice that are not yet `shown`."""
    for games in count():
        if games == _GAMES_FOR_A_SURPRISE:
            criteria = criteria._replace(surprises=False)
        # One position for each hand, or the commonest hands would fill every day.
        by_hand = {state.hand: (moves, state) for moves, state in _fitting(criteria, draws)}
        if hands := sorted(hand for hand in by_hand if sorted(hand) not in shown):
            break
    moves, state = by_hand[draws.pick(hands)]
    players = ("Rival", "Player") if state.to_move else ("Player", "Rival")
    return Record(criteria.game, players, moves, {"date": day.isoformat()})


def _fitting(criteria: _Criteria, draws: _Draws) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Plays one good game, and yields each position that fits with the moves that led to it."""
    game = criteria.game
    evaluator = evaluator_for(game, wait=True)
    state = game.start()
    moves: list[str] = []
    while state.to_move != OVER:
        if state.to_move == CHANCE:
            move = draws.pick(_DIE)
        else:
            chances = _in_ten_thousandths(evaluator.chances(state))
            if _fits(criteria, state, chances):
                yield tuple(moves), state
            enough = max(chances.values()) - _LARGEST_COST_ON_THE_WAY
            move = draws.pick(sorted(move for move in chances if chances[move] >= enough))
        state = game.apply(state, move)
        moves.append(move)


def _fits(criteria: _Criteria, state: Any, chances: dict[str, int]) -> bool:
    """Returns whether a position is an open choice of two moves that meets the criteria."""
    if len(chances) != 2 or not all(chance in _OPEN for chance in chances.values()):
        return False
    wrong, best = sorted(chances, key=chances.__getitem__)
    costs = _COSTS if criteria.surprises else _COSTS_IF_OBVIOUS
    if chances[best] - chances[wrong] not in costs:
        return False
    is_best_to_roll = best == "roll"
    if is_best_to_roll != criteria.rolls:
        return False
    points = _in_ten_thousandths(brain_for(criteria.game).expectations(state))
    is_surprise = points[wrong] > points[best]
    return is_surprise == criteria.surprises


def _in_ten_thousandths(figures: dict[str, float]) -> dict[str, int]:
    """Converts figures to whole ten-thousandths.

    They are rounded a little off the half, where the simple fractions of an endgame could lie.
    """
    return {move: round(figure * 10_000 + 0.01) for move, figure in figures.items()}
