"""A choice between two moves, and the ways to ask what its margin would be without some fact."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

from alea.game import AnyGame, State
from alea.games.alea_romana import CARDS
from alea.games.numeral_game import HandState
from alea_ai.brain import Evaluator
from alea_ai.coach.outcomes import Branch, branches_of

G = TypeVar("G", bound=AnyGame)
S = TypeVar("S", bound=State)

_NARROW = 0.005


class Fact(NamedTuple):
    kind: str
    words: str
    left: float  # the margin without this fact; below 0, the advice would be the opposite


class Choice(Generic[G, S]):
    """The best move of a position against one other. It asks the evaluator for chances alone."""

    def __init__(self, evaluator: Evaluator[G, S], state: S, best: str, other: str = "") -> None:
        self.evaluator, self.game, self.state = evaluator, evaluator.game, state
        self.seat = state.to_move
        self.chances = evaluator.chances(state)
        self.best, self.other = best, other or _chief_rival(self.chances, best)
        self.margin = self.chances[best] - self.chances[self.other]

    def after(self, move: str) -> S:
        after: S = self.game.apply(self.state, move)
        return after

    def win_in(self, position: S) -> float:
        return self.evaluator.shares(position)[self.seat]

    def margin_in(self, position: S) -> float:
        """Returns the margin in a position that might have been, where both moves are legal."""
        chances = self.evaluator.chances(position)
        return chances[self.best] - chances[self.other]

    def branches(self, move: str) -> list[Branch]:
        """Returns the ways in which the dice after a move can fall."""
        return branches_of(self.evaluator, self.state, move, self.chances[move], {})

    def margin_without(self, branches: Iterable[Branch], move: str) -> float:
        """Returns the margin if some branches of one of the moves were worth what the other is."""
        if move == self.best:
            gains = (each.odds * (each.win - self.chances[self.other]) for each in branches)
        else:
            gains = (each.odds * (self.chances[self.best] - each.win) for each in branches)
        return self.margin - sum(gains)


def turn_ends(choice: Choice[Any, Any]) -> list[Branch]:
    """Returns how a turn of numeral dice ends if its player rolls on, and then plays their best.

    Each end has its whole hand for faces.
    """
    game, evaluator, seat = choice.game, choice.evaluator, choice.seat
    ends = []
    reached: dict[HandState, float] = {choice.state: 1.0}
    while reached:
        onward: dict[HandState, float] = defaultdict(float)
        alike: dict[object, HandState] = {}  # Hands of the same dice and readings play alike.
        for state, odds in reached.items():
            chances = evaluator.chances(state)
            move = "roll" if state is choice.state else max(chances, key=chances.__getitem__)
            if move != "roll":
                ends.append(Branch(odds, tuple(state.hand), game.apply(state, move), chances[move]))
                continue
            thrown = game.apply(state, move)
            for face, face_odds in game.odds(thrown):
                after, hand = game.apply(thrown, face), state.hand + face
                if after.hand:
                    key = *sorted(hand), game.readings[hand]
                    onward[alike.setdefault(key, after)] += odds * face_odds
                else:
                    win = evaluator.shares(after)[seat]
                    ends.append(Branch(odds * face_odds, tuple(hand), after, win))
        reached = onward
    return ends


def close_call(choice: Choice[Any, Any]) -> Iterator[Fact]:
    """Yields that a choice is narrow, if it is: for when no plain fact decides it."""
    if choice.margin < _NARROW:
        yield Fact("close", "It is a close call: the two moves hardly differ.", 0)


def verb_of(move: str) -> str:
    return move.partition(":")[0]


def _chief_rival(chances: dict[str, float], best: str) -> str:
    """Returns the best move of another sort or, where all are of one sort, a middling one."""
    others = sorted((move for move in chances if move != best), key=lambda move: -chances[move])
    unlike = (move for move in others if _sort_of(move) != _sort_of(best))
    return next(unlike, others[len(others) // 2])


def _sort_of(move: str) -> str:
    """Returns a move's verb. But each entry is a sort, and all the cards that mend are one."""
    verb = verb_of(move)
    if verb in ("enter", "twin"):
        return move
    return "mend" if verb in CARDS else verb
