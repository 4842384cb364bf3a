"""Which of a row's choices its answer names: by their text, or by their place, as 2 or B."""

import re
from collections.abc import Sequence

from alea.quiz.matching import fold

# For "text" and "place", as far as the answer can be read so: the choices that it then names.
Meanings = dict[str, tuple[str, ...]]

_FILLER = re.compile(r"\b(?:answer|choice|option|and)|\.0\b")
_DECIMAL = re.compile(r"-?\d+[.,]\d\d?")


def meanings(answer: str, choices: list[str]) -> Meanings:
    found = {"text": _by_text(answer, choices), "place": _by_place(answer, choices)}
    return {way: tuple(dict.fromkeys(right)) for way, right in found.items() if right}


def common_way(rows: Sequence[Meanings]) -> str:
    """The way of the rows that can be read in one way only, if they agree and are not too few."""
    ways = [way for row in rows if len(row) == 1 for way in row]
    doubtful = sum(len(set(row.values())) > 1 for row in rows)
    return ways[0] if len(set(ways)) == 1 and len(ways) >= doubtful else ""


def _by_text(answer: str, choices: list[str]) -> list[str]:
    for parts in ([answer], answer.split("|"), re.split("[,;]", answer)):
        right = [_choice(part.strip(), choices) for part in parts]
        if all(right):
            return right
    return []


def _choice(text: str, choices: list[str]) -> str:
    if text in choices:
        return text
    plain = _plain(text)
    alike = [choice for choice in choices if _plain(choice) == plain]
    return alike[0] if len(alike) == 1 else ""


def _plain(text: str) -> str:
    """A spreadsheet may show 3.0 in one column and 3 in the next. 3.000 may be thousands."""
    return text.rstrip("0").rstrip(".,") if _DECIMAL.fullmatch(text) else fold(text)


def _by_place(answer: str, choices: list[str]) -> list[str]:
    """A spreadsheet with decimal commas makes 1.3 of "1,3", so a point separates too."""
    places = dict(zip("123456789", choices, strict=False))
    places |= dict(zip("abcdefghi", choices, strict=False))
    labels = re.findall(r"[^\s,;|&.()]+", _FILLER.sub(" ", fold(answer)))
    right = [places.get(label, "") for label in labels]
    return right if all(right) else []
