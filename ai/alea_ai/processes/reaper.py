"""Runs a command, and leaves none of its processes: `reaper.py LIFELINE NICENESS COMMAND...`.

LIFELINE is a pipe whose other end Alea holds. It closes when Alea lets go or dies, however it
dies. This is a script for Unix, with nothing but the standard library.
"""

import os
import signal
import sys
import threading
from contextlib import suppress

_PR_SET_CHILD_SUBREAPER = 36


def run(lifeline: int, niceness: int, command: list[str]) -> int:
    """Runs the command and returns its exit code, which is 128 + N if signal N ended it."""
    os.set_inheritable(lifeline, False)
    with suppress(OSError):
        os.nice(niceness)
    _adopt_orphans()
    try:
        child = os.posix_spawnp(
            command[0], command, os.environ, setpgroup=0, setsigdef=[signal.SIGPIPE]
        )
    except OSError as error:
        print(f"cannot run {command[0]}: {error.strerror}", file=sys.stderr)
        return 127
    # Alea must see the end of these pipes as soon as the command closes them.
    os.close(0)
    os.close(1)

    def kill(*_: object) -> None:
        with suppress(OSError):
            os.killpg(child, signal.SIGKILL)

    def watch() -> None:
        os.read(lifeline, 1)
        kill()

    signal.signal(signal.SIGTERM, kill)
    threading.Thread(target=watch, daemon=True).start()
    while True:
        pid, status = os.wait()
        if pid == child:
            break
    kill()
    _kill_orphans()
    code = os.waitstatus_to_exitcode(status)
    return code if code >= 0 else 128 - code


def _adopt_orphans() -> None:
    """Makes any process that leaves the command's group become our child in the end, on Linux."""
    if sys.platform == "linux":
        with suppress(ImportError):
            import ctypes

            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _kill_orphans() -> None:
    with suppress(ChildProcessError, PermissionError):
        while True:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                for orphan in _children():
                    os.kill(orphan, signal.SIGKILL)
                os.wait()


def _children() -> list[int]:
    from pathlib import Path

    children = []
    for stat in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, IndexError):
            parent = (stat / "stat").read_bytes().rpartition(b")")[2].split()[1]
            if int(parent) == os.getpid():
                children.append(int(stat.name))
    return children


if __name__ == "__main__":
    os._exit(run(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:]))
