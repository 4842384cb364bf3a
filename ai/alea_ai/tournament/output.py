"""A file that a tournament writes."""

from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from alea.errors import AleaError


class OutputFile:
    """Opened at the first write, so that a bot which cannot start costs nobody their last file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file: BinaryIO | None = None

    def write(self, text: str) -> None:
        try:
            self._file = self._file or self._path.open("wb")
            self._file.write(text.encode())
            self._file.flush()
        except OSError as error:
            raise AleaError(f"cannot write {self._path}: {error.strerror}") from None

    def close(self) -> None:
        if self._file:
            with suppress(OSError):  # `write` has reported it.
                self._file.close()
