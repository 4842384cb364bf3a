"""What each of a server's processes sets up for itself."""

import sys
from contextlib import suppress
from importlib import import_module
from pkgutil import walk_packages

from alea_ai.strategies import limit_building
from alea_server.gateway.config import ServerLimits

_MEGABYTE = 1_000_000


def prepare_process(limits: ServerLimits) -> None:
    """Limits the building of strategies, and readies this process for many connections."""
    limit_building(
        queued=limits.strategy_builds,
        memory_bytes=limits.strategy_memory_mb * _MEGABYTE,
        disk_bytes=limits.strategy_disk_mb * _MEGABYTE,
    )
    _allow_many_files()
    import_ahead("alea_ai.games")
    sys.setswitchinterval(0.001)  # The store's thread waits this long many times for each move.


def import_ahead(package: str) -> None:
    """Imports a whole package now, since an import on first use would hold up everybody."""
    for module in walk_packages(import_module(package).__path__, f"{package}."):
        import_module(module.name)


def _allow_many_files() -> None:
    """Raises the limit on open files. Each connection is one, and 256 is a usual limit."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (10_240, hard):  # macOS refuses the second.
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
