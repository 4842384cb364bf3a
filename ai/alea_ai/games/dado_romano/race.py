"""From each player's fate alone to the chance of being first on 150, or nearest at the end."""

from typing import NamedTuple

import numpy as np

from alea.games.dado_romano import DadoRomano, DadoRomanoState
from alea_ai.brain import Strategy
from alea_ai.games.dado_romano.look_ahead import spot_of
from alea_ai.games.dado_romano.solitaire import BANDS, DISTANCES, WINNING_SPOTS, calendar, turns_in
from alea_ai.games.dado_romano.turn import SCORES, Spots, sums
from alea_ai.games.hands import Floats
from alea_ai.games.races import others_as_turns_start, products_of_others

_WIDTH = int(DISTANCES.max()) + 1
_BAND_OF = np.searchsorted(BANDS, np.arange(_WIDTH), side="right") - 1
_SPREAD = np.eye(len(BANDS))[:, _BAND_OF] / np.bincount(_BAND_OF)[:, None]  # band -> distances
_PIPS, _PIP_ODDS = np.array(list(sums(2))), np.array(list(sums(2).values()))


class _Fates(NamedTuple):
    """What may become of the players, with a row for each seat."""

    landing: Floats  # on 150, in each round from the present one
    distance: Floats  # from 150 at the end, having never landed there

    @property
    def away(self) -> Floats:
        """Returns the chance of not having landed on 150 before each round, and after the last."""
        chances = np.column_stack([self.landing, self.distance.sum(axis=1)])
        return chances[:, ::-1].cumsum(axis=1)[:, ::-1]

    @property
    def farther(self) -> Floats:
        """Returns the chance of ending farther than each distance, a tie counting half."""
        farther: Floats = self.distance[:, ::-1].cumsum(axis=1)[:, ::-1] - self.distance / 2
        return farther


class GoalRace:
    def __init__(self, game: DadoRomano, strategy: Strategy) -> None:
        self._game, self._strategy = game, strategy

    def shares(self, state: DadoRomanoState) -> Floats:
        """Returns every seat's chance, as if the turn were about to start."""
        fates = self._fates(state)
        wins = (fates.landing * others_as_turns_start(fates.away)).sum(axis=1)
        wins += (fates.distance * products_of_others(fates.farther)).sum(axis=1)
        shares: Floats = wins / wins.sum()
        return shares

    def spots(self, state: DadoRomanoState) -> Floats:
        """Returns the mover's chance after ending the turn on each spot."""
        fates, later = self._fates(state), self._calendars(state)[1]
        nearest = products_of_others(fates.farther)[state.turn]
        if later:
            prizes = np.append(others_as_turns_start(fates.away)[state.turn, 1:], _SPREAD @ nearest)
            worth: Floats = (self._strategy[later] @ prizes.astype(np.float32)).astype(float)
        else:
            worth = nearest[DISTANCES]
        worth[WINNING_SPOTS] = 1
        return worth

    def _calendars(self, state: DadoRomanoState) -> tuple[str, str]:
        """Returns the calendar of the seats still to play in this round, and that of the others."""
        days = calendar(self._game, state.round, state.round if state.bell else self._game.rounds)
        return days, days[1:]

    def _fates(self, state: DadoRomanoState) -> _Fates:
        """Looks up each seat's fate alone, once its debts are paid."""
        days, later = self._calendars(state)
        seats = self._game.seats
        fates = _Fates(np.zeros((seats, turns_in(days))), np.zeros((seats, _WIDTH)))
        for seat in range(seats):
            own_days = later if seat < state.turn else days
            spots, odds = _after_debts(state, seat)
            if own_days:
                fate = odds @ self._strategy[own_days][spots]
                fates.landing[seat, -turns_in(own_days) :] = fate[: -len(BANDS)]
                fates.distance[seat] = fate[-len(BANDS) :] @ _SPREAD
            else:
                np.add.at(fates.distance[seat], DISTANCES[spots], odds)
        return fates


def _after_debts(state: DadoRomanoState, seat: int) -> tuple[Spots, Floats]:
    """Returns the spots on which a seat may stand once its debts are paid, with their odds."""
    here = spot_of(state, seat)
    if not state.debts[seat]:
        return np.array([here]), np.ones(1)
    status, place = divmod(here, len(SCORES))
    owed = state.debts[seat] * (-_PIPS if seat in state.reversed else _PIPS)
    return status * len(SCORES) + (place - owed).clip(0, len(SCORES) - 1), _PIP_ODDS
