"""The files in which benchmarks/course.py keeps each rule's worth and examples."""

from functools import cache
from pathlib import Path

import msgspec

from alea.options import Value


class Measurement(msgspec.Struct, frozen=True):
    share: float
    error: float
    options: dict[str, Value]  # of the games that were measured, and of the examples
    examples: list[str]  # the moves of each, with spaces between


def file_of(game_name: str) -> Path:
    return Path(__file__).with_name("measured") / f"{game_name}.json"


@cache
def measurements_of(game_name: str) -> dict[str, Measurement]:
    """Returns a game's measurements by the name of the rule."""
    return msgspec.json.decode(file_of(game_name).read_bytes(), type=dict[str, Measurement])
