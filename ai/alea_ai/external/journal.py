"""Numbers that a bot's process notes in shared memory, where they outlast a hang or a crash."""

import mmap
import os
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import NamedTemporaryFile

from alea.game import MOVE_LIMIT

_COUNT, _NANOSECONDS, _FIRST = range(3)
_BYTES = 8 * (_FIRST + MOVE_LIMIT)


class Journal:
    def __init__(self, path: str) -> None:
        file = os.open(path, os.O_RDWR | getattr(os, "O_TEMPORARY", 0))  # as Windows demands
        try:
            self._cells = memoryview(mmap.mmap(file, _BYTES)).cast("q")
        finally:
            os.close(file)

    def clear(self) -> None:
        self._cells[_COUNT] = self._cells[_NANOSECONDS] = 0

    def count(self) -> int:
        return self._cells[_COUNT]

    def nanoseconds(self) -> int:
        return self._cells[_NANOSECONDS]

    def add(self, number: int, nanoseconds: int = 0) -> None:
        cells = self._cells
        count = cells[_COUNT]
        cells[_FIRST + count] = number
        cells[_COUNT] = count + 1
        cells[_NANOSECONDS] += nanoseconds

    def first(self, count: int) -> list[int]:
        return self._cells[_FIRST : _FIRST + count].tolist()


@contextmanager
def journal_file() -> Iterator[str]:
    """Yields the path at which both processes open one journal. The file is then deleted."""
    with NamedTemporaryFile(prefix="alea-") as file:
        file.write(bytes(_BYTES))
        file.flush()
        yield file.name
