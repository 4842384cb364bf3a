"""The real hub, with real WorkerRequests for each of two workers, whose other end is the crowd."""

import sqlite3
from contextlib import AsyncExitStack, ExitStack, contextmanager, nullcontext
from itertools import count
from types import SimpleNamespace
from unittest.mock import patch

from alea_ai.bots import make_bot
from alea_server.config import HubConfig
from alea_server.hub.events.grading import Grade
from alea_server.hub.hub import open_hub
from alea_server.processes import messages as m
from alea_server.processes.worker_requests import WorkerRequests

WORKERS = 2
# The hub's chores are slowed, so that weeks are cheap. These are in seconds.
CHORE = 3 * 3600
LONGEST_GAP = 2.5 * CHORE  # The hub does not notice a shorter outage.
RETRY = 900  # after a save that failed


async def _grade_by_length(saved, moves):
    """Stands in for the coach, with accuracies that differ and so break ties."""
    return [Grade(1, (len(moves) + seat) % 5 / 4, 0.0) for seat in range(len(saved.seats))]


@contextmanager
def made_cheap(disk):
    """Puts the store on the disk. The chores are rare, and every level moves at random."""
    stand_ins = {
        "store.database.sqlite3": SimpleNamespace(**vars(sqlite3) | {"connect": disk.connect}),
        "store.backups.Backups.daily": lambda *_, **__: nullcontext(),
        "store.uptime.NOTE_SECONDS": CHORE,
        "store.uptime.LONGEST_GAP": LONGEST_GAP,
        "hub.tables.correspondence.ROUND_SECONDS": CHORE,
        "hub.challenges.challenges.LONGEST_REST": 2 * CHORE,
        "hub.challenges.challenges.RETRY_SECONDS": CHORE,
        "hub.training.training.ROUND_SECONDS": CHORE,
        "hub.events.grading.ROUND_SECONDS": CHORE,
        "hub.events.grading.grade_game": _grade_by_length,
        "hub.events.events.RETRY_SECONDS": CHORE,
        "hub.events.room.RETRY_SECONDS": RETRY / 2,
        "hub.sweeper.SWEEP_SECONDS": 2 * CHORE,
        "table.machine.RETRY_SECONDS": RETRY,
        "hub.tables.bots.make_bot": lambda spec, game, rng, wait: make_bot("random", game, rng),
    }
    with ExitStack() as stack:
        for name, stand_in in stand_ins.items():
            stack.enter_context(patch(f"alea_server.{name}", stand_in))
        yield


class Worker:
    """To its WorkerRequests, this is the line."""

    def __init__(self, hub):
        self._requests = WorkerRequests(self, hub, admission=None)
        self._numbers = count(1)
        self.clients = {}  # by the number of their link

    async def open_link(self, client):
        number = next(self._numbers)
        self.clients[number] = client
        await self._requests.take(m.OpenLink(number, client.visitor))
        return number

    async def pass_on(self, number, request):
        await self._requests.take(m.Send(number, m.encode_request(request)))

    async def close_link(self, number):
        if self.clients.pop(number, None):
            await self._requests.take(m.CloseLink(number))

    def send(self, message):
        events = [m.decode_event(data) for data in message.events]
        for number, place in message.deliveries:
            if client := self.clients.get(number):
                client.hear(events[place], message.events[place])

    def die(self):
        self.clients.clear()
        self._requests.close()


class Server:
    def __init__(self, path):
        self._path, self._running = path, AsyncExitStack()

    async def start(self):
        opening = open_hub(self._path, HubConfig(survive_power_cuts=False))
        self.hub = await self._running.enter_async_context(opening)
        self.workers = [Worker(self.hub) for _ in range(WORKERS)]

    def replace_worker(self, worker):
        worker.die()
        self.workers[self.workers.index(worker)] = Worker(self.hub)

    async def stop(self):
        for worker in self.workers:
            worker.clients.clear()
        await self._running.aclose()
