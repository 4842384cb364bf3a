"""A server's files in its data folder."""

from contextlib import AbstractContextManager
from pathlib import Path

from filelock import FileLock, Timeout

from alea.errors import AleaError

DATABASE = "server.db"
HOST_KEY = "host_key"
ADMIN_ACCESS = "admin.json"
_LOCK = "server.lock"


def claim_folder(folder: Path) -> AbstractContextManager[object]:
    """Locks the folder against other servers, which would migrate and sweep its database."""
    folder.mkdir(0o700, parents=True, exist_ok=True)
    try:
        return FileLock(folder / _LOCK).acquire(blocking=False)
    except Timeout:
        problem = f"a server is already running in {folder}: stop it, or set ALEA_HOME"
        raise AleaError(problem) from None
