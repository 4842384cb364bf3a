"""The site's routes, and what guards all of them."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from aiohttp import web
from aiohttp.typedefs import Handler

from alea.errors import AleaError
from alea_server.gateway.config import ServerConfig
from alea_server.gateway.connection import Connection
from alea_server.gateway.gateway import Gateway
from alea_server.gateway.log import log_event
from alea_server.gateway.web import identity, websocket
from alea_server.gateway.web.assets import load_assets
from alea_server.gateway.web.channel import WebChannel
from alea_server.gateway.web.idle_connections import IdleConnections
from alea_server.gateway.web.uploads import Uploads

# After /plain, a path is a command of gateway/commands.py, with slashes for spaces.
_COMMANDS = (
    "",
    "/daily",
    "/train",
    "/learn",
    r"/{verb:join|watch|play|learn}/{word:[\w-]+}",
    r"/learn/{game:[\w-]+}/{lesson:[\w-]+}",
)
_HEALTH = "/healthz"
_SECONDS_FOR_HEALTH = 3
_SECONDS_TO_PART = 2
_MOST_CODE_BYTES = 400
_WRONG_ORIGIN = (
    "Only this server's own pages may do that, and this request's Origin is another. "
    "Behind a proxy, the operator must set web_url to this page's address and pass Origin on."
)
_HEADERS = {
    # A page gives the lengths of its bars in style attributes.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # A path may hold a private code.
    "Server": "Alea",
}


class Site:
    """A route that acts for an account begins with `self._admitted`, or is a `self._download`."""

    def __init__(
        self, gateway: Gateway, config: ServerConfig, line_for: Callable[[str], str]
    ) -> None:
        self.idle_connections = IdleConnections(config.limits)
        self._gateway = gateway
        self._config = config
        self._line_for = line_for
        self._assets = load_assets(gateway.apps.web_files())

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._guard, _WITHOUT_LAST_SLASH])
        app.on_response_prepare.append(_add_headers)
        uploads = Uploads(self._gateway, self._config)
        app.on_cleanup.append(uploads.close)
        app.add_routes(
            [
                web.get("/", self._page("page.html")),
                *(web.get(f"/plain{path}", self._page("plain.html")) for path in _COMMANDS),
                *(web.get(f"/static/{name}", file.serve) for name, file in self._assets.items()),
                *(
                    web.get(path, self._page("packs.html"))
                    for path in ("/packs", r"/packs/{code:\w+}")
                ),
                *uploads.routes(),
                web.get(r"/invitation/{code:[\w-]+}", self._invitation),
                web.post("/invitation", self._let_in),
                web.get(_HEALTH, self._health),
                web.get("/socket", self._socket),
                web.get("/games", self._games),
                web.get("/report/{code:[A-Za-z0-9]+}/{sheet:[a-z]+}.csv", self._report),
                web.get("/standings/{code:[A-Za-z0-9]+}.csv", self._standings),
                web.get("/{unknown:.*[^/]}", self._address),
            ]
        )
        return app

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Limits the rate of requests, and refuses a write or a socket from another site."""
        if request.transport:
            self.idle_connections.renew(request.transport)
        if request.path == _HEALTH:  # It costs no more than to count it, and acts for nobody.
            return await handler(request)
        address = identity.address_of(request, self._config)
        if reason := await self._gateway.admission.take_web_request(address):
            raise web.HTTPTooManyRequests(text=reason)
        only_reads = request.method in ("GET", "HEAD") and "Upgrade" not in request.headers
        if not only_reads and not identity.is_from_our_page(request, self._config):
            log_event("refused", address=address, origin=request.headers.get("Origin", "none"))
            raise web.HTTPForbidden(text=_WRONG_ORIGIN)
        try:
            return await handler(request)
        except AleaError as error:
            raise web.HTTPConflict(text=str(error)) from None

    def _page(self, name: str) -> Handler:
        """Returns a handler that serves one of the pages, or else the door, with the cookie."""

        async def serve(request: web.Request) -> web.Response:
            shown = "door.html" if await self._is_outside(request) else name
            response = await self._assets[shown].serve(request)
            identity.give_cookie(request, response, self._config)
            return response

        return serve

    async def _is_outside(self, request: web.Request) -> bool:
        """Says whether the server is by invitation, and has not admitted this browser."""
        if not self._config.invitation_only:
            return False
        return bool(await self._gateway.hub.door_notice(identity.key_of(request)))

    async def _invitation(self, request: web.Request) -> web.StreamResponse:
        """Shows an invitation without using it. Whoever needs none is led to the lobby."""
        if not await self._is_outside(request):
            raise web.HTTPFound("/")
        return await self._page("door.html")(request)

    async def _let_in(self, request: web.Request) -> web.Response:
        """Admits the browser by the code in the request's body."""
        visitor = await identity.visitor_of(request, self._config, self._gateway.hub)
        body = await request.clone(client_max_size=_MOST_CODE_BYTES).read()
        await self._gateway.hub.let_in(replace(visitor, code=body.decode(errors="replace")))
        return web.Response(status=204)

    async def _health(self, request: web.Request) -> web.Response:
        """Tells a monitor whether the hub answers and can save games."""
        try:
            trouble = await asyncio.wait_for(self._gateway.hub.trouble(), _SECONDS_FOR_HEALTH)
        except TimeoutError:
            trouble = "the hub does not answer"
        except AleaError as error:
            trouble = str(error)
        return web.Response(
            status=503 if trouble else 200,
            text=trouble or "ok",
            headers={"Cache-Control": "no-store"},
        )

    async def _address(self, request: web.Request) -> web.StreamResponse:
        if self._gateway.apps.is_address(request.path):
            return await self._page("page.html")(request)
        return await self._assets["missing.html"].serve(request, status=404)

    @asynccontextmanager
    async def _admitted(self, request: web.Request, channel: WebChannel) -> AsyncIterator[None]:
        """Runs the channel's command for the cookie's account. A refusal is its last word."""

        def hang_up(reason: str) -> None:
            _cut(request)
            channel.close()

        address = identity.address_of(request, self._config)
        key = identity.key_of(request)
        name = request.query.get("name") or identity.first_name()
        connection = Connection(address, hang_up, name, key, request.query.get("page", ""))
        try:
            if reason := await self._gateway.connect(connection):
                channel.finish(reason, 1)
            elif channel.is_open:
                self._gateway.begin(connection, channel)
                if request.transport:
                    self.idle_connections.release(request.transport)
            yield
        finally:
            channel.close()
            self._gateway.disconnect(connection)
            if request.transport:
                self.idle_connections.renew(request.transport)

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        """Runs a visit on a WebSocket, until either direction ends."""
        channel = WebChannel(self._gateway, request.query.get("command", ""), self._line_for)
        channel.address = request.query.get("address", "")
        socket = web.WebSocketResponse(
            timeout=_SECONDS_TO_PART,
            heartbeat=2 * self._config.limits.keepalive_seconds,  # and half as long for the answer
            autoping=False,
            compress=False,
            max_msg_size=websocket.MAX_FRAME,
        )
        await socket.prepare(request)
        async with self._admitted(request, channel), asyncio.TaskGroup() as tasks:
            both = (
                tasks.create_task(websocket.receive_input(socket, channel)),
                tasks.create_task(
                    websocket.send_output(socket, channel, lambda: self._gateway.is_stopping)
                ),
            )
            try:
                await asyncio.wait(both, return_when=asyncio.FIRST_COMPLETED)
            finally:  # aiohttp cancels this handler as it closes the socket.
                channel.has_gone_silent = isinstance(socket.exception(), TimeoutError)
            for task in both:
                task.cancel()
        return socket

    async def _games(self, request: web.Request) -> web.StreamResponse:
        return await self._download(request, "games", "games.alea")

    async def _report(self, request: web.Request) -> web.StreamResponse:
        code = request.match_info["code"]
        sheet = request.match_info["sheet"]
        return await self._download(request, f"report {code} {sheet}", f"{code}-{sheet}.csv")

    async def _standings(self, request: web.Request) -> web.StreamResponse:
        code = request.match_info["code"]
        return await self._download(request, f"standings {code}", f"{code}-standings.csv")

    async def _download(self, request: web.Request, command: str, name: str) -> web.StreamResponse:
        """Sends as a file what a command prints for the cookie's account."""
        if not identity.key_of(request):
            raise web.HTTPForbidden(text="Open this in the browser that you play in.")
        channel = WebChannel(self._gateway, command, self._line_for)
        response = web.StreamResponse(
            headers={
                "Content-Type": "text/plain; charset=utf-8",
                "Content-Disposition": f'attachment; filename="{name}"',
                "Cache-Control": "no-store",
            }
        )
        async with self._admitted(request, channel):
            with suppress(ConnectionError):
                async for piece in channel.output():
                    if piece:
                        await response.prepare(request)
                        await response.write(piece)
        if channel.status and not response.prepared:
            raise web.HTTPForbidden(text=channel.last_word)
        if channel.status:
            _cut(request)  # Half a file must not pass for a whole one.
        return response


_WITHOUT_LAST_SLASH = web.normalize_path_middleware(append_slash=False, remove_slash=True)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def _cut(request: web.Request) -> None:
    """Drops a request's connection at once."""
    if request.transport:
        request.transport.abort()
