"""Work that Alea does inside a Python bot's process, so that a move needs no message.

The task notes each move in a journal, as its place among the legal ones. From that, Alea's own
process keeps the bot's clock, and knows where it was if it fails.
"""

import sys
from abc import ABC, abstractmethod
from pkgutil import iter_modules
from time import perf_counter_ns
from typing import Any, NamedTuple

import msgspec

from alea.game import AnyGame
from alea.games import new_game
from alea.options import Options
from alea_ai.external.faults import ForfeitError
from alea_ai.external.host import PythonBot, move_as_text
from alea_ai.external.journal import Journal, journal_file
from alea_ai.external.pipe import PipeBot
from alea_ai.external.prompt import prompter
from alea_ai.processes.child import Child

_PREPARE_SECONDS = 60  # Alea's imports are no part of the bot's time.
_IMPORTED = {*sys.stdlib_module_names, "numpy", "msgspec", "msgpack", "platformdirs"}


def takes_tasks(bot: PipeBot) -> bool:
    """Returns whether a bot is the user's own in Python, with no file that shadows our imports."""
    folder = bot.source_folder
    return bool(folder) and _IMPORTED.isdisjoint(name for _, name, _ in iter_modules([str(folder)]))


class _WrongMoveError(Exception): ...


class Task(ABC):
    """The part of a task that runs in the bot's process."""

    def __init__(
        self,
        player: PythonBot,
        journal: str,
        game: str,
        seats: int,
        options: Options,
        seconds: float,
    ) -> None:
        self.player, self.journal = player, Journal(journal)
        self.rules = new_game(game, seats, options)
        self._prompt_for = prompter(self.rules, seconds)

    def choose(self, state: Any) -> str:
        """Asks the bot for its move, and notes it in the journal."""
        began, legal = perf_counter_ns(), self.rules.legal(state)
        move = move_as_text(self.player.choose(self._prompt_for(state)))
        if move not in legal:
            raise _WrongMoveError(move)
        self.journal.add(legal.index(move), perf_counter_ns() - began)
        return move

    def answer(self, *arguments: Any) -> str:
        """Runs the task, and returns the illegal move that stopped it, or ""."""
        try:
            self.run(*arguments)
        except _WrongMoveError as error:
            return str(error)
        return ""

    @abstractmethod
    def run(self, *arguments: Any) -> None: ...


class AnswerQuestions(Task):
    """The task of choosing a move in each of many positions, which come as JSON."""

    def __init__(self, *settings: Any) -> None:
        super().__init__(*settings)
        state: Any = type(self.rules.start())
        self._read = msgspec.json.Decoder(list[state]).decode

    def run(self, *arguments: Any) -> None:
        self.player.begin(None)
        for state in self._read(*arguments):
            self.choose(state)


class TaskResult(NamedTuple):
    moves: list[int]
    seconds: float  # that the bot took over its own
    answer: str | ForfeitError  # to the position after these moves, if the task stopped short


class TaskRunner:
    """Sets up a task in a bot's process and runs it, from Alea's own process."""

    def __init__(self, bot: PipeBot, game: AnyGame, task: type[Task], *settings: Any) -> None:
        self._bot, self._task = bot, f"{task.__module__}:{task.__name__}"
        self._settings = game.name, game.seats, dict(game.options), bot.move_seconds, *settings
        self._prepared: Child | None = None
        self._seen = 0

    def prepare(self) -> None:
        """Sets the task up in the bot's process, if that is new. Raises ForfeitError or OSError."""
        child = self._bot.start()
        if child is not self._prepared:
            with journal_file() as path:
                self._journal = Journal(path)
                self._bot.call(self._task, (path, *self._settings), _PREPARE_SECONDS)
            self._prepared = child

    def run(self, *arguments: Any) -> TaskResult:
        journal, bot = self._journal, self._bot
        journal.clear()
        self._seen = 0
        answer: str | ForfeitError
        try:
            answer = bot.call("", arguments, bot.move_seconds, self._has_moved)
        except ForfeitError as fault:
            answer = fault
        # A move that came as the process was being ended came too late.
        is_late = isinstance(answer, ForfeitError) and answer.kind == "timeout"
        moves = journal.first(self._seen if is_late else journal.count())
        return TaskResult(moves, journal.nanoseconds() / 1e9, answer)

    def _has_moved(self) -> bool:
        before = self._seen
        self._seen = self._journal.count()
        return self._seen != before
