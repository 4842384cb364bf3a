"""Every app draws in true colour; this gives each client as much of it as its terminal has."""

import re
from functools import lru_cache
from itertools import repeat

from rich.color import Color, ColorSystem

_STYLE = re.compile(r"\x1b\[([\d;]+)m")
_SYSTEMS = {"256": ColorSystem.EIGHT_BIT, "16": ColorSystem.STANDARD}
_NAMED = {str(code) for first in (30, 40, 90, 100) for code in range(first, first + 8)}


def reduce_colours(output: str, depth: str) -> str:
    """Terminal output at a depth of "true", "256", "16" or "none"."""
    if depth == "true":
        return output
    parts = _STYLE.split(output)
    parts[1::2] = map(_reduced, parts[1::2], repeat(depth))
    return "".join(parts)


@lru_cache(maxsize=4096)
def _reduced(parameters: str, depth: str) -> str:
    kept: list[str] = []
    codes = iter(parameters.split(";"))
    for code in codes:
        if code in ("38", "48"):
            if next(codes) == "5":
                colour = Color.from_ansi(int(next(codes)))
            else:
                colour = Color.from_rgb(int(next(codes)), int(next(codes)), int(next(codes)))
            if depth in _SYSTEMS:
                kept += colour.downgrade(_SYSTEMS[depth]).get_ansi_codes(foreground=code == "38")
        elif depth in _SYSTEMS or code not in _NAMED:
            kept.append(code)
    return f"\x1b[{';'.join(kept)}m" if kept else ""
