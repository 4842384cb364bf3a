"""What a terminal can show, as its environment tells it: this machine's, or an SSH client's."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, Self

Colours = Literal["true", "256", "16", "none"]

_TRUE_COLOUR = ("direct", "truecolor", "kitty", "alacritty", "ghostty", "wezterm", "foot")
_BEFORE_COLOUR = ("dumb", "vt52", "vt100", "vt102", "vt220", "vt320")


@dataclass(frozen=True)
class Terminal:
    colours: Colours = "true"
    ascii: bool = False
    remote: bool = False

    @classmethod
    def from_environment(cls, env: Mapping[str, str], remote: bool = False) -> Self:
        return cls(_colours(env), _is_ascii(env), remote)


def _colours(env: Mapping[str, str]) -> Colours:
    term = env.get("TERM", "").lower()
    if env.get("NO_COLOR") or term in _BEFORE_COLOUR or term.endswith(("-mono", "-m")):
        return "none"
    if env.get("COLORTERM", "").lower() in ("truecolor", "24bit"):
        return "true"
    if any(word in term for word in _TRUE_COLOUR):
        return "true"
    if "256" in term:
        return "256"
    # Windows sets no TERM, and its terminals have true colour.
    return "true" if not term and env.get("OS") == "Windows_NT" else "16"


def _is_ascii(env: Mapping[str, str]) -> bool:
    """Read from the variables, since Python itself reports UTF-8 under LC_ALL=C."""
    locale = env.get("LC_ALL") or env.get("LC_CTYPE") or env.get("LANG")
    if not locale:  # Many SSH clients send none, and nearly all of them speak UTF-8.
        return env.get("TERM", "").lower() in _BEFORE_COLOUR
    return "utf8" not in locale.lower().replace("-", "")
