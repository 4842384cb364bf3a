"""Writes a file whole or not at all, whatever crashes and whoever writes at the same time."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PRIVATE = 0o600
DRAFT_SUFFIX = ".part"


def write_whole(path: Path, data: bytes, mode: int = 0o666) -> None:
    with replacing(path, mode) as draft:
        draft.write_bytes(data)


@contextmanager
def replacing(path: Path, mode: int) -> Iterator[Path]:
    """Yields an empty draft to fill, which takes the file's place unless the block fails."""
    draft = path.with_name(f"{path.stem}-{os.urandom(4).hex()}{DRAFT_SUFFIX}")
    draft.touch(mode, exist_ok=False)
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)
        _sync_folder(path.parent)
    finally:
        draft.unlink(missing_ok=True)


def _sync_folder(folder: Path) -> None:
    """Makes a new name survive a power cut. Windows and some file systems have no such call."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
