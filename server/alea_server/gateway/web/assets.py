"""The page's files, read and compressed once, so that no request waits for a disk."""

import gzip
from hashlib import sha256
from importlib.resources import files
from pathlib import PurePath

from aiohttp import web

# Not by `mimetypes`, which on Windows believes the registry.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}


class Asset:
    def __init__(self, name: str, body: bytes) -> None:
        self._body = body
        self._compressed = gzip.compress(body, 6)
        self._headers = {
            "Content-Type": _TYPES[PurePath(name).suffix],
            "ETag": f'W/"{sha256(body).hexdigest()[:16]}"',
            "Cache-Control": "private, no-cache",
            "Vary": "Accept-Encoding",
        }

    async def serve(self, request: web.Request, status: int = 200) -> web.Response:
        """Answers with the file, compressed if the browser allows, or with 304 if it has it."""
        if request.headers.get("If-None-Match") == self._headers["ETag"]:
            return web.Response(status=304, headers=self._headers)
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            headers = self._headers | {"Content-Encoding": "gzip"}
            return web.Response(status=status, body=self._compressed, headers=headers)
        return web.Response(status=status, body=self._body, headers=self._headers)


def load_assets(apps_files: dict[str, bytes]) -> dict[str, Asset]:
    ours = (files("alea_server.gateway.web") / "static").iterdir()
    bodies = {file.name: file.read_bytes() for file in ours if PurePath(file.name).suffix in _TYPES}
    bodies |= apps_files
    return {name: Asset(name, body) for name, body in bodies.items()}
