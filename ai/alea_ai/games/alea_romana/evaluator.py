"""Alea Romana's chances: the turn in hand is played out, and the net values its endings."""

from collections.abc import Sequence
from functools import lru_cache

from alea.game import CHANCE
from alea.games.alea_romana import AleaRomana, AleaRomanaState, card_for
from alea_ai.brain import Evaluator
from alea_ai.games.alea_romana import last_round
from alea_ai.games.alea_romana.endings import plan_turn
from alea_ai.games.alea_romana.inputs import seats_of
from alea_ai.games.alea_romana.net import Net
from alea_ai.games.alea_romana.turn import CARDS_AHEAD, SheetTurn
from alea_ai.games.races import with_share


def _as_turn_starts(state: AleaRomanaState) -> AleaRomanaState:
    """Returns the state without its dice, and with the cards that are held now."""
    return AleaRomanaState(state.turn, state.turn, state.sheets, state.cards, state.round)


class AleaRomanaEvaluator(Evaluator[AleaRomana, AleaRomanaState]):
    def __init__(self, game: AleaRomana, net: Net) -> None:
        super().__init__(game)
        self._net = net
        self._turn = lru_cache(maxsize=8)(self._plan)
        self._rough_shares = lru_cache(maxsize=32)(self._estimate)

    def shares_in_play(self, state: AleaRomanaState) -> Sequence[float]:
        start = _as_turn_starts(state)
        if state.to_move != CHANCE and not state.hand:
            if not last_round.is_last_round(self.game, state):
                return self._rough_shares(start)
            state = self.game.apply(state, "roll")
        chance = self._turn(start).worth(state, CARDS_AHEAD)
        shares = (1, 1) if self.game.seats == 2 else self._rough_shares(start)
        return with_share(shares, state.turn, chance)

    def chances(self, state: AleaRomanaState) -> dict[str, float]:
        return self._turn(_as_turn_starts(state)).moves(state, CARDS_AHEAD)

    def _plan(self, start: AleaRomanaState) -> SheetTurn:
        cards = start.cards[start.turn]
        card = card_for("twin", cards)
        return plan_turn(self.game, self._net, start, in_full=[cards - {card}] if card else [])

    def _estimate(self, start: AleaRomanaState) -> Sequence[float]:
        """Returns every seat's chance as a turn starts, without playing the turn out."""
        game = self.game
        if last_round.is_last_round(game, start):
            return last_round.rough_shares(game, start)
        return tuple(self._net.shares(seats_of(start, game.order, game.rounds)).tolist())
