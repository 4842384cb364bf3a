"""Requests that are not sound HTTP get a 400 and one line in the log.

Left alone, aiohttp answers some with a 500, and logs a traceback that may quote a cookie.
"""

import logging

from aiohttp import web
from aiohttp.http import HttpProcessingError

from alea_server.gateway.log import log_event

_MALFORMED = (HttpProcessingError, web.RequestPayloadError)
# aiohttp reads these itself, and fails on any letter outside ASCII.
_IN_ASCII = ("Expect", "Upgrade", "Connection", "Sec-WebSocket-Key", "Sec-WebSocket-Version")


def refuse_bad_requests(server: web.Server) -> None:
    """Wraps the server's whole handler, since `Expect` is read before any middleware."""
    answer = server.request_handler

    async def answer_if_sound(request: web.BaseRequest) -> web.StreamResponse:
        for name in _IN_ASCII:
            if not request.headers.get(name, "").isascii():
                raise web.HTTPBadRequest(text=f"The header {name} must be in ASCII.")
        if "Sec-WebSocket-Protocol" in request.headers:
            raise web.HTTPBadRequest(text="This server speaks no subprotocol of WebSocket.")
        try:
            return await answer(request)
        except _MALFORMED:
            raise web.HTTPBadRequest(text="The body is not encoded as its headers say.") from None

    server.request_handler = answer_if_sound
    logging.getLogger("aiohttp.server").addFilter(_is_our_fault)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Filters aiohttp's log: a malformed request gets one line in place of a traceback."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, _MALFORMED):
        log_event("refused", reason=f"malformed HTTP: {type(error).__name__}")
    return not isinstance(error, _MALFORMED)
