"""Any of the games as a PettingZoo environment, whose agents take turns."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from alea.dice import Dice
from alea.errors import AleaError, IllegalMoveError
from alea.game import CHANCE, MOVE_LIMIT, OVER, AnyGame
from alea.records import Record
from alea.text import counted, quoted
from alea_ai.bots import is_external, make_bot
from alea_ai.learning.encodings import encoding_for

Observation = dict[str, NDArray[Any]]


class Environment(AECEnv):  # type: ignore[misc]  # PettingZoo ships no types.
    """Throws the dice and moves the bots itself, so an agent's only steps are its choices."""

    render_mode = "ansi"

    def __init__(self, game: AnyGame, vs: str | Sequence[str], max_moves: int | None) -> None:
        super().__init__()
        max_moves = MOVE_LIMIT if max_moves is None else max_moves
        if not 1 <= max_moves <= MOVE_LIMIT:
            raise AleaError(f"max_moves is from 1 to {MOVE_LIMIT:,}, not {max_moves}")
        self.rules, self._max_moves = game, max_moves
        self.metadata = {
            "name": f"{game.name.replace('-', '_')}_v0",
            "render_modes": [self.render_mode],
            "is_parallelizable": False,
        }
        self._rng, self._specs = Random(), _bots_in(vs, game.seats)
        self._make_bots()
        self.possible_agents = [f"player_{n}" for n in range(game.seats - len(self._specs))]

        self._encoding = encoding_for(game)
        self.actions = self._encoding.actions()
        self._action_of = {move: action for action, move in enumerate(self.actions)}
        self.features: dict[str, slice] = {}
        bounds: list[tuple[int, int]] = []
        for name, values, low, high in self._encoding.features(game.start(), range(game.seats)):
            self.features[name] = slice(len(bounds), len(bounds) + len(values))
            bounds += [(low, high)] * len(values)
        self.action_spaces: dict[str, spaces.Space[Any]] = {}
        self.observation_spaces: dict[str, spaces.Space[Any]] = {}
        for agent in self.possible_agents:  # Each has its own, since a space holds a seed.
            self.action_spaces[agent] = spaces.Discrete(len(self.actions))
            self.observation_spaces[agent] = spaces.Dict(
                observation=spaces.Box(*np.array(bounds, np.float32).T),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
        self.reset()

    def _make_bots(self) -> None:
        self._bots = {spec: make_bot(spec, self.rules, self._rng) for spec in self._specs}

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game. A seed fixes it, and the games after it. `options` is not used."""
        if seed is not None:
            self._rng.seed(f"games after {seed}")
        self._deal(seed)
        while self._has_ended():  # The bots were done before any agent had a choice.
            self._deal(None)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {"seat": self._players.index(agent)} for agent in self.agents}
        self.agent_selection = self._players[self._state.to_move]

    def _deal(self, seed: int | None) -> None:
        """Starts a game with new dice and seats, and plays up to an agent's first choice."""
        self._seed = self._rng.getrandbits(48) if seed is None else int(seed)
        self._dice, self._thrown = Dice(self._seed), 0
        players = [*self.possible_agents, *self._specs]
        first = self._rng.randrange(len(players)) if self._bots else 0
        self._players = players[first:] + players[:first]
        self._state = self.rules.start()
        self._moves: list[str] = []
        self._play_to_an_agent()

    def step(self, action: Any) -> None:
        if not self.agents:
            raise AleaError("the game has ended: reset() starts another")
        if self._has_ended():
            self._was_dead_step(action)
            return
        if action not in self.action_spaces[self.agent_selection]:
            last = len(self.actions) - 1
            raise IllegalMoveError(f"an action is from 0 to {last}, not {quoted(repr(action))}")
        self._play(self.actions[int(action)])
        self._play_to_an_agent()
        if self._state.to_move == OVER:
            winners = [self._players[seat] for seat in self.rules.winners(self._state)]
            self.rewards = {
                agent: 1 / len(winners) if agent in winners else 0.0 for agent in self.agents
            }
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, True)
        elif self._has_ended():
            self.truncations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = self._players[self._state.to_move]

    def _play(self, move: str) -> None:
        self._state = self.rules.play(self._state, move)
        self._moves.append(move)

    def _play_to_an_agent(self) -> None:
        while True:
            state = self._state
            if state.to_move == CHANCE:
                self._play(self._dice.throw(self.rules.odds(state)))
                self._thrown += 1
            elif not self._has_ended() and (bot := self._bots.get(self._players[state.to_move])):
                self._play(bot.choose(state))
            else:
                return

    def _has_ended(self) -> bool:
        return self._state.to_move == OVER or len(self._moves) >= self._max_moves

    def observe(self, agent: str) -> Observation:
        return self.encode(self._state, self._players.index(agent))

    def encode(self, state: Any, seat: int) -> Observation:
        """Returns what that seat would observe in any state, such as a prompt's."""
        seats = (*range(seat, self.rules.seats), *range(seat))
        numbers: list[int] = []
        for feature in self._encoding.features(state, seats):
            numbers += feature.values
        mask = np.zeros(len(self.actions), np.int8)
        if state.to_move == seat:
            for move in self.rules.legal(state):
                mask[self._action_of[move]] = 1
        return {"observation": np.array(numbers, np.float32), "action_mask": mask}

    @property
    def record(self) -> Record:
        """Returns the game so far."""
        return Record(self.rules, tuple(self._players), tuple(self._moves))

    def render(self) -> str:
        state, names = self._state, self._players
        is_over = state.to_move == OVER
        last = self.rules.result(state, names) if is_over else self.rules.situation(state, names)
        return "\n".join([*self.rules.board(state, names), last]).strip()

    def __getstate__(self) -> dict[str, Any]:
        """Leaves out the bots and dice, which in a copy would draw on the original's numbers."""
        return self.__dict__ | {"_bots": None, "_dice": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._make_bots()
        self._dice = Dice(self._seed, self._thrown)

    def close(self) -> None:
        """Does nothing, since there is nothing to release."""


def _bots_in(vs: str | Sequence[str], seats: int) -> list[str]:
    """Returns the names of the bots in `vs`, where a single name fills all seats but one."""
    specs = list(vs) if isinstance(vs, list | tuple) else [vs] * (seats - 1)
    if len(specs) >= seats:
        raise AleaError(f"{counted(len(specs), 'bot')} leave none of {seats} seats for an agent")
    names = [spec for spec in specs if isinstance(spec, str) and not is_external(spec)]
    if names != specs:
        raise AleaError("vs takes built-in bots, such as 'ev': let your own play as an agent")
    return names
