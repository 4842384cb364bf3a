"""Carries a channel on a WebSocket. static/line.js is the other end.

A binary frame is the terminal's bytes. A text frame is JSON: from the page, the terminal's size;
to the page, where the player is now, and the last word, with whether they have signed out.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

import msgspec
from aiohttp import WSMsgType, web

from alea_server.gateway.web.channel import WebChannel
from alea_server.limits import Bucket

MAX_FRAME = 16_384

_FRAMES_PER_SECOND = 100
_FRAME_BURST = 500
_BYTES_PER_FRAME = 1024  # A longer one counts as several.

_Cells = Annotated[int, msgspec.Meta(ge=0, le=10_000)]


class _Report(msgspec.Struct, forbid_unknown_fields=True):
    """The page reports its size in this. Each is answered, so it also shows the link is alive."""

    size: tuple[_Cells, _Cells]


async def receive_input(socket: web.WebSocketResponse, channel: WebChannel) -> None:
    """Passes input on until the page goes, or sends what no page of ours would."""
    frames = Bucket(_FRAMES_PER_SECOND, _FRAME_BURST)
    with suppress(ConnectionError, msgspec.DecodeError):
        async for frame in socket:
            match frame.type:
                case WSMsgType.BINARY:
                    channel.take_input(frame.data)
                case WSMsgType.TEXT:
                    take_report(channel, frame.data)
                    await socket.send_json({})
                case WSMsgType.PING:
                    await socket.pong(frame.data)
                case WSMsgType.ERROR:
                    return
            await asyncio.sleep(frames.borrow(1 + len(frame.data) / _BYTES_PER_FRAME))
            await channel.wants_input.wait()


def take_report(channel: WebChannel, text: str) -> None:
    """Gives the channel the size that the page reports. Raises DecodeError for other text."""
    if (size := msgspec.json.decode(text, type=_Report).size) != channel.size:
        channel.size = size
        channel.notify_change()


async def send_output(
    socket: web.WebSocketResponse, channel: WebChannel, is_stopping: Callable[[], bool]
) -> None:
    """Sends the channel's output and then its last word, with whether the page should retry."""
    way_back = None
    with suppress(ConnectionError):
        async for piece in channel.output():
            if channel.way_back != way_back:
                way_back = channel.way_back
                await socket.send_json({"command": way_back})
            if piece:
                await socket.send_bytes(piece)
        ending = {"words": channel.last_word, "failed": bool(channel.status)}
        last = {"end": ending | {"retry": is_stopping()}, "signedOut": channel.has_signed_out}
        await socket.send_json(last)
