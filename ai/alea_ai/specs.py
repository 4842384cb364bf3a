"""How a bot is written: `[NAME=]BOT[,KEY=VALUE...]`, where a value may be a range to sweep."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from math import prod
from typing import NamedTuple

from alea.errors import AleaError
from alea.text import clean, quoted

MAX_VARIANTS = 200
MAX_NAME = 200

# A name ends before any colon, and parameters follow the last: a file's name may hold anything.
_NAMED = re.compile(r"([^=:]+)=(.*)", re.DOTALL)
_PYTHON = re.compile(r"(\s*py:.*:\s*\w+\s*),(.*)", re.DOTALL | re.IGNORECASE)
_ENTRY = re.compile(r"\s*entry:(.*)", re.DOTALL | re.IGNORECASE)
_RANGE = re.compile(r"(-?[0-9]{1,9})\s*\.\.\s*(-?[0-9]{1,9})")
_LIKE_A_RANGE = re.compile(r"[-0-9. ]*[0-9] *\.\.[-0-9. ]*")

Parameter = bool | int | float | str


class Spec(NamedTuple):
    name: str  # empty if it was given none
    bot: str
    parameters: dict[str, str]

    def __str__(self) -> str:
        pairs = "".join(f",{key}={value}" for key, value in self.parameters.items())
        return f"{self.name}={self.bot}{pairs}" if self.name else self.bot + pairs

    def arguments(self) -> dict[str, Parameter]:
        """Returns the parameters as the bot gets them."""
        return {key: _value_of(key, text) for key, text in self.parameters.items()}


class EntrySpec(NamedTuple):
    source: str  # a folder or a zip
    student: str

    def __str__(self) -> str:
        return f"entry:{self.source}:{self.student}"


def split_name(text: str) -> tuple[str, str]:
    """Splits `NAME=BOT` into the name, which is empty if there is none, and the rest."""
    named = _NAMED.fullmatch(text)
    return (clean(named[1], MAX_NAME), named[2]) if named else ("", text)


def parse_spec(text: str) -> Spec:
    name, rest = split_name(text)
    python = _PYTHON.fullmatch(rest)
    if not python:
        return Spec(name, rest, {})
    parameters: dict[str, str] = {}
    for pair in python[2].split(","):
        key, is_set, value = (part.strip() for part in pair.partition("="))
        if not (is_set and key.isidentifier()):
            raise AleaError(f"a parameter is KEY=VALUE, such as limit=18, not {quoted(pair)}")
        if key in parameters:
            raise AleaError(f"the parameter {quoted(key)} is given twice")
        parameters[key] = value
    return Spec(name, python[1], parameters)


def parse_entry(text: str) -> EntrySpec | None:
    """Reads `entry:FOLDER:STUDENT`. Returns None for any other kind of bot."""
    entry = _ENTRY.fullmatch(split_name(text)[1])
    if not entry:
        return None
    source, _, student = entry[1].rpartition(":")
    if not (source and student):
        example = "entry:class.zip:Ada"
        raise AleaError(f"an entry is entry:FOLDER:STUDENT, such as {example}, not {quoted(text)}")
    return EntrySpec(source, student)


def as_name(text: str) -> str:
    """Returns the text less what a bot's name cannot hold."""
    return re.sub("[=:]", "_", clean(text, MAX_NAME)) or "_"


def named(name: str, bot: str) -> str:
    return f"{as_name(name)}={bot}"


def distinct(names: Sequence[str]) -> tuple[str, ...]:
    """Returns the names, with a suffix such as -2 on each that repeats an earlier one."""
    given: dict[str, None] = {}
    for name in names:
        new_name, times = name, 1
        while new_name in given or (times > 1 and new_name in names):
            times += 1
            new_name = f"{name}-{times}"
        given[new_name] = None
    return tuple(given)


def variants(text: str) -> list[str]:
    """Returns a bot for each combination of ranges: `t=...,limit=1..2` gives `t1` and `t2`."""
    spec = parse_spec(text)
    ranges = {}
    for key, value in spec.parameters.items():
        if ends := _RANGE.fullmatch(value):
            low, high = sorted(map(int, ends.groups()))
            ranges[key] = range(low, high + 1)
    if not ranges:
        return [text]
    count = prod(map(len, ranges.values()))
    if count > MAX_VARIANTS:
        raise AleaError(f"that sweep has {count:,} variants, and the limit is {MAX_VARIANTS}")
    bots = []
    for values in product(*(map(str, numbers) for numbers in ranges.values())):
        name = spec.name + "/".join(values) if spec.name else ""
        parameters = spec.parameters | dict(zip(ranges, values, strict=True))
        bots.append(str(Spec(name, spec.bot, parameters)))
    return bots


def _value_of(key: str, text: str) -> Parameter:
    """Converts a parameter's text to a number or a boolean, if it looks like one."""
    if _LIKE_A_RANGE.fullmatch(text):
        raise AleaError(
            f"{quoted(f'{key}={text}')} is no single value:"
            " only a tournament sweeps, over whole numbers such as 14..26"
        )
    for number in (int, float):
        with suppress(ValueError):
            return number(text)
    return {"true": True, "false": False}.get(text.lower(), text)
