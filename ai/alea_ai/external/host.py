"""Makes a Python bot speak the turn protocol: `host.py FILE_OR_MODULE NAME PARAMETERS`.

This script imports `alea` only when it must, so that a bot starts quickly.
"""

import difflib
import importlib
import importlib.machinery
import importlib.util
import json
import os
import random
import sys
import traceback
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any, BinaryIO

from alea_ai.external.prompt import BotPrompt, sent_prompter

CANNOT_LOAD = 78  # The exit code; the last line of standard error says why.
_ACT = b'{"type": "act", "prompt": "%b", "move": %b}\n'


class PythonBot:
    """An author's function, class or instance, in one game after another."""

    def __init__(self, bot: Any) -> None:
        self._bot = bot
        self.choose: Callable[[BotPrompt], object] = self._choose_first

    def begin(self, seed: int | None) -> None:
        random.seed(seed)
        if numpy := sys.modules.get("numpy"):
            # The seed is drawn apart, so that importing NumPy does not move `random` on.
            numpy.random.seed(random.Random(seed).getrandbits(32))
        self.choose = self._choose_first

    def _choose_first(self, prompt: BotPrompt) -> object:
        """Makes a new instance if the bot is a class, and chooses the game's first move with it."""
        player = self._bot() if isinstance(self._bot, type) else self._bot
        self.choose = getattr(player, "choose", player)
        return self.choose(prompt)


def serve(source: str, name: str, parameters: str) -> int:
    """Loads the bot and answers events until its input ends. Returns the exit code."""
    events, requests = _take_over_streams()

    def send(**message: object) -> None:
        requests.write(json.dumps(message).encode() + b"\n")

    random.seed(0)  # Every process must load the same bot.
    try:
        bot = _with_parameters(json.loads(parameters), _find(_load(source), name))
    except (Exception, SystemExit) as error:
        print(f"\n{summary(error)}", file=sys.stderr)
        return CANNOT_LOAD
    player, task = PythonBot(bot), None
    prompt_for = sent_prompter("", 0, {})  # Each `seated` replaces it.
    send(type="hello", version=1, bot=True)
    decode = json.JSONDecoder().raw_decode  # It takes half the time of `json.loads`.
    for line in events:
        event, _ = decode(line.decode())
        try:
            if isinstance(event, list):  # Only a prompt is a list, of its parts that change.
                asked, move = event[0], move_as_text(player.choose(prompt_for(*event)))
            elif event["type"] == "seated":
                table = event["table"]
                prompt_for = sent_prompter(table["game"], len(table["seats"]), table["options"])
                player.begin(table["seed"])
                continue
            elif event["type"] == "call" and event["task"]:
                task = _prepare(event["task"], player, event["arguments"])
                asked, move = event["id"], ""
            elif event["type"] == "call" and task:
                asked, move = event["id"], task.answer(*event["arguments"])
            else:
                continue
        except (Exception, SystemExit) as error:
            lines = traceback.format_list(_frames(error))
            print(*lines, *traceback.format_exception_only(error), sep="", file=sys.stderr)
            send(type="say", text=summary(error))
            send(type="leave")
        else:
            requests.write(_ACT % (asked.encode(), _as_json(move)))
    return 0


@lru_cache(1000)
def _as_json(move: str) -> bytes:
    return json.dumps(move).encode()


def _prepare(task: str, player: PythonBot, settings: list[Any]) -> Any:
    module, _, name = task.partition(":")
    return getattr(importlib.import_module(module), name)(player, *settings)


def move_as_text(move: object) -> str:
    """Returns whatever a bot answered as a short text."""
    return (move if isinstance(move, str) else repr(move))[:100]


def _take_over_streams() -> tuple[BinaryIO, BinaryIO]:
    """Keeps the pipes for the protocol. What the bot prints goes to standard error."""
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return streams


def _load(source: str) -> ModuleType:
    """Imports a bot's module, given as the path of a file or as a module's name."""
    path = Path(source).absolute()
    if not path.is_file():
        _import_first_from(Path.cwd())
        return importlib.import_module(source)
    if b"\0" in path.read_bytes():  # as from Windows PowerShell's >
        raise SyntaxError("Python cannot read a file in UTF-16: save it as UTF-8")
    _import_first_from(path.parent)
    name = f"_{path.stem}" if path.stem in sys.modules else path.stem
    loader = importlib.machinery.SourceFileLoader(name, str(path))
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module


def _import_first_from(folder: Path) -> None:
    """Lets a bot import the files beside it, except that the name `alea` stays Alea's."""
    if importlib.machinery.PathFinder.find_spec("alea", [str(folder)]):
        importlib.import_module("alea")
    sys.path.insert(0, str(folder))


def _find(module: ModuleType, name: str) -> Any:
    """Returns the bot of that name in a module, or raises an error that says what is wrong."""
    bot = getattr(module, name, None)
    if bot is None:
        own = [
            key
            for key, value in vars(module).items()
            if callable(value) and getattr(value, "__module__", "") == module.__name__
        ]
        close = difflib.get_close_matches(name, own, n=1)
        remedy = f"did you mean {close[0]}?" if close else f"it has {', '.join(own) or 'none'}"
        raise LookupError(f"no function or class {name!r}: {remedy}")
    if not hasattr(bot, "choose") and (isinstance(bot, type) or not callable(bot)):
        raise TypeError(f"{name} must be a function, or a class with a method choose(prompt)")
    return bot


def _with_parameters(parameters: dict[str, Any], bot: Any) -> Any:
    """Returns the bot with its parameters bound.

    A class gets them when it is made, and a function with each call.
    """
    if not parameters:
        return bot
    import inspect  # It takes longer to load than most bots do.

    is_class = isinstance(bot, type)
    choose = bot if is_class else getattr(bot, "choose", bot)
    positional = [] if is_class else ["the prompt"]
    try:
        inspect.signature(choose).bind(*positional, **parameters)
    except TypeError as error:  # Its line in `inspect` would tell the author nothing.
        raise TypeError(error) from None
    if is_class:
        return type(bot.__name__, (), {"__new__": lambda _: bot(**parameters)})
    return partial(choose, **parameters)


def _frames(error: BaseException) -> list[traceback.FrameSummary]:
    """Returns the frames of an error's traceback that are in the author's code."""
    trace = error.__traceback__
    packages = (str(frame.f_globals.get("__package__")) for frame, _ in traceback.walk_tb(trace))
    return [
        frame
        for frame, package in zip(traceback.extract_tb(trace), packages, strict=False)
        if frame.filename != __file__
        and package.partition(".")[0] not in ("alea", "alea_ai", "importlib")
    ]


def summary(error: BaseException) -> str:
    what = f"{type(error).__name__}: {error}"[:300]
    frames = _frames(error)
    where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return " ".join(f"{what}{where}".split())


if __name__ == "__main__":
    sys.exit(serve(*sys.argv[1:]))
