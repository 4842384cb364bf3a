"""The SSH server's socket, its algorithms, and the line that users type to reach it."""

import socket
from ipaddress import ip_address

import asyncssh

from alea_server.ops.config import ServerConfig
from alea_server.ops.gateway import Gateway
from alea_server.ssh.connection import SshConnection
from alea_server.ssh.self_check import SelfCheck

_KEEPALIVE_MISSES = 3
_VARIABLES = ("COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")
_SCREEN_COMMANDS = ("daily", "train", "play", "join", "watch")


class SshListener:
    def __init__(
        self, sock: socket.socket, host_key: asyncssh.SSHKey, config: ServerConfig
    ) -> None:
        self.address, self.port = sock.getsockname()[:2]
        self._socket, self._host_key = sock, host_key
        host, port = config.public_address
        is_everywhere = ip_address(self.address).is_unspecified
        host = host or (socket.gethostname() if is_everywhere else config.host)
        port = port or self.port
        self._destination = host if port == 22 else f"-p {port} {host}"
        self.self_check = SelfCheck(
            "127.0.0.1" if is_everywhere else self.address, self.port, host_key
        )

    def line_for(self, command: str = "") -> str:
        flag = "-t " if command.startswith(_SCREEN_COMMANDS) else ""
        return f"ssh {flag}{self._destination} {command}".rstrip()

    async def listen(self, gateway: Gateway) -> asyncssh.SSHAcceptor:
        return await asyncssh.listen(
            sock=self._socket,
            backlog=gateway.limits.logins,
            server_factory=lambda: SshConnection(gateway, self.line_for, self.self_check.recognise),
            config=None,
            server_host_keys=[self._host_key],
            server_version="Alea",
            # The pattern takes in ML-KEM where cryptography has it. Naming it would fail elsewhere.
            # Not the large Diffie-Hellman groups, each of which would stop the loop for a while.
            kex_algs="*25519-sha256*,ecdh-sha2-nistp256,diffie-hellman-group14-sha256",
            # Not ChaCha20, most clients' choice, which asyncssh sets up anew for each packet.
            encryption_algs="aes*-gcm@openssh.com,aes*-ctr",
            compression_algs=None,
            gss_host=None,
            x509_trusted_certs=None,
            agent_forwarding=False,
            accept_env=_VARIABLES,
            line_editor=False,
            keepalive_interval=gateway.limits.keepalive_seconds,
            keepalive_count_max=_KEEPALIVE_MISSES,
            # We keep these limits ourselves, and tell the client which one it has met.
            login_timeout=0,
            max_startups=None,
            max_sessions=None,
        )
