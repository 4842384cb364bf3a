"""Strategies on disk, where they are mapped, so that all processes share one copy in memory.

A file is a msgpack header, the bytes of each array, and a checksum of all that. It is replaced
or removed but never written over, which would crash whoever has mapped it.

Everything here can be built again, so a file that cannot be read or written is no error.
"""

import json
import math
import mmap
import os
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgpack

from alea.files import DRAFT_SUFFIX, write_whole
from alea.paths import cache_dir
from alea_ai.brain import Brain, Strategy

FORMAT = 2
DISK_BYTES = 500_000_000
_HEADER_BYTES = 4096
_CHECKSUM_BYTES = 32
_ALIGNMENT = 64  # NumPy is slow on an array that begins just anywhere.
_ABANDONED_SECONDS = 3600


def name_of(brain: Brain[Any, Any]) -> str:
    """Returns the name of a strategy, which is the same for all games that share it."""
    options = json.dumps(dict(brain.strategy_options), sort_keys=True)
    return f"{brain.game.name}-{sha256(options.encode()).hexdigest()[:16]}"


def path_of(brain: Brain[Any, Any]) -> Path:
    return cache_dir() / f"{name_of(brain)}.strategy"


def pack(brain: Brain[Any, Any], strategy: Strategy) -> bytes:
    layout = {name: [array.dtype.str, array.shape] for name, array in strategy.items()}
    parts = [msgpack.packb([_label(brain), layout]), *(a.tobytes() for a in strategy.values())]
    content = b"".join(part.ljust(_aligned(len(part)), b"\0") for part in parts)
    return content + sha256(content).digest()


def unpack(brain: Brain[Any, Any], data: bytes | mmap.mmap) -> Strategy | None:
    """Returns arrays that are views of the bytes, or None if those are damaged or not current."""
    import numpy as np

    content, checksum = memoryview(data)[:-_CHECKSUM_BYTES], data[-_CHECKSUM_BYTES:]
    try:
        reader = msgpack.Unpacker(max_buffer_size=_HEADER_BYTES)
        reader.feed(content[:_HEADER_BYTES])
        label, layout = reader.unpack()
    except (ValueError, TypeError, msgpack.UnpackException):
        return None
    if label != _label(brain) or sha256(content).digest() != checksum:
        return None
    strategy, start = {}, _aligned(reader.tell())
    for name, (dtype, shape) in layout.items():
        strategy[name] = np.frombuffer(content, dtype, math.prod(shape), start).reshape(shape)
        start += _aligned(strategy[name].nbytes)
    return strategy


def _label(brain: Brain[Any, Any]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "game": brain.game.name,
        "options": dict(brain.strategy_options),
        "version": brain.version,
    }


def _aligned(size: int) -> int:
    """Rounds a size up to a multiple of the alignment."""
    return size + -size % _ALIGNMENT


def load(brain: Brain[Any, Any]) -> Strategy | None:
    """Maps the strategy's file, or returns None if it is missing, damaged or out of date."""
    path = path_of(brain)
    try:
        with path.open("rb") as file:
            data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except (OSError, ValueError):  # An empty file cannot be mapped.
        return None
    with suppress(OSError):
        os.utime(path)  # The least recently used go first.
    return unpack(brain, data)


def save(brain: Brain[Any, Any], data: bytes, room: int) -> None:
    """Writes a whole file or none, so that several processes may build at once.

    A sound file stays, since others may have mapped it.
    """
    if len(data) > room or load(brain) is not None:
        return
    path = path_of(brain)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        _clear_out(path, room - len(data))
        write_whole(path, data)


def _clear_out(coming: Path, room: int) -> None:
    """Removes what killed writers left, and old strategies until the others fit the room."""
    for used, _, part in _files(coming.parent, f"*-*-*{DRAFT_SUFFIX}"):
        if time.time() - used > _ABANDONED_SECONDS:
            part.unlink(missing_ok=True)
    for _, size, path in sorted(_files(coming.parent, "*.strategy"), reverse=True):
        if path == coming:
            continue
        room -= size
        if room < 0:
            with suppress(OSError):  # Windows keeps a file that is mapped.
                path.unlink()


def _files(folder: Path, pattern: str) -> list[tuple[float, int, Path]]:
    """Returns the time of last use, the size and the path of each file that matches."""
    found = []
    for path in folder.glob(pattern):
        with suppress(OSError):  # Another process may be clearing out too.
            status = path.stat()
            found.append((status.st_mtime, status.st_size, path))
    return found
