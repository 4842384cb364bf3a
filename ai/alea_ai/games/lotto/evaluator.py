"""Lotto as a race: the turn in hand is played out exactly, against every rival's pace."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from alea.game import CHANCE
from alea.games.lotto import Lotto, LottoState
from alea_ai.brain import Evaluator
from alea_ai.games.hands import WIDTH, Floats, hands_for
from alea_ai.games.lotto.pace import Pace
from alea_ai.games.races import others_as_turns_start, with_share

_LEAST_GAIN = 1e-9  # of the chance in hand: a square of the pattern is never worth nothing
# The paces are those of players alone, and in a crowd they make a lead look safer than it is. Each
# seat beyond two takes this part off a lead's log-odds. It is set by benchmarks/calibration.py.
_CROWDING = 0.01


class _Turn(NamedTuple):
    """The mover's chance of winning."""

    idle: float  # if the turn marks nothing
    marking: list[float]  # what each number adds to that
    rolling: list[float]  # what rolling on from each node adds to it


class LottoEvaluator(Evaluator[Lotto, LottoState]):
    def __init__(self, game: Lotto, pace: Pace) -> None:
        super().__init__(game)
        self._pace, self._hands = pace, hands_for(game.order)
        self._turn = lru_cache(maxsize=64)(self._look_ahead)
        self._race = lru_cache(maxsize=64)(self._run_race)

    def shares_in_play(self, state: LottoState) -> Sequence[float]:
        race = self._race(state.marks, state.turn)
        if state.to_move == CHANCE:
            turn = self._turn(state.marks, state.turn)
            chance = turn.idle + turn.rolling[self._hands.node[state.hand]]
        elif state.hand:
            chance = max(self.chances(state).values())
        else:
            return race
        return with_share(race, state.turn, chance)

    def chances(self, state: LottoState) -> dict[str, float]:
        idle, marking, rolling = self._turn(state.marks, state.turn)
        return {"roll": idle + rolling[self._hands.node[state.hand]]} | {
            f"stop:{number}": idle + marking[number]
            for number in self.game.markable(state, state.hand)
        }

    def _run_race(self, marks: tuple[int, ...], first: int) -> list[float]:
        """Returns each seat's chance of completing its card first, if `first` is to roll."""
        unfinished = self._pace.unfinished(marks[first:] + marks[:first])
        wins = (unfinished[:, :-1] - unfinished[:, 1:]) * others_as_turns_start(unfinished)
        shares = wins.sum(axis=1) + unfinished[:, -1].prod() / len(marks)
        shares = self._in_a_crowd(shares / shares.sum())
        in_order: list[float] = (shares / shares.sum()).tolist()
        return in_order[-first:] + in_order[:-first]

    def _look_ahead(self, marks: tuple[int, ...], seat: int) -> _Turn:
        """Works out what marking each number would add to a seat's chance of winning."""
        game, mine = self.game, marks[seat]
        numbers = self._wanted(mine)
        cards = [mine, *(mine | game.square_of[number] for number in numbers)]
        unfinished = self._pace.unfinished([*marks[:seat], *marks[seat + 1 :], *cards])
        rivals, own = unfinished[: game.seats - 1].prod(axis=0), unfinished[game.seats - 1 :]
        wins = (own[:, :-1] - own[:, 1:]) @ rivals[1:] + own[:, -1] * rivals[-1] / game.seats
        idle, *marked = self._in_a_crowd(wins).tolist()
        marking, missing = [0.0] * WIDTH, {line & ~mine for line in game.lines}
        for number, win in zip(numbers, marked, strict=True):
            is_won = game.square_of[number] in missing
            marking[number] = 1 - idle if is_won else max(win - idle, _LEAST_GAIN * idle)
        return _Turn(idle, marking, self._hands.aiming(marking))

    def _in_a_crowd(self, chances: Floats) -> Floats:
        """Draws chances a little towards a fair share. A certain result stays certain."""
        seats = self.game.seats
        if seats == 2:
            return chances
        power, chances = 1 - _CROWDING * (seats - 2), chances.clip(0, 1)
        own, each_rival = chances**power, ((1 - chances) / (seats - 1)) ** power
        drawn: Floats = own / (own + (seats - 1) * each_rival)
        return drawn

    def _wanted(self, marks: int) -> list[int]:
        return self.game.numbers(reduce(or_, self.game.lines) & ~marks)
