"""The web server, for connections that have been accepted."""

import asyncio

import aiohttp
from aiohttp import web

from alea.errors import AleaError
from alea_server.gateway.config import ServerConfig
from alea_server.gateway.gateway import Gateway
from alea_server.gateway.web.address import WebAddress
from alea_server.gateway.web.bad_requests import refuse_bad_requests
from alea_server.gateway.web.idle_connections import Counted
from alea_server.gateway.web.site import Site

_SECONDS_TO_CHECK = 60


class WebService:
    def __init__(self, address: WebAddress, config: ServerConfig, gateway: Gateway) -> None:
        self.address = address
        self._site = Site(gateway, config, address.line_for)
        self._runner = web.AppRunner(
            self._site.application(), access_log=None, handler_cancellation=True, shutdown_timeout=1
        )

    async def open(self) -> None:
        await self._runner.setup()
        assert self._runner.server
        refuse_bad_requests(self._runner.server)

    def new_protocol(self) -> asyncio.Protocol:
        assert self._runner.server
        return Counted(self._site.idle_connections, self._runner.server)

    async def close(self) -> None:
        """Stops the web server. Call it after the gateway has said its goodbyes."""
        await self._runner.cleanup()
        self._site.idle_connections.close()

    async def check(self) -> None:
        """Raises AleaError unless the page is served."""
        timeout = aiohttp.ClientTimeout(_SECONDS_TO_CHECK)
        try:
            async with aiohttp.request(
                "GET", self.address.own_link, timeout=timeout, raise_for_status=True
            ) as page:
                await page.read()
        except (aiohttp.ClientError, TimeoutError) as error:
            raise AleaError(f"the web port does not answer: {error!r}") from None
