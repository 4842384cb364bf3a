"""A whole server: the hub, the gateway and the ways in, started and stopped in order."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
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
from alea_server.store.damage import checking_daily
from alea_server.web.listener import WebListener

STOPPING = "The server is stopping. Your game is saved."


class Server(NamedTuple):
    gateway: Gateway
    ssh: SshListener
    web: WebListener | None


@asynccontextmanager
async def open_server(folder: Path, config: ServerConfig, apps: AppHost) -> AsyncIterator[Server]:
    """A server whose database and host key are in `folder`."""
    packs = config.read_packs()
    async with AsyncExitStack() as stack:
        stack.enter_context(claim_folder(folder))
        # The invitations need the ports, so they are bound before the hub opens.
        sock = stack.enter_context(await bind(config.host, config.port))
        ssh, web = SshListener(sock, load_host_key(folder / HOST_KEY), config), None
        if config.web_port is not None:
            sock = await bind(config.web_host or config.host, config.web_port, "--web-port")
            web = WebListener(stack.enter_context(sock), config)
        hub_config = HubConfig(
            Policy(config.limits),
            config.greeting,
            invite=ssh.line_for("join"),
            packs=packs,
            export=ssh.line_for("games"),
            link=web.line_for() if web else "",
            daily=(web or ssh).line_for("daily"),
            survive_power_cuts=config.survive_power_cuts,
        )
        hub = await stack.enter_async_context(open_hub(folder / DATABASE, hub_config))
        await stack.enter_async_context(checking_daily(folder / DATABASE))
        gateway = Gateway(hub, config.limits, apps)
        # These are undone from the last to the first: nobody else comes in, the hub closes before
        # it could count anybody as having walked out, and then everybody is told.
        if web:
            stack.push_async_callback(web.wait_closed)
        stack.push_async_callback(gateway.close, STOPPING)
        stack.push_async_callback(hub.close, STOPPING)
        admin = AdminCommands(hub, gateway.admission)
        await stack.enter_async_context(accepting_orders(folder, admin.obey))
        stack.enter_context(closing(await ssh.listen(gateway)))
        if web:
            await web.listen(gateway)
            stack.callback(web.close)
        yield Server(gateway, ssh, web)
