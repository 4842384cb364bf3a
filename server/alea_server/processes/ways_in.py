"""The side of a server that faces its visitors: the gateway, SSH and the web."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from alea_server.admin.data_folder import HOST_KEY
from alea_server.gateway.admission import AdmissionPort
from alea_server.gateway.gateway import AppHost, Gateway
from alea_server.gateway.ssh.host_key import parse_host_key
from alea_server.gateway.ssh.service import SshService
from alea_server.gateway.web.service import WebService
from alea_server.port import HubPort
from alea_server.processes.setup import SSH, STOPPING, Setup


class WaysIn(NamedTuple):
    gateway: Gateway
    ssh: SshService
    web: WebService | None

    def new_protocol(self, way: bytes) -> asyncio.Protocol:
        return self.web.new_protocol() if self.web and way != SSH else self.ssh.new_protocol()

    async def check(self) -> None:
        """Raises AleaError unless a visitor can come in by each way."""
        await self.ssh.self_check.run()
        if self.web:
            await self.web.check()


@asynccontextmanager
async def open_ways_in(
    setup: Setup, hub: HubPort, admission: AdmissionPort, apps: AppHost
) -> AsyncIterator[WaysIn]:
    """Opens the gateway, SSH and the web. At the end, all are told that the server stops."""
    host_key = parse_host_key(setup.host_key, Path(setup.folder, HOST_KEY))
    gateway = Gateway(hub, admission, setup.config.limits, apps)
    async with AsyncExitStack() as stack:
        web = WebService(setup.web, setup.config, gateway) if setup.web else None
        if web:
            await web.open()
            stack.push_async_callback(web.close)
        stack.push_async_callback(gateway.close, STOPPING)
        yield WaysIn(gateway, SshService(setup.ssh, host_key, gateway), web)
