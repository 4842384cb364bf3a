"""Carries a channel on a WebSocket. static/line.js is the other end.

A binary frame is the channel's bytes: plain mode's lines, or the pages' messages. A text frame from
the page asks whether the line is alive. One to the page is JSON: the answer to that, where a player
in plain mode is now, or the last word, with whether they have signed out.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from aiohttp import WSMsgType, web

from alea_server.gateway.web.channel import WebChannel
from alea_server.limits import Bucket

MAX_FRAME = 16_384

_FRAMES_PER_SECOND = 100
_FRAME_BURST = 500
_BYTES_PER_FRAME = 1024  # A longer one counts as several.


async def receive_input(socket: web.WebSocketResponse, channel: WebChannel) -> None:
    """Passes input on until the page goes."""
    frames = Bucket(_FRAMES_PER_SECOND, _FRAME_BURST)
    with suppress(ConnectionError):
        async for frame in socket:
            match frame.type:
                case WSMsgType.BINARY:
                    channel.take_input(frame.data)
                case WSMsgType.TEXT:
                    await socket.send_json({})
                case WSMsgType.PING:
                    await socket.pong(frame.data)
                case WSMsgType.ERROR:
                    return
            await asyncio.sleep(frames.borrow(1 + len(frame.data) / _BYTES_PER_FRAME))
            await channel.wants_input.wait()


async def send_output(
    socket: web.WebSocketResponse, channel: WebChannel, is_stopping: Callable[[], bool]
) -> None:
    """Sends the channel's output and then its last word, with whether the page should retry."""
    way_back = None
    with suppress(ConnectionError):
        async for piece in channel.output():
            if channel.way_back != way_back and not channel.address:
                way_back = channel.way_back
                await socket.send_json({"command": way_back})
            if piece:
                await socket.send_bytes(piece)
        ending = {"words": channel.last_word, "failed": bool(channel.status)}
        if channel.has_signed_out:  # The next person at this browser begins there.
            ending["next"] = "".join(f"/{word}" for word in (channel.way_back or "").split())
        last = {"end": ending | {"retry": is_stopping()}, "signedOut": channel.has_signed_out}
        await socket.send_json(last)
