"""A whole server: the hub, the gateway and the ways in, started and stopped in order."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import NamedTuple

from alea_server.config import HubConfig, Policy
from alea_server.hub.hub import open_hub
from alea_server.ops.admin_commands import AdminCommands
from alea_server.ops.admin_socket import accepting_orders
from alea_server.ops.config import ServerConfig
from alea_server.ops.files import DATABASE, HOST_KEY, claim_folder
from alea_server.ops.gateway import AppHost, Gateway
from alea_server.ops.sockets import bind
from alea_server.ssh.host_key import load_host_key
from alea_server.ssh.listener import SshListener

STOPPING = "The server is stopping. Your game is saved."


class Server(NamedTuple):
    gateway: Gateway
    ssh: SshListener


@asynccontextmanager
async def open_server(folder: Path, config: ServerConfig, apps: AppHost) -> AsyncIterator[Server]:
    """A server whose database and host key are in `folder`."""
    packs = config.read_packs()
    # The invitations need the port, so it is bound before the hub opens.
    with claim_folder(folder), await bind(config.host, config.port) as sock:
        ssh = SshListener(sock, load_host_key(folder / HOST_KEY), config)
        invite, export = ssh.line_for("join"), ssh.line_for("games")
        hub_config = HubConfig(Policy(config.limits), config.greeting, invite, packs, export)
        async with open_hub(folder / DATABASE, hub_config) as hub:
            gateway = Gateway(hub, config.limits, apps)
            try:
                async with accepting_orders(folder, AdminCommands(hub, gateway.admission).obey):
                    with closing(await ssh.listen(gateway)):
                        yield Server(gateway, ssh)
            finally:
                await hub.close(STOPPING)  # First, so that it counts nobody as having walked out.
                await gateway.close(STOPPING)
