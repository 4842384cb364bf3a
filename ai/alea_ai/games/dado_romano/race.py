"""From each player's fate alone to the chance of being first on 150, or nearest at the end.

The fates leave out duels, in which whoever is behind may swap scores with a leader. So a win keeps
less of its chance the later it comes, and what duels take from it is shared out among all seats.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from alea.games.dado_romano import DadoRomano, DadoRomanoState
from alea_ai.brain import Strategy
from alea_ai.games.dado_romano.look_ahead import spot_of
from alea_ai.games.dado_romano.solitaire import BANDS, DISTANCES, WINNING_SPOTS, calendar, turns_in
from alea_ai.games.dado_romano.turn import SCORES, Spots, sums
from alea_ai.games.hands import Floats
from alea_ai.games.races import others_as_turns_start, products_of_others

_SWAP = (1 / 34) * (15 / 36)  # A turn brings a duel 1 time in 34, and 15 duels in 36 swap scores.
# Between two players a swap turns a lead into its opposite, and so takes it twice over. A further
# rival may challenge somebody else, and counts for this much. benchmarks/duels.py fits it.
FURTHER_RIVAL = 0.6

_WIDTH = int(DISTANCES.max()) + 1
_BAND_OF = np.searchsorted(BANDS, np.arange(_WIDTH), side="right") - 1
_SPREAD = np.eye(len(BANDS))[:, _BAND_OF] / np.bincount(_BAND_OF)[:, None]  # band -> distances
_PIPS, _PIP_ODDS = np.array(list(sums(2))), np.array(list(sums(2).values()))


# A seat's spot and its debts, which are negative while it is reversed and so gains by paying.
_Runner = tuple[int, int]


class _Race(NamedTuple):
    """All that the chances depend on. Most dice leave it as it is."""

    turn: int
    days: str  # the calendar of the seats still to play in this round
    runners: tuple[_Runner, ...]


class _Fates(NamedTuple):
    """What may become of the players, with a row for each seat."""

    landing: Floats  # on 150, in each round from the present one
    # From 150 at the end, having never landed there: by band, but in the last round exactly.
    distance: Floats

    @property
    def away(self) -> Floats:
        """Returns the chance of not having landed on 150 before each round, and after the last."""
        chances = np.concatenate([self.landing, self.distance.sum(axis=1, keepdims=True)], axis=1)
        return chances[:, ::-1].cumsum(axis=1)[:, ::-1]

    @property
    def farther(self) -> Floats:
        """Returns the chance of ending farther than each distance, a tie counting half."""
        farther: Floats = self.distance[:, ::-1].cumsum(axis=1)[:, ::-1] - self.distance / 2
        return farther


class GoalRace:
    def __init__(
        self, game: DadoRomano, strategy: Strategy, further_rival: float = FURTHER_RIVAL
    ) -> None:
        self._game, self._strategy = game, strategy
        self._kept_in_a_round = 1 - _SWAP * (2 + further_rival * (game.seats - 2))
        self._calendar = lru_cache(4)(self._calendar_from)
        self._kept = lru_cache(32)(self._kept_until_each_round)
        self._shares = lru_cache(256)(self._run_race)
        self._spots = lru_cache(4)(self._value_spots)

    def shares(self, state: DadoRomanoState) -> Floats:
        """Returns every seat's chance, as if the turn were about to start."""
        return self._shares(self._race(state))

    def spots(self, state: DadoRomanoState) -> Floats:
        """Returns the mover's chance after ending the turn on each spot."""
        return self._spots(self._race(state))

    def _race(self, state: DadoRomanoState) -> _Race:
        runners = [
            (spot_of(state, seat), -debts if seat in state.reversed else debts)
            for seat, debts in enumerate(state.debts)
        ]
        return _Race(state.turn, self._calendar(state.round, state.bell), tuple(runners))

    def _calendar_from(self, round_: int, bell: bool) -> str:
        return calendar(self._game, round_, round_ if bell else self._game.rounds)

    def _kept_until_each_round(self, turn: int, days: str) -> Floats:
        """Returns the part of a lead that lasts from the start of a turn to each round's end."""
        rounds = np.arange(1, turns_in(days) + 1) - turn / self._game.seats
        kept: Floats = self._kept_in_a_round**rounds
        return kept

    def _run_race(self, race: _Race) -> Floats:
        fates, kept = self._fates(race), self._kept(race.turn, race.days)
        wins = fates.landing * others_as_turns_start(fates.away)  # by seat and round
        wins[:, -1] += (fates.distance * products_of_others(fates.farther)).sum(axis=1)
        lasting = wins @ kept / wins.sum()
        shares: Floats = lasting + (1 - lasting.sum()) / self._game.seats
        return shares

    def _value_spots(self, race: _Race) -> Floats:
        fates, kept, later = self._fates(race), self._kept(race.turn + 1, race.days), race.days[1:]
        away = fates.away
        # The chance that no rival has landed as each of the mover's turns starts, and at the end.
        alone = others_as_turns_start(away)[race.turn]
        alone = np.append(alone, products_of_others(away[:, -1:])[race.turn])
        # What duels take from the wins of rivals who land first, and then from any other win.
        taken = np.cumsum((1 - kept) * (alone[:-1] - alone[1:]))
        taken += alone[1:] * (1 - np.append(kept[1:], kept[-1]))
        shared = taken / self._game.seats
        landing = kept[1:] * alone[1:-1] + shared[:-1]
        ending = kept[-1] * products_of_others(fates.farther)[race.turn] + shared[-1]
        if later:
            prizes = np.append(landing, ending).astype(np.float32)
            worth: Floats = (self._strategy[later] @ prizes).astype(float)
        else:
            worth = ending[DISTANCES]
        worth[WINNING_SPOTS] = 1
        return worth

    def _fates(self, race: _Race) -> _Fates:
        """Looks up each seat's fate alone, once its debts are paid."""
        if not race.days[1:]:
            return self._last_fates(race)
        fates = np.zeros((self._game.seats, turns_in(race.days) + len(BANDS)))
        for seat, runner in enumerate(race.runners):
            first = 1 if seat < race.turn else 0
            fates[seat, first:] = self._fate(race.days[first:], runner)
        return _Fates(fates[:, : -len(BANDS)], fates[:, -len(BANDS) :])

    def _last_fates(self, race: _Race) -> _Fates:
        """Returns the fates in the last round, where those who have played know their distance."""
        seats = self._game.seats
        fates = _Fates(np.zeros((seats, 1)), np.zeros((seats, _WIDTH)))
        for seat, runner in enumerate(race.runners):
            if seat < race.turn:
                spots, odds = _after_debts(runner)
                np.add.at(fates.distance[seat], DISTANCES[spots], odds)
            else:
                fate = self._fate(race.days, runner)
                fates.landing[seat], fates.distance[seat] = fate[0], fate[1:] @ _SPREAD
        return fates

    def _fate(self, days: str, runner: _Runner) -> Floats:
        fates = self._strategy[days]
        spot, debts = runner
        if not debts:
            return fates[spot, :]
        spots, odds = _after_debts(runner)
        return odds @ fates[spots]


@lru_cache(256)
def _after_debts(runner: _Runner) -> tuple[Spots, Floats]:
    """Returns the spots on which a seat may stand once its debts are paid, with their odds."""
    spot, debts = runner
    status, place = divmod(spot, len(SCORES))
    places = (place - debts * _PIPS).clip(0, len(SCORES) - 1)
    return status * len(SCORES) + places, _PIP_ODDS
