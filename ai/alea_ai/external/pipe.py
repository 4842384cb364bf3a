"""A bot that speaks the turn protocol on its standard streams."""

import math
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from time import perf_counter
from typing import Any

import msgspec

from alea import protocol
from alea.errors import AleaError, MessageTooLongError, ProtocolError
from alea.game import AnyGame
from alea.protocol import Act, Event, Hello, Leave, Message, Request, Resign, Say
from alea.protocol.wire import MAX_REQUEST_BYTES
from alea.text import clean, quoted
from alea_ai.bot import Bot
from alea_ai.external.faults import ERROR_LINES, FaultKind, ForfeitError, LoadError
from alea_ai.external.hand_ins.submission import Submission
from alea_ai.external.host import CANNOT_LOAD
from alea_ai.external.launchers import launcher_for
from alea_ai.external.limits import BotLimits
from alea_ai.processes.child import Child
from alea_ai.specs import split_name

MAX_STRAY_MESSAGES = 100  # for each prompt
MAX_ANSWER_BYTES = 1 << 20
MAX_FAILED_STARTS = 3  # in a row; after that the bot forfeits without being tried
GRACE_SECONDS = 1.0
_PROMPTS_AT_ONCE = 48  # so few that their answers fit into any system's pipe

_as_json = msgspec.json.Encoder().encode
# A state's sets are sorted, or this process's hash seed would reach the bot.
_state_as_json = msgspec.json.Encoder(order="deterministic").encode
# Only for a union does msgspec insist on a `type`.
_decode_answer = msgspec.json.Decoder(Act | Leave).decode


class _Call(Message, frozen=True, tag="call"):
    """Asks a Python bot's host to set up or run a task. It answers as it does a prompt."""

    id: str
    task: str  # MODULE:CLASS to set one up; empty to run it
    arguments: Sequence[Any]


class PipeBot(Bot):
    """A bot whose one process plays game after game.

    After a fault, the next move starts another.
    """

    def __init__(
        self,
        spec: str,
        game: AnyGame,
        limits: BotLimits | None = None,
        folder: Path | None = None,
        name: str = "",
        submission: Submission | None = None,
    ) -> None:
        """Prepares the bot without starting it.

        A `submission` saves a search of its class's files.
        """
        super().__init__(self._choose)
        self._name = clean(name or split_name(spec)[0] or spec, 200)
        self._game, self._options = game, dict(game.options)
        self._limits = limits or BotLimits()
        self._launcher = launcher_for(submission or spec, folder or Path.cwd(), self._limits)
        self.source_folder = self._launcher.source_folder  # None but for the user's own Python bot
        self.move_seconds = self._limits.move_seconds
        # The host of a Python bot has no use for `ended` or a whole prompt, but a trace has.
        self._gets_whole_events = self._limits.trace or not self._launcher.is_python
        self._child: Child | None = None
        self._failed_starts: list[ForfeitError] = []
        self._prompts = 0
        self._early_moves: dict[str, str] = {}  # by prompt, if answered before the one awaited
        self._seed: int | None = None
        self._seated = False
        self._game_seconds_left = math.inf

    @property
    def is_running(self) -> bool:
        return self._child is not None

    def start(self) -> Child:
        """Runs the program, if it is not running, and waits for its hello."""
        if self._child:
            return self._child
        if len(self._failed_starts) >= MAX_FAILED_STARTS:
            last = self._failed_starts[-1]
            raise ForfeitError(self._name, last.kind, last.reason, last.errors)
        echo = (lambda line: self._trace("!", line)) if self._limits.trace else None
        self._child = child = self._launcher.start(echo)
        self._decoder = protocol.Decoder(Request)
        self._inbox: deque[Request] = deque()
        self._seated = False
        try:
            child.allow(self._limits.start_seconds)
            hello = next(self._requests(child, self._limits.start_seconds, "say hello"))
            if not isinstance(hello, Hello) or hello.version != protocol.VERSION:
                wanted = f"hello with version {protocol.VERSION}"
                raise self._forfeit(child, "nonsense", f"did not begin with {wanted}")
        except ForfeitError as fault:
            self._failed_starts.append(fault)
            raise
        self._failed_starts.clear()
        self._tell(child, protocol.Welcome(protocol.VERSION, self._name))
        return child

    def begin(self, seed: int | None) -> None:
        """Starts a new game, with a seed for the bot's own random choices."""
        self._seed, self._seated = seed, False
        # Only a tournament gives a seed, and only there does a game have a budget.
        self._game_seconds_left = math.inf if seed is None else self._launcher.game_seconds

    def end(self, scores: tuple[int, ...], winners: tuple[int, ...]) -> None:
        if self._child and self._seated and self._gets_whole_events:
            self._tell(self._child, protocol.Ended(scores, winners))
        self.begin(None)

    def close(self, grace: float = GRACE_SECONDS) -> None:
        child, self._child = self._child, None
        if child:
            child.close(grace)
        self._launcher.clean_up()

    def _choose(self, state: Any) -> str:
        """Sends a prompt, and returns the legal move that answers it. Raises ForfeitError."""
        child, legal = self._child or self.start(), self._game.legal(state)
        seconds = min(self._limits.move_seconds, self._game_seconds_left)
        prompt = self._prompt(state, legal, seconds)
        began = perf_counter()
        child.allow(seconds)
        _write(child, prompt)
        move = self._answer(child, self._prompts, seconds)
        self._game_seconds_left -= min(perf_counter() - began, seconds)  # Ctrl+Z costs no more.
        if self._game_seconds_left <= 0:
            raise self._out_of_game_time(child, fatal=False)
        if move not in legal:
            raise self.fault_of(move, state)
        return move

    def choose_each(self, states: Sequence[Any]) -> Iterator[str]:
        """Yields the legal move for each of many positions, in order. Raises ForfeitError.

        Several prompts go out together, and may be answered in any order. Each has a move's time
        from the answer to the one before it.
        """
        child, seconds, legal = self.start(), self._limits.move_seconds, self._game.legal
        for first in range(0, len(states), _PROMPTS_AT_ONCE):
            some, next_number = states[first : first + _PROMPTS_AT_ONCE], self._prompts + 1
            prompts = [self._prompt(state, legal(state), seconds) for state in some]
            child.allow(seconds)
            _write(child, b"".join(prompts))
            for number, state in enumerate(some, next_number):
                move = self._early_moves.pop(str(number), None)
                if move is None:
                    child.allow(seconds)
                    move = self._answer(child, number, seconds)
                if move not in legal(state):
                    raise self.fault_of(move, state)
                yield move

    def _prompt(self, state: Any, legal: tuple[str, ...], seconds: float) -> bytes:
        """Returns the next prompt, after `seated` if it is the game's first."""
        seated = b"" if self._seated else self._seat(state.to_move)
        self._prompts += 1
        name, seat, view = f"{self._prompts}", state.to_move, self._game.view(state)
        if self._gets_whole_events:
            game, options = self._game.name, self._options
            prompt = protocol.Prompt(name, game, options, seat, legal, view, seconds)
            if not self._launcher.is_python:
                return seated + self._encode(prompt)
            self._trace("<", prompt)
        # The host of a Python bot gets only what changes, in the order of `sent_prompter`.
        fields = name, seat, legal, view, seconds, _state_as_json(state).decode()
        return b"%b%b\n" % (seated, _as_json(fields))

    def _seat(self, seat: int) -> bytes:
        self._seated = True
        game, seats = self._game, (protocol.Seat(),) * self._game.seats
        table = protocol.TableInfo("", game.name, self._options, seats, "playing", seed=self._seed)
        return self._encode(protocol.Seated(table, (seat,), ()))

    def call(
        self,
        task: str,
        arguments: Sequence[Any],
        seconds: float,
        has_moved: Callable[[], bool] = lambda: False,
    ) -> str:
        """Sets up or runs a task in a Python bot's process, with `seconds` for each move."""
        child = self.start()
        self._prompts += 1
        child.allow(seconds, has_moved)
        _write(child, self._encode(_Call(str(self._prompts), task, arguments)))
        return self._answer(child, self._prompts, seconds)

    def fault_of(self, answer: str | ForfeitError, state: Any) -> ForfeitError:
        """Returns the forfeit for an answer that is no legal move."""
        if isinstance(answer, ForfeitError):
            return answer
        reason = f"made an illegal move: {self._game.refusal(state, answer)}"
        return self._forfeit(self.start(), "illegal", reason, fatal=False)

    def _answer(self, child: Child, number: int, seconds: float) -> str:
        """Returns the move that answers a prompt. Raises ForfeitError if none comes."""
        line = b""
        if self._decoder.is_json and not self._limits.trace:
            # Nearly always the next line is the answer, which is then quick to read.
            line = self._read(child)
            try:
                act = _decode_answer(line)
            except (ValueError, RecursionError, msgspec.DecodeError):
                act = None
            if isinstance(act, Act) and act.prompt == str(number) and line.endswith(b"\n"):
                child.allow(None)
                return act.move
        return self._answer_among(child, number, self._requests(child, seconds, "move", line))

    def _answer_among(self, child: Child, number: int, requests: Iterator[Request]) -> str:
        """Looks through whatever the bot says for its answer. Raises ForfeitError."""
        said = ""
        later = {str(each) for each in range(number + 1, self._prompts + 1)}
        for _ in range((MAX_STRAY_MESSAGES + 1) * (len(later) + 1)):
            match next(requests):
                case Act(prompt=name, move=move) if name == str(number):
                    child.allow(None)
                    return move
                case Act(prompt=name, move=move) if name in later:
                    self._early_moves.setdefault(name, move)
                case Act(prompt=name) if not _is_earlier(name, number):
                    reason = f"answered prompt {quoted(name)}, but was asked '{number}'"
                    raise self._forfeit(child, "nonsense", reason)
                case Say(text=text):
                    said = f": {clean(text, 400)}"
                case Leave():
                    verb = "crashed" if self._launcher.is_python else "left the game"
                    raise self._forfeit(child, "crash", verb + said, fatal=False)
                case Resign():
                    raise self._forfeit(child, "crash", f"resigned{said}", fatal=False)
        reason = f"sent over {MAX_STRAY_MESSAGES} messages that answer nothing"
        raise self._forfeit(child, "flood", reason)

    def _read(self, child: Child) -> bytes:
        """Returns the bot's next line of JSON, or its next bytes of msgpack. At the end, b""."""
        try:
            if self._decoder.is_json:
                return child.output.readline(MAX_REQUEST_BYTES + 1)
            if self._decoder.is_json is None:  # The first byte tells which it is.
                return child.output.read(1)
            return child.output.read1()
        except (OSError, ValueError):  # Another thread has closed the bot.
            return b""

    def _requests(
        self, child: Child, seconds: float, task: str, unread: bytes = b""
    ) -> Iterator[Request]:
        """Yields what the bot says, from the bytes `unread` on, without end."""
        received = 0
        while True:
            while self._inbox:
                yield self._inbox.popleft()
            data, unread = unread or self._read(child), b""
            if not data:
                raise self._forfeit_for_no_answer(child, seconds, task)
            received += len(data)
            if received > MAX_ANSWER_BYTES:
                raise self._forfeit(child, "flood", f"sent over {MAX_ANSWER_BYTES:,} bytes")
            try:
                for request in self._decoder.feed(data):
                    self._trace(">", request)
                    self._inbox.append(request)
            except ProtocolError as error:
                kind: FaultKind = "flood" if isinstance(error, MessageTooLongError) else "nonsense"
                raise self._forfeit(child, kind, f"sent {kind}: {error}") from None

    def _tell(self, child: Child, event: Event) -> None:
        """Sends an event that needs no answer, giving the bot a move's time to take it."""
        child.allow(self._limits.move_seconds)
        _write(child, self._encode(event))
        child.allow(None)

    def _encode(self, event: Message) -> bytes:
        """Returns an event that is about to be sent, in the bot's encoding, and traces it."""
        self._trace("<", event)
        return protocol.encode(event, bool(self._decoder.is_json))

    def _forfeit_for_no_answer(self, child: Child, seconds: float, task: str) -> AleaError:
        """Returns the forfeit for a bot whose output has ended: it was late, or it crashed."""
        if child.late and task == "move" and seconds == self._game_seconds_left:
            return self._out_of_game_time(child)
        if child.late:
            return self._forfeit(child, "timeout", f"did not {task} within {seconds:g} s")
        child.allow(None)
        code = child.wait(GRACE_SECONDS)
        how = "closed its output" if code is None else f"ended with exit code {code}"
        fault = self._forfeit(child, "crash", f"{how} when it was to {task}")
        if self._launcher.is_python and code == CANNOT_LOAD:
            return LoadError(self._name, fault.errors)
        return fault

    def _out_of_game_time(self, child: Child, fatal: bool = True) -> ForfeitError:
        reason = f"used up its {self._launcher.game_seconds:g} s for a game"
        return self._forfeit(child, "timeout", reason, fatal)

    def _forfeit(
        self, child: Child, kind: FaultKind, reason: str, fatal: bool = True
    ) -> ForfeitError:
        """Returns a forfeit with the bot's last error lines. If `fatal`, it ends the process."""
        child.allow(None)
        if fatal:
            child.kill()
            child.wait(GRACE_SECONDS)
        reason, errors = map(self._launcher.as_shown, (reason, child.take_errors()))
        lines = [_printable(line) for line in errors.splitlines() if line.strip()]
        if fatal:
            self.close(grace=0)
        return ForfeitError(self._name, kind, reason, "\n".join(lines[-ERROR_LINES:]))

    def _trace(self, direction: str, what: Message | str) -> None:
        if self._limits.trace:
            trace(self._name, direction, what)


def open_bot(spec: str, game: AnyGame) -> Bot:
    """Starts a bot. Its `choose` blocks and may raise ForfeitError; `close` ends its process."""
    bot = PipeBot(spec, game)
    try:
        bot.start()
    except LoadError as error:  # With no game to forfeit, it is a wrong name like any other.
        raise AleaError(str(error)) from None
    return bot


def trace(who: str, direction: str, what: Message | str) -> None:
    text = what if isinstance(what, str) else protocol.encode(what, as_json=True).decode()
    sys.stderr.write(f"{who} {direction} {_printable(text.rstrip())}\n")


def _write(child: Child, data: bytes) -> None:
    try:
        child.input.write(data)
        child.input.flush()
    except (OSError, ValueError):  # The pipe is broken, and the next read finds out why.
        pass


def _is_earlier(name: str, number: int) -> bool:
    """Returns whether `name` is the id of a prompt before that number."""
    return name.isdecimal() and len(name) < 20 and 0 < int(name) < number


def _printable(line: str) -> str:
    return "".join(char if char.isprintable() else "?" for char in line.expandtabs(4))
