"""The turn protocol on a channel, in msgpack or JSON lines."""

import asyncio

from alea.errors import ProtocolError
from alea.protocol import Decoder, Goodbye, Request, encode
from alea_server.gateway.local_visit import LocalVisit

_SECONDS_FOR_LAST_ANSWERS = 1


async def carry_protocol(visit: LocalVisit) -> None:
    """Carries requests and events until either side ends the visit."""
    async with asyncio.TaskGroup() as tasks:
        requests = tasks.create_task(_take_requests(visit))
        while not isinstance(event := await visit.receive(), Goodbye):
            visit.channel.write(encode(event, visit.speaks_json))
        requests.cancel()


async def _take_requests(visit: LocalVisit) -> None:
    """Decodes the channel's input into requests, and ends the visit when that ends."""
    decoder = Decoder(Request)
    try:
        while data := await visit.channel.read():
            for request in decoder.feed(data):
                visit.speaks_json = bool(decoder.is_json)
                visit.send(request)
    except ProtocolError as error:
        visit.speaks_json = bool(decoder.is_json)
        visit.end_for_mistake(str(error), "protocol_error")
    else:
        # A pipe ends its input long before the answers come.
        await asyncio.sleep(_SECONDS_FOR_LAST_ANSWERS)
        visit.end(status=0)
