"""One server with its crowd and its model, and the ways in which a client meets them."""

from collections import deque
from contextlib import contextmanager
from itertools import count
from random import Random

from alea import protocol as p
from tests.simulation import checks
from tests.simulation.client import Client
from tests.simulation.disk import Disk
from tests.simulation.model.calendar import Calendar
from tests.simulation.model.hub import Model
from tests.simulation.server import LONGEST_GAP, Server

_LINES_KEPT = 40
# These take a client from its table, if they succeed.
_LEAVING = (p.Leave, p.Open, p.QuickPlay, p.Join, p.Watch, p.OpenClass, p.OpenEvent)


class World:
    def __init__(self, seed, loop, folder, counts):
        self.rng, self.loop, self.counts = Random(f"crowd {seed}"), loop, counts
        self.model = Model(Calendar(loop.now, loop.time, LONGEST_GAP), counts)
        self.disk = Disk(self._follow_commit)
        self.server = Server(folder / "server.db")
        self.step = 0
        self.numbers = count(1)  # for names and lines that are never used twice
        self.prompts = {}  # every one so far, by its id
        self._clients = []
        self._story = deque(maxlen=_LINES_KEPT)

    @property
    def clients(self):
        return [client for client in self._clients if client.is_connected and client.welcome]

    def account_of(self, client):
        return self.model.accounts.current(client.account)

    def players_in(self, code):
        """Returns the clients that are in an event to play, and not to look on."""
        inside = (client for client in self.clients if client.event and client.event.code == code)
        return [client for client in inside if client.event.own_row is not None]

    def note(self, *words):
        self._story.append((self.step, self.loop.time() + self.loop.slept, words))

    @property
    def story(self):
        return "\n".join(
            f"{step:6} {seconds:11.2f} s  {' '.join(map(str, words))[:200]}"
            for step, seconds, words in self._story
        )

    def _follow_commit(self, commit):
        online = {self.account_of(client) for client in self.clients} if commit.guests else ()
        attended = {client.code for client in self.clients}
        self.model.follow(commit, online, self._waiting_in, attended)

    def _waiting_in(self, code):
        return set(map(self.account_of, self.players_in(code)))

    # What a client does

    async def arrive(self, visitor, is_bot):
        client = Client(visitor, is_bot, lambda *heard: checks.check_event(self, *heard))
        client.account = self.model.accounts.of_key(visitor.key)
        self._clients = [*self.clients, client]
        await client.connect(self.rng.choice(self.server.workers))
        if await self.ask(client, p.Hello(p.VERSION, is_bot)):
            self.model.accounts[client.account].lease.use()
        return client

    async def ask(self, client, request):
        """Returns the answer, or None if the request was refused or the link was lost."""
        self.note(client, "at", client.code or "no table", "sends", request)
        if isinstance(request, _LEAVING) and self._has_a_rival(client):
            with self._leaving(client):
                answer = await client.ask(request)
        else:
            if isinstance(request, _LEAVING):
                self.note_drop(client)  # With no rival there, to leave is no worse than to drop.
            answer = await client.ask(request)
        if isinstance(answer, p.Refused):
            self.note(client, "is refused:", answer.reason)
            return None
        self.counts[f"request: {type(request).__name__}"] += 1
        return answer

    async def drop(self, client):
        self.note(client, "drops from", client.code or "no table")
        self.note_drop(client)
        await client.hang_up()

    def note_drop(self, client):
        if self._plays_live(client):
            conduct = self.model.games[client.code].conduct
            for seat in client.mine:
                (conduct.drop if self._has_a_rival(client) else conduct.go_last)(seat)

    def cut_off(self, client):
        """Takes a client whose link is lost by a fault of the server."""
        if client.mine and client.is_connected:
            for seat in client.mine:
                self.model.games[client.code].conduct.cut_off(seat)
        client.lose_link()

    def _plays_live(self, client):
        if not client.mine or client.is_in_class:
            return False
        return client.table.status == "playing" and not client.table.is_correspondence

    def _has_a_rival(self, client):
        """Whether the client plays at a live table where another player sits."""
        if not self._plays_live(client):
            return False
        others = (other for other in self.clients if other is not client and other.mine)
        return any(other.code == client.code for other in others)

    @contextmanager
    def _leaving(self, client):
        """The hub acts before it answers, so the model is told first, and then perhaps untold."""
        code, conduct = client.code, self.model.games[client.code].conduct
        before = set(conduct.gave_up), dict(conduct.walked_out)
        for seat in client.mine:
            conduct.leave(seat)
        yield
        if client.code == code and client.is_connected:
            conduct.gave_up = before[0]
            conduct.walked_out = {s: t for s, t in before[1].items() if s in conduct.walked_out}
