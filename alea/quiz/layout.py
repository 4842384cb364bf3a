"""What a teacher may say about a file, where Alea cannot tell or has told wrongly."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import groupby, product
from string import ascii_uppercase

from alea.errors import AleaError
from alea.quiz.limits import MOST_COLUMNS
from alea.text import listed, quoted

SINGLE_ROLES = ("question", "answer", "explanation", "kind", "about")
ROLES = (*SINGLE_ROLES, "also-right", "choice", "choice-list", "wrong", "wrong-list", "ignore")
WAYS = ("text", "place", "place-from-0")
COMMAS = ("any", "whole")
LETTERS = [*ascii_uppercase, *map("".join, product(ascii_uppercase, repeat=2))][:MOST_COLUMNS]


@dataclass(frozen=True)
class Layout:
    """Says how to read a file. Whatever is left empty, Alea finds from the file."""

    encoding: str = ""
    roles: Mapping[int, str] = field(default_factory=dict)  # by column, counted from 0
    has_header: bool | None = None
    answer_by: str = ""  # one of WAYS: how the answer names the right choice
    commas: str = ""  # one of COMMAS: what counts of a typed answer such as "road, way"


@dataclass(frozen=True)
class Doubt:
    """Something that could be read in two ways, and that Alea therefore does not read."""

    words: str
    setting: str  # the field of `Layout` that settles it
    advice: str  # the same, in the flags of a command
    columns: tuple[int, ...] = ()  # whose roles are in doubt


def read_roles(text: str) -> dict[int, str]:
    """Reads the roles of columns from a text such as `B-E=choice,F=answer`."""
    roles: dict[int, str] = {}
    for part in filter(None, re.split("[,;]", text.replace(" ", ""))):
        span, _, role = part.lower().partition("=")
        ends = span.upper().split("-")
        is_span = len(ends) <= 2 and all(end in LETTERS for end in ends)
        if not is_span or role not in ROLES:
            raise AleaError(
                f"{quoted(part)} is not a column's letter and what it holds, as in F=answer or "
                f"B-E=choice: a column holds {listed(ROLES, 'or')}"
            )
        places = [LETTERS.index(end) for end in ends]
        roles |= dict.fromkeys(range(min(places), max(places) + 1), role)
    for role in SINGLE_ROLES:
        columns = [at for at in roles if roles[at] == role]
        if len(columns) > 1:
            raise AleaError(f"only one column can hold the {role}, not {spans(columns)}")
    return roles


def spans(columns: Iterable[int]) -> str:
    """Names columns by their letters, as in 'B-E and G'."""
    names = []
    # In a run of adjacent columns, each is the same distance from its index in the list.
    for _, run in groupby(enumerate(sorted(columns)), lambda pair: pair[1] - pair[0]):
        first, *others = [LETTERS[at] for _, at in run]
        names.append(f"{first}-{others[-1]}" if others else first)
    return listed(names)
