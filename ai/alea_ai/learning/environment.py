"""Any of the games as a PettingZoo environment, whose agents take turns."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from alea.errors import AleaError
from alea.game import AnyGame
from alea.records import Record
from alea_ai.learning.episodes import RENDER_MODES, Episodes, check_render_mode
from alea_ai.learning.observer import Observer

Seen = dict[str, NDArray[Any]]


class Environment(AECEnv):  # type: ignore[misc]  # PettingZoo ships no types.
    """Gives each seat that no bot fills to an agent."""

    def __init__(
        self, rules: AnyGame, vs: Any, max_moves: int | None, render_mode: str | None
    ) -> None:
        super().__init__()
        check_render_mode(render_mode)
        self.rules, self.render_mode = rules, render_mode
        self.metadata = {
            "name": f"{rules.name.replace('-', '_')}_v0",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self._episodes, self._observer = Episodes(rules, vs, max_moves), Observer(rules)
        self.possible_agents = list(self._episodes.agents)
        self.actions, self.features = self._observer.actions, self._observer.features
        self.action_spaces: dict[str, spaces.Space[Any]] = {}
        self.observation_spaces: dict[str, spaces.Space[Any]] = {}
        for agent in self.possible_agents:  # Each has its own, since a space holds a seed.
            self.action_spaces[agent] = spaces.Discrete(len(self.actions))
            self.observation_spaces[agent] = spaces.Dict(
                observation=spaces.Box(self._observer.low, self._observer.high),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
        self._start(None)

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game. A seed fixes it, and the games after it. `options` is not used."""
        self._start(seed)
        if self.render_mode == "human":
            self.render()

    def _start(self, seed: int | None) -> None:
        self._episodes.reset(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {"seat": self._episodes.seat_of(agent)} for agent in self.agents}
        self.agent_selection = self._episodes.agent_to_move

    def step(self, action: Any) -> None:
        episodes = self._episodes
        if not self.agents:
            raise AleaError("the game has ended: reset() starts another")
        if episodes.has_ended:
            self._was_dead_step(action)
            return
        episodes.play(self._observer.move(action))
        if episodes.is_over:
            self.rewards = {agent: episodes.share_of(agent) for agent in self.agents}
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, True)
        elif episodes.has_ended:
            self.truncations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = episodes.agent_to_move
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Seen:
        return self.encode(self._episodes.state, self._episodes.seat_of(agent))

    def encode(self, state: Any, seat: int) -> Seen:
        """Returns what that seat would observe in any state, such as a prompt's."""
        return {
            "observation": self._observer.observation(state, seat),
            "action_mask": self._observer.mask(state, seat).astype(np.int8),
        }

    @property
    def record(self) -> Record:
        """Returns the game so far."""
        return self._episodes.record

    def render(self) -> str | None:
        return self._episodes.render(self.render_mode)

    def close(self) -> None:
        """Does nothing, since there is nothing to release."""
