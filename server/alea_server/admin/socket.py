"""Both ends of the line between `alea admin` and a running server.

It is a loopback port and a secret, which the server leaves in a file that only its own account can
read. Unlike a Unix socket, that works on every system and in a folder of any depth.
"""

import asyncio
import logging
import secrets
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

import msgspec

from alea.errors import AleaError
from alea.files import PRIVATE, write_whole
from alea_server.admin.data_folder import ADMIN_ACCESS

Obey = Callable[[str, tuple[str, ...]], Awaitable[str]]

log = logging.getLogger("alea")

_LOOPBACK = "127.0.0.1"
_MAX_ORDER_BYTES = 16_384
_SECONDS_TO_ORDER = 5
_SECONDS_TO_ANSWER = 60


class NoServerError(AleaError):
    """No server is running in the folder."""


class _Access(msgspec.Struct):
    port: int
    secret: str


class _Order(msgspec.Struct):
    secret: str
    name: str
    words: tuple[str, ...]


class _Answer(msgspec.Struct):
    is_done: bool
    text: str


@asynccontextmanager
async def accepting_orders(folder: Path, obey: Obey) -> AsyncIterator[None]:
    """Listens for `alea admin` meanwhile, and passes each order with the secret to `obey`."""
    secret = secrets.token_hex()

    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError, ValueError, msgspec.DecodeError):
            line = await asyncio.wait_for(reader.readline(), _SECONDS_TO_ORDER)
            order = msgspec.json.decode(line, type=_Order)
            if secrets.compare_digest(order.secret.encode(), secret.encode()):
                writer.write(msgspec.json.encode(await _carry_out(order, obey)))

    with closing(await asyncio.start_server(answer, _LOOPBACK, 0, limit=_MAX_ORDER_BYTES)) as line:
        access = _Access(line.sockets[0].getsockname()[1], secret)
        write_whole(folder / ADMIN_ACCESS, msgspec.json.encode(access), PRIVATE)
        try:
            yield
        finally:
            (folder / ADMIN_ACCESS).unlink(missing_ok=True)


async def _carry_out(order: _Order, obey: Obey) -> _Answer:
    try:
        return _Answer(True, await obey(order.name, order.words))
    except AleaError as error:
        return _Answer(False, str(error))
    except Exception:
        log.exception("the order %s failed", order.name)
        return _Answer(False, "that went wrong in the server itself: see its log")


def send_order(folder: Path, name: str, *words: str) -> str:
    """Sends an order to the server of this folder, and returns its answer. Raises AleaError."""
    absent = NoServerError(
        f"no server is running in {folder}: start one, or set ALEA_HOME as it has"
    )
    if (access := _read_access(folder)) is None:
        raise absent
    # A command line may hold bytes that are no text.
    order = _Order(access.secret, name, tuple(w.encode(errors="replace").decode() for w in words))
    if len(message := msgspec.json.encode(order)) >= _MAX_ORDER_BYTES:
        raise AleaError(f"an order may have at most {_MAX_ORDER_BYTES:,} bytes")
    try:
        with socket.create_connection((_LOOPBACK, access.port), _SECONDS_TO_ANSWER) as line:
            line.sendall(message + b"\n")
            with line.makefile("rb") as reply:
                answer = msgspec.json.decode(reply.read(), type=_Answer)
    except ConnectionRefusedError:
        raise absent from None
    except (OSError, msgspec.DecodeError):
        raise AleaError(f"the server in {folder} did not answer: see its log") from None
    if not answer.is_done:
        raise AleaError(answer.text)
    return answer.text


def _read_access(folder: Path) -> _Access | None:
    """Returns the port and secret that a running server has left, or None."""
    try:
        return msgspec.json.decode((folder / ADMIN_ACCESS).read_bytes(), type=_Access)
    except (FileNotFoundError, msgspec.DecodeError):
        return None
    except PermissionError:
        raise AleaError(f"{folder} belongs to another account: run this as that one") from None
