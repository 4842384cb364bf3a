"""The routes of the page on which a visitor checks, keeps and removes quiz packs."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import msgspec
from aiohttp import web

from alea.errors import AleaError
from alea.quiz.layout import COMMAS, WAYS, Layout, read_roles
from alea.quiz.limits import MOST_BYTES
from alea.text import clean, listed
from alea_server.gateway.config import ServerConfig
from alea_server.gateway.connection import Connection
from alea_server.gateway.gateway import Gateway
from alea_server.gateway.web import identity
from alea_server.gateway.web.pack_check import Checked, check_elsewhere
from alea_server.port import Visitor

_TOO_LARGE = f"The file is larger than the limit of {MOST_BYTES:,} bytes: split it."


class Uploads:
    """Each answer is JSON, with the names of the visitor's `packs`. A refusal is plain text."""

    def __init__(self, gateway: Gateway, config: ServerConfig) -> None:
        self._hub = gateway.hub
        self._admission = gateway.admission
        self._config = config
        self._reader = ThreadPoolExecutor(1, "packs")

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/uploads", self._list),
            web.post("/uploads", self._upload),
            web.delete("/uploads", self._remove),
        ]

    async def close(self, app: web.Application) -> None:
        self._reader.shutdown(wait=False, cancel_futures=True)

    async def _visitor(self, request: web.Request) -> Visitor:
        """Returns who sends a request. Raises HTTPForbidden if they may not come in."""
        visitor = await identity.visitor_of(request, self._config, self._hub)
        if notice := await self._hub.door_notice(visitor.key):
            raise web.HTTPForbidden(text=notice)
        return visitor

    async def _list(self, request: web.Request, **more: object) -> web.Response:
        packs = await self._hub.packs_of(await self._visitor(request))
        return web.json_response({"packs": packs, **more}, headers={"Cache-Control": "no-store"})

    async def _remove(self, request: web.Request) -> web.Response:
        await self._hub.remove_pack(await self._visitor(request), request.query.get("name", ""))
        return await self._list(request)

    async def _upload(self, request: web.Request) -> web.Response:
        """Checks the file in the body. The query's `keep` stores it, and may name a group."""
        visitor = await self._visitor(request)
        checked = await self._check(request)
        if checked.pack and "keep" in request.query:
            await self._hub.keep_pack(visitor, checked.pack, request.query["keep"])
        name = checked.pack.name if checked.pack else None
        outline = msgspec.to_builtins(checked.outline)
        return await self._list(request, report=checked.report, name=name, outline=outline)

    async def _check(self, request: web.Request) -> Checked:
        """Reads the file in the request's body, within the limits on uploads, and checks it."""
        if (request.content_length or 0) > MOST_BYTES:
            raise web.HTTPRequestEntityTooLarge(MOST_BYTES, 0, text=_TOO_LARGE)
        layout = _layout(request)
        connection = Connection(
            identity.address_of(request, self._config), hang_up=lambda reason: None
        )
        try:
            if reason := await self._admission.begin_upload(connection):
                raise web.HTTPTooManyRequests(text=reason)
            data = bytearray()
            while piece := await request.content.read(65_536):
                data += piece
                if len(data) > MOST_BYTES:
                    raise web.HTTPRequestEntityTooLarge(MOST_BYTES, 0, text=_TOO_LARGE)
            name = request.query.get("name", "")
            reading = self._reader.submit(check_elsewhere, bytes(data), name, layout)
            return await asyncio.wrap_future(reading)
        finally:
            self._admission.disconnect(connection)


def _layout(request: web.Request) -> Layout:
    """Reads what the visitor says of the file, in the words of `alea quiz`'s flags."""
    query = request.query
    for name, allowed in (("header", ("yes", "no")), ("answer_by", WAYS), ("commas", COMMAS)):
        if query.get(name, "") not in ("", *allowed):
            raise web.HTTPBadRequest(text=f"{name} is {listed(allowed, 'or')}.")
    try:
        roles = read_roles(query.get("columns", ""))
    except AleaError as error:
        raise web.HTTPBadRequest(text=f"That cannot be: {error}.") from None
    return Layout(
        encoding=clean(query.get("encoding", ""), 40),
        roles=roles,
        has_header={"yes": True, "no": False}.get(query.get("header", "")),
        answer_by=query.get("answer_by", ""),
        commas=query.get("commas", ""),
    )
