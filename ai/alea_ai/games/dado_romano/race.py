"""From each player's fate alone to the chance of being first on 150, or nearest at the end.

The fates leave out duels, in which whoever is behind may swap scores with a leader. So a win keeps
less of its chance the later it comes, and what duels take from it is shared out among all seats.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from alea.game import put
from alea.games.dado_romano import DadoRomano, DadoRomanoState
from alea_ai.brain import Strategy
from alea_ai.games.batches import Batches
from alea_ai.games.dado_romano.look_ahead import spot_of
from alea_ai.games.dado_romano.solitaire import BANDS, DISTANCES, WINNING_SPOTS, calendar, turns_in
from alea_ai.games.dado_romano.turn import SCORES, Spots, sums
from alea_ai.games.hands import Floats, column_by_column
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
_Race = tuple[_Runner, ...]  # a runner for each seat
_ANYBODY = (0, 0)
# The seat whose turn it is, and the calendar of the seats still to play in this round.
_Moment = tuple[int, str]


class _Fates(NamedTuple):
    """What may become of the players, by seat and then by race."""

    landing: Floats  # on 150, in each round from the present one
    # From 150 at the end, having never landed there: by band, but in the last round exactly.
    distance: Floats

    @property
    def away(self) -> Floats:
        """Returns the chance of not having landed on 150 before each round, and after the last."""
        chances = np.concatenate([self.landing, self.distance.sum(axis=-1, keepdims=True)], -1)
        return _from_here_on(chances)

    @property
    def farther(self) -> Floats:
        """Returns the chance of ending farther than each distance, a tie counting half."""
        farther: Floats = _from_here_on(self.distance) - self.distance / 2
        return farther


def _from_here_on(chances: Floats) -> Floats:
    """Returns the sum of each chance and all that follow it on the last axis."""
    return chances[..., ::-1].cumsum(axis=-1)[..., ::-1]


class GoalRace:
    """Runs all the races of one moment side by side. Each is rounded just as it would be alone."""

    def __init__(
        self, game: DadoRomano, strategy: Strategy, further_rival: float = FURTHER_RIVAL
    ) -> None:
        self._game, self._strategy = game, strategy
        self._kept_in_a_round = 1 - _SWAP * (2 + further_rival * (game.seats - 2))
        self._calendar = lru_cache(1024)(self._calendar_from)
        self._kept = lru_cache(32)(self._kept_until_each_round)
        self._shares, self._spots = Batches(self._run, 256), Batches(self._value_spots, 4)

    def shares(self, states: Sequence[DadoRomanoState]) -> list[list[float]]:
        """Returns every seat's chance in each state, as if the turn were about to start."""
        return self._shares([(self._moment(state), _race(state)) for state in states])

    def spots(self, states: Sequence[DadoRomanoState]) -> list[Floats]:
        """Returns, for each state, the mover's chance after ending the turn on each spot."""
        races = [(self._moment(state), put(_race(state), state.turn, _ANYBODY)) for state in states]
        return self._spots(races)

    def _moment(self, state: DadoRomanoState) -> _Moment:
        return state.turn, self._calendar(state.round, state.bell)

    def _calendar_from(self, round_: int, bell: bool) -> str:
        return calendar(self._game, round_, round_ if bell else self._game.rounds)

    def _kept_until_each_round(self, turn: int, days: str) -> Floats:
        """Returns the part of a lead that lasts from the start of a turn to each round's end."""
        rounds = np.arange(1, turns_in(days) + 1) - turn / self._game.seats
        kept: Floats = self._kept_in_a_round**rounds
        return kept

    def _run(self, moment: _Moment, races: list[_Race]) -> list[list[float]]:
        fates = self._fates(moment, races)
        wins = fates.landing * others_as_turns_start(fates.away)
        wins[..., -1] += (fates.distance * products_of_others(fates.farther)).sum(axis=-1)
        wins = wins.swapaxes(0, 1).copy()  # by race, seat and round
        lasting = wins @ self._kept(*moment) / wins.sum(axis=(1, 2))[:, None]
        taken = 1 - lasting.sum(axis=1, keepdims=True)
        shares: list[list[float]] = (lasting + taken / self._game.seats).tolist()
        return shares

    def _value_spots(self, moment: _Moment, races: list[_Race]) -> list[Floats]:
        turn, days = moment
        fates, kept, later = self._fates(moment, races), self._kept(turn + 1, days), days[1:]
        away = fates.away
        # The chance that no rival has landed as each of the mover's turns starts, and at the end.
        alone = others_as_turns_start(away)[turn]
        alone = np.append(alone, products_of_others(away[..., -1:])[turn], axis=1)
        # What duels take from the wins of rivals who land first, and then from any other win.
        taken = np.cumsum((1 - kept) * (alone[:, :-1] - alone[:, 1:]), axis=1)
        taken += alone[:, 1:] * (1 - np.append(kept[1:], kept[-1]))
        shared = taken / self._game.seats
        landing = kept[1:] * alone[:, 1:-1] + shared[:, :-1]
        ending = kept[-1] * products_of_others(fates.farther)[turn] + shared[:, -1:]
        if later:
            prizes = np.append(landing, ending, axis=1).astype(np.float32)
            worth = column_by_column(self._strategy[later], prizes.T).T.astype(float)
        else:
            worth = ending[:, DISTANCES]
        worth[:, WINNING_SPOTS] = 1
        return list(worth)

    def _fates(self, moment: _Moment, races: list[_Race]) -> _Fates:
        """Looks up each seat's fate alone, once its debts are paid."""
        turn, days = moment
        if not days[1:]:
            return self._last_fates(moment, races)
        fates = np.zeros((self._game.seats, len(races), turns_in(days) + len(BANDS)))
        for seat, runners in enumerate(zip(*races, strict=True)):
            first = 1 if seat < turn else 0
            fates[seat, :, first:] = self._fates_alone(days[first:], runners)
        return _Fates(fates[..., : -len(BANDS)], fates[..., -len(BANDS) :])

    def _last_fates(self, moment: _Moment, races: list[_Race]) -> _Fates:
        """Returns the fates in the last round, where those who have played know their distance."""
        turn, days = moment
        shape = self._game.seats, len(races)
        fates = _Fates(np.zeros((*shape, 1)), np.zeros((*shape, _WIDTH)))
        for seat, runners in enumerate(zip(*races, strict=True)):
            if seat < turn:
                for distance, runner in zip(fates.distance[seat], runners, strict=True):
                    spots, odds = _after_debts(runner)
                    np.add.at(distance, DISTANCES[spots], odds)
            else:
                own = self._fates_alone(days, runners)
                fates.landing[seat], fates.distance[seat] = own[:, :1], own[:, 1:] @ _SPREAD
        return fates

    def _fates_alone(self, days: str, runners: Sequence[_Runner]) -> Floats:
        by_spot = self._strategy[days]
        fates: Floats = by_spot.take([spot for spot, _ in runners], 0).astype(float)
        for row, (spot, debts) in enumerate(runners):
            if debts:
                spots, odds = _after_debts((spot, debts))
                fates[row] = odds @ by_spot[spots]
        return fates


def _race(state: DadoRomanoState) -> _Race:
    runners = [
        (spot_of(state, seat), -debts if seat in state.reversed else debts)
        for seat, debts in enumerate(state.debts)
    ]
    return tuple(runners)


@lru_cache(256)
def _after_debts(runner: _Runner) -> tuple[Spots, Floats]:
    """Returns the spots on which a seat may stand once its debts are paid, with their odds."""
    spot, debts = runner
    status, place = divmod(spot, len(SCORES))
    places = (place - debts * _PIPS).clip(0, len(SCORES) - 1)
    return status * len(SCORES) + places, _PIP_ODDS
