"""Any of the games as a Gymnasium environment: one agent against bots."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from alea.errors import AleaError
from alea.games import new_game
from alea.records import Record
from alea.text import counted
from alea_ai.learning.episodes import RENDER_MODES, Episodes
from alea_ai.learning.observer import Mask, Observation, Observer

Info = dict[str, Any]


class GymEnvironment(gymnasium.Env[Observation, np.int64]):
    """Rewards the agent once, at the end, with its share of the win."""

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        seats: int = 2,
        options: dict[str, Any] | None = None,
        vs: Any = "ev",
        max_moves: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.rules, self.render_mode = new_game(game, seats, options), render_mode
        self._episodes = Episodes(self.rules, vs, max_moves)
        self._agent, *others = self._episodes.agents
        if others:
            raise AleaError(f"vs must fill all seats but one: give {counted(seats - 1, 'bot')}")
        self._observer = Observer(self.rules)
        self.actions, self.features = self._observer.actions, self._observer.features
        self.action_space = spaces.Discrete(len(self.actions))
        self.observation_space = spaces.Box(self._observer.low, self._observer.high)
        self._is_playing = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Starts a game. A seed fixes it, and the games after it. `options` is not used."""
        super().reset(seed=plain_seed(seed))
        self._is_playing = False  # A rival may fail before the agent's first move.
        self._episodes.reset(seed)
        self._is_playing = True
        return self._show()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        """Plays an action. A masked one loses the game, since libraries probe with one."""
        episodes = self._episodes
        if not self._is_playing:
            raise AleaError("no game is being played: reset() starts one")
        move = self._observer.move(action)
        is_masked = move not in self.rules.legal(episodes.state)
        self._is_playing = False  # A rival's error must not leave its turn to the agent.
        if not is_masked:
            episodes.play(move)
        terminated = is_masked or episodes.is_over
        truncated = episodes.has_ended and not terminated
        self._is_playing = not (terminated or truncated)
        observation, info = self._show()
        info["illegal_action"] = is_masked
        return observation, episodes.share_of(self._agent), terminated, truncated, info

    def _show(self) -> tuple[Observation, Info]:
        """Returns what the agent sees, and prints the position if a person is watching."""
        if self.render_mode == "human":
            self.render()
        state, seat = self._episodes.state, self._episodes.seat_of(self._agent)
        mask = self.action_masks().astype(np.int8)  # the type that `Discrete.sample` takes
        return self._observer.observation(state, seat), {"seat": seat, "action_mask": mask}

    def action_masks(self) -> Mask:
        """Returns whether each action is legal now."""
        return self._observer.mask(self._episodes.state, self._episodes.seat_of(self._agent))

    @property
    def record(self) -> Record:
        """Returns the game so far."""
        return self._episodes.record

    def render(self) -> Any:
        return self._episodes.render(self.render_mode) if self.render_mode else None


def plain_seed(seed: Any) -> Any:
    """Returns one of NumPy's whole numbers as an int, since Gymnasium takes no other."""
    return int(seed) if isinstance(seed, np.integer) else seed
