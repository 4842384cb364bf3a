"""With this folder on PYTHONPATH, SIGUSR1 has a process say what its memory holds. Needs glibc.

A forked copy does the counting, so that the process neither waits nor grows. It writes `PID.json`
in the working directory.
"""

import ctypes
import gc
import json
import os
import re
import signal
import sys
import tempfile
import traceback
from collections import Counter
from functools import cache
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

CACHE = type(cache(len))


class Mallinfo(ctypes.Structure):
    _fields_ = tuple(
        (name, ctypes.c_size_t)
        for name in re.findall(
            r"\w+", "arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keepcost"
        )
    )


def allocators() -> dict[str, int]:
    """Bytes. Python's own allocator has the objects of up to 512 bytes, and `malloc` the rest."""
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = Mallinfo
    large = mallinfo()
    with tempfile.TemporaryFile("w+") as stats:
        stderr = os.dup(2)
        os.dup2(stats.fileno(), 2)
        sys._debugmallocstats()
        os.dup2(stderr, 2)
        stats.seek(0)
        lines = re.findall(r"# bytes in (\w+) blocks *= *([\d,]+)", stats.read())
    small = {kind: int(size.replace(",", "")) for kind, size in lines}
    return {
        "small objects": small["allocated"],
        "gaps among them": small["available"],
        "large objects": large.uordblks + large.hblkhd,
        "free in malloc": large.fordblks,
    }


def bytes_under(holder: object, seen: set[int]) -> int:
    """What a cache reaches, short of code, modules and all that has been counted already."""
    size, unvisited = 0, gc.get_referents(holder)
    while unvisited:
        each = unvisited.pop()
        if id(each) not in seen and not (callable(each) or type(each) is ModuleType):
            seen.add(id(each))
            size += sys.getsizeof(each)
            unvisited += gc.get_referents(each)
    return size


def census() -> dict[str, Any]:
    held = allocators()
    gc.unfreeze()
    gc.set_debug(gc.DEBUG_SAVEALL)  # Garbage is listed, and not freed.
    gc.collect()
    garbage = set(map(id, gc.garbage))
    objects = [each for each in gc.get_objects() if id(each) not in garbage]
    caches: dict[str, Counter[str]] = {}
    seen: set[int] = set()
    for each in objects:
        if type(each) is CACHE:
            function = getattr(each.__wrapped__, "func", each.__wrapped__)  # of a partial
            named = function if hasattr(function, "__qualname__") else type(function)
            name = f"{named.__module__}.{named.__qualname__}"
            info = each.cache_info()
            caches.setdefault(name, Counter()).update(
                bytes=bytes_under(each, seen), entries=info.currsize, room=info.maxsize or 0
            )
    kinds = Counter(type(each).__qualname__ for each in objects if id(each) not in seen)
    return {"held": held, "caches": caches, "objects": kinds, "garbage": len(garbage)}


def report(number: int, frame: FrameType | None) -> None:
    path = Path(f"{os.getpid()}.part")
    if child := os.fork():
        os.waitpid(child, 0)
        return
    try:
        if not os.fork():  # Nobody has to wait for a grandchild.
            gc.disable()
            os.closerange(3, os.sysconf("SC_OPEN_MAX"))  # or it would keep connections open
            path.write_text(json.dumps(census()))
            path.rename(path.with_suffix(".json"))
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(0)


signal.signal(signal.SIGUSR1, report)
