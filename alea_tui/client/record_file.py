"""Saving records on the player's own machine."""

import os
from collections.abc import Sequence
from datetime import date
from itertools import count
from pathlib import Path

from alea.errors import AleaError
from alea.paths import data_dir
from alea.records import Record, write_record


def save_record(record: Record) -> Path:
    return save_new(f"{record.game.name}-{date.today()}", ".alea", write_record(record))


def save_new(stem: str, suffix: str, text: str) -> Path:
    """Writes a new file in the working folder or, if that cannot be done, beside the games."""
    try:
        return _write_new(Path.cwd(), stem, suffix, text)
    except OSError:
        return _write_new(data_dir() / "records", stem, suffix, text)


def _write_new(folder: Path, stem: str, suffix: str, text: str) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        path = folder / f"{stem}{f'-{number}' * (number > 1)}{suffix}"
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(text)
        except FileExistsError:
            continue
        break
    return path


def check_writable(path: Path) -> None:
    """Raises AleaError now, and not after the game. It leaves the file as it is."""
    is_new = not os.path.lexists(path)
    try:
        if is_new or path.is_file() or path.is_dir():  # Opening a pipe would end its reader.
            path.open("a").close()
    except OSError as error:
        raise AleaError(f"cannot write the record to {path}: {error.strerror}") from None
    if is_new:
        path.unlink()


def write_records(path: Path, records: Sequence[Record]) -> None:
    if records:
        path.write_text("\n".join(map(write_record, records)), encoding="utf-8")
