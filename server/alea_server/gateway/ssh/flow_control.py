"""Between the socket and asyncssh, which bounds neither a client's time nor its buffers."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from time import thread_time

import asyncssh

from alea_server.gateway.ssh.internals import break_cycles, transport_of
from alea_server.limits import Bucket

_SHARE_OF_LOOP = 0.05  # for one client's packets, whatever they hold
_BURST_SECONDS = 0.1
_LEAST_SECONDS_PER_BYTE = 2e-7  # for the work that asyncssh leaves to tasks
_SEND_BUFFER = 65_536
_inbox = memoryview(bytearray(8192))  # Shared: each read is copied out at once.


class FlowControl(asyncio.BufferedProtocol):
    """This takes asyncssh's place at a transport, and passes on what comes after `start`."""

    def __init__(self, ssh: asyncssh.SSHServerConnection, on_clog: Callable[[], None]) -> None:
        self.is_clogged = False
        self._discards_input = False
        self._ssh = ssh
        self._on_clog = on_clog
        self._time = Bucket(_SHARE_OF_LOOP, _BURST_SECONDS)
        self._is_throttled = False
        self._transport = transport_of(ssh)
        self._transport.set_protocol(self)
        self._set_throttled(True)
        # The system would hold megabytes of stale frames before it admitted to a clog.
        with suppress(OSError):
            tcp = self._transport.get_extra_info("socket")
            tcp.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)

    @property
    def backlog(self) -> int:
        """Returns the number of bytes that wait to be sent."""
        return self._transport.get_write_buffer_size()

    def start(self, discards_input: bool) -> None:
        self._discards_input = discards_input
        self._set_throttled(False)

    def connection_lost(self, exc: Exception | None) -> None:
        self._ssh.connection_lost(exc)
        break_cycles(self._ssh, self._transport)
        del self._ssh, self._on_clog  # so that the connection is freed without a collection

    def get_buffer(self, sizehint: int) -> memoryview:
        return _inbox

    def buffer_updated(self, nbytes: int) -> None:
        """Passes on what was read, and stops reading for a while if that took too much CPU."""
        started = thread_time()
        if not self._discards_input:
            self._ssh.data_received(bytes(_inbox[:nbytes]))
        if rest := self._time.borrow(thread_time() - started + nbytes * _LEAST_SECONDS_PER_BYTE):
            self._set_throttled(True)
            asyncio.get_running_loop().call_later(rest, self._set_throttled, False)

    def pause_writing(self) -> None:
        self._set_clogged(True)

    def resume_writing(self) -> None:
        self._set_clogged(False)

    def _set_throttled(self, is_throttled: bool) -> None:
        self._is_throttled = is_throttled
        self._update_reading()

    def _set_clogged(self, is_clogged: bool) -> None:
        self.is_clogged = is_clogged
        self._update_reading()
        self._on_clog()

    def _update_reading(self) -> None:
        # A client that does not read is not heard either, or the replies to it would pile up.
        if self._is_throttled or self.is_clogged:
            self._transport.pause_reading()
        else:
            self._transport.resume_reading()
