"""The facts about a running server that `alea admin status` shows."""

import asyncio
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from time import monotonic

from alea_server import clock
from alea_server.gateway.admission import Admission
from alea_server.gateway.load import LoadReport, measure_lag_ms
from alea_server.hub.hub import Hub
from alea_server.store.backups import Check
from alea_server.store.damage import wal_of

RELEASE = version("alea")  # Another may be installed while the server runs.


@dataclass(frozen=True)
class Status:
    version: str
    uptime: float
    visitors: int
    tables: int
    pid: int
    lag_ms: int
    loads: list[tuple[LoadReport, float]]  # each with its age in seconds
    database_bytes: int
    backups_bytes: int
    free_bytes: int
    trouble: str
    last_backup: float | None
    backup_failure: str
    last_check: Check | None


async def read_status(hub: Hub, admission: Admission, started: float) -> Status:
    lag_ms = await measure_lag_ms()
    database = hub.store.path
    backups = hub.backups
    return Status(
        version=RELEASE,
        uptime=clock.now() - started,
        visitors=len(admission.visits),
        tables=len(hub.tables.live),
        pid=os.getpid(),
        lag_ms=lag_ms,
        loads=[(report, monotonic() - at) for report, at in admission.loads.values()],
        database_bytes=await asyncio.to_thread(_size_of, [database, wal_of(database)]),
        backups_bytes=await asyncio.to_thread(_size_of, backups.folder.glob("*")),
        free_bytes=(await asyncio.to_thread(shutil.disk_usage, database.parent)).free,
        trouble=hub.store.trouble,
        last_backup=backups.last_backup,
        backup_failure=backups.failure,
        last_check=backups.last_check,
    )


def _size_of(files: Iterable[Path]) -> int:
    size = 0
    for file in files:
        with suppress(FileNotFoundError):  # Drafts and old backups come and go.
            size += file.stat().st_size
    return size
