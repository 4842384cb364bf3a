"""Which process is playing a stored game, and whether it still lives."""

import secrets
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path
from time import time


class Owner:
    """An owner locks a file named by its token, which the system frees however the process ends."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self._folder = folder
        self._name = secrets.token_hex(8)
        self._undo = ExitStack()

    @cached_property
    def token(self) -> str:
        """Returns this process's token.

        The first call locks its file, and clears dead owners' files.
        """
        from filelock import FileLock  # slow to import

        own = self._folder / self._name
        self._undo.callback(_remove, own)
        # The store's thread takes the lock, and another thread may release it.
        self._undo.enter_context(FileLock(own, thread_local=False))
        for file in self._folder.iterdir():
            with suppress(OSError):
                # A young file may be one whose process is just about to lock it.
                if time() - file.stat().st_mtime > 60 and not _is_locked(file):
                    file.unlink()
        return self._name

    def is_another(self, token: str | None) -> bool:
        """Says whether a token belongs to another process that is still running."""
        return token is not None and token != self._name and _is_locked(self._folder / token)

    def close(self) -> None:
        self._undo.close()


def _remove(file: Path) -> None:
    with suppress(OSError):
        file.unlink()


def _is_locked(file: Path) -> bool:
    """Says whether a running process holds the lock on this file."""
    if not file.exists():
        return False
    from filelock import FileLock  # slow to import

    try:
        with FileLock(file, blocking=False):
            return False
    except OSError:  # That includes filelock's Timeout. A lock that cannot be tried may be held.
        return True
