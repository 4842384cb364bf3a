"""Alea Romana's chances: the turn in hand is played out, and the race estimated from its ends."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from alea.game import CHANCE
from alea.games.alea_romana import AleaRomana, AleaRomanaState, ScoreSheet, card_for
from alea_ai.brain import Evaluator
from alea_ai.games.alea_romana import race
from alea_ai.games.alea_romana.outlook import Outlook, futures
from alea_ai.games.alea_romana.turn import Cards, SheetTurn
from alea_ai.games.hands import Floats
from alea_ai.games.races import with_share

CARDS_AHEAD = 2


class _Setting(NamedTuple):
    """What stays as it is while a turn lasts."""

    seat: int
    round: int
    sheet: ScoreSheet
    rival_sheets: tuple[ScoreSheet, ...]
    rival_cards: tuple[Cards, ...]


def _setting(state: AleaRomanaState) -> _Setting:
    seat, sheets, cards = state.turn, state.sheets, state.cards
    rival_sheets = sheets[:seat] + sheets[seat + 1 :]
    rival_cards = cards[:seat] + cards[seat + 1 :]
    return _Setting(seat, state.round, sheets[seat], rival_sheets, rival_cards)


def _may_twin(cards: Cards) -> bool:
    return card_for("twin", cards) is not None


class AleaRomanaEvaluator(Evaluator[AleaRomana, AleaRomanaState]):
    def __init__(
        self, game: AleaRomana, outlook: Callable[[ScoreSheet, bool], Outlook], roughness: float = 1
    ) -> None:
        """Makes an evaluator whose outlooks err `roughness` times as much as the strategy's."""
        super().__init__(game)
        self._roughness = roughness
        self._outlook = lru_cache(maxsize=1 << 12)(outlook)
        self._turn = lru_cache(maxsize=8)(self._plan)
        self._prospects = lru_cache(maxsize=32)(self._prospects_of)
        self._race = lru_cache(maxsize=32)(self._run_race)

    def shares_in_play(self, state: AleaRomanaState) -> Sequence[float]:
        setting, cards, seat = _setting(state), state.cards[state.turn], state.turn
        mine, *others = self._chances(setting, cards, has_moved=False)[0].tolist()
        shares = [*others[:seat], mine, *others[seat:]]
        if state.to_move != CHANCE and not state.hand:
            return shares
        return with_share(shares, seat, self._turn(setting).worth(state, CARDS_AHEAD))

    def chances(self, state: AleaRomanaState) -> dict[str, float]:
        return self._turn(_setting(state)).moves(state, CARDS_AHEAD)

    def _plan(self, setting: _Setting) -> SheetTurn:
        """Returns a turn that values each ending by the mover's chance of winning after it."""
        return SheetTurn(
            self.game, setting.sheet, lambda cards: self._chances(setting, cards, True)[:, 0]
        )

    def _prospects_of(
        self, sheet: ScoreSheet, may_twin: bool, has_moved: bool, ahead: bool
    ) -> race.Prospects:
        sheets = futures(sheet).sheets if ahead else [sheet]
        return race.prospects(sheets, [self._outlook(s, may_twin) for s in sheets], has_moved)

    def _chances(self, setting: _Setting, cards: Cards, has_moved: bool) -> Floats:
        """Returns every seat's chance, the mover's first.

        There is one row before the turn or, if `has_moved`, one for each way of ending it.
        """
        held = np.array([len(cards), *map(len, setting.rival_cards)], float)
        return race.chances(self._race(setting, _may_twin(cards), has_moved), held)

    def _run_race(self, setting: _Setting, may_twin: bool, has_moved: bool) -> race.ScoreRace:
        """Returns the race between the mover's sheet, or each of its futures, and the rest."""
        seat, round_, sheet, rival_sheets, rival_cards = setting
        own = self._prospects(sheet, may_twin, has_moved, has_moved)
        each = [
            self._prospects(rival, _may_twin(cards), at < seat, False)
            for at, (rival, cards) in enumerate(zip(rival_sheets, rival_cards, strict=True))
        ]
        rivals = race.Prospects(*map(np.concatenate, zip(*each, strict=True)))
        rounds = self.game.rounds - round_ + 1
        ran = race.run(own, rivals, 1 if any(map(all, rival_sheets)) else rounds)
        return ran._replace(doubt=ran.doubt * self._roughness**2)
