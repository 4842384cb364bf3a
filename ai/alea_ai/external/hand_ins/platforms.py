"""Whose a file or folder is, from the name that a learning platform gave it."""

import re
from collections.abc import Collection
from itertools import takewhile
from pathlib import PurePosixPath
from typing import NamedTuple

from alea.errors import AleaError
from alea.text import quoted

_MOODLE = re.compile(r"(.+)_(\d+)_assignsubmission_[a-z]+(?:_(.*))?")
# Canvas adds -1, -2 and so on to the name of a file that was handed in before.
_CANVAS = re.compile(r"(.+?)(?:_LATE|_late)?_(\d{3,})_\d{4,}_(.+?)(?:-\d{1,2})?(\.\w+)")
_BLACKBOARD = re.compile(r"(.+)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)")
_GOOGLE = re.compile(r"(.+?) - (.+)")
_BOT = re.compile(r"(?<![^\W\d_])bot(?![^\W\d_])", re.IGNORECASE)  # in my_bot2, but not in Talbot


class Label(NamedTuple):
    student: str
    own_name: str  # what the student called the file; empty for a folder of theirs
    number: str = ""  # tells two students of one name apart
    attempt: str = ""  # sorts after that of an earlier one


def labels_of(names: Collection[str], bots: Collection[str], folder: str) -> dict[str, Label]:
    """Returns a label for each name in a folder that a platform gave. Plain names get none.

    `bots` are those of the names that have a bot, or may have one.
    """
    labels = _github(names, folder) | _blackboard(names)
    for name in names:
        if moodle := _MOODLE.fullmatch(name):
            labels[name] = Label(moodle[1], moodle[3] or "", number=moodle[2])
        elif name not in labels and (canvas := _CANVAS.fullmatch(name)):
            labels[name] = Label(canvas[1], canvas[3] + canvas[4], number=canvas[2])
    return labels | _google([name for name in names if name not in labels], bots)


def _blackboard(names: Collection[str]) -> dict[str, Label]:
    """Reads `ASSIGNMENT_USER_attempt_TIME_FILE`, where both may have underscores."""
    matches = [match for name in names if (match := _BLACKBOARD.fullmatch(name))]
    columns = zip(*(match[1].split("_")[:-1] for match in matches), strict=False)
    shared = takewhile(lambda words: len(set(words)) == 1, columns)
    assignment = "_".join(words[0] for words in shared)
    return {
        match[0]: Label(
            match[1].removeprefix(f"{assignment}_"), match[3] or "receipt.txt", attempt=match[2]
        )
        for match in matches
    }


def _github(names: Collection[str], folder: str) -> dict[str, Label]:
    """Reads `ASSIGNMENT-USER`, in a folder `ASSIGNMENT-submissions`."""
    if not folder.endswith("-submissions"):
        return {}
    prefix = folder.removesuffix("submissions")
    return {name: Label(name.removeprefix(prefix), "") for name in names if name.startswith(prefix)}


def _google(names: Collection[str], bots: Collection[str]) -> dict[str, Label]:
    """Reads `STUDENT - FILE` or `FILE - STUDENT`. Raises AleaError if it could be either."""
    sides = {
        name: match.groups()
        for name in names
        if (match := _GOOGLE.fullmatch(PurePosixPath(name).stem))
    }
    title = _side_of_file({bot: sides[bot] for bot in bots if bot in sides})
    if title is None:
        return {}
    return {
        name: Label(parts[1 - title], parts[title] + PurePosixPath(name).suffix)
        for name, parts in sides.items()
    }


def _side_of_file(bots: dict[str, tuple[str, ...]]) -> int | None:
    """Returns which side of " - " is the file's name: 0 for the left and 1 for the right.

    Returns None if each bot can keep its whole name, and raises AleaError if it is unclear.
    """
    pairs = set(bots.values())
    texts = [{pair[side] for pair in pairs} for side in (0, 1)]
    saying_bot = [side for side in (0, 1) if any(map(_BOT.search, texts[side]))]
    same_for_all = [side for side in (0, 1) if len(texts[side]) == 1]
    for sides in (saying_bot, same_for_all):
        if len(sides) == 1:
            return sides[0]
    if all(len(side) == len(pairs) for side in texts):
        return None
    raise AleaError(
        f"it is unclear which side of {quoted(min(bots))} is the student: change the other side "
        "of one such name to bot, or give each student a folder"
    )
