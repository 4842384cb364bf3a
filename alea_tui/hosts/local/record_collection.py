"""The file that `--record` names, to which each sitting adds its games."""

import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from filelock import FileLock

from alea.errors import AleaError, RecordError
from alea.files import replacing
from alea.paths import data_dir
from alea.records import MAX_FILE_BYTES, Record, read_records, write_record

_BETWEEN_RECORDS = re.compile(r"(?<=\n)\n(?=game: )")
_STREAM_FOLDERS = (Path("/dev"), Path("/dev/fd"))


def check_can_add(path: Path) -> None:
    """Raises AleaError if records cannot be added to the file, and leaves the file as it is."""
    with _errors_as_messages(path):
        if _is_stream(path):  # Opening a pipe would end its reader.
            return
        _records_text(path)
        TemporaryFile(dir=path.resolve().parent).close()


def add_records(path: Path, records: Sequence[Record], continued: Sequence[Record] = ()) -> None:
    """Adds games at the end of the file, and drops the earlier records of those in `continued`."""
    if not records:
        return
    added = [write_record(record) for record in records]
    with _errors_as_messages(path):
        if _is_stream(path):
            with path.open("a", encoding="utf-8") as stream:
                stream.write("\n".join(added))
            return
        with FileLock(data_dir() / "record.lock"):  # Another window may be closing too.
            kept = _parts_to_keep(_records_text(path), continued)
            with replacing(path.resolve(), 0o666) as draft:
                if path.exists():
                    shutil.copymode(path, draft)
                draft.write_bytes("\n".join(kept + added).encode())


def _is_stream(path: Path) -> bool:
    """Returns whether a path is a pipe or a device, as /dev/stdout is even when led to a file."""
    return path.is_fifo() or path.is_char_device() or path.parent in _STREAM_FOLDERS


@contextmanager
def _errors_as_messages(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise AleaError(f"cannot write the record to {path}: {error.strerror}") from None
    except (RecordError, UnicodeDecodeError) as error:
        cause = error if isinstance(error, RecordError) else "it is not UTF-8 text"
        raise AleaError(f"cannot add to {path} ({cause}): give --record another file") from None


def _records_text(path: Path) -> str:
    """Returns what the file holds, which must be nothing or start with a record."""
    try:
        with path.open("r+b") as file:  # This also refuses a file that is read-only.
            data = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        return ""
    if len(data) > MAX_FILE_BYTES:
        raise RecordError(f"it is larger than the limit of {MAX_FILE_BYTES:,} bytes")
    text = data.decode()
    if text.strip():
        next(read_records(text))
    return text


def _parts_to_keep(text: str, continued: Sequence[Record]) -> list[str]:
    """Splits a file's text into records, and leaves out those that `continued` replace."""
    if text and not text.endswith("\n"):
        text += "\n"
    kept = _BETWEEN_RECORDS.split(text) if text else []
    for record in continued:
        heading = "".join(write_record(record).splitlines(keepends=True)[:2])
        for earlier in reversed(kept):
            if earlier.startswith(heading) and _continues(record, earlier):
                kept.remove(earlier)
                break
    return kept


def _continues(record: Record, text: str) -> bool:
    """Tells whether the text is an unfinished start of this game, which nobody has edited."""
    try:
        earlier = next(read_records(text))
    except RecordError:
        return False
    return (
        write_record(earlier) == text
        and "result" not in earlier.notes
        and earlier.notes.items() <= record.notes.items()
        and earlier.game.options == record.game.options
        and earlier.moves == record.moves[: len(earlier.moves)]
    )
