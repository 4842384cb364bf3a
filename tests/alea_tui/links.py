"""Links for tests."""

from alea import protocol as p


class EncodedLink:
    """Everything passes as bytes, as it would between two processes."""

    def __init__(self, link, as_json=False):
        self.link, self.as_json = link, as_json
        self.requests, self.events = p.Decoder(p.Request), p.Decoder(p.Event)
        self.close = link.close

    def send(self, request):
        (decoded,) = self.requests.feed(p.encode(request, self.as_json))
        self.link.send(decoded)

    async def receive(self):
        (decoded,) = self.events.feed(p.encode(await self.link.receive(), self.as_json))
        return decoded
