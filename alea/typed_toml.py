"""Reads TOML as people write it into a struct of settings, with errors that they can act on."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin

import msgspec

from alea.errors import AleaError, suggest
from alea.text import listed, quoted

S = TypeVar("S", bound=msgspec.Struct)

MAX_BYTES = 100_000


class SettingsError(AleaError):
    """A settings file that cannot be used."""


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Raises any SettingsError of the block again, with the file's name before it."""
    try:
        yield
    except SettingsError as error:
        raise SettingsError(f"{path}: {error}") from None


def read_toml(text: str, example: str) -> dict[str, Any]:
    """Returns the top table, with plain keys.

    `example` is a good line, to show beside a bad one.
    """
    try:
        return _with_plain_keys(tomllib.loads(text.replace("\xa0", " ")))
    except (ValueError, RecursionError) as error:
        raise SettingsError(_syntax_problem(text, str(error), example)) from None


def plain_key(spelling: str) -> str:
    """Returns a key in lower case, with underscores for dashes, since either may be written."""
    return spelling.strip().lower().replace("-", "_")


def checked(table: dict[str, Any], kind: type[S]) -> S:
    """Converts a table to settings. A field that is a struct itself is a [section] of the file."""
    return _convert(table, kind, kind)


def _convert(table: dict[str, Any], kind: type[S], top: type[msgspec.Struct]) -> S:
    """Converts a table to a struct. `top` is the whole file's, for advice on a stray key."""
    fields = {field.name: field for field in msgspec.structs.fields(kind)}
    sections = _sections(kind)
    values = {}
    for key, value in _with_plain_keys(table).items():
        if key not in fields:
            raise SettingsError(_unknown(key, kind, top))
        if key not in sections:
            values[key] = _value(key, value, fields[key].type)
        elif isinstance(value, dict):
            values[key] = _convert(value, fields[key].type, top)
        else:
            raise SettingsError(f"{key} must be a table, under a line [{key}]")
    return kind(**values)


def _value(key: str, value: Any, wanted: Any) -> Any:
    if isinstance(value, str):
        value = value.strip().lower() if get_origin(wanted) is Literal else value.strip()
    try:
        return msgspec.convert(value, wanted, strict=False)
    except msgspec.ValidationError:
        raise SettingsError(
            f"{key} must be {_type_in_words(wanted)}, not {quoted(str(value))}"
        ) from None


def _with_plain_keys(table: dict[str, Any]) -> dict[str, Any]:
    plain: dict[str, Any] = {}
    for spelling, value in table.items():
        key = plain_key(spelling)
        if key in plain:
            raise SettingsError(f"{quoted(key)} is set twice")
        plain[key] = value
    return plain


def _sections(kind: type[msgspec.Struct]) -> dict[str, tuple[str, ...]]:
    """Returns each section's name, with its keys."""
    defaults = msgspec.structs.asdict(kind())
    return {
        name: default.__struct_fields__
        for name, default in defaults.items()
        if isinstance(default, msgspec.Struct)
    }


def _unknown(key: str, kind: type[msgspec.Struct], top: type[msgspec.Struct]) -> str:
    """Says where a misplaced key belongs, or suggests a known one."""
    for name, keys in _sections(top).items():
        if key in keys:
            return f"{key} belongs below a line [{name}]"
        if key in top.__struct_fields__:
            return f"{key} belongs above the line [{name}]"
    return f"no setting {quoted(key)}: {suggest(key, kind.__struct_fields__)}"


def _type_in_words(wanted: Any) -> str:
    """Says in words what a type takes, or returns the description that it is annotated with."""
    match msgspec.inspect.type_info(wanted):
        case msgspec.inspect.Metadata(extra_json_schema={"description": description}):
            return str(description)
        case msgspec.inspect.BoolType():
            return "true or false"
        case msgspec.inspect.LiteralType():
            return listed((f'"{word}"' for word in get_args(wanted)), "or")
        case msgspec.inspect.IntType(ge=None):
            return "a whole number"
        case msgspec.inspect.IntType(ge=least, le=most):
            up_to = f"to {most:,}" if most else "up"
            return f"a whole number from {least} {up_to}"
        case msgspec.inspect.FloatType(ge=least, le=most):
            return f"a number {'from' if least == 0 else 'above'} 0, up to {most:,.0f}"
        case msgspec.inspect.StrType(max_length=most):
            return f"text in quotes, of at most {most} characters" if most else "text in quotes"
        case msgspec.inspect.VarTupleType():
            return "a list of names in quotes"
    return "as Alea wrote it, or left out"


def _syntax_problem(text: str, error: str, example: str) -> str:
    """Words tomllib's error for a person, with the line that it is about."""
    lines = text.rstrip("\n").split("\n")
    place = re.search(r"\(at line (\d+)", error)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    if "overwrite" in error or "twice" in error:
        cause = "is set twice"
    elif "\\" in lines[number - 1]:
        cause = "has a backslash: write paths with / or in 'single quotes'"
    else:
        cause = f"is not like {example}"
    return f"line {number}, {quoted(lines[number - 1].strip())}, {cause}"
