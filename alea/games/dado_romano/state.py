"""A position of Dado Romano, and the ways in which a score can change."""

from typing import Literal, NamedTuple

from alea.game import maker_of, put
from alea.games.dado_romano.pairs import ScoreChange, SetTo

GOAL = 150
SCORE_LIMIT = 9999

# What the turn is waiting for.
Phase = Literal["start", "pair", "dice", "quiz", "verdict", "challenge", "duel", "call"]
Cause = Literal["debt", "declaration", "pair", "setting"]  # A swap is two settings.


class Change(NamedTuple):
    cause: Cause
    seat: int
    old: int
    new: int


class DadoRomanoState(NamedTuple):
    to_move: int
    turn: int
    scores: tuple[int, ...]
    debts: tuple[int, ...]
    round: int = 1
    bell: bool = False
    out: frozenset[int] = frozenset()
    skipping: frozenset[int] = frozenset()
    reversed: frozenset[int] = frozenset()
    phase: Phase = "start"
    # The rest describes the latest turn, and stays on show until the next one's first action.
    declared: tuple[int, ...] = ()
    called: int = 0
    rival: int = -1
    pair: tuple[int, ...] = ()
    first_pair: bool = True
    dice: tuple[int, ...] = ()  # those thrown after the pair, or after a call
    changes: tuple[Change, ...] = ()

    def set_score(self, seat: int, score: int, cause: Cause = "setting") -> "DadoRomanoState":
        score = max(-SCORE_LIMIT, min(SCORE_LIMIT, score))
        to_move, turn, scores, *unchanged, changes = self
        changes = (*changes, _change((cause, seat, scores[seat], score)))
        return _state((to_move, turn, put(scores, seat, score), *unchanged, changes))

    def gain(self, seat: int, points: int, cause: Cause = "pair") -> "DadoRomanoState":
        """Adds points to a seat's score, or takes them off while the seat is reversed."""
        signed = -points if seat in self.reversed else points
        return self.set_score(seat, self.scores[seat] + signed, cause)

    def with_effect(self, effect: ScoreChange) -> "DadoRomanoState":
        """Applies an effect to the score of the player whose turn it is."""
        if isinstance(effect, SetTo):
            return self.set_score(self.turn, effect.score)
        return self.gain(self.turn, effect.amount(self.scores[self.turn], sum(self.dice)))


_change, _state = maker_of(Change), maker_of(DadoRomanoState)
