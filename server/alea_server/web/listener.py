"""The web server's socket, and the link that leads to it."""

import asyncio
import socket
from ipaddress import ip_address

import aiohttp
import ifaddr
from aiohttp import web

from alea.errors import AleaError
from alea_server.ops.config import ServerConfig
from alea_server.ops.gateway import Gateway
from alea_server.web.connections import Counted
from alea_server.web.site import Site

_SECONDS_TO_CHECK = 60


class WebListener:
    def __init__(self, sock: socket.socket, config: ServerConfig) -> None:
        self.address, self.port = sock.getsockname()[:2]
        self._socket, self._config = sock, config
        is_everywhere = ip_address(self.address).is_unspecified
        host = config.public_address[0] or (_own_address() if is_everywhere else self.address)
        self._link = config.web_origin or self._link_to(host)
        self._own_link = self._link_to("127.0.0.1" if is_everywhere else self.address)
        self._runner: web.AppRunner | None = None

    def _link_to(self, host: str) -> str:
        host = f"[{host}]" if ":" in host else host
        return f"http://{host}" if self.port == 80 else f"http://{host}:{self.port}"

    def line_for(self, command: str = "") -> str:
        return "/".join([self._link, *command.split()])

    async def listen(self, gateway: Gateway) -> None:
        self._site = site = Site(gateway, self._config, self.line_for)
        self._runner = runner = web.AppRunner(
            site.application(), access_log=None, handler_cancellation=True, shutdown_timeout=1
        )
        await runner.setup()
        http = runner.server
        assert http
        self._server = await asyncio.get_running_loop().create_server(
            lambda: Counted(site.connections, http),
            sock=self._socket,
            backlog=gateway.limits.logins,
        )

    def close(self) -> None:
        """Lets nobody else in. Pages that are sent away from now on will try to come back."""
        self._site.is_stopping = True
        self._server.close()

    async def wait_closed(self) -> None:
        """For when the gateway has said its goodbyes."""
        if self._runner:
            await self._runner.cleanup()
            self._site.connections.close()

    async def check(self) -> None:
        """Raises AleaError unless the page is served."""
        timeout = aiohttp.ClientTimeout(_SECONDS_TO_CHECK)
        try:
            async with aiohttp.request(
                "GET", self._own_link, timeout=timeout, raise_for_status=True
            ) as page:
                await page.read()
        except (aiohttp.ClientError, TimeoutError) as error:
            raise AleaError(f"the web port does not answer: {error!r}") from None


def _own_address() -> str:
    """A phone seldom knows a laptop by its name. A home network goes before a VPN's or Docker's."""
    found = (str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    usable = [ip for ip in found if not ip.startswith(("127.", "169.254."))]
    return min(usable, key=lambda ip: not ip.startswith("192.168."), default="127.0.0.1")
