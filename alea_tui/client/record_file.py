"""Saving records on the player's own machine."""

from datetime import date
from itertools import count
from pathlib import Path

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
        path = folder / (f"{stem}-{number}{suffix}" if number > 1 else f"{stem}{suffix}")
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(text)
        except FileExistsError:
            continue
        break
    return path
