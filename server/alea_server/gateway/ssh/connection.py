"""One SSH connection: who is at the other end, and the little that they may ask for."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Any

import asyncssh

from alea_server.gateway.connection import Connection
from alea_server.gateway.gateway import Gateway
from alea_server.gateway.log import log_event, logging_errors
from alea_server.gateway.ssh.flow_control import FlowControl
from alea_server.gateway.ssh.session import SshSession
from alea_server.port import FAULT

log = logging.getLogger("alea")

GUEST = "guest"  # This user name needs no authentication.

_WINDOW = 131_072
_PACKET = 32_768
_SECONDS_BEFORE_REFUSAL = 0.5
_LINE_FAULTS = (asyncssh.ConnectionLost, ConnectionError, TimeoutError)


class SshConnection(asyncssh.SSHServer):
    """This answers asyncssh for one connection. What it leaves out, asyncssh refuses."""

    def __init__(
        self,
        gateway: Gateway,
        line_for: Callable[[str], str],
        recognise: Callable[[Connection, int], None],
    ) -> None:
        self._gateway = gateway
        self._line_for = line_for
        self._recognise = recognise
        self._shown_key: str | None = None
        self._sessions: list[SshSession] = []
        self._admitting: asyncio.Task[None] | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        """Holds back a new connection's input, and asks for it to be admitted."""
        self._ssh = conn
        address, port, *_ = conn.get_extra_info("peername") or ("", 0)
        self._connection = Connection(
            address, partial(conn.disconnect, asyncssh.DISC_BY_APPLICATION)
        )
        if not address:  # It has gone already.
            conn.abort()
            return
        self._recognise(self._connection, port)
        self._flow = FlowControl(conn, self._notify_sessions)
        self._admitting = asyncio.create_task(self._be_admitted())

    async def _be_admitted(self) -> None:
        """Asks the gateway to admit the connection, and then starts reading it or refuses it."""
        reason = FAULT
        with logging_errors("admitting a connection"):
            reason = await self._gateway.connect(self._connection)
        # To close on its unread greeting would reset the line before the client saw the reason.
        self._flow.start(discards_input=bool(reason))
        if reason:
            await asyncio.sleep(_SECONDS_BEFORE_REFUSAL)
            self._ssh.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, reason)

    def _notify_sessions(self) -> None:
        for session in self._sessions:
            session.notify_change()

    @logging_errors("closing a connection")
    def connection_lost(self, exc: Exception | None) -> None:
        """Counts the connection out, and logs its exception: asyncssh tells nobody else of it."""
        connection = self._connection
        if exc and not isinstance(exc, _LINE_FAULTS):
            connection.end_cause = repr(exc)
            if isinstance(exc, asyncssh.KeyExchangeFailed):  # such as having no cipher in common
                log_event("dropped", address=connection.address, reason=exc.reason)
            elif isinstance(exc, asyncssh.DisconnectError):  # Its words may be the client's own.
                log_event("dropped", address=connection.address, reason=type(exc).__name__)
            else:
                log.error("the connection from %s failed", connection.address, exc_info=exc)
        self._sessions.clear()
        if self._admitting:
            self._admitting.cancel()
            self._admitting = None
        self._gateway.disconnect(connection)

    def begin_auth(self, username: str) -> bool:
        """Lets in the name "guest" at once. Any other must log in, or it would offer no key."""
        self._shown_key = None  # A client may change its name on the way.
        return username != GUEST

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # Also called for a key that has not signed. It counts if the log-in ends with it.
        self._shown_key = key.get_fingerprint()
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Lets in a guest who has a name but no key, with no question asked."""
        self._shown_key = None
        return True

    def auth_completed(self) -> None:
        self._connection.key = self._shown_key
        self._connection.name = self._ssh.get_extra_info("username")

    def session_requested(self) -> Any:
        """Opens a session, unless the connection has as many as it may."""
        connection = self._connection
        self._sessions = [session for session in self._sessions if not session.is_released]
        if len(self._sessions) >= (most := self._gateway.limits.sessions_per_connection):
            reason = f"One connection may have {most} sessions at once: close one."
            log_event("refused", address=connection.address, key=connection.key, reason=reason)
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, reason)
        session = SshSession(self._gateway, connection, self._flow, self._line_for)
        self._sessions.append(session)
        return self._ssh.create_server_channel(None, window=_WINDOW, max_pktsize=_PACKET), session
