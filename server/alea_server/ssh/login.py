"""One SSH connection: who is at the other end, and the little that they may ask for."""

import asyncio
from collections.abc import Callable
from typing import Any

import asyncssh
from asyncssh.constants import MSG_IGNORE

from alea_server.ops.config import GateLimits
from alea_server.ops.load import Load
from alea_server.ops.log import note
from alea_server.ssh.channel import Channel
from alea_server.ssh.wire import VERSION, Wire

_KEEPALIVE_MISSES = 3
_WINDOW = 131_072
_PACKET = 32_768
_VARIABLES = ("COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")


def ssh_options(
    host_key: asyncssh.SSHKey, limits: GateLimits
) -> asyncssh.SSHServerConnectionOptions:
    return asyncssh.SSHServerConnectionOptions(
        config=None,
        server_host_keys=[host_key],
        server_version=VERSION,
        # Not the large Diffie-Hellman groups, each of which would stop the loop for a while.
        kex_algs="mlkem768x25519*,curve25519*,ecdh-sha2-nistp256,diffie-hellman-group14-sha256",
        # Not ChaCha20, which most clients would choose, and asyncssh sets up anew for each packet.
        encryption_algs="aes*-gcm@openssh.com,aes*-ctr",
        compression_algs=None,
        gss_host=None,
        x509_trusted_certs=None,
        agent_forwarding=False,
        accept_env=_VARIABLES,
        line_editor=False,
        login_timeout=0,  # The door keeps that time, until a session starts.
        keepalive_interval=limits.keepalive_seconds,
        keepalive_count_max=_KEEPALIVE_MISSES,
    )


class Login(asyncssh.SSHServer):
    """What is not overridden here, such as forwarding, asyncssh refuses."""

    def __init__(
        self,
        wire: Wire,
        options: asyncssh.SSHServerConnectionOptions,
        limits: GateLimits,
        load: Load,
        on_session: Callable[["Login", Channel], None],
        on_close: Callable[["Login"], None],
    ) -> None:
        self.address = wire.address
        self.user = ""
        self.key: str | None = None  # the fingerprint of a key that signed
        self.sessions = 0  # so far
        self.ssh = _Connection(options, self)
        self._wire, self._limits, self._load = wire, limits, load
        self._on_session, self._on_close = on_session, on_close
        self._candidate: str | None = None
        self._channels: list[Channel] = []
        wire.on_clog = self._nudge

    def hang_up(self, reason: str) -> None:
        self.ssh.disconnect(asyncssh.DISC_BY_APPLICATION, reason)

    def _nudge(self) -> None:
        for channel in self._channels:
            channel.nudge()

    def connection_lost(self, exc: Exception | None) -> None:
        self._channels.clear()
        self._on_close(self)

    def begin_auth(self, username: str) -> bool:
        return True  # Otherwise the client would never offer its key.

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # Also called for a key that is only shown. It counts if the log-in ends with it.
        self._candidate = key.get_fingerprint()
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """The guests' way in, with no question asked."""
        self._candidate = None
        return True

    def auth_completed(self) -> None:
        self.key, self.user = self._candidate, self.ssh.get_extra_info("username")

    def session_requested(self) -> Any:
        self._channels = [channel for channel in self._channels if not channel.is_released]
        if len(self._channels) >= (most := self._limits.sessions_per_connection):
            reason = f"One connection may have {most} sessions at once: close one."
            note("refused", address=self.address, key=self.key, reason=reason)
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, reason)
        channel = Channel(self._wire, self._load, self._limits.keys_per_second, self._start)
        self._channels.append(channel)
        return self.ssh.create_server_channel(None, window=_WINDOW, max_pktsize=_PACKET), channel

    def _start(self, channel: Channel) -> None:
        self.sessions += 1
        self._on_session(self, channel)


# This leans on asyncssh's private parts. tests/server/gateway/test_login.py holds it to them.


class _Connection(asyncssh.SSHServerConnection):
    def __init__(self, options: asyncssh.SSHServerConnectionOptions, login: Login) -> None:
        super().__init__(asyncio.get_running_loop(), options)
        self._protocol_factory = lambda: login

    async def reload_config(self) -> None:
        """There is no file to read again, and each log-in would queue for a thread to try."""

    def send_packet(self, pkttype: int, *args: bytes, handler: Any = None) -> None:
        """asyncssh puts an empty packet before each, which only CBC ciphers need."""
        if pkttype != MSG_IGNORE:
            super().send_packet(pkttype, *args, handler=handler)
