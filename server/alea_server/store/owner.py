"""Which process is playing a stored game, and whether it still lives."""

import secrets
from contextlib import suppress
from pathlib import Path
from time import time

from filelock import FileLock


class Owner:
    """Locks a file named by its token, which the system frees however the process ends."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self._folder = folder
        self.token = secrets.token_hex(8)
        self._lock = FileLock(folder / self.token, thread_local=False)
        self._lock.acquire()
        for file in folder.iterdir():
            with suppress(OSError):
                # A young file may be one whose process is just about to lock it.
                if time() - file.stat().st_mtime > 60 and not _is_locked(file):
                    file.unlink()

    def is_another(self, token: str | None) -> bool:
        """Whether a token belongs to another process that is still running."""
        return token is not None and token != self.token and _is_locked(self._folder / token)

    def close(self) -> None:
        self._lock.release()
        with suppress(OSError):
            (self._folder / self.token).unlink()


def _is_locked(file: Path) -> bool:
    if not file.exists():
        return False
    try:
        with FileLock(file, blocking=False):
            return False
    except OSError:  # Timeout is one. A lock that cannot be tried may be held too.
        return True
