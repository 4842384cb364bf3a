"""The flags that say how a quiz file is to be read, for `alea quiz` and `alea play --quiz`."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from alea.errors import AleaError
from alea.quiz.layout import COMMAS, ROLES, WAYS, Layout, read_roles

NAMES = "--encoding, --column, --header, --answer-by and --commas"
_FLAGS = (
    click.option("--encoding", metavar="NAME", default="", help="The quiz file's, such as cp1250."),
    click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="LETTERS=ROLE",
        help=f"What its columns hold, as in B-E=choice; repeatable. Roles: {', '.join(ROLES)}.",
    ),
    click.option("--header/--no-header", default=None, help="Whether its first row is a header."),
    click.option(
        "--answer-by",
        type=click.Choice(WAYS, case_sensitive=False),
        help="How its answers name the right choice. By place, 1 or A is the first.",
    ),
    click.option(
        "--commas",
        type=click.Choice(COMMAS, case_sensitive=False),
        help="Whether any part of a typed answer such as 'road, way' counts, or only the whole.",
    ),
)


def layout_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the flags to a command, which gets them as one argument, `layout`."""

    @wraps(command)
    def with_layout(
        encoding: str,
        columns: tuple[str, ...],
        header: bool | None,
        answer_by: str | None,
        commas: str | None,
        **others: Any,
    ) -> None:
        try:
            roles = read_roles(",".join(columns))
        except AleaError as error:
            raise click.UsageError(f"--column: {error}") from None
        command(layout=Layout(encoding, roles, header, answer_by or "", commas or ""), **others)

    flagged: Callable[..., None] = with_layout
    for flag in reversed(_FLAGS):
        flagged = flag(flagged)
    return flagged
