"""One SSH session, as a Channel."""

from collections.abc import Callable, Mapping

import asyncssh

from alea_server.gateway.channel import Channel
from alea_server.gateway.connection import Connection
from alea_server.gateway.gateway import Gateway
from alea_server.gateway.log import logging_errors
from alea_server.gateway.ssh.flow_control import FlowControl

SUBSYSTEM = "alea"
_MAX_VALUE = 100  # of a variable


class SshSession(Channel, asyncssh.SSHServerSession[bytes]):
    def __init__(
        self,
        gateway: Gateway,
        connection: Connection,
        flow: FlowControl,
        line_for: Callable[[str], str],
    ) -> None:
        super().__init__(gateway.load, gateway.limits.keys_per_second)
        self.is_released = False  # closed at both ends, so nothing is held for it
        self._gateway = gateway
        self._connection = connection
        self._flow = flow
        self._line_for = line_for
        self._is_window_full = False

    # For Channel

    def line_for(self, command: str) -> str:
        return self._line_for(command)

    @property
    def is_clogged(self) -> bool:
        return self._is_window_full or self._flow.is_clogged

    @property
    def _backlog(self) -> int:
        return self._ssh.get_write_buffer_size() + self._flow.backlog

    def _send(self, data: bytes) -> None:
        if not self._ssh.is_closing():
            self._ssh.write(data)

    def _hang_up(self, message: bytes, status: int) -> None:
        if not self._ssh.is_closing():
            self._ssh.write(message, None if self.has_pty else asyncssh.EXTENDED_DATA_STDERR)
            self._ssh.exit(status)

    def _set_reading(self, is_wanted: bool) -> None:
        if is_wanted:
            self._ssh.resume_reading()
        else:
            self._ssh.pause_reading()

    # For asyncssh

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._ssh = chan

    @logging_errors("closing a session")
    def connection_lost(self, exc: Exception | None) -> None:
        self.is_released = True
        # Only its words tell asyncssh's own timeout from a socket that the client has closed.
        self.has_gone_silent = isinstance(exc, TimeoutError) or "keepalive" in str(exc)
        self.close()

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self.has_pty = True
        self.size = term_size[:2]
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        self.command = command
        return True

    def subsystem_requested(self, subsystem: str) -> bool:
        if subsystem == SUBSYSTEM:
            self.speaks_protocol = True
            self.has_pty = False
        return self.speaks_protocol

    def session_started(self) -> None:
        self.environment = {
            name.decode(errors="replace"): value[:_MAX_VALUE].decode(errors="replace")
            for name, value in self._ssh.get_environment_bytes().items()
        } | {"TERM": (self._ssh.get_terminal_type() or "")[:_MAX_VALUE]}
        self._gateway.begin(self._connection, self)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self.size = width, height
        self.notify_change()

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self.take_input(data)

    def eof_received(self) -> bool:
        self.end_input()
        return True  # Output goes on.

    def pause_writing(self) -> None:
        self._is_window_full = True

    def resume_writing(self) -> None:
        self._is_window_full = False
        self.notify_change()
