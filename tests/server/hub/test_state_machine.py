"""Whatever clients and the server do, in any order, every view is the stored record."""

import asyncio
import sqlite3
import tempfile
from contextlib import AsyncExitStack, closing
from pathlib import Path
from random import Random
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from alea import protocol as p
from alea.dice import Dice
from alea_server.store import games
from alea_server.table.machine import Table
from tests.server.harness import arrive, server_hub

NAMES = ("anna", "ben", "cleo")
someone = st.sampled_from(NAMES)
index = st.integers(0, 40)
TABLES = (
    ("centurion", {"target": 10}),
    ("romanoff", {"target": 15}),
    ("dado-romano", {"rounds": 3}),
)


class HubMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner, self.stack = asyncio.Runner(), AsyncExitStack()
        self.folder = tempfile.TemporaryDirectory()
        self.codes, self.prompts, self.shown, self.skew = [], {}, {}, 0
        clock = self.runner.get_loop().time
        self.patches = [
            patch("alea_server.table.moves.Dice", lambda seed, thrown: Dice(1, thrown)),
            patch("alea_server.hub.bots.Random", lambda: Random(1)),
            patch("alea_server.clock.steady", lambda: clock() + self.skew),
        ]
        for patched in self.patches:
            patched.start()
        self.runner.run(self.start())

    async def start(self):
        hub = server_hub(Path(self.folder.name), requests_per_second=10_000)
        self.hub = await self.stack.enter_async_context(hub)
        self.clients = {name: await arrive(self.hub, name) for name in NAMES}

    def ask(self, who, request):
        self.runner.run(self.read(self.clients[who], request))

    async def read(self, client, *requests):
        """Sends requests and reads all their answers. Refusals are expected; faults are not."""
        for request in (*requests, p.AskTop()):
            client.send(request)
        while not isinstance(event := await asyncio.wait_for(client.next(), 30), p.Top):
            assert not (isinstance(event, p.Refused) and event.code == "fault")
            if isinstance(event, p.Moved):
                assert event.first + len(event.moves) == len(client.view.moves)
            if isinstance(event, p.Prompt):
                assert self.prompts.setdefault(event.id, event) is event
                assert event.seat in client.view.mine
            if isinstance(event, p.Seated) and event.table.code not in self.codes:
                self.codes.append(event.table.code)

    @initialize(table=st.sampled_from(TABLES), seats=st.integers(2, 3))
    def two_sit_down(self, table, seats):
        self.open("anna", table, seats)
        self.ask("ben", p.Join(self.codes[0]))
        self.ask("anna", p.Start())

    @rule(who=someone, table=st.sampled_from(TABLES), seats=st.integers(2, 3))
    def open(self, who, table, seats):
        self.ask(who, p.Open(*table, seats=seats, bots=("random",), clock=60))

    @rule(who=someone, way=st.sampled_from([p.Join, p.Watch]), which=index)
    def come(self, who, way, which):
        self.ask(who, way(self.codes[which % len(self.codes)]))

    @rule(who=someone, request=st.sampled_from([p.Start(), p.Leave(), p.Rematch(), p.Undo()]))
    def request(self, who, request):
        self.ask(who, request)

    @rule(choices=st.lists(index, min_size=3, max_size=12))
    def play(self, choices):
        for choice in choices:
            for name, client in self.clients.items():
                self.ask(name, p.Proceed())
                if prompt := client.view and client.view.prompt:
                    self.ask(name, p.Act(prompt.id, prompt.legal[choice % len(prompt.legal)]))

    @rule(who=someone, which=index)
    def act_on_a_prompt_that_is_not_ones_own_open_one(self, who, which):
        client = self.clients[who]
        own = client.view and client.view.prompt
        if others := [prompt for prompt in self.prompts.values() if prompt is not own]:
            prompt, refusals = others[which % len(others)], len(client.heard(p.Refused))
            self.ask(who, p.Act(prompt.id, prompt.legal[0]))
            assert len(client.heard(p.Refused)) == refusals + 1

    @rule(who=someone, noticed=st.booleans())
    def drop(self, who, noticed):
        if noticed:
            self.clients[who].link.close()
        self.clients[who] = self.runner.run(arrive(self.hub, who))

    @rule()
    def time_runs_out(self):
        self.skew += 100
        for live in list(self.hub.tables.live.values()):
            self.runner.run(live.run(Table.wake))

    @rule()
    def restart(self):
        self.runner.run(self.stack.aclose())
        self.runner.run(self.start())

    @invariant()
    def every_view_is_the_stored_record(self):
        self.runner.run(self.compare())

    async def compare(self):
        for client in self.clients.values():
            await self.read(client)
            if live := self.hub.tables.live.get(client.link.table):
                async with live._lock:  # Bots may be moving: hold them while we look.
                    await self.read(client)
                    assert client.view.moves == self.stored(client.code)
                    assert client.view.table == live.table.info
                self.shown[client.code] = list(client.view.moves)
        for code, shown in self.shown.items():
            assert self.stored(code)[: len(shown)] == shown

    def stored(self, code):
        with closing(sqlite3.connect(Path(self.folder.name) / "server.db")) as db:
            return games.moves_of(db, code)

    def teardown(self):
        self.runner.run(self.stack.aclose())
        self.runner.close()
        self.folder.cleanup()
        for patched in self.patches:
            patched.stop()


TestHub = HubMachine.TestCase
TestHub.settings = settings(max_examples=25, stateful_step_count=30)
