"""A file that a tournament writes."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from alea.errors import AleaError

STANDARD_OUTPUT = Path("-")
# How an earlier run's files start. Its records have a seed, which people's games mostly lack.
RECORDS_START = re.compile(rb"(#.*\n)?game: .*\n(.+\n)+seed: ")
PAGE_START = re.compile(rb"<!doctype html>.*<title>Alea: ", re.DOTALL)


def check_replaceable(path: Path, start: re.Pattern[bytes]) -> None:
    """Raises AleaError if the file holds anything but what a tournament writes."""
    if path == STANDARD_OUTPUT or not path.is_file():
        return
    try:
        with path.open("rb") as file:
            head = file.read(10_000)
    except OSError as error:
        raise AleaError(f"cannot read {path}: {error.strerror}") from None
    if head.strip() and not start.match(head):
        raise AleaError(f"what {path} holds would be lost: name another file, or delete it first")


class OutputFile:
    """A file that is opened at the first write, so that a failed start does not empty it."""

    def __init__(self, path: Path, kept: int = 0) -> None:
        """Prepares to write after the first `kept` bytes, which an earlier run wrote."""
        self.size = kept
        self._path = path
        self._file: BinaryIO | None = None
        if kept and path != STANDARD_OUTPUT and not (path.exists() and self._holds(kept)):
            raise AleaError(f"{path} has lost games since the last run: give --resume a new file")

    def write(self, text: str) -> None:
        try:
            self._file = self._file or self._open()
            self.size += self._file.write(text.encode(errors="replace"))
            self._file.flush()
        except OSError as error:
            raise AleaError(f"cannot write {self._path}: {error.strerror}") from None

    def close(self) -> None:
        if self._file and self._path != STANDARD_OUTPUT:
            with suppress(OSError):  # `write` has reported it.
                self._file.close()

    def _holds(self, size: int) -> bool:
        return not self._path.is_file() or self._path.stat().st_size >= size

    def _open(self) -> BinaryIO:
        if self._path == STANDARD_OUTPUT:
            return sys.stdout.buffer
        if self._path.is_file():
            os.truncate(self._path, self.size)
        return self._path.open("ab")
