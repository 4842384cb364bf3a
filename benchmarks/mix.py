"""The crowd that the benchmarks put on a server.

Two thirds of the terminals play Centurion at tables of four, each table moving every two seconds.
When a game ends its players quit and new ones come. The rest are in the lobby, where somebody
chats, and somebody is replaced, every second. Each table also has a watcher on the protocol.
"""

import asyncio
import random
import sys
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from itertools import count
from time import time
from typing import Any, NamedTuple

from clients import FAILURES, IN_LOBBY, Client, Person, Program, Terminal
from under_test import Server

from alea import protocol as p

SEATS = 4
MOVE_SECONDS = 2
ANSWER_PATIENCE = 10
ARRIVALS_A_SECOND = 15
AT_THE_DOOR = 4  # tables or people, at one time
SECONDS_TO_LET_IN = 170  # The first table's clock runs out soon after.


class Reply(NamedTuple):
    pressed_at: float
    to_player: float  # seconds
    to_table: float  # until the last of its terminals


class Crowd:
    def __init__(self, server: Server, share_of_browsers: float = 0) -> None:
        self.server, self.luck = server, random.Random(1)
        self.may_play = asyncio.Event()  # Without it nobody moves, chats or is replaced.
        self.may_play.set()
        self.replies: list[Reply] = []
        self.endings: list[float] = []  # when each game's players left
        self.unanswered = 0
        self.failures: Counter[str] = Counter()
        self.tables: list[Table] = []
        self._lobby: list[Terminal] = []
        self.share_of_browsers = share_of_browsers
        self.people = self.browsers = 0  # who have ever come
        self._tasks: list[asyncio.Task[None]] = []

    def newcomer(self, may_browse: bool = True) -> Person:
        self.people += 1
        in_browser = may_browse and self.browsers + 1 <= self.share_of_browsers * self.people
        self.browsers += in_browser
        return Person(self.server, in_browser)

    @property
    def terminals(self) -> list[Terminal]:
        """Those that are connected now."""
        seated = (terminal for table in self.tables for terminal in table.terminals)
        return [terminal for terminal in (*seated, *self._lobby) if terminal.is_open]

    @contextmanager
    def counting_failures(self) -> Iterator[None]:
        try:
            yield
        except FAILURES as failure:
            self.failures[repr(failure)] += 1

    async def insist(self, attempt: Callable[[], Awaitable[None]]) -> None:
        """An overloaded server turns newcomers away."""
        while True:
            with self.counting_failures():
                return await attempt()
            await asyncio.sleep(1)

    async def fill_tables(self, terminals: int) -> None:
        """Seats those of so many terminals that play."""
        self.tables = [Table(self) for _ in range(terminals * 2 // 3 // SEATS)]
        for table in self.tables:
            table.target = self.luck.randint(20, 100)  # so that they do not all end together
        await self._let_in([table.seat for table in self.tables], SEATS)
        for table in self.tables:
            self.start(table.keep_playing())

    async def fill_lobby(self, terminals: int) -> None:
        """Brings the crowd up to so many terminals."""
        await self._let_in([self._enter_lobby] * (terminals - SEATS * len(self.tables)), 1)
        self.start(self._keep_chatting())

    async def _let_in(self, arrivals: Sequence[Callable[[], Awaitable[None]]], size: int) -> None:
        door = asyncio.Semaphore(AT_THE_DOOR)
        try:
            async with asyncio.timeout(SECONDS_TO_LET_IN), asyncio.TaskGroup() as tasks:
                for arrive in arrivals:
                    await door.acquire()
                    task = tasks.create_task(self.insist(arrive))
                    task.add_done_callback(lambda _: door.release())
                    await asyncio.sleep(size / ARRIVALS_A_SECOND)
        except TimeoutError:
            log = "\n".join(self.server.log.splitlines()[-10:])
            sys.exit(f"Only {len(self.terminals):,} terminals got in. The log ends:\n{log}")

    async def _enter_lobby(self) -> None:
        person = self.newcomer()
        terminal = await person.connect(person.new_screen())
        await terminal.sees(IN_LOBBY)
        self._lobby.append(terminal)

    async def _keep_chatting(self) -> None:
        for second in count():
            await self.may_play.wait()
            next_second = time() + 1
            with self.counting_failures():
                self.luck.choice(self._lobby[1:]).say(f"Who is for game {second}?")
            await asyncio.sleep(self.luck.uniform(0.3, 0.7))
            with self.counting_failures():
                await self._lobby.pop(0).quit()
            await self.insist(self._enter_lobby)
            await asyncio.sleep(next_second - time())

    def start(self, job: Coroutine[Any, Any, None]) -> None:
        """It goes on until the crowd is dismissed."""
        self._tasks.append(asyncio.create_task(job))

    async def dismiss(self) -> None:
        """Raises what any of its jobs has died of."""
        while running := [task for task in self._tasks if not task.done()]:
            for task in running:
                task.cancel()  # again if need be: a handshake that ends just then loses it
            await asyncio.wait(running, timeout=1)
        endings = await asyncio.gather(*self._tasks, return_exceptions=True)
        for client in (*self._lobby, *(each for table in self.tables for each in table.clients)):
            client.drop()
        for ending in endings:
            if isinstance(ending, Exception):
                raise ending


@asynccontextmanager
async def crowding(server: Server, share_of_browsers: float = 0) -> AsyncIterator[Crowd]:
    crowd = Crowd(server, share_of_browsers)
    try:
        yield crowd
    finally:
        await crowd.dismiss()


class Table:
    """`people` sit at terminals, and bots that do not pause have the other seats."""

    def __init__(self, crowd: Crowd, people: int = SEATS, seconds: float = MOVE_SECONDS) -> None:
        self._crowd, self._people, self._seconds = crowd, people, seconds
        self.target = 100
        self.terminals: list[Terminal] = []
        self.clients: list[Client] = []  # the watcher too

    async def seat(self) -> None:
        for client in self.clients:
            client.drop()
        self.terminals, self.clients = [], []
        host = self._crowd.newcomer(may_browse=False)
        watcher = self._watcher = await host.run(Program())
        self.clients.append(watcher)
        await watcher.ask(p.Open("centurion", {"target": self.target}, SEATS, ("ev",)), p.Seated)
        code = watcher.view.table.code
        if self._people == 1:
            watcher.send(p.Remember({"pace": 0}))
        if self._crowd.share_of_browsers < 1:
            await self._bring(host, code)  # It takes the seat from the watcher, which has its key.
        else:  # No browser has that key, so the watcher leaves once another keeps the table.
            await self._bring(self._crowd.newcomer(), code)
            await watcher.ask(p.Leave(), p.Left)
            await self._bring(self._crowd.newcomer(), code)
            self.terminals.reverse()
        while len(self.terminals) < self._people:
            await self._bring(self._crowd.newcomer(), code)
        await watcher.ask(p.Watch(code), p.Seated)
        self.terminals[0].type("s")
        for terminal in self.terminals:
            await terminal.sees_table()
        self.target = 100

    async def _bring(self, person: Person, code: str) -> None:
        terminal = await person.connect(person.new_screen(), f"join {code}")
        self.clients.append(terminal)
        self.terminals.append(terminal)
        await terminal.sees(b"Leave")

    async def keep_playing(self) -> None:
        await self._wait_out_of_step()
        while True:
            with self._crowd.counting_failures():
                await self._play_out()
            await self._crowd.insist(self.seat)

    async def _wait_out_of_step(self) -> None:
        await self._crowd.may_play.wait()
        await asyncio.sleep(self._crowd.luck.uniform(0, self._seconds))

    async def _play_out(self) -> None:
        while True:
            await asyncio.sleep(self._seconds * self._crowd.luck.uniform(0.9, 1.1))
            if not self._crowd.may_play.is_set():
                await self._wait_out_of_step()
            if self._watcher.view.is_over:
                break
            if self._watcher.view.state.to_move < self._people:
                await self._move()
        self._crowd.endings.append(time())
        for terminal in self.terminals:
            await terminal.quit()

    async def _move(self) -> None:
        crowd, watcher, view = self._crowd, self._watcher, self._watcher.view
        mover, legal = self.terminals[view.state.to_move], view.game.legal(view.state)
        rolls = legal == ("roll",) or ("roll" in legal and crowd.luck.random() < 0.7)
        watcher.moved_at, pressed_at = 0, time()
        mover.type("r" if rolls else "s")
        try:
            await watcher.until(lambda: watcher.moved_at, ANSWER_PATIENCE)
            # A repaint that comes before the move is stored cannot be showing it. The watcher may
            # hear of it late, from another worker; the store's time may be that of a bot's reply.
            query = "SELECT updated FROM games WHERE code = ?"
            stored_at = min(watcher.moved_at, *crowd.server.stored(query, view.table.code)[0])
            shown = {t: await t.repaint_after(stored_at, ANSWER_PATIENCE) for t in self.terminals}
        except TimeoutError:
            crowd.unanswered += 1
        else:
            last = max(shown.values())
            crowd.replies.append(Reply(pressed_at, shown[mover] - pressed_at, last - pressed_at))
