"""Runs a command within limits that Linux enforces: `confinement.py LIMITS COMMAND...`.

LIMITS is a JSON object with the arguments of `_confine`. They hold for all that the command starts.
"""

import json
import os
import sys
from contextlib import suppress
from typing import NoReturn

import landlockpy
from landlockpy import AccessFS, Scope

MAX_FILE_BYTES = 1_000_000_000
_LANDLOCK_OF_LINUX_6_2 = 3  # Before it, a process could empty any file of its user's.

_READ_FILE = AccessFS.READ_FILE | AccessFS.EXECUTE
_WRITE_FILE = AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE
_ALL_BUT_DEVICES = ~(AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK)


def can_confine() -> bool:
    with suppress(OSError):  # A container may forbid the question.
        return landlockpy.abi_version() >= _LANDLOCK_OF_LINUX_6_2
    return False


def _run(limits: str, *command: str) -> NoReturn:
    _confine(**json.loads(limits))
    try:
        os.execv(command[0], command)
    except OSError as error:
        sys.exit(f"cannot run {command[0]}: {error.strerror}")


def _confine(memory_bytes: int, paths: dict[str, list[str]] | None) -> None:
    """Caps each process's memory. With `paths`, it also denies all other files and the network."""
    import resource  # Windows has none, and imports this module for `can_confine`.

    # Unlike the address space, this leaves out what Node and Java reserve and never use.
    caps = {
        resource.RLIMIT_DATA: memory_bytes,
        resource.RLIMIT_FSIZE: MAX_FILE_BYTES,
        resource.RLIMIT_CORE: 0,
    }
    for kind, cap in caps.items():
        highest = resource.getrlimit(kind)[1]
        if highest != resource.RLIM_INFINITY:
            cap = min(cap, highest)
        resource.setrlimit(kind, (cap, cap))
    if paths is None:
        return
    with landlockpy.Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as rules:
        for path in filter(os.path.isfile, paths["read"]):
            rules.allow_path(path, _READ_FILE)
        for path in filter(os.path.isdir, paths["read"]):
            rules.allow_path(path, _READ_FILE | AccessFS.READ_DIR)
        for path in filter(os.path.isdir, paths["list"]):
            rules.allow_path(path, AccessFS.READ_DIR)
        for path in paths["own"]:
            rules.allow_path(path, _ALL_BUT_DEVICES)
        for device in ("null", "zero", "random", "urandom"):
            rules.allow_path(f"/dev/{device}", _WRITE_FILE)
        rules.restrict()


if __name__ == "__main__":
    _run(*sys.argv[1:])
