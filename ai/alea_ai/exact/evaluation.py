"""A deterministic bot's chance of winning, with no sampling. The fields are `--json`'s keys."""

import math
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from random import Random
from typing import Any

import msgspec
import numpy as np

from alea.errors import AleaError
from alea.game import AnyGame
from alea.options import Value
from alea.text import clean, quoted
from alea_ai.bots import is_external, make_bot, needs_strategy
from alea_ai.brain import OnProgress
from alea_ai.coach.hints import Coach
from alea_ai.exact.asking import CheckedChooser, asking, describe
from alea_ai.exact.flow import KEPT_POSITIONS, BulkChooser, Flow, WeightedMistake
from alea_ai.exact.tables import Costs, FixedBots, asked_moves, is_fixed
from alea_ai.external.hand_ins.submission import Submission
from alea_ai.external.limits import BotLimits
from alea_ai.external.object_bot import randomness_kept
from alea_ai.games import brain_for, graph_for
from alea_ai.games.hands import Ints
from alea_ai.games.turn_graph import Starts, TurnGraph
from alea_ai.specs import MAX_NAME, split_name

_CUTOFF = 1e-16
_CUTOFF_FOR_PAIRS = 1e-9  # of scores that have no bound, and so are very many
_DIGITS = 12


class RivalError(AleaError):
    """The rival has failed, which says nothing about the bot that is being evaluated."""


class CostlyPosition(msgspec.Struct, frozen=True):
    loss: float  # its frequency times its cost
    frequency: float  # how often it arises in a game, as the mean of both seatings
    cost: float  # the chance of winning that the move gives away
    move: str
    best: str
    seat: int
    view: dict[str, Any]
    description: str


class Evaluation(msgspec.Struct, frozen=True):
    game: str
    options: dict[str, Value]
    bot: str
    vs: str
    share: float  # the mean of `seats`
    seats: list[float]
    unresolved: float  # the chance of games too improbable to follow, which count as shared
    loss: float  # what all its choices give away in a mean game, against perfect play
    positions: list[CostlyPosition]


class Match:
    """Two bots, each a spec or a Python object, checked and ready to be evaluated."""

    def __init__(
        self,
        game: AnyGame,
        bot: Any,
        vs: Any,
        by_lead: bool,
        limits: BotLimits,
        submission: Submission | None = None,
        seconds: float = math.inf,
    ) -> None:
        """Checks the bots. If the first was handed in, it has so many `seconds` in all."""
        if not brain_for(game).exact:
            raise AleaError(
                f"{game.title} is not solved: only Centurion, Romanoff and Tributum can be"
                " evaluated exactly, so play a tournament"
            )
        self._game, self._bots, self._limits = game, (bot, vs), limits
        self._submission, self._seconds = submission, seconds
        self._graph = graph_for(game)
        if by_lead and self._graph.is_bounded:
            raise AleaError(f"in {game.title} both scores count, and not the lead alone")
        for each in self._bots:
            _check(each, game)
        are_built_in = all(map(_is_built_in, self._bots))
        self._by_lead = by_lead or (are_built_in and not self._graph.is_bounded)

    def evaluate(self, progress: OnProgress = lambda done: None) -> Evaluation:
        """Follows the game in both seatings, and returns the first bot's chances."""
        game, graph, by_lead = self._game, self._graph, self._by_lead
        costs = Costs(graph)
        cutoff = _CUTOFF if graph.is_bounded or by_lead else _CUTOFF_FOR_PAIRS
        with ExitStack() as stack, randomness_kept():
            own = self._chooser(self._bots[0], costs, stack, self._submission, self._seconds)
            rival = self._rivals_chooser(costs, stack)
            first = Flow(graph, (own, rival), costs, 0, by_lead, cutoff)
            first.run(lambda done: progress(done / 2))
            second = Flow(graph, (rival, own), costs, 1, by_lead, cutoff)
            second.run(lambda done: progress((1 + done) / 2))
        seats = [
            first.first_share + first.unresolved / 2,
            1 - second.first_share - second.unresolved / 2,
        ]
        mistakes = sorted(first.mistakes + second.mistakes, key=lambda mistake: -mistake.loss)
        return Evaluation(
            game.name,
            dict(game.options),
            _name_of(self._bots[0]),
            _name_of(self._bots[1]),
            share=round(sum(seats) / 2, _DIGITS),
            seats=[round(share, _DIGITS) for share in seats],
            unresolved=round((first.unresolved + second.unresolved) / 2, _DIGITS - 2),
            loss=round((first.loss + second.loss) / 2, _DIGITS),
            positions=[_position(game, mistake) for mistake in mistakes[:KEPT_POSITIONS]],
        )

    def _rivals_chooser(self, costs: Costs, stack: ExitStack) -> BulkChooser:
        """Starts the rival. Whatever it does wrong, now or later, raises RivalError."""
        with _blaming_the_rival():
            chooser = self._chooser(self._bots[1], costs, stack)

        def choose(starts: Starts, spots: Ints) -> Ints:
            with _blaming_the_rival():
                return chooser(starts, spots)

        return choose

    def _chooser(
        self,
        bot: Any,
        costs: Costs,
        stack: ExitStack,
        submission: Submission | None = None,
        seconds: float = math.inf,
    ) -> BulkChooser:
        if _is_course(bot):
            choose = make_bot(bot, self._game, Random()).choose
            return partial(asked_moves, self._graph, choose)
        if _is_built_in(bot):
            return partial(_fixed_moves, self._graph, FixedBots(self._graph, [bot], costs))
        name = _name_of(bot)
        ask = stack.enter_context(asking(bot, name, self._game, self._limits, submission, seconds))
        return CheckedChooser(self._graph, ask, name, self._by_lead)


@contextmanager
def _blaming_the_rival() -> Iterator[None]:
    try:
        yield
    except AleaError as error:
        raise RivalError(str(error)) from error


def _is_built_in(bot: Any) -> bool:
    return isinstance(bot, str) and not is_external(bot)


def _is_course(bot: Any) -> bool:
    return _is_built_in(bot) and split_name(bot)[1].strip().lower() == "course"


def _check(bot: Any, game: AnyGame) -> None:
    """Raises AleaError for what is no bot, and for a built-in bot that plays at random."""
    if not (isinstance(bot, str) or callable(bot) or hasattr(bot, "choose")):
        raise AleaError(f"a bot is a name such as 'ev', or a function, not {quoted(repr(bot))}")
    if _is_built_in(bot) and not needs_strategy(bot):
        make_bot(bot, game, Random())  # It refuses a wrong name.
    if _is_built_in(bot) and not (is_fixed(bot) or _is_course(bot)):
        raise AleaError(
            f"{quoted(bot)} answers differently when asked twice: rank it in a tournament instead"
        )


def _name_of(bot: Any) -> str:
    if isinstance(bot, str):
        return clean(split_name(bot)[0] or bot, MAX_NAME)
    return str(getattr(bot, "__name__", type(bot).__name__))


def _fixed_moves(graph: TurnGraph[Any], bot: FixedBots, starts: Starts, spots: Ints) -> Ints:
    rows = bot.rows(np.zeros_like(spots), starts, graph.keys(starts))
    return bot.moves(rows, spots, starts, np.arange(len(spots)))


def _position(game: AnyGame, mistake: WeightedMistake) -> CostlyPosition:
    """Describes a mistake, halving its figures since they are of one seating in two."""
    state = mistake.state
    return CostlyPosition(
        mistake.loss / 2,
        mistake.frequency / 2,
        mistake.cost,
        game.legal(state)[mistake.move],
        next(iter(Coach(game, wait=True).chances(state))),
        state.to_move,
        game.view(state),
        describe(game, state),
    )
