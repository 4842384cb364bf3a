"""`alea quiz`: checks a pack of questions and riddles."""

import json
from hashlib import sha256
from itertools import zip_longest
from pathlib import Path

import click

from alea.errors import AleaError
from alea.files import write_whole
from alea.paths import data_dir
from alea.quiz import Item, Pack, PackError
from alea.quiz.layout import Layout
from alea.quiz.outline import Outline
from alea.quiz.reader import Reading, builtin_reading, parse, read_file
from alea.quiz.report import report
from alea.quiz.writer import as_csv
from alea.text import counted, quoted
from alea_tui.cli.quiz_flags import NAMES, layout_flags

_MOST_DOUBTS = 10


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@layout_flags
@click.option(
    "--save",
    metavar="COPY",
    type=click.Path(path_type=Path),
    help="Write a clean copy, which is read with no flags.",
)
@click.option("--json", "as_json", is_flag=True, help="Print each item as a line of JSON.")
def quiz(file: Path | None, layout: Layout, save: Path | None, as_json: bool) -> None:
    """Check a quiz pack, or the built-in one.

    A pack is a CSV file or an .xlsx or .ods workbook with the columns question and answer, and
    optionally choices, kind, explanation and about. The sheets of Kahoot, Blooket, Gimkit, Quizizz
    and Quizlet are read as they are. Where a file could be read in two ways, Alea asks.
    """
    if file is None:
        if layout != Layout() or save:
            raise click.UsageError(f"--save, {NAMES} are for a file: name one")
        reading = builtin_reading()
    else:
        reading = _checked(file, layout)
        if save:
            _save(_clean_copy(reading.pack), save)
    if as_json:
        click.echo("\n".join(map(_as_json, reading.pack.items)))
        return
    click.echo(report(reading, with_flags=True))
    if save:
        click.echo(f"\nSaved as {save}: play with that file.")
    elif layout != Layout():
        click.echo("\nPlay it with the same flags, or add --save COPY.csv for one that needs none.")


def _checked(file: Path, layout: Layout) -> Reading:
    """Reads a pack. If it has doubts or faults, prints them and raises AleaError."""
    try:
        return parse(read_file(file), file.stem, str(file), layout)
    except PackError as error:
        if error.outline and error.is_doubt:
            click.echo(_question(error.faults, error.outline), err=True)
            raise AleaError(f"{error.source}: say how to read it, as shown above") from None
        if len(error.faults) == 1:
            raise
        click.echo("\n".join(error.faults), err=True)
        raise AleaError(f"{error.source}: mend the {len(error.faults)} faults above") from None


def _question(doubts: list[str], outline: Outline) -> str:
    """Says what is in doubt, what each column begins with, and which flags settle it."""
    lines = doubts[:_MOST_DOUBTS]
    if len(doubts) > _MOST_DOUBTS:
        lines.append(f"and {counted(len(doubts) - _MOST_DOUBTS, 'more doubt')}")
    lines.append("")
    for column in outline.columns:
        cells = " / ".join(cell[:20] for cell in column.cells[:3])
        lines.append(f"  {column.letter:<3}{column.role or '?':<13}{cells}")
    lines += ["", "Say which with:", *(f"  {advice}" for advice in outline.advice)]
    lines += ["With alea quiz, add --save COPY.csv for a copy that needs no flags.", ""]
    return "\n".join(lines)


def _clean_copy(pack: Pack) -> bytes:
    """Returns the pack as CSV, having checked that it reads back the same."""
    data = as_csv(pack)
    copied = parse(data, pack.name, "the clean copy").pack
    for item, copy in zip_longest(pack.items, copied.items):
        if item != copy:
            raise AleaError(f"a copy would change {quoted(item.text)}: reword that row")
    return data


def _save(data: bytes, copy: Path) -> None:
    if copy.exists():
        raise AleaError(f"{copy} exists already: give --save a new name")
    try:
        write_whole(copy, data)
    except OSError as error:
        raise AleaError(f"cannot write {copy}: {error.strerror or error}") from None


def playable(file: Path, layout: Layout) -> Path:
    """Returns a path that is read with no flags, since a saved game keeps only its pack's path."""
    pack = _checked(file, layout).pack
    if layout == Layout():
        return file
    data = _clean_copy(pack)
    copy = data_dir() / "packs" / sha256(data).hexdigest()[:12] / f"{file.stem}.csv"
    if not copy.exists():
        copy.parent.mkdir(parents=True, exist_ok=True)
        _save(data, copy)
    return copy


def _as_json(item: Item) -> str:
    return json.dumps(
        {
            "kind": item.kind,
            "text": item.text,
            "answer": item.answers[0],
            "wrong": item.wrong,
            "accepted": item.answers,
            "explanation": item.explanation,
            "about": item.about,
        }
    )
