"""What the environments share: game after game, with the dice and the rivals played for them."""

from collections.abc import Callable
from random import Random
from typing import Any, SupportsInt

from alea.dice import Dice
from alea.errors import AleaError
from alea.game import CHANCE, MOVE_LIMIT, OVER, AnyGame
from alea.records import Record
from alea.text import counted, listed, quoted
from alea_ai.bot import Bot
from alea_ai.bots import is_external, make_bot
from alea_ai.external.limits import MOVE_SECONDS
from alea_ai.external.prompt import prompter

Rival = str | Callable[[Any], str]  # a built-in bot's name, or a function of the prompt

RENDER_MODES = ("ansi", "human")


class Episodes:
    """Throws the dice and moves the rivals, so that only the agents' choices are left to make.

    The players are numbered with the agents first, whatever their seats in this game.
    """

    def __init__(self, rules: AnyGame, vs: Any, max_moves: int | None) -> None:
        max_moves = MOVE_LIMIT if max_moves is None else max_moves
        if not (isinstance(max_moves, SupportsInt) and 1 <= max_moves <= MOVE_LIMIT):
            raise AleaError(f"max_moves is from 1 to {MOVE_LIMIT:,}, not {max_moves!r:.40}")
        self.rules, self._max_moves = rules, max_moves
        self._rivals = rivals_in(vs, rules.seats)
        self.agents = [f"player_{n}" for n in range(rules.seats - len(self._rivals))]
        self._names = [*self.agents, *map(_name_of, self._rivals)]
        self._rng = Random()
        self._make_bots()
        self._clear(seed=0, first=0)

    def _make_bots(self) -> None:
        """Makes a bot for each rival, by its number among the players."""
        self._bots: dict[int, Bot] = {}
        for player, rival in enumerate(self._rivals, len(self.agents)):
            if isinstance(rival, str):
                self._bots[player] = make_bot(rival, self.rules, self._rng)
            else:
                self._bots[player] = _asking(rival, self.rules)

    def _clear(self, seed: int, first: int) -> None:
        """Sets up a game with the dice of that seed, and that player in the first seat."""
        self._seed, self._dice, self._thrown = seed, Dice(seed), 0
        self._players = (*range(first, self.rules.seats), *range(first))
        self.state = self.rules.start()
        self._moves: list[str] = []

    def reset(self, seed: int | None) -> None:
        """Starts a game. A seed fixes it, and the games after it."""
        if seed is not None:
            self._rng.seed(f"games after {seed}")
        self._deal(seed)
        while self.has_ended:  # The rivals were done before any agent had a choice.
            self._deal(None)

    def _deal(self, seed: int | None) -> None:
        """Starts a game with new dice and seats, and plays up to an agent's first choice."""
        seed = self._rng.getrandbits(48) if seed is None else int(seed)
        self._clear(seed, first=self._rng.randrange(self.rules.seats) if self._bots else 0)
        self._play_to_an_agent()

    def play(self, move: str) -> None:
        """Plays an agent's move, and on to the next choice. Raises IllegalMoveError."""
        if self._players[self.state.to_move] in self._bots:
            raise AleaError("a rival has failed in this game: reset() starts another")
        self.state = self.rules.play(self.state, move)
        self._moves.append(move)
        self._play_to_an_agent()

    def _play_to_an_agent(self) -> None:
        while True:
            state = self.state
            if state.to_move == CHANCE:
                move = self._dice.throw(self.rules.odds(state))
                self._thrown += 1
            elif not self.has_ended and (bot := self._bots.get(self._players[state.to_move])):
                move = bot.choose(state)
            else:
                return
            self.state = self.rules.apply(state, move)
            self._moves.append(move)

    @property
    def is_over(self) -> bool:
        """Returns whether the game has ended by its rules."""
        return bool(self.state.to_move == OVER)

    @property
    def has_ended(self) -> bool:
        """Returns whether the game is over, or has run out of moves."""
        return self.state.to_move == OVER or len(self._moves) >= self._max_moves

    @property
    def agent_to_move(self) -> str:
        player: int = self._players[self.state.to_move]
        return self.agents[player]

    def seat_of(self, agent: str) -> int:
        return self._players.index(self.agents.index(agent))

    def share_of(self, agent: str) -> float:
        """Returns the agent's share of the win, which is 0 until the game is over."""
        winners = self.rules.winners(self.state)
        return 1 / len(winners) if self.seat_of(agent) in winners else 0.0

    @property
    def record(self) -> Record:
        """Returns the game so far."""
        return Record(self.rules, self._names_by_seat(), tuple(self._moves))

    def _names_by_seat(self) -> tuple[str, ...]:
        return tuple(self._names[player] for player in self._players)

    def render(self, mode: str | None) -> str | None:
        """Returns the position in words, or prints it if the mode is "human"."""
        check_render_mode(mode)
        rules, state, names = self.rules, self.state, self._names_by_seat()
        last = rules.result(state, names) if self.is_over else rules.situation(state, names)
        text = "\n".join([*rules.board(state, names), last]).strip()
        if mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def __getstate__(self) -> dict[str, Any]:
        """Leaves out the bots and dice, which in a copy would draw on the original's numbers."""
        return self.__dict__ | {"_bots": None, "_dice": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._make_bots()
        self._dice = Dice(self._seed, self._thrown)


def rivals_in(vs: Any, seats: int) -> list[Rival]:
    """Returns the rivals in `vs`, where a single one fills all seats but one."""
    rivals = list(vs) if isinstance(vs, list | tuple) else [vs] * (seats - 1)
    if len(rivals) >= seats:
        raise AleaError(f"{counted(len(rivals), 'bot')} leave none of {seats} seats for an agent")
    for rival in rivals:
        is_built_in = isinstance(rival, str) and not is_external(rival)
        is_function = callable(rival) and not isinstance(rival, type)
        if not (is_built_in or is_function):
            raise AleaError(
                f"vs takes a built-in bot, such as 'ev', or a function itself, not {rival!r:.40}"
            )
    return rivals


def _asking(function: Callable[[Any], str], rules: AnyGame) -> Bot:
    """Returns a bot that asks a function.

    Unlike a tournament's, it seeds nothing and catches nothing: the process is the learner's.
    """
    prompt_for = prompter(rules, MOVE_SECONDS)

    def choose(state: Any) -> str:
        move = function(prompt_for(state))
        if not (isinstance(move, str) and move in rules.legal(state)):
            refusal = rules.refusal(state, str(move))
            raise AleaError(f"{_name_of(function)} made an illegal move: {refusal}")
        return move

    return Bot(choose)


def _name_of(rival: Rival) -> str:
    return rival if isinstance(rival, str) else getattr(rival, "__name__", type(rival).__name__)


def check_render_mode(mode: str | None) -> None:
    if mode is not None and mode not in RENDER_MODES:
        raise AleaError(f"render_mode is {listed(RENDER_MODES, 'or')}, not {quoted(str(mode))}")
