"""Which of a row's choices its answer names: by their text, or by their place, as 2 or B."""

import re
from collections.abc import Sequence

from alea.quiz.cells import split_label, without_labels
from alea.quiz.matching import fold

# For each of the layout's WAYS in which the answer can be read: the choices that it then names.
Meanings = dict[str, tuple[str, ...]]

_FILLER = re.compile(r"\b(?:answer|choice|option|opt|and)|\.0\b")
_DECIMAL = re.compile(r"-?\d+[.,]\d\d?")


def meanings(answer: str, choices: list[str]) -> Meanings:
    """Returns the choices that the answer names, for each way in which it can be read.

    The choices are given as they are written, and returned without labels such as `A) `.
    """
    shown = without_labels(choices)
    found = {
        "text": _by_text(answer, shown) or _by_label_and_text(answer, shown),
        "place": _by_place(answer, shown, "123456789"),
        "place-from-0": _by_place(answer, shown, "012345678"),
    }
    return {way: tuple(dict.fromkeys(right)) for way, right in found.items() if right}


def is_label(answer: str) -> bool:
    """Returns whether the answer is a bare number or letter, such as could name a choice."""
    return bool(re.fullmatch(r"[0-6a-f][.)]?", fold(answer)))


def only_way(row: Meanings) -> str:
    """Returns "text" or "place" if the answer can be read in that way and not in the other."""
    ways = row.keys() & {"text", "place"}
    return ways.pop() if len(ways) == 1 else ""


def common_way(rows: Sequence[Meanings]) -> str:
    """Returns the way of the rows that can be read in one way only, or "".

    Those rows must agree, and be no fewer than the rows that could be read in two ways.
    """
    ways = [way for row in rows if (way := only_way(row))]
    doubtful = sum("text" in row and "place" in row and row["text"] != row["place"] for row in rows)
    return ways[0] if len(set(ways)) == 1 and len(ways) >= doubtful else ""


def _by_text(answer: str, choices: list[str]) -> list[str]:
    for parts in ([answer], answer.split("|"), re.split("[,;]", answer)):
        right = [_choice(part.strip(), choices) for part in parts]
        if all(right):
            return right
    return []


def _by_label_and_text(answer: str, choices: list[str]) -> list[str]:
    """Returns the choice that an answer such as `B) Tiber` names, if its label and text agree."""
    label, text = split_label(answer)
    right = _by_place(label, choices, "123456789")
    return right if right == [_choice(text, choices)] else []


def _choice(text: str, choices: list[str]) -> str:
    """Returns the one choice that has this text, exactly or nearly, or else ""."""
    if text in choices:
        return text
    plain = _plain(text)
    alike = [choice for choice in choices if _plain(choice) == plain]
    return alike[0] if len(alike) == 1 else ""


def _plain(text: str) -> str:
    """Returns the text as it is compared, so that 3.0 equals 3. But 3.000 may be thousands."""
    return text.rstrip("0").rstrip(".,") if _DECIMAL.fullmatch(text) else fold(text)


def _by_place(answer: str, choices: list[str], numbers: str) -> list[str]:
    """Returns the choices that the answer's numbers or letters name, if all of them name one.

    A spreadsheet with decimal commas makes 1.3 of "1,3", so a point separates too.
    """
    places = dict(zip(numbers, choices, strict=False))
    places |= dict(zip("abcdefghi", choices, strict=False))
    labels = re.findall(r"[^\s,;|&.()_]+", _FILLER.sub(" ", fold(answer)))
    right = [places.get(label, "") for label in labels]
    return right if all(right) else []
