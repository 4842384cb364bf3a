"""The server's own session, which shows that a player can get as far as the lobby.

It comes as a guest and plays nothing, so the hub drops its account as it leaves.
"""

import asyncio
import os
import socket
from ipaddress import ip_address

import asyncssh

from alea.errors import AleaError
from alea_server.gateway.connection import Connection
from alea_server.limits import origin

_NAME = "selfcheck"
_SECONDS = 60


class SelfCheck:
    def __init__(self, address: str, port: int, host_key: asyncssh.SSHKey) -> None:
        self._address = address
        self._port = port
        self._host_key = host_key
        self._source: tuple[str, int] | None = None  # while it runs
        self._connection: Connection | None = None

    def recognise(self, connection: Connection, port: int) -> None:
        """Marks a new connection if it is this one. Players may be arriving at the same time."""
        if (origin(connection.address), port) == self._source:
            connection.is_self_check = True
            self._connection = connection

    async def run(self) -> None:
        """Logs in and waits for the lobby. Raises AleaError, with the cause, if that fails."""
        try:
            async with asyncio.timeout(_SECONDS):
                await self._connect()
        except (EOFError, OSError, asyncssh.Error) as error:
            cause = (self._connection and self._connection.end_cause) or repr(error)
            raise AleaError(f"the server's own session did not reach the lobby: {cause}") from None
        finally:
            self._source = None
            self._connection = None

    async def _connect(self) -> None:
        """Connects from a port that `recognise` knows, and reads until the lobby shows."""
        # asyncssh's client insists on a local user name, which a container may lack.
        os.environ.setdefault("LOGNAME", _NAME)
        family = socket.AF_INET if ip_address(self._address).version == 4 else socket.AF_INET6
        with socket.socket(family) as sock:
            sock.setblocking(False)
            sock.bind((self._address, 0))
            self._source = origin(self._address), sock.getsockname()[1]
            await asyncio.get_running_loop().sock_connect(sock, (self._address, self._port))
            async with asyncssh.connect(
                sock=sock,
                username=_NAME,
                password="",  # Without one, asyncssh does not try the guests' way in.
                known_hosts=([self._host_key.convert_to_public()], [], []),
                # Nothing is read from the operator's own ~/.ssh.
                config=None,
                client_keys=None,
                agent_path=None,
                gss_host=None,
                x509_trusted_certs=None,
            ) as ssh:
                session = await ssh.create_process(term_type="xterm", term_size=(80, 24))
                await session.stdout.readuntil(_NAME)  # No screen before the lobby shows a name.
                session.stdin.write_eof()
                await session.wait(check=True)
