"""Strategies on disk. A file is two msgpack maps: a header with a checksum, then the arrays.

Everything here can be built again, so a file that cannot be read or written is no error.
"""

import json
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

FORMAT = 1
DISK_BYTES = 500_000_000
_HEADER_BYTES = 4096
_ABANDONED_SECONDS = 3600


def name_of(brain: Brain[Any, Any]) -> str:
    """The same for all games that share a strategy."""
    options = json.dumps(dict(brain.strategy_options), sort_keys=True)
    return f"{brain.game.name}-{sha256(options.encode()).hexdigest()[:16]}"


def path_of(brain: Brain[Any, Any]) -> Path:
    return cache_dir() / f"{name_of(brain)}.strategy"


def pack(brain: Brain[Any, Any], strategy: Strategy) -> bytes:
    body: bytes = msgpack.packb(
        {name: [array.dtype.str, array.shape, array.tobytes()] for name, array in strategy.items()}
    )
    header: bytes = msgpack.packb(_header(brain, body))
    return header + body


def unpack(brain: Brain[Any, Any], data: bytes) -> Strategy | None:
    """The strategy, or None if the bytes are damaged, stale or another game's."""
    import numpy as np

    try:
        reader = msgpack.Unpacker(max_buffer_size=_HEADER_BYTES)
        reader.feed(data[:_HEADER_BYTES])
        header = reader.unpack()
        body = memoryview(data)[reader.tell() :]
        if header != _header(brain, body):
            return None
        return {
            name: np.frombuffer(raw, dtype).reshape(shape)
            for name, (dtype, shape, raw) in msgpack.unpackb(body).items()
        }
    except (ValueError, TypeError, msgpack.UnpackException):
        return None


def _header(brain: Brain[Any, Any], body: bytes | memoryview) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "game": brain.game.name,
        "options": dict(brain.strategy_options),
        "version": brain.version,
        "sha256": sha256(body).hexdigest(),
    }


def load(brain: Brain[Any, Any]) -> Strategy | None:
    path = path_of(brain)
    try:
        data = path.read_bytes()
    except OSError:
        return None
    with suppress(OSError):
        os.utime(path)  # The least recently used go first.
    return unpack(brain, data)


def save(brain: Brain[Any, Any], data: bytes, room: int) -> None:
    """Writes a whole file or none, so that several processes may build at once."""
    if len(data) > room:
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
        if path != coming and (room := room - size) < 0:
            with suppress(OSError):
                path.unlink()


def _files(folder: Path, pattern: str) -> list[tuple[float, int, Path]]:
    found = []
    for path in folder.glob(pattern):
        with suppress(OSError):  # Another process may be clearing out too.
            status = path.stat()
            found.append((status.st_mtime, status.st_size, path))
    return found
