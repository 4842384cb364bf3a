"""The legal moves of one position, ranked."""

from typing import Any, NamedTuple

from alea.errors import AleaError
from alea.game import CHANCE, OVER, AnyGame
from alea_ai.coach import reasons
from alea_ai.coach.grades import known_cost, probability
from alea_ai.games import brain_for
from alea_ai.judgement import best_move
from alea_ai.strategies import evaluator_for


class Ranked(NamedTuple):
    move: str
    win: float


class Advice(NamedTuple):
    best: str
    moves: tuple[Ranked, ...]  # best first
    exact: bool
    why: str
    error: float = 0.0  # the evaluator's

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


def advise(game: AnyGame, state: Any, *, wait: bool) -> Advice:
    """Ranks the legal moves. Raises AleaError unless a player is to choose."""
    _check_choice(state)  # before any wait
    coach = Coach(game, wait=wait)
    moves = tuple(map(Ranked._make, coach.chances(state).items()))
    best = moves[0].move
    why = reasons.why(coach.evaluator, state, best) if len(moves) > 1 else "It is the only move."
    return Advice(best, moves, coach.evaluator.exact, why, error=coach.evaluator.error)


def _check_choice(state: Any) -> None:
    if state.to_move == OVER:
        raise AleaError("the game is over, so there is no move to advise on")
    if state.to_move == CHANCE:
        raise AleaError("chance moves next, so there is no choice to advise on")
