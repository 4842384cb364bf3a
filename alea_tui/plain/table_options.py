"""A new table as it is typed: a game's name, and KEY=VALUE for the game and for the table."""

import re

from alea.errors import AleaError, suggest
from alea.game import SEATS, AnyGame
from alea.options import Whole, split_options
from alea.protocol import (
    DAY,
    DAY_CLOCKS,
    Open,
)
from alea.protocol.tables import CLOCKS
from alea.text import listed, quoted
from alea_tui.plain.commands import (
    choose_game,
)
from alea_tui.plain.dialogue import Dialogue

SEAT_COUNT = Whole("seats", SEATS[0], "", SEATS[0], SEATS[-1])
_CLOCK = Whole("clock", 0, "", 0, CLOCKS[-1])
_TABLE_KEYS = ("seats", "bot", "clock", "rated", "quiz", "private", "public")
_WORDS = ("private", "public")  # These stand alone, with no value.


async def read_opening(dialogue: Dialogue, text: str, start: bool) -> Open:
    name, given = name_and_options(text)
    game = await choose_game(dialogue, name)
    _check_keys(game, given)
    table = {key: given.pop(key) for key in _TABLE_KEYS if key in given}
    usual = dialogue.state.settings.last
    clock = _seconds(table["clock"]) if "clock" in table else 0 if start else usual.clock
    return Open(
        game.name,
        dict(given),
        seats=int(SEAT_COUNT.parse(table.get("seats", SEAT_COUNT.default))),
        bots=(table.get("bot", dialogue.state.settings.last.level),),
        start=start,
        private="private" in table or not (start or "public" in table),
        clock=clock,
        rated=_is_rated(table.get("rated", "").lower(), start or usual.rated),
        quiz=table.get("quiz", ""),
    )


def _seconds(clock: str) -> int:
    days = re.fullmatch(r"(\d{1,3}) ?(d|days?)", clock, re.IGNORECASE)
    if days and int(days[1]) * DAY not in DAY_CLOCKS:
        raise AleaError("a clock of days is 1day or 3days")
    return int(days[1]) * DAY if days else int(_CLOCK.parse(clock))


def _is_rated(word: str, is_by_default: bool) -> bool:
    if word not in ("", "yes", "no"):
        raise AleaError(f"rated is yes or no, not {quoted(word)}")
    return word == "yes" or (not word and is_by_default)


def name_and_options(text: str) -> tuple[str, dict[str, str]]:
    """A game's name, and each KEY=VALUE after it. Both the name and a value may have spaces."""
    words = text.replace(" =", "=").split()
    line = "".join(f" {word}=" if word.lower() in _WORDS else f" {word}" for word in words)
    name, *options = re.split(r" (?=\S+=)", line)
    given = split_options(options)
    return name.strip(), {key.lower(): value.strip() for key, value in given.items()}


def _check_keys(game: type[AnyGame], given: dict[str, str]) -> None:
    known = (*(option.name for option in game.declared), *_TABLE_KEYS)
    for key in given:
        if key not in known:
            raise AleaError(f"no option {quoted(key)}: {suggest(key, known)}")
    for word in _WORDS:
        if given.get(word):
            raise AleaError(f"{word} takes no value: type {listed(_WORDS, 'or')} alone")
    if all(word in given for word in _WORDS):
        raise AleaError("a table is private or public, not both")
