"""Saves records and reports on the player's own machine."""

from datetime import date
from itertools import count
from pathlib import Path

from alea.client.report import SHEETS, as_csv
from alea.errors import AleaError
from alea.paths import data_dir
from alea.protocol import Report
from alea.records import Record, write_record


def save_record(record: Record) -> Path:
    try:
        return _save_new(record.game.name, ".alea", write_record(record))
    except OSError as error:
        raise AleaError(f"the record was not saved: {error.strerror}") from None


def save_report(report: Report) -> list[Path]:
    """Writes each sheet to a file of its own."""
    try:
        return [_save_new(sheet, ".csv", as_csv(report, sheet)) for sheet in SHEETS]
    except OSError as error:
        raise AleaError(f"the report was not saved: {error.strerror}") from None


def _save_new(name: str, suffix: str, text: str) -> Path:
    """Writes a new file in the working folder or, if that cannot be done, beside the games."""
    stem = f"{name}-{date.today()}"
    try:
        return _write_new(Path.cwd(), stem, suffix, text)
    except OSError:
        return _write_new(data_dir() / "records", stem, suffix, text)


def _write_new(folder: Path, stem: str, suffix: str, text: str) -> Path:
    """Numbers the file if its name is taken, so that nothing is overwritten."""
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
