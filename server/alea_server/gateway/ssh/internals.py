"""The private parts of asyncssh that we use. pyproject.toml holds it to the version tested."""

import asyncio
from typing import Any

import asyncssh
from asyncssh.constants import MSG_IGNORE


class _LeanConnection(asyncssh.SSHServerConnection):
    async def reload_config(self) -> None:
        """Does nothing. We have no such file, and a log-in would wait for a busy thread."""

    def send_packet(self, pkttype: int, *args: Any, **kwargs: Any) -> None:
        """Leaves out the empty packet before each one, which is 4% of a busy server's time.

        It defends CBC ciphers only, and we offer none. A channel is not asked to log the packet.
        Nothing goes to a line that has just dropped, for which asyncio would warn in the log.
        """
        has_dropped = self._transport is not None and self._transport.is_closing()
        if pkttype != MSG_IGNORE and not has_dropped:
            super().send_packet(pkttype, *args)

    def log_sent_packet(self, *packet: Any, **details: Any) -> None:
        """Does nothing. asyncssh words a line for each packet, even when nobody logs it."""


def new_connection(options: asyncssh.SSHServerConnectionOptions) -> asyncio.Protocol:
    """Serves an accepted socket. `run_server` would prepare the options anew, on a thread."""
    return _LeanConnection(asyncio.get_running_loop(), options)


def transport_of(ssh: asyncssh.SSHServerConnection) -> asyncio.Transport:
    """Returns the transport, since asyncssh itself offers no way to pause reading."""
    assert ssh._transport
    return ssh._transport


def break_cycles(ssh: asyncssh.SSHServerConnection, transport: asyncio.Transport) -> None:
    """Lets both be freed as soon as they have ended. Each holds one of its own methods."""
    ssh._recv_handler = lambda: False
    vars(transport).pop("_read_ready_cb", None)
