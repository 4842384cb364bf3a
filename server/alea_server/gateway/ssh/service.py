"""The SSH server and its algorithms, for connections that have been accepted."""

import asyncio

import asyncssh

from alea_server.gateway.gateway import Gateway
from alea_server.gateway.ssh.address import SshAddress
from alea_server.gateway.ssh.connection import SshConnection
from alea_server.gateway.ssh.internals import new_connection
from alea_server.gateway.ssh.self_check import SelfCheck

_KEEPALIVE_MISSES = 3
_VARIABLES = ("COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")


class SshService:
    def __init__(self, address: SshAddress, host_key: asyncssh.SSHKey, gateway: Gateway) -> None:
        self.address = address
        check = SelfCheck(address.own_host, address.port, host_key)
        self.self_check = check
        self._options = asyncssh.SSHServerConnectionOptions(
            server_factory=lambda: SshConnection(gateway, address.line_for, check.recognise),
            config=None,
            server_host_keys=[host_key],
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

    def new_protocol(self) -> asyncio.Protocol:
        return new_connection(self._options)
