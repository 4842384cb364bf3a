"""Lotto as a race: the turn in hand is played out exactly, against every rival's pace."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import chain
from operator import or_
from typing import NamedTuple

from alea.game import CHANCE, OVER
from alea.games.lotto import Lotto, LottoState
from alea.numerals import FACES
from alea_ai.brain import Evaluator
from alea_ai.games.batches import Batches
from alea_ai.games.hands import WIDTH, Floats, hands_for
from alea_ai.games.lotto.pace import Pace
from alea_ai.games.races import others_as_turns_start, with_share
from alea_ai.luck import Shares

_LEAST_GAIN = 1e-9  # of the chance in hand: a square of the pattern is never worth nothing
# The paces are those of players alone, and in a crowd they make a lead look safer than it is. Each
# seat beyond two takes this part off a lead's log-odds. It is set by benchmarks/calibration.py.
_CROWDING = 0.01


class _Turn(NamedTuple):
    """The mover's chance of winning."""

    idle: float  # if the turn marks nothing
    marking: list[float]  # what each number adds to that
    rolling: list[float]  # what rolling on from each node adds to it


class _Prospects(NamedTuple):
    """A card's fate alone. The arrays have a row for the card, and one for it with each number."""

    numbers: list[int]  # those that the pattern still needs
    winning: set[int]  # those of them that complete it
    finishing: Floats  # the chance of doing so in each turn
    never: Floats


class LottoEvaluator(Evaluator[Lotto, LottoState]):
    def __init__(self, game: Lotto, pace: Pace) -> None:
        super().__init__(game)
        self._pace, self._hands = pace, hands_for(game.order)
        self._turn = lru_cache(maxsize=64)(self._look_ahead)
        self._races = Batches(self._run_races, 64)
        # A turn changes one card at most, so the two halves of a look ahead are asked for again.
        self._rivals = lru_cache(maxsize=16)(lambda cards: pace.unfinished(cards).prod(axis=0))
        self._prospects = lru_cache(maxsize=16)(self._mark_each)

    def shares_in_play(self, state: LottoState) -> Shares:
        return self._with_hand(state, self._races([(state.turn, state.marks)])[0])

    def shares_after(self, throws: Sequence[LottoState]) -> list[list[Shares]]:
        """Returns `shares` after each face of each throw, having run all the races together."""
        rows = [[self.game.apply(state, face) for face in FACES] for state in throws]
        in_play = [state for row in rows for state in row if state.to_move != OVER]
        races = self._races([(state.turn, state.marks) for state in in_play])
        shares = map(self._with_hand, in_play, races)
        return [
            [self.shares(state) if state.to_move == OVER else next(shares) for state in row]
            for row in rows
        ]

    def _with_hand(self, state: LottoState, race: Shares) -> Shares:
        """Takes the chances as the turn started, and plays out any dice that have been thrown."""
        if state.to_move != CHANCE and not state.hand:
            return race
        idle, marking, rolling = self._turn(state.marks, state.turn)
        gain = rolling[self._hands.node[state.hand]]
        if state.to_move != CHANCE:
            for number in self.game.readings[state.hand]:
                gain = max(gain, marking[number])
        return with_share(race, state.turn, idle + gain)

    def chances(self, state: LottoState) -> dict[str, float]:
        idle, marking, rolling = self._turn(state.marks, state.turn)
        return {"roll": idle + rolling[self._hands.node[state.hand]]} | {
            f"stop:{number}": idle + marking[number]
            for number in self.game.markable(state, state.hand)
        }

    def _run_races(self, first: int, races: list[tuple[int, ...]]) -> list[Shares]:
        """Returns each seat's chance of completing its card first, if `first` is to roll."""
        in_order = [marks[first:] + marks[:first] for marks in races]
        rows = {card: row for row, card in enumerate(set(chain(*races)))}
        by_seat = [[rows[card] for card in cards] for cards in zip(*in_order, strict=True)]
        unfinished = self._pace.unfinished(list(rows))[by_seat]  # by seat, race and turn
        wins = (unfinished[..., :-1] - unfinished[..., 1:]) * others_as_turns_start(unfinished)
        shares = wins.sum(axis=-1) + unfinished[..., -1].prod(axis=0) / self.game.seats
        shares = self._in_a_crowd(shares / shares.sum(axis=0))
        by_race: list[list[float]] = (shares / shares.sum(axis=0)).T.tolist()
        return [own[-first:] + own[:-first] for own in by_race]

    def _look_ahead(self, marks: tuple[int, ...], seat: int) -> _Turn:
        """Works out what marking each number would add to a seat's chance of winning."""
        own = self._prospects(marks[seat])
        rivals = self._rivals(marks[:seat] + marks[seat + 1 :])
        wins = own.finishing @ rivals[1:] + own.never * rivals[-1] / self.game.seats
        idle, *marked = self._in_a_crowd(wins).tolist()
        marking = [0.0] * WIDTH
        for number, win in zip(own.numbers, marked, strict=True):
            is_won = number in own.winning
            marking[number] = 1 - idle if is_won else max(win - idle, _LEAST_GAIN * idle)
        return _Turn(idle, marking, self._hands.aiming(marking))

    def _mark_each(self, card: int) -> _Prospects:
        game = self.game
        numbers = game.numbers(reduce(or_, game.lines) & ~card)
        missing = {line & ~card for line in game.lines}
        winning = {number for number in numbers if game.square_of[number] in missing}
        unfinished = self._pace.unfinished([card, *(card | game.square_of[n] for n in numbers)])
        return _Prospects(
            numbers, winning, unfinished[:, :-1] - unfinished[:, 1:], unfinished[:, -1]
        )

    def _in_a_crowd(self, chances: Floats) -> Floats:
        """Draws chances a little towards a fair share. A certain result stays certain."""
        seats = self.game.seats
        if seats == 2:
            return chances
        power, chances = 1 - _CROWDING * (seats - 2), chances.clip(0, 1)
        own, each_rival = chances**power, ((1 - chances) / (seats - 1)) ** power
        drawn: Floats = own / (own + (seats - 1) * each_rival)
        return drawn
