"""Dado Romano's chances: the turn in hand is played out, and the race estimated from its ends."""

from collections.abc import Sequence
from functools import reduce
from itertools import islice
from operator import itemgetter
from typing import Protocol

import numpy as np

from alea.game import ANSWER, CHANCE, OVER
from alea.games.dado_romano import DadoRomano, DadoRomanoState
from alea_ai.brain import Evaluator
from alea_ai.games.batches import Batches
from alea_ai.games.dado_romano.look_ahead import DUELS, LookAhead, spot_of
from alea_ai.games.dado_romano.solitaire import DISTANCES, WINNING_SPOTS
from alea_ai.games.hands import Floats
from alea_ai.games.races import with_share
from alea_ai.luck import Shares, mean_of


class Forecast(Protocol):
    def shares(self, states: Sequence[DadoRomanoState]) -> list[list[float]]:
        """Returns every seat's chance in each state, as if the turn were about to start."""

    def spots(self, states: Sequence[DadoRomanoState]) -> list[Floats]:
        """Returns, for each state, the mover's chance after ending the turn on each spot."""


class Nearness:
    """A rough forecast that needs no strategy: the nearer to 150, the better."""

    _STRENGTH = 1 / (DISTANCES + 100.0)  # A guess: 100 points away is half as good as next to it.

    def shares(self, states: Sequence[DadoRomanoState]) -> list[list[float]]:
        return [(own / own.sum()).tolist() for own in map(self._strengths, states)]

    def spots(self, states: Sequence[DadoRomanoState]) -> list[Floats]:
        return [self._value_spots(state) for state in states]

    def _value_spots(self, state: DadoRomanoState) -> Floats:
        rivals = np.delete(self._strengths(state), state.turn).sum()
        worth: Floats = self._STRENGTH / (self._STRENGTH + rivals)
        worth[WINNING_SPOTS] = 1
        return worth

    def _strengths(self, state: DadoRomanoState) -> Floats:
        return self._STRENGTH[[spot_of(state, seat) for seat in range(len(state.scores))]]


class DadoRomanoEvaluator(Evaluator[DadoRomano, DadoRomanoState]):
    def __init__(self, game: DadoRomano, forecast: Forecast) -> None:
        super().__init__(game)
        self._forecast = forecast
        self._ahead = LookAhead(game, forecast.spots, lambda state, seat: self.shares(state)[seat])
        self._by_phase, self._by_die = Batches(self._in_phase, 256), Batches(self._after_dice, 0)

    def shares_in_play(self, state: DadoRomanoState) -> Shares:
        return self._by_phase([(state.phase, state)])[0]

    def shares_after(self, throws: Sequence[DadoRomanoState]) -> list[list[Shares]]:
        """Returns `shares` after each outcome of each throw, having valued them all together."""
        is_first_die = [state.phase == "pair" and not state.pair for state in throws]
        return self._by_die(list(zip(is_first_die, throws, strict=True)))

    def _after_dice(self, is_first_die: bool, throws: list[DadoRomanoState]) -> list[list[Shares]]:
        """Values every face of some throws. Those of a pair's first die need no states."""
        if not is_first_die:
            return self._by_outcome(throws)
        rows = zip(throws, self._proportions(throws), self._ahead.first_dice(throws), strict=True)
        return [
            [with_share(shares, state.turn, chance) for chance in faces]
            for state, shares, faces in rows
        ]

    def _by_outcome(self, throws: list[DadoRomanoState]) -> list[list[Shares]]:
        game = self.game
        rows = [[game.apply(state, move) for move, _ in game.odds(state)] for state in throws]
        return self._by_rows(rows)

    def _by_rows(self, rows: list[list[DadoRomanoState]]) -> list[list[Shares]]:
        """Returns `shares` for each state of each row, having valued them all together."""
        phases = [
            ("over" if state.to_move == OVER else state.phase, state)
            for row in rows
            for state in row
        ]
        shares = iter(self._by_phase(phases))
        return [list(islice(shares, len(row))) for row in rows]

    def _in_phase(self, phase: str, states: list[DadoRomanoState]) -> Sequence[Shares]:
        match phase:
            case "over":
                return [self.shares(state) for state in states]
            case "start":
                return self._forecast.shares(states)
            case "pair" | "dice":
                ahead, seats = self._ahead, [state.turn for state in states]
                chances = (ahead.before_pairs if phase == "pair" else ahead.before_dice)(states)
                return list(map(with_share, self._proportions(states), seats, chances))
            case "quiz":
                return self._in_quizzes(states)
        return self._by_the_rules(states)

    def _proportions(self, states: list[DadoRomanoState]) -> Sequence[Shares]:
        """Returns the proportions in which the rivals share what each state's mover leaves."""
        return [(1, 1)] * len(states) if self.game.seats == 2 else self._forecast.shares(states)

    def _in_quizzes(self, states: list[DadoRomanoState]) -> list[Shares]:
        """Lets each mover answer or pass. A pass counts as a wrong answer."""
        game = self.game
        answered = [game.apply(state, ANSWER) for state in states]
        verdicts, odds = self._by_outcome(answered), dict(game.odds(answered[0])).values()
        return [
            max(mean_of(odds, (right, wrong)), wrong, key=itemgetter(state.turn))
            for state, (right, wrong) in zip(states, verdicts, strict=True)
        ]

    def _by_the_rules(self, states: list[DadoRomanoState]) -> list[Shares]:
        """Plays out verdicts, duels or calls for every seat, since a duel hits only one rival."""
        ways = [self._ways_on(state) for state in states]
        rows = [
            [reduce(self.game.apply, moves, state) for moves in own]
            for state, own in zip(states, ways, strict=True)
        ]
        return [
            mean_of(own.values(), after)
            if state.to_move == CHANCE
            else max(after, key=itemgetter(state.to_move))
            for state, own, after in zip(states, ways, self._by_rows(rows), strict=True)
        ]

    def _ways_on(self, state: DadoRomanoState) -> dict[tuple[str, ...], float]:
        """Returns the moves that can follow, with their odds. Those of a choice have odds of 1."""
        if state.to_move != CHANCE:
            return {(move,): 1 for move in self.game.legal(state)}
        if state.phase == "duel" and not state.dice:
            return DUELS
        if state.phase == "call":  # One wrong face stands for all five.
            return {(str(state.called),): 1 / 6, (str(state.called % 6 + 1),): 5 / 6}
        return {(move,): odds for move, odds in self.game.odds(state)}

    def chances(self, state: DadoRomanoState) -> dict[str, float]:
        return self._ahead.moves(state)
