"""Messages on the socket between a worker and the hub's process: a length, and msgpack."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any, Self

import msgspec

MAX_MESSAGE = 64_000_000
_LENGTH_BYTES = 4


class Line:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = writer

    @classmethod
    async def open(cls, sock: socket.socket) -> Self:
        return cls(*await asyncio.open_connection(sock=sock))

    def send(self, message: msgspec.Struct) -> None:
        """Sends a message without waiting."""
        if not self._writer.is_closing():
            data = msgspec.msgpack.encode(message)
            self._writer.write(len(data).to_bytes(_LENGTH_BYTES) + data)

    async def messages(self, kinds: Any) -> AsyncIterator[Any]:
        """Yields messages until either end closes. Raises DecodeError for any other kind."""
        decoder = msgspec.msgpack.Decoder(kinds)
        read = self._reader.readexactly
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while (length := int.from_bytes(await read(_LENGTH_BYTES))) <= MAX_MESSAGE:
                yield decoder.decode(await read(length))
            raise msgspec.DecodeError(f"a message may have at most {MAX_MESSAGE:,} bytes")

    def close(self) -> None:
        self._writer.transport.abort()
