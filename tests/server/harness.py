"""Clients for a hub in the test's own process."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from alea import protocol as p
from alea.client.table_view import TableView
from alea_server.config import LOCAL, HubConfig, Limits, Policy
from alea_server.errors import StoreError
from alea_server.hub.hub import open_hub
from alea_server.port import Visitor

PATIENCE = 30
SHORT = {
    "centurion": {"target": 20},
    "romanoff": {"target": 20},
    "lotto": {"pattern": "x..../...../...../...../....."},
    "tributum": {"turns": 2},
    "alea-romana": {"rounds": 7},
    "dado-romano": {"rounds": 8},
}


class Client:
    """Follows the hub's events as a screen would, and keeps them all."""

    def __init__(self, link):
        self.link = link
        self.send = link.send
        self.events = []
        self.welcome = self.view = None

    async def next(self):
        event = await self.link.receive()
        self.events.append(event)
        match event:
            case p.Welcome():
                self.welcome = event
            case p.Seated():
                self.view = TableView(event)
            case p.Left():
                self.view = None
            case _ if self.view:
                self.view.follow(event)
        return event

    async def expect(self, kind, where=lambda event: True):
        """The next event of a kind. A refusal that was not expected fails the test."""
        async with asyncio.timeout(PATIENCE):
            while True:
                event = await self.next()
                if isinstance(event, kind) and where(event):
                    return event
                assert not isinstance(event, p.Refused | p.Goodbye), event

    async def ask(self, request, kind):
        self.send(request)
        return await self.expect(kind)

    async def refusal(self, request):
        return (await self.ask(request, p.Refused)).code

    async def catch_up(self):
        """Reads everything that the hub has sent so far."""
        await self.ask(p.AskTop(), p.Top)

    async def prompt(self):
        return self.view.prompt or await self.expect(p.Prompt)

    async def move(self, move=None, answer=""):
        """Makes a move, by default the last legal one, which stops as early as it can."""
        prompt = await self.prompt()
        return await self.ask(p.Act(prompt.id, move or prompt.legal[-1], answer), p.Moved)

    async def play_to_end(self, choose=lambda prompt: prompt.legal[-1]):
        event = self.view.prompt
        while not isinstance(event, p.Ended):
            if isinstance(event, p.Prompt):
                self.send(p.Act(event.id, choose(event)))
            elif isinstance(event, p.Answered):
                self.send(p.Proceed())
            event = await self.expect((p.Prompt, p.Answered, p.Ended))
        return event

    @property
    def code(self):
        return self.view.table.code

    def heard(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


async def arrive(hub, name, *, guest=False, bot=False, key=None, address="192.0.2.1"):
    client = Client(hub.connect(Visitor(name, None if guest else key or f"key-{name}", address)))
    client.send(p.Hello(p.VERSION, bot=bot))
    client.send(p.SetPace(0))
    await client.expect(p.Welcome)
    return client


async def seat_together(host, *others, game="centurion", **terms):
    """Opens a table, has the others join it, and starts the game."""
    terms = {"seats": 1 + len(others), "bots": ("random",)} | terms
    await host.ask(p.Open(game, **terms), p.Seated)
    for other in others:
        await other.ask(p.Join(host.code), p.Seated)
    host.send(p.Start())
    for client in (host, *others):
        await client.expect(p.Changed, lambda event: event.table.status == "playing")


def local_hub(folder):
    return open_hub(folder / "games.db", HubConfig(LOCAL))


@asynccontextmanager
async def server_hub(folder, packs=None, **limits):
    config = HubConfig(Policy(Limits(**limits)), packs=packs or {})
    async with open_hub(folder / "server.db", config) as hub:
        yield hub


@asynccontextmanager
async def failing_store(hub):
    """Another program holds the database's lock, and a write has just failed for that."""
    with closing(sqlite3.connect(hub.store.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreError):
            await hub.store.run(lambda db: db.execute("DELETE FROM bans"))
        yield
