"""One TCP connection, between the socket and asyncssh, which bounds neither time nor buffers."""

import asyncio
import socket
import struct
from collections.abc import Callable
from contextlib import suppress
from time import thread_time
from typing import cast

import asyncssh

from alea_server.rate import Bucket

VERSION = "Alea"

_SHARE_OF_LOOP = 0.05  # for one client's packets, whatever they hold
_BURST_SECONDS = 0.1
_LEAST_SECONDS_A_BYTE = 2e-7  # for the work that asyncssh leaves to tasks
_SEND_BUFFER = 65_536
_inbox = memoryview(bytearray(8192))  # Shared: each read is copied out at once.


class Wire(asyncio.BufferedProtocol):
    """`accept` gives the SSH connection for this wire, or the reason why there is none."""

    def __init__(self, accept: Callable[["Wire"], asyncssh.SSHServerConnection | str]) -> None:
        self.address = ""
        self.is_clogged = False
        self.on_clog: Callable[[], None] | None = None
        self._accept = accept
        self._ssh: asyncssh.SSHServerConnection | None = None
        self._time = Bucket(_SHARE_OF_LOOP, _BURST_SECONDS)
        self._is_resting = False

    @property
    def backlog(self) -> int:
        """Bytes that wait to be sent."""
        return self._transport.get_write_buffer_size()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        if not (peer := transport.get_extra_info("peername")):
            self._transport.abort()
            return
        self.address = peer[0]
        answer = self._accept(self)
        if isinstance(answer, str):
            self._refuse(answer)
            return
        # The system would hold megabytes of stale frames before it admitted to a clog.
        with suppress(OSError):
            tcp = transport.get_extra_info("socket")
            tcp.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
        self._ssh = answer
        answer.connection_made(transport)

    def _refuse(self, reason: str) -> None:
        """SSH's own goodbye (RFC 4253, 11.1), which clients show and which needs no keys."""
        text = reason.encode()
        code = asyncssh.DISC_TOO_MANY_CONNECTIONS
        payload = struct.pack(f">BII{len(text)}sI", 1, code, len(text), text, 0)
        padding = 4 + (-len(payload) - 9) % 8
        packet = struct.pack(">IB", 1 + len(payload) + padding, padding) + payload + bytes(padding)
        self._transport.write(f"SSH-2.0-{VERSION}\r\n".encode() + packet)
        # To close at once would reset the connection before the client had read this.
        self._transport.pause_reading()
        asyncio.get_running_loop().call_later(1, self._transport.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        ssh, self._ssh, self.on_clog = self._ssh, None, None
        if ssh:
            ssh.connection_lost(exc)

    def get_buffer(self, sizehint: int) -> memoryview:
        return _inbox

    def buffer_updated(self, nbytes: int) -> None:
        if not self._ssh:
            return
        started = thread_time()
        self._ssh.data_received(bytes(_inbox[:nbytes]))
        if rest := self._time.borrow(thread_time() - started + nbytes * _LEAST_SECONDS_A_BYTE):
            self._set_resting(True)
            asyncio.get_running_loop().call_later(rest, self._set_resting, False)

    def pause_writing(self) -> None:
        self._set_clogged(True)

    def resume_writing(self) -> None:
        self._set_clogged(False)

    def _set_resting(self, is_resting: bool) -> None:
        self._is_resting = is_resting
        self._pace()

    def _set_clogged(self, is_clogged: bool) -> None:
        self.is_clogged = is_clogged
        self._pace()
        if self.on_clog:
            self.on_clog()

    def _pace(self) -> None:
        # A client that does not read is not heard either, or the replies to it would pile up.
        if self._is_resting or self.is_clogged:
            self._transport.pause_reading()
        else:
            self._transport.resume_reading()
