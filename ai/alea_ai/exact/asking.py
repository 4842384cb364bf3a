"""Asks any bot for its moves in many positions at once."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from time import monotonic
from typing import Any

import msgspec
import numpy as np

from alea.errors import AleaError
from alea.game import AnyGame
from alea_ai.external.faults import ForfeitError
from alea_ai.external.hand_ins.submission import Submission
from alea_ai.external.limits import BotLimits
from alea_ai.external.object_bot import ObjectBot
from alea_ai.external.pipe import PipeBot
from alea_ai.external.tasks import AnswerQuestions, TaskRunner, takes_tasks
from alea_ai.games.hands import Ints
from alea_ai.games.turn_graph import Starts, TurnGraph

_AT_ONCE = 4096
_ALL_ASKED_TWICE = 5000  # the first positions; of the later ones, one in
_SOME_ASKED_TWICE = 50
_SHIFTS = 61  # A bot that goes by the lead is asked again with both scores up to this far off.

Ask = Callable[[Sequence[Any]], list[int]]  # from states to the places of moves among the legal


class BatchBot(ABC):
    """A bot that is much quicker when it is asked about many positions at once, as a net is."""

    @abstractmethod
    def choose_all(self, game: AnyGame, states: Sequence[Any]) -> list[str]:
        """Returns a legal move for each state."""


class _Budget:
    """A budget holds a bot's time for all its answers. It runs only while that bot is asked."""

    def __init__(self, name: str, seconds: float) -> None:
        self._name, self._seconds = name, seconds
        self._spent = self._since = 0.0

    def resume(self) -> None:
        self._since = monotonic()

    def charge(self) -> None:
        """Counts the time that an answer has taken. Raises AleaError if none is left."""
        self._spent += monotonic() - self._since
        if self._spent > self._seconds:
            raise AleaError(
                f"{self._name} was not done in {self._seconds:g} s. --entry-time gives it longer."
            )
        self.resume()


@contextmanager
def asking(
    bot: Any,
    name: str,
    game: AnyGame,
    limits: BotLimits,
    submission: Submission | None = None,
    seconds: float = math.inf,
) -> Iterator[Ask]:
    """Yields a function that asks an author's bot, a spec or a Python object, for moves.

    A bot that was handed in has so many `seconds` for all of them.
    """
    budget = _Budget(name, seconds)
    if isinstance(bot, BatchBot):
        yield partial(_in_a_batch, bot, game)
        return
    if not isinstance(bot, str):
        player = ObjectBot(bot, game, limits.move_seconds, name)
        yield partial(_one_by_one, player, game, budget)
        return
    with closing(PipeBot(bot, game, limits, name=name, submission=submission)) as pipe:
        pipe.start()
        if takes_tasks(pipe):
            yield partial(_all_at_once, TaskRunner(pipe, game, AnswerQuestions), pipe, game)
        else:
            yield partial(_one_by_one, pipe, game, budget)


def _in_a_batch(bot: BatchBot, game: AnyGame, states: Sequence[Any]) -> list[int]:
    moves = bot.choose_all(game, states)
    return [game.legal(state).index(move) for state, move in zip(states, moves, strict=True)]


def _one_by_one(
    bot: PipeBot | ObjectBot, game: AnyGame, budget: _Budget, states: Sequence[Any]
) -> list[int]:
    """Asks for each state's move in turn, and returns the moves' places among the legal."""
    places: list[int] = []
    budget.resume()
    bot.begin(None)
    moves = bot.choose_each(states) if isinstance(bot, PipeBot) else map(bot.choose, states)
    try:
        for state, move in zip(states, moves, strict=True):
            places.append(game.legal(state).index(move))
            budget.charge()
    except ForfeitError as fault:
        raise _failure(fault, game, states[len(places)]) from None
    return places


def _all_at_once(
    runner: TaskRunner, bot: PipeBot, game: AnyGame, states: Sequence[Any]
) -> list[int]:
    """Does what `_one_by_one` does, as one task in the bot's own process."""
    runner.prepare()
    places, _, answer = runner.run(msgspec.json.encode(states).decode())
    if len(places) < len(states):
        state = states[len(places)]
        raise _failure(bot.fault_of(answer, state), game, state)
    return places


def _failure(fault: ForfeitError, game: AnyGame, state: Any) -> AleaError:
    return AleaError(f"{fault}. {describe(game, state)}")


def describe(game: AnyGame, state: Any) -> str:
    """Describes a position of a game for two in words."""
    seat = state.to_move
    view = game.view(state)
    when = f" in turn {view['round']}" if "round" in view else ""
    where = f"In seat {seat + 1}{when}, with {state.scores[seat]} against {state.scores[1 - seat]}."
    dice = f"The dice show {' '.join(view['hand'])}." if view["hand"] else "No die is thrown yet."
    return f"{where} {dice}"


class CheckedChooser:
    """Asks an author's bot, and asks again to see that its moves depend on the position alone."""

    def __init__(self, graph: TurnGraph[Any], ask: Ask, name: str, by_lead: bool) -> None:
        self._graph, self._ask, self._name, self._by_lead = graph, ask, name, by_lead
        self._asked = 0

    def __call__(self, starts: Starts, spots: Ints) -> Ints:
        """Returns the bot's move at each spot, having asked again about some of them."""
        moves = self._moves(starts, spots)
        numbers = self._asked + np.arange(len(spots))
        self._asked += len(spots)
        is_chosen = (numbers < _ALL_ASKED_TWICE) | (numbers % _SOME_ASKED_TWICE == 0)
        again = np.flatnonzero(is_chosen)[::-1]  # backwards, for a bot that remembers
        self._check(starts.take(again), spots[again], moves[again])
        if self._by_lead:
            same = starts.take(again)
            shift = numbers[again] % (2 * _SHIFTS + 1) - _SHIFTS
            shifted = same._replace(own=same.own + shift, other=same.other + shift)
            self._check(shifted, spots[again], moves[again], " with the same lead")
        return moves

    def _moves(self, starts: Starts, spots: Ints) -> Ints:
        moves = np.empty_like(spots)
        for first in range(0, len(spots), _AT_ONCE):
            some = np.arange(first, min(first + _AT_ONCE, len(spots)))
            moves[some] = self._ask(self._graph.states(starts.take(some), spots[some]))
        return moves

    def _check(self, starts: Starts, spots: Ints, before: Ints, how: str = "") -> None:
        """Asks again, and raises AleaError if a move differs from the one `before`."""
        moves = self._moves(starts, spots)
        differing = np.flatnonzero(moves != before)
        if not len(differing):
            return
        at = differing[0]
        game, state = self._graph.game, self._graph.states(starts, spots)[at]
        first, second = (game.legal(state)[place] for place in (before[at], moves[at]))
        remedy = "Evaluate it by both scores." if how else "Rank it in a tournament instead."
        raise AleaError(
            f"{self._name} answers differently when asked twice{how}: {first}, then {second}."
            f" {describe(game, state)} {remedy}"
        )
