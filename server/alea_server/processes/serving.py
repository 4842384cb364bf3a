"""A whole server in one process. `pool.py` has the same with workers."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from alea_server.gateway.config import ServerConfig
from alea_server.gateway.gateway import AppHost
from alea_server.processes.hub_process import open_hub_process
from alea_server.processes.setup import STOPPING, Setup
from alea_server.processes.ways_in import WaysIn, open_ways_in


class Server(NamedTuple):
    setup: Setup
    ways_in: WaysIn


@asynccontextmanager
async def open_server(folder: Path, config: ServerConfig, apps: AppHost) -> AsyncIterator[Server]:
    """Runs a server in this process, with its database and host key in `folder`."""
    async with (
        open_hub_process(folder, config) as (setup, sockets, hub, admission),
        open_ways_in(setup, hub, admission, apps) as ways_in,
    ):
        listen = partial(asyncio.get_running_loop().create_server, backlog=config.limits.logins)
        listeners = [
            await listen(partial(ways_in.new_protocol, way), sock=sock)
            for way, sock in sockets.items()
        ]
        try:
            yield Server(setup, ways_in)
        finally:
            for listener in listeners:
                listener.close()
            ways_in.gateway.is_stopping = True
            await hub.close(STOPPING)  # before it could count anybody as having walked out
