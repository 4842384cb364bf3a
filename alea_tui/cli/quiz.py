"""`alea quiz`: checks a pack of questions and riddles."""

import json
from hashlib import sha256
from pathlib import Path

import click

from alea.errors import AleaError
from alea.files import write_whole
from alea.paths import data_dir
from alea.quiz import Item, PackError
from alea.quiz.reader import Reading, builtin_reading, parse, read_file
from alea.quiz.report import report
from alea.text import decode


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--encoding", metavar="NAME", default="", help="The file's, such as cp1250.")
@click.option(
    "--save", metavar="COPY", type=click.Path(path_type=Path), help="Write a copy in UTF-8."
)
@click.option("--json", "as_json", is_flag=True, help="Print each item as a line of JSON.")
def quiz(file: Path | None, encoding: str, save: Path | None, as_json: bool) -> None:
    """Check a quiz pack, or the built-in one.

    A pack is a CSV file or an .xlsx or .ods workbook with the columns question and answer, and
    optionally choices, kind, explanation and about. The sheets of Kahoot, Blooket, Gimkit, Quizizz
    and Quizlet are read as they are.
    """
    if file is None:
        if encoding or save:
            raise click.UsageError("--encoding and --save are for a file: name one")
        reading = builtin_reading()
    else:
        data = read_file(file)
        reading = _checked(data, file, encoding)
        if save:
            _save(data, reading.sheet.encoding, save)
    if as_json:
        click.echo("\n".join(map(_as_json, reading.pack.items)))
        return
    click.echo(report(reading))
    if save:
        click.echo(f"\nSaved in UTF-8 as {save}: play with that file.")
    elif encoding and reading.sheet.encoding:
        click.echo("\nPlay it with the same --encoding, or add --save COPY.csv for one in UTF-8.")


def _checked(data: bytes, file: Path, encoding: str) -> Reading:
    try:
        return parse(data, file.stem, str(file), encoding)
    except PackError as error:
        if len(error.faults) == 1:
            raise
        click.echo("\n".join(error.faults), err=True)
        raise AleaError(f"{error.source}: mend the {len(error.faults)} faults above") from None


def _save(data: bytes, encoding: str, copy: Path) -> None:
    if not encoding:
        raise AleaError("a workbook is played as it is: leave out --save")
    if copy.exists():
        raise AleaError(f"{copy} exists already: give --save a new name")
    try:
        write_whole(copy, decode(data, encoding).encode("utf-8-sig"))  # Excel needs the mark.
    except OSError as error:
        raise AleaError(f"cannot write {copy}: {error.strerror or error}") from None


def playable(file: Path, encoding: str) -> Path:
    """A copy in UTF-8 among Alea's own files, since a saved game keeps only its pack's path."""
    data = read_file(file)
    if not _checked(data, file, encoding).sheet.encoding:
        return file
    copy = data_dir() / "packs" / sha256(data + encoding.encode()).hexdigest()[:12] / file.name
    if not copy.exists():
        copy.parent.mkdir(parents=True, exist_ok=True)
        _save(data, encoding, copy)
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
