"""The gateway: it listens, lets a client in or says why not, and sees each visit through."""

import asyncio
import errno
import logging
import os
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import Context
from ipaddress import ip_address
from pathlib import Path
from typing import Protocol

import asyncssh

from alea.errors import AleaError
from alea.protocol import Join, Link, Request
from alea.text import quoted
from alea_server.addresses import origin
from alea_server.config import HubConfig, Policy
from alea_server.hub.hub import Hub, open_hub
from alea_server.ops.admin_commands import AdminCommands
from alea_server.ops.admin_socket import taking_orders
from alea_server.ops.admission import Door
from alea_server.ops.config import ServerConfig
from alea_server.ops.files import DATABASE, HOST_KEY, claim_folder
from alea_server.ops.load import Load
from alea_server.ops.log import note
from alea_server.port import Visitor
from alea_server.ssh import commands
from alea_server.ssh.channel import Channel
from alea_server.ssh.host_key import load_host_key
from alea_server.ssh.login import Login, ssh_options
from alea_server.ssh.subsystem import carry_protocol
from alea_server.ssh.visit import Visit
from alea_server.ssh.wire import Wire

log = logging.getLogger("alea")

STOPPING = "The server is stopping. Your game is saved."
_SWEEP_SECONDS = 0.5
_PARTING_SECONDS = 2


class Terminals(Protocol):
    """Whatever draws for the clients, of which the server knows nothing more."""

    async def run(self, mode: str, link: Link, channel: Channel, opening: Request | None) -> None:
        """Runs "screen", "plain", "games" or "top", beginning with a request if there is one."""

    def lateness(self) -> float:
        """By how many seconds the drawing is behind."""


@asynccontextmanager
async def open_gateway(
    folder: Path, config: ServerConfig, terminals: Terminals
) -> AsyncIterator["Gateway"]:
    """A server whose database and host key are in `folder`."""
    packs = config.read_packs()
    # The invitations need the port, so it is bound before the hub opens.
    with claim_folder(folder), await _bind(config.host, config.port) as listener:
        options = ssh_options(load_host_key(folder / HOST_KEY), config.limits)
        destination = _destination(config, listener)
        invite = commands.ssh_line(destination, "-t", "join")
        terms = HubConfig(Policy(config.limits), config.greeting, invite, packs)
        async with open_hub(folder / DATABASE, terms) as hub:
            gateway = Gateway(hub, config, options, destination, terminals)
            async with taking_orders(folder, AdminCommands(hub, gateway.door).obey):
                await gateway.listen(listener)
                try:
                    yield gateway
                finally:
                    await gateway.close()


async def _bind(host: str, port: int) -> socket.socket:
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found)  # IPv4, for a name that has both
        return socket.create_server(address, family=family, dualstack_ipv6=host == "::")
    except (socket.gaierror, ValueError):
        cause = "no such host: give an address of this machine, such as 0.0.0.0"
    except OSError as error:
        cause = {
            errno.EADDRINUSE: "the port is in use: stop what is there, or choose another (--port)",
            errno.EACCES: "that needs a privilege: choose a port above 1023 (--port)",
            errno.EADDRNOTAVAIL: "that is no address of this machine: 0.0.0.0 is all of them",
        }.get(error.errno or 0) or os.strerror(error.errno or 0)
    raise AleaError(f"cannot listen on {quoted(host)}, port {port}: {cause}")


def _destination(config: ServerConfig, listener: socket.socket) -> str:
    address, own_port = listener.getsockname()[:2]
    host, port = config.public_address
    host = host or (socket.gethostname() if ip_address(address).is_unspecified else config.host)
    return host if (port or own_port) == 22 else f"-p {port or own_port} {host}"


class Gateway:
    def __init__(
        self,
        hub: Hub,
        config: ServerConfig,
        options: asyncssh.SSHServerConnectionOptions,
        destination: str,
        terminals: Terminals,
    ) -> None:
        self.hub, self.destination = hub, destination
        self.door, self.load = Door(config.limits, hub), Load(config.limits)
        self._limits, self._options, self._terminals = config.limits, options, terminals
        self._hosting: set[asyncio.Task[None]] = set()

    async def listen(self, listener: socket.socket) -> None:
        self.address, self.port = listener.getsockname()[:2]
        self._server = await asyncio.get_running_loop().create_server(
            lambda: Wire(self._accept), sock=listener, backlog=self._limits.logins
        )
        self._chores = asyncio.gather(
            self.load.watch(self._terminals.lateness, self._nudge), self._keep_sweeping()
        )

    def _nudge(self) -> None:
        for visit in self.door.visits:
            visit.channel.nudge()

    async def _keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            self.door.sweep()

    def _accept(self, wire: Wire) -> asyncssh.SSHServerConnection | str:
        if reason := self.door.refuse_connection(wire.address):
            note("refused", address=wire.address, reason=reason)
            return reason
        login = Login(
            wire, self._options, self._limits, self.load, self._begin, self.door.disconnect
        )
        self.door.connect(login)
        return login.ssh

    # A visit

    def _begin(self, login: Login, channel: Channel) -> None:
        visit = Visit(login, channel, self.destination)
        if reason := self.door.admit(visit):
            visit.refuse(reason)
            return
        task = asyncio.create_task(self._host(visit), context=Context())
        self._hosting.add(task)
        task.add_done_callback(self._hosting.discard)
        channel.on_close = lambda: self._see_out(visit)

    def _see_out(self, visit: Visit) -> None:
        self.door.leave(visit)
        visit.close()

    async def _host(self, visit: Visit) -> None:
        try:
            await self._serve(visit)
        except AleaError as error:
            visit.end(f"alea: {error}")
        except Exception:
            log.exception("the %s of %s failed", visit.mode, visit.name)
            visit.end("Sorry, that went wrong in Alea itself. Your game is saved.", 70)
        else:
            visit.end(status=0)

    async def _serve(self, visit: Visit) -> None:
        channel, login = visit.channel, visit.login
        visit.mode, opening = visit.wish()
        if visit.mode == "help":
            channel.write_text(commands.help_text(self.destination))
            return
        code = opening.code if isinstance(opening, Join) else ""
        if self.load.sheds_newcomers and not await self.hub.is_returning(login.key, code):
            visit.refuse("The server is too busy for new players: try again in a minute.")
        if not channel.is_open:
            return
        visitor = Visitor(login.user, login.key, origin(login.address))
        visit.attach(self.hub.connect(visitor), is_opening=opening is not None)
        if channel.subsystem:
            await carry_protocol(visit)
        else:
            await self._terminals.run(visit.mode, visit, channel, opening)

    async def close(self) -> None:
        """Restores every terminal, and says goodbye."""
        self._server.close()
        self._chores.cancel()
        await self.hub.close(STOPPING)  # First, so that it counts nobody as having walked out.
        for visit in list(self.door.visits):
            visit.end(STOPPING)
        await self.door.close(STOPPING, _PARTING_SECONDS)
        if self._hosting:
            await asyncio.wait(self._hosting, timeout=_PARTING_SECONDS)
        await asyncio.gather(self._chores, return_exceptions=True)
