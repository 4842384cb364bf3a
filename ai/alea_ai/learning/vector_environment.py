"""Many games at once as a Gymnasium vector environment, each of them as `gym_env` plays it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from alea.errors import AleaError, IllegalMoveError
from alea.game import OVER
from alea_ai.exact.duels import Duels
from alea_ai.games import brain_for, graph_for
from alea_ai.games.hands import Flags, Floats, Ints
from alea_ai.games.turn_graph import TurnGraph, openings
from alea_ai.learning.episodes import check_render_mode, rivals_in
from alea_ai.learning.gym_environment import GymEnvironment, Info, plain_seed
from alea_ai.learning.observer import Mask, Observation, Observer

Batch = VectorEnv[Observation, NDArray[np.int64], NDArray[Any]]
Step = tuple[Observation, Floats, Flags, Flags, Info]

_MASKED = -1
_NO_GAME = "no game is being played: reset() starts them"


def vector_environment(
    count: int,
    game: str,
    seats: int,
    options: dict[str, Any] | None,
    vs: Any,
    max_moves: int | None,
    render_mode: str | None,
) -> Batch:
    """Returns so many of Gymnasium environments as one, played in bulk if they can be."""
    if isinstance(count, bool) or not isinstance(count, int | np.integer) or count < 1:
        raise AleaError(f"the number of games is a whole number from 1 up, not {count!r:.40}")
    check_render_mode(render_mode)
    make = partial(GymEnvironment, game, seats, options, vs, max_moves, render_mode)
    single = make()
    rival = rivals_in(vs, single.rules.seats)[0]
    is_plain = render_mode is None and max_moves is None
    if is_plain and isinstance(rival, str) and brain_for(single.rules).exact:
        return BulkEnvironment(single, int(count), rival)
    return OneByOne([make] * count)


class OneByOne(SyncVectorEnv):
    """Gymnasium's own vector environment, with the attributes of a BulkEnvironment."""

    def __init__(self, makers: list[Callable[[], GymEnvironment]]) -> None:
        super().__init__(makers)
        self.rules, self.actions, self.features = (
            self.get_attr(name)[0] for name in ("rules", "actions", "features")
        )

    def reset(self, *, seed: Any = None, options: dict[str, Any] | None = None) -> Any:
        return super().reset(seed=plain_seed(seed), options=options)

    def step(self, actions: Any) -> Any:
        return super().step(_checked(actions, self.num_envs, len(self.actions)))

    def action_masks(self) -> Mask:
        """Returns whether each action (columns) is legal now in each game (rows)."""
        return np.array(self.call("action_masks"))


class BulkEnvironment(Batch):
    """Plays a solved game on its graph of turns. The games share one stream of random numbers."""

    def __init__(self, single: GymEnvironment, count: int, rival: str) -> None:
        self.num_envs = count
        self.metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}
        self.rules, self.actions, self.features = single.rules, single.actions, single.features
        self.single_action_space = single.action_space
        self.single_observation_space = single.observation_space
        self.action_space = batch_space(single.action_space, count)
        self.observation_space = batch_space(single.observation_space, count)
        graph = graph_for(self.rules)
        self._duels, self._observer = Duels(graph, count, rival), _BulkObserver(graph)
        self._has_ended: Flags | None = None  # None until the first reset

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Starts every game, or those in `options["reset_mask"]`. A seed fixes all that follows."""
        is_new, seed = self._games_to_reset(options or {}), plain_seed(seed)
        if seed is not None and (not isinstance(seed, int) or seed < 0):
            raise AleaError(f"one seed from 0 up fixes all the games, not {seed!r:.40}")
        super().reset(seed=seed)
        self._duels.seed(self.np_random)
        none = np.empty(0, np.intp)
        self._duels.play(none, none, np.flatnonzero(is_new))
        self._has_ended = ~is_new if self._has_ended is None else self._has_ended & ~is_new
        return self._show(is_new)

    def _games_to_reset(self, options: dict[str, Any]) -> Flags:
        is_new = np.asarray(options.get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if is_new.shape != (self.num_envs,) or is_new.dtype != np.bool_:
            raise AleaError(f"reset_mask is an array of {self.num_envs:,} booleans")
        if self._has_ended is None and not is_new.all():
            raise AleaError(_NO_GAME)
        return is_new

    def step(self, actions: Any) -> Step:
        """Plays an action in each game, except that a game which had ended starts afresh."""
        if self._has_ended is None:
            raise AleaError(_NO_GAME)
        duels, was_going = self._duels, ~self._has_ended
        moves = self._observer.moves(duels, _checked(actions, self.num_envs, len(self.actions)))
        is_masked = was_going & (moves == _MASKED)
        games = np.flatnonzero(was_going & ~is_masked)
        duels.play(games, moves.take(games), np.flatnonzero(self._has_ended))
        self._has_ended = duels.is_over | is_masked
        observations, info = self._show(np.ones_like(is_masked))
        info |= {"illegal_action": is_masked, "_illegal_action": was_going}
        return observations, duels.shares(), self._has_ended.copy(), np.zeros_like(is_masked), info

    def _show(self, has_info: Flags) -> tuple[Observation, Info]:
        return self._observer.observations(self._duels), {
            "seat": self._duels.seats.copy(),
            "_seat": has_info.copy(),
            "action_mask": self.action_masks().view(np.int8),
            "_action_mask": has_info.copy(),
        }

    def action_masks(self) -> Mask:
        """Returns whether each action (columns) is legal now in each game (rows)."""
        return self._observer.masks(self._duels)


class _BulkObserver:
    """Holds what an Observer gives at each spot, and once more for a game that is over."""

    def __init__(self, graph: TurnGraph[Any]) -> None:
        observer = Observer(graph.game)
        self._over, self._features, self._high = graph.spots, observer.features, observer.high
        spots, starts = np.arange(graph.spots), openings(graph.spots)
        over = graph.game.start()._replace(to_move=OVER)
        observations = []
        for seat in (0, 1):
            turns = graph.movers(np.full_like(spots, seat), graph.dice)  # `seat` is then to move.
            states = [*graph.states(starts._replace(turn=turns), spots), over]
            observations += [observer.observation(state, seat) for state in states]
        self._observations = np.array(observations)
        self._moves = np.full((graph.spots + 1, len(observer.actions)), _MASKED)
        for spot, legal in enumerate(graph.legal):
            self._moves[spot, [observer.action_of[move] for move in legal]] = range(len(legal))
        self._masks = self._moves != _MASKED

    def _rows(self, duels: Duels) -> Ints:
        return np.where(duels.is_over, self._over, duels.spots)

    def observations(self, duels: Duels) -> Observation:
        seen = self._observations.take(duels.seats * len(self._masks) + self._rows(duels), 0)
        own = self._features["scores"].start
        seen[:, own], seen[:, own + 1] = duels.scores()
        if rounds := self._features.get("round"):
            # The graph counts one round more when a game is over, which the rules do not.
            seen[:, rounds.start] = np.minimum(duels.starts.round, self._high[rounds.start])
        return seen

    def masks(self, duels: Duels) -> Mask:
        masks: Mask = self._masks.take(self._rows(duels), 0)
        return masks

    def moves(self, duels: Duels, actions: Ints) -> Ints:
        """Returns each action's place among the legal moves, or _MASKED."""
        return self._moves.take(duels.spots * self._moves.shape[1] + actions)


def _checked(actions: Any, games: int, count: int) -> Ints:
    """Returns the actions as an array. Raises IllegalMoveError unless each game has one."""
    numbers = np.asarray(actions)
    if numbers.shape != (games,) or numbers.dtype.kind not in "biu":
        given = f"{numbers.dtype} in the shape {numbers.shape}"
        raise IllegalMoveError(f"step takes whole numbers in the shape ({games},), not {given}")
    if numbers.min() < 0 or numbers.max() >= count:
        wrong = numbers[(numbers < 0) | (numbers >= count)][0]
        raise IllegalMoveError(f"an action is from 0 to {count - 1}, not {wrong}")
    return numbers.astype(np.intp, copy=False)
