"""Moments and lengths of time, as an operator reads and types them."""

import re
from datetime import UTC, datetime

from alea.errors import AleaError
from alea.protocol import DAY
from alea.text import quoted

_UNITS = {"d": DAY, "h": 3600, "m": 60}
_LENGTH = re.compile(r"([1-9][0-9]{0,3})([dhm])")


def moment(seconds: float) -> str:
    """Returns '2026-03-14 19:02 UTC' for seconds since 1970. The log is in UTC too."""
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M} UTC"


def length(seconds: float) -> str:
    """Returns '2d 3h 0m', without the larger units that are not needed."""
    parts: list[str] = []
    for unit, size in _UNITS.items():
        number, seconds = divmod(int(seconds), size)
        if number or parts:
            parts.append(f"{number}{unit}")
    return " ".join(parts) or f"{seconds}s"


def read_length(text: str) -> float:
    """Returns the seconds in '30m', '12h' or '7d'. Raises AleaError."""
    if not (found := _LENGTH.fullmatch(text)):
        raise AleaError(
            f"{quoted(text)} is no length of time: give 1 to 9999 minutes, hours or days, "
            "such as 30m, 12h or 7d"
        )
    return int(found[1]) * _UNITS[found[2]]
