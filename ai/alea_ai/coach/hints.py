"""The legal moves of one position, ranked."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from alea.errors import AleaError
from alea.game import CHANCE, OVER, AnyGame
from alea_ai.coach import reasons
from alea_ai.coach.grades import known_cost, probability
from alea_ai.coach.outcomes import Outcome, outcomes_of
from alea_ai.games import brain_for
from alea_ai.judgement import best_move
from alea_ai.strategies import evaluator_for

__all__ = ["Advice", "Coach", "Outcome", "Ranked", "advise", "rank"]


class Ranked(NamedTuple):
    move: str
    win: float


class Advice(NamedTuple):
    best: str
    moves: tuple[Ranked, ...]  # best first
    exact: bool
    why: str
    error: float = 0.0  # the evaluator's
    outcomes: Mapping[str, tuple[Outcome, ...]] = MappingProxyType({})  # by move

    def cost(self, move: str) -> float:
        """Returns the chance of winning that a legal move is known to give away."""
        return known_cost(self.moves[0].win - dict(self.moves)[move], self.error)


class Coach:
    def __init__(self, game: AnyGame, *, wait: bool) -> None:
        self._brain = brain_for(game)
        self.evaluator = evaluator_for(game, wait=wait)

    def chances(self, state: Any) -> dict[str, float]:
        """Returns the chance of winning after each legal move, the best first.

        Raises AleaError unless a player is to choose.
        """
        _check_choice(state)
        chances = self.evaluator.chances(state)
        best = best_move(self._brain, state, chances)
        order = sorted(chances, key=lambda move: (move != best, -chances[move]))
        return {move: probability(chances[move]) for move in order}


def rank(game: AnyGame, state: Any, *, wait: bool) -> Advice:
    """Ranks the legal moves, with no reason and no outcomes: all that a grading needs.

    Raises AleaError unless a player is to choose.
    """
    _check_choice(state)  # before any wait
    return _ranked(Coach(game, wait=wait), state)


def advise(game: AnyGame, state: Any, *, wait: bool) -> Advice:
    """Ranks the legal moves, and says why. Raises AleaError unless a player is to choose."""
    _check_choice(state)  # before any wait
    coach = Coach(game, wait=wait)
    advice = _ranked(coach, state)
    why = reasons.why(coach.evaluator, state, advice.best)
    outcomes = outcomes_of(coach.evaluator, state, dict(advice.moves))
    return advice._replace(why=why, outcomes=outcomes)


def _ranked(coach: Coach, state: Any) -> Advice:
    moves = tuple(map(Ranked._make, coach.chances(state).items()))
    return Advice(moves[0].move, moves, coach.evaluator.exact, "", coach.evaluator.error)


def _check_choice(state: Any) -> None:
    if state.to_move == OVER:
        raise AleaError("the game is over, so there is no move to advise on")
    if state.to_move == CHANCE:
        raise AleaError("chance moves next, so there is no choice to advise on")
