"""What a server has only once, however many workers: its ports, hub, admission and admin."""

import asyncio
import errno
import os
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from alea.errors import AleaError
from alea.text import quoted
from alea_server.admin.commands import AdminCommands
from alea_server.admin.data_folder import DATABASE, HOST_KEY, claim_folder
from alea_server.admin.socket import accepting_orders
from alea_server.config import HubConfig, Policy
from alea_server.errors import StoreError
from alea_server.gateway.admission import Admission
from alea_server.gateway.config import ServerConfig
from alea_server.gateway.ssh.host_key import read_host_key
from alea_server.hub.hub import Hub, open_hub
from alea_server.processes.setup import SSH, WEB, Setup
from alea_server.store import invitations


class HubProcess(NamedTuple):
    setup: Setup
    sockets: dict[bytes, socket.socket]  # listening, by the way in
    hub: Hub
    admission: Admission


@asynccontextmanager
async def open_hub_process(folder: Path, config: ServerConfig) -> AsyncIterator[HubProcess]:
    """Claims the folder, binds the ports, opens the hub and takes the operator's orders."""
    packs = config.read_packs()
    async with AsyncExitStack() as stack:
        stack.enter_context(claim_folder(folder))
        # The invitations need the ports, so they are bound before the hub opens.
        sockets = {SSH: stack.enter_context(await _bind(config.host, config.port))}
        if config.web_port is not None:
            sock = await _bind(config.web_host or config.host, config.web_port, "--web-port")
            sockets[WEB] = stack.enter_context(sock)
        bound = {way: sock.getsockname()[:2] for way, sock in sockets.items()}
        setup = Setup(str(folder), config, bound, read_host_key(folder / HOST_KEY))
        ssh = setup.ssh
        web = setup.web
        hub_config = HubConfig(
            Policy(config.limits, invitation_only=config.invitation_only),
            config.greeting,
            invite=ssh.line_for("join"),
            packs=packs,
            export=ssh.line_for("games"),
            link=web.line_for() if web else "",
            daily=(web or ssh).line_for("daily"),
            survive_power_cuts=config.survive_power_cuts,
            backed_up_with=(folder / HOST_KEY,),
        )
        hub = await stack.enter_async_context(open_hub(folder / DATABASE, hub_config))
        entrance = invitations.Entrance(hub_config.invite, hub_config.link)
        with suppress(StoreError):  # The store logs its trouble, and games may still be read.
            await hub.store.run(
                invitations.note_entrance, entrance if config.invitation_only else None
            )
        admission = Admission(config.limits, hub.bans.notice)
        stack.callback(asyncio.create_task(admission.keep_sweeping()).cancel)
        admin = AdminCommands(hub, admission)
        await stack.enter_async_context(accepting_orders(folder, admin.obey))
        yield HubProcess(setup, sockets, hub, admission)


async def _bind(host: str, port: int, flag: str = "--port") -> socket.socket:
    """Returns a listening socket. Raises AleaError with a remedy, which may name the `flag`."""
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found)  # IPv4, for a name that has both
        return socket.create_server(address, family=family, dualstack_ipv6=address[0] == "::")
    except (socket.gaierror, ValueError):
        cause = "no such host: give an address of this machine, such as 0.0.0.0"
    except OSError as error:
        cause = {
            errno.EADDRINUSE: f"the port is in use: stop what is there, or choose another ({flag})",
            errno.EACCES: f"that needs a privilege: choose a port above 1023 ({flag})",
            errno.EADDRNOTAVAIL: "that is no address of this machine: 0.0.0.0 is all of them",
        }.get(error.errno or 0) or os.strerror(error.errno or 0)
    raise AleaError(f"cannot listen on {quoted(host)}, port {port}: {cause}")
