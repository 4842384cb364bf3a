"""The routes of the page on which a visitor checks, keeps and removes quiz packs."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from aiohttp import web

from alea.quiz.limits import MOST_BYTES
from alea_server.addresses import origin
from alea_server.ops.config import ServerConfig
from alea_server.ops.pack_check import Checked, check_elsewhere
from alea_server.port import HubPort, Visitor
from alea_server.rate import Buckets
from alea_server.web import identity

MOST_AT_ONCE = 8
MOST_FROM_ONE_ADDRESS = 2
_TOO_LARGE = f"The file is larger than the limit of {MOST_BYTES:,} bytes: split it."


class Uploads:
    """Each answer is JSON, with the names of the visitor's `packs`. A refusal is plain text."""

    def __init__(self, hub: HubPort, config: ServerConfig) -> None:
        self._hub, self._config = hub, config
        self._allowances = Buckets(config.limits.uploads_per_minute)
        self._under_way: list[str] = []  # their addresses
        self._reader = ThreadPoolExecutor(1, "packs")

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/uploads", self._list),
            web.post("/uploads", self._upload),
            web.delete("/uploads", self._remove),
        ]

    async def close(self, app: web.Application) -> None:
        self._reader.shutdown(wait=False, cancel_futures=True)

    def _visitor(self, request: web.Request) -> Visitor:
        address, key = identity.address_of(request, self._config), identity.key_of(request)
        if not key:
            raise web.HTTPForbidden(text="This page needs its cookie: allow it, and reload.")
        if banned := self._hub.ban_notice(address, key):
            raise web.HTTPForbidden(text=banned)
        return Visitor(identity.first_name(), key, origin(address), in_browser=True)

    async def _list(self, request: web.Request, **more: object) -> web.Response:
        packs = await self._hub.packs_of(self._visitor(request))
        return web.json_response({"packs": packs, **more}, headers={"Cache-Control": "no-store"})

    async def _remove(self, request: web.Request) -> web.Response:
        await self._hub.remove_pack(self._visitor(request), request.query.get("name", ""))
        return await self._list(request)

    async def _upload(self, request: web.Request) -> web.Response:
        """The body is the file. It is kept if there is a `keep`, which may name a class for it."""
        visitor = self._visitor(request)
        checked = await self._check(request, visitor.address)
        if checked.pack and "keep" in request.query:
            await self._hub.keep_pack(visitor, checked.pack)
            if code := request.query["keep"]:
                await self._hub.set_class_pack(visitor.key or "", code, checked.pack.name)
        name = checked.pack.name if checked.pack else None
        return await self._list(request, report=checked.report, name=name)

    async def _check(self, request: web.Request, address: str) -> Checked:
        if (request.content_length or 0) > MOST_BYTES:
            raise web.HTTPRequestEntityTooLarge(MOST_BYTES, 0, text=_TOO_LARGE)
        under_way = self._under_way
        if len(under_way) >= MOST_AT_ONCE or under_way.count(address) >= MOST_FROM_ONE_ADDRESS:
            raise web.HTTPTooManyRequests(text="Other files are being read: try again in a moment.")
        if not self._allowances[address].take():
            raise web.HTTPTooManyRequests(text="Your address uploads too often: wait a minute.")
        under_way.append(address)
        try:
            data = bytearray()
            while piece := await request.content.read(65_536):
                data += piece
                if len(data) > MOST_BYTES:
                    raise web.HTTPRequestEntityTooLarge(MOST_BYTES, 0, text=_TOO_LARGE)
            name, encoding = request.query.get("name", ""), request.query.get("encoding", "")
            reading = self._reader.submit(check_elsewhere, bytes(data), name, encoding)
            return await asyncio.wrap_future(reading)
        finally:
            under_way.remove(address)
