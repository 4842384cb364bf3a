"""Arguments that several commands share."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from alea.errors import OptionError, RecordError
from alea.options import split_options
from alea.records import MAX_FILE_BYTES, Record, read_records
from alea.text import read_stream, read_text


def _split_options(
    ctx: click.Context, param: click.Parameter, given: tuple[str, ...]
) -> dict[str, str]:
    try:
        return split_options(given)
    except OptionError as error:
        raise click.UsageError(str(error)) from None


game_options = click.option(
    "-o",
    "--option",
    "options",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_split_options,
    help="Set one of the game's options; `alea rules GAME` lists them.",
)

game_name = click.argument(
    "game", nargs=-1, required=True, metavar="GAME", callback=lambda ctx, _, words: " ".join(words)
)
seat_count = click.option(
    "--seats", type=int, default=2, metavar="N", help="The number of players, 2 to 6 [2]."
)
move_time_option = click.option(
    "--move-time", type=float, metavar="SECONDS", help="Your bot's time to move [2]."
)
start_time_option = click.option(
    "--start-time", type=float, metavar="SECONDS", help="Its time to start [10]."
)
memory_option = click.option("--memory", type=int, metavar="MB", help="An entry's memory [2000].")
skip_broken_flag = click.option(
    "--skip-broken", is_flag=True, help="Go on without the bots that cannot load."
)
unconfined_flag = click.option(
    "--unconfined", is_flag=True, help="Let a class's entries read and change whatever you can."
)

plain_flag = click.option(
    "--plain", is_flag=True, help="Lines of text, for screen readers and pipes."
)
ascii_flag = click.option("--ascii", is_flag=True, help="Draw with ASCII characters only.")


def records_in(file: str) -> Iterator[Record]:
    """Yields the records of a file, or of standard input for `-`."""
    if file == "-":
        name = "standard input"
        text = read_stream(sys.stdin.buffer, MAX_FILE_BYTES, "the input")
    else:
        name = file
        text = read_text(Path(file), MAX_FILE_BYTES)
    try:
        yield from read_records(text)
    except RecordError as error:
        raise RecordError(f"{name}: {error}") from None
