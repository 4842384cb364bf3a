"""What a client may ask for as it arrives, such as the words after `ssh HOST`."""

import shlex
from collections.abc import Callable
from typing import NamedTuple

from alea.client.report import SHEETS
from alea.errors import AleaError, suggest
from alea.games import GAMES, new_game
from alea.options import split_options
from alea.protocol import (
    DEFAULT_BOT,
    AskDaily,
    AskLessons,
    AskReport,
    AskStandings,
    AskTraining,
    Join,
    Open,
    Request,
    Watch,
)
from alea.text import listed, quoted
from alea_ai.course.syllabus import game_and_lesson

MAX_LENGTH = 1000
NAMES = (
    "learn",
    "daily",
    "train",
    "play",
    "join",
    "watch",
    "plain",
    "turns",
    "games",
    "report",
    "standings",
    "top",
    "help",
)

_USAGE = (
    ("", "the lobby"),
    ("learn", "short lessons; also learn GAME"),
    ("daily", "the daily five: find the best move"),
    ("train", "your mistakes again; your progress"),
    ("play GAME", "against a bot; add -o KEY=VALUE"),
    ("join CODE", "a table, an event or your way back"),
    ("watch CODE", "a view of a table"),
    ("plain", "in lines; also plain play GAME"),
    ("turns", "where it is your turn, for scripts"),
    ("games", "your games, as records"),
    ("report CODE", "class CSV; add questions, answers"),
    ("standings CODE", "an event's standings, as CSV"),
    ("top", "the leaderboards"),
    ("help", "this list"),
)


class Command(NamedTuple):
    kind: str  # screen, plain, turns, games, standings, top, help, or a sheet of a report
    opening: Request | None = None


def parse(line: str) -> Command:
    """Parses a command line. Raises AleaError, with the remedy."""
    if len(line) > MAX_LENGTH:
        raise AleaError(f"a command may have at most {MAX_LENGTH:,} characters")
    try:
        words = shlex.split(line)
    except ValueError:
        raise AleaError("the command has an unfinished quotation: close it") from None
    if not words:
        return Command("screen")
    name, *rest = words
    match name.lower():
        case "help" | "-h" | "--help":
            return Command("help")
        case "turns" | "games" | "top" if rest:
            raise AleaError(f"{name} takes nothing after it: leave out {quoted(rest[0])}")
        case "turns":
            return Command("turns")
        case "games":
            return Command("games")
        case "report":
            return _report(*rest)
        case "standings" if len(rest) == 1:
            return Command("standings", AskStandings(rest[0]))
        case "standings":
            raise AleaError("standings takes one code, such as: standings K7QM2")
        case "top":
            return Command("top")
        case "plain" | "--plain":
            return Command("plain", _opening(*rest) if rest else None)
    kind = "plain" if "--plain" in rest else "screen"
    arguments = [word for word in rest if word != "--plain"]
    return Command(kind, _opening(name, *arguments))


def _report(code: str = "", sheet: str = "pupils", *more: str) -> Command:
    if not code or more or sheet.lower() not in SHEETS:
        raise AleaError(f"report takes a class's code, and then perhaps {listed(SHEETS, 'or')}")
    return Command(sheet.lower(), AskReport(code))


def _opening(name: str, *words: str) -> Request:
    """Returns the request with which a command such as `join CODE` begins the visit."""
    match name.lower(), words:
        case "learn", _:
            return AskLessons(*game_and_lesson(" ".join(words)))
        case "daily", []:
            return AskDaily()
        case "train", []:
            return AskTraining()
        case "daily" | "train", _:
            raise AleaError(f"{name} takes nothing after it: leave out {quoted(words[0])}")
        case "play", _:
            return _play(words)
        case "join", [code]:
            return Join(code)
        case "watch", [code]:
            return Watch(code)
        case "join" | "watch", _:
            raise AleaError(f"{name} takes one code, such as: {name} K7QM2X")
    if name.lower() in NAMES:
        raise AleaError(f"plain does not go with {name}: leave it out")
    raise AleaError(f"no command {quoted(name)}: {suggest(name, NAMES)}")


def _play(words: tuple[str, ...]) -> Open:
    """Parses the game and options after `play`, into a request for a game against a bot."""
    title: list[str] = []
    settings: list[str] = []
    rest = iter(words)
    for word in rest:
        if word in ("-o", "--option"):
            settings.append(next(rest, ""))
        elif word.startswith(("-o", "--option=")):
            settings.append(word.removeprefix("--option=").removeprefix("-o"))
        elif word.startswith("-"):
            raise AleaError(f"play takes only -o KEY=VALUE, not {quoted(word)}: use the lobby")
        elif "=" in word:
            settings.append(word)
        else:
            title.append(word)
    if not title:
        raise AleaError(f"play needs a game: choose from {', '.join(GAMES)}")
    game = new_game(" ".join(title), options=split_options(settings))
    return Open(game.name, dict(game.options), bots=(DEFAULT_BOT,), start=True)


def help_text(line_for: Callable[[str], str]) -> str:
    """Returns the list of commands, each as `line_for` says that a user types it."""
    lines = {line_for(command): result for command, result in _USAGE}
    width = max(map(len, lines))
    return (
        "Alea: six Roman dice games.\n\n"
        + "".join(f"  {line:<{width}}  {result}\n" for line, result in lines.items())
        + f"\nGames: {', '.join(GAMES)}.\n"
        "Your SSH key is your account. With no key you play as a guest.\n"
    )
