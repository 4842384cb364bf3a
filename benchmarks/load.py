"""A real `alea serve` under load, driven over SSH on loopback from this process. Unix only.

    python benchmarks/load.py                          the full run: a quarter of an hour
    python benchmarks/load.py --minutes 1 --visits 0   a short one

Two thirds of the terminals play Centurion at tables of four, each table moving every two seconds.
When a game ends its players quit and new ones come. The rest are in the lobby, where somebody
chats, and somebody is replaced, every second. A lone player has a second server to themselves.
"""

import argparse
import asyncio
import gc
import os
import pty
import random
import re
import subprocess
import sys
import tempfile
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path
from statistics import median
from time import monotonic
from typing import Any

import psutil  # type: ignore[import-untyped]

from alea import protocol as p
from alea.client.table_view import TableView

with warnings.catch_warnings(action="ignore"):
    import asyncssh

ALEA = (sys.executable, "-m", "alea_tui")
SEATS = 4
MOVE_SECONDS = 2
PROBE_SECONDS = 0.02
PATIENCE, ANSWER_PATIENCE = 60, 10
MEGABYTE = 1e6
AT_TABLE, IN_LOBBY = b"More", b"Salve"
# Everybody here has one address. No strategy is built, and all other limits are the defaults.
BY_ADDRESS = ("connections_per_address", "arrivals_per_minute", "tables_per_address")

luck = random.Random(1)
numbers = count()


@cache
def this_round() -> float:
    """The time, the same for all that one round of the loop reads, in whatever order."""
    asyncio.get_running_loop().call_soon(this_round.cache_clear)
    return monotonic()


class Session(asyncssh.SSHClientSession[bytes]):
    def __init__(self) -> None:
        self.news = asyncio.Event()

    def connection_made(self, channel: asyncssh.SSHClientChannel[bytes]) -> None:
        self.channel, self.ssh = channel, channel.get_connection()

    def connection_lost(self, error: Exception | None) -> None:
        self.news.set()

    async def is_let_in(self, has_arrived: Callable[[], object]) -> bool:
        """False, after a pause, if an overloaded server has turned it away."""
        await self.until(lambda: has_arrived() or self.channel.is_closing())
        if not has_arrived():
            self.ssh.close()
            await asyncio.sleep(1)
        return bool(has_arrived())

    async def until(self, condition: Callable[[], object], patience: float = PATIENCE) -> None:
        async with asyncio.timeout(patience):
            while not condition():
                self.news.clear()
                await self.news.wait()


class Terminal(Session):
    def __init__(self) -> None:
        super().__init__()
        self.shown = b""  # since the last key
        self._repaints: deque[float] = deque(maxlen=20)

    def data_received(self, data: bytes, datatype: object) -> None:
        self._repaints.append(this_round())
        self.shown = self.shown[-20_000:] + data
        self.news.set()

    def type(self, keys: str) -> None:
        self.shown = b""
        self.channel.write(keys.encode())

    async def sees(self, text: bytes) -> None:
        await self.until(lambda: text in self.shown)

    async def repaint_after(self, moment: float) -> float:
        await self.until(lambda: self._repaints[-1] >= moment, ANSWER_PATIENCE)
        return next(repaint for repaint in self._repaints if repaint >= moment)

    async def quit(self) -> None:
        self.type("\x03")
        await self.channel.wait_closed()
        self.ssh.close()


class Observer(Session):
    """Follows a table through the protocol, so that no screen has to be read."""

    view: TableView
    last: p.Event | None = None
    moved_at = 0.0

    def __init__(self) -> None:
        super().__init__()
        self._decoder = p.Decoder(p.Event)

    def data_received(self, data: bytes, datatype: object) -> None:
        for event in self._decoder.feed(data):
            if isinstance(event, p.Seated):
                self.view = TableView(event)
            elif isinstance(event, p.Moved | p.Changed):
                self.view.follow(event)
            if isinstance(event, p.Moved):
                self.moved_at = self.moved_at or this_round()
            if isinstance(event, p.Welcome | p.Seated | p.Left | p.Refused):
                self.last = event
        self.news.set()

    async def ask(self, request: p.Request, answer: type[p.Event]) -> None:
        self.last = None
        self.channel.write(p.encode(request))
        await self.until(lambda: isinstance(self.last, answer))


class Player:
    def __init__(self, server: "Server") -> None:
        self.name = f"player{next(numbers):x}-{luck.getrandbits(16):x}"
        self._port, self._key = server.port, asyncssh.generate_private_key("ssh-ed25519")

    async def _open(self, kind: type[Session], **how: Any) -> Any:
        ssh = await asyncssh.connect(
            "127.0.0.1",
            self._port,
            username=self.name,
            client_keys=[self._key],
            known_hosts=None,
            agent_path=None,
            config=None,
            x509_trusted_certs=None,
        )
        return (await ssh.create_session(kind, encoding=None, **how))[1]

    async def terminal(self, command: str, wanted: bytes) -> Terminal:
        how = {"term_type": "xterm-256color", "term_size": (80, 24)}
        async with asyncio.timeout(PATIENCE):
            while True:
                terminal: Terminal = await self._open(Terminal, command=command or None, **how)
                if await terminal.is_let_in(lambda: wanted in terminal.shown):  # noqa: B023
                    return terminal

    async def observer(self) -> Observer:
        async with asyncio.timeout(PATIENCE):
            while True:
                observer: Observer = await self._open(Observer, subsystem="alea")
                with suppress(BrokenPipeError):
                    observer.channel.write(p.encode(p.Hello(p.VERSION)))
                if await observer.is_let_in(lambda: observer.last):  # noqa: B023
                    return observer


class Server:
    def __init__(self, process: psutil.Process, port: int, log: Path) -> None:
        self.process, self.port, self.log = process, port, log
        self.replies: list[float] = []
        self.last_replies: list[float] = []  # at the last of a table's terminals
        self.unanswered = 0

    @property
    def memory(self) -> float:
        return float(self.process.memory_info().rss / MEGABYTE)

    @property
    def cpu(self) -> float:
        return float(sum(self.process.cpu_times()[:2]))


@contextmanager
def running(*arguments: str | Path, **how: Any) -> Iterator[subprocess.Popen[bytes]]:
    with tempfile.TemporaryDirectory() as home:
        env = os.environ | {"ALEA_HOME": home, "TERM": "xterm-256color"}
        with subprocess.Popen([*ALEA, *arguments], env=env, **how) as process:
            try:
                yield process
            finally:
                process.terminate()


@contextmanager
def serving() -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        config, log = Path(folder, "alea.toml"), Path(folder, "log")
        limits = "".join(f"{key} = 100000\n" for key in BY_ADDRESS)
        config.write_text(f"port = 0\n[limits]\nstrategy_builds = 0\n{limits}")
        with (
            log.open("w") as errors,
            running("serve", "--config", config, stdout=subprocess.PIPE, stderr=errors) as process,
        ):
            ready = process.stdout and re.search(rb"-p (\d+)", process.stdout.readline())
            assert ready, log.read_text()
            yield Server(psutil.Process(process.pid), int(ready[1]), log)


class Table:
    """`people` sit at terminals, and bots that do not pause have the other seats."""

    def __init__(self, server: Server, people: int, move_seconds: float) -> None:
        self._server, self._people, self._move_seconds = server, people, move_seconds

    async def seat(self, target: int = 100) -> None:
        host, *others = (Player(self._server) for _ in range(self._people))
        observer = self._observer = await host.observer()
        await observer.ask(p.Open("centurion", {"target": target}, SEATS, ("ev",)), p.Seated)
        code = observer.view.table.code
        if not others:
            observer.channel.write(p.encode(p.Remember({"pace": 0})))
        # The host's terminal takes the seat from the observer, which has the same key.
        self._terminals = [
            await each.terminal(f"join {code}", b"Leave") for each in (host, *others)
        ]
        await observer.ask(p.Watch(code), p.Seated)
        self._terminals[0].type("s")
        for terminal in self._terminals:
            await terminal.sees(AT_TABLE)

    async def keep_playing(self) -> None:
        await asyncio.sleep(luck.uniform(0, self._move_seconds))
        while True:
            await asyncio.sleep(self._move_seconds * luck.uniform(0.9, 1.1))
            if self._observer.view.is_over:
                await self.leave()
                await self.seat()
            elif self._observer.view.state.to_move < self._people:
                await self._move()

    async def _move(self) -> None:
        observer, view = self._observer, self._observer.view
        terminal, legal = self._terminals[view.state.to_move], view.game.legal(view.state)
        rolls = legal == ("roll",) or ("roll" in legal and luck.random() < 0.7)
        observer.moved_at, pressed_at = 0, monotonic()
        terminal.type("r" if rolls else "s")
        try:
            await observer.until(lambda: observer.moved_at, ANSWER_PATIENCE)
            # A repaint that comes before the move is stored cannot be showing it.
            shown = {t: await t.repaint_after(observer.moved_at) for t in self._terminals}
        except TimeoutError:
            self._server.unanswered += 1
        else:
            self._server.replies.append(shown[terminal] - pressed_at)
            self._server.last_replies.append(max(shown.values()) - pressed_at)

    async def leave(self) -> None:
        for terminal in self._terminals:
            await terminal.quit()
        self._observer.ssh.close()


async def keep_chatting(server: Server, lobby: list[Terminal]) -> None:
    for second in count():
        next_second = asyncio.create_task(asyncio.sleep(1))
        luck.choice(lobby[1:]).type(f"cWho is for game {second}?\r\r")
        await asyncio.sleep(luck.uniform(0.3, 0.7))
        await lobby.pop(0).quit()
        lobby.append(await Player(server).terminal("", IN_LOBBY))
        await next_second


async def keep_probing(server: Server, pauses: list[float]) -> None:
    """Asks for what the hub refuses at once, so the wait for the answer is the loop's pause."""
    probe = await Player(server).observer()
    while True:
        asked_at = monotonic()
        await probe.ask(p.Start(), p.Refused)
        pauses.append(monotonic() - asked_at)
        await asyncio.sleep(PROBE_SECONDS)


async def memory_of_a_process() -> float:
    """What each of three `alea play` holds in private, which leaves out shared libraries."""
    with ExitStack() as stack:
        processes = []
        for _ in range(3):
            ours, theirs = pty.openpty()
            for end in (ours, theirs):
                stack.callback(os.close, end)
            streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
            process = stack.enter_context(running("play", "centurion", "--with", "Ann", **streams))
            stack.callback(process.kill)
            processes.append(psutil.Process(process.pid))
            shown = b""
            while AT_TABLE not in shown:
                shown += await asyncio.wait_for(asyncio.to_thread(os.read, ours, 65_536), PATIENCE)
        return float(median(process.memory_full_info().uss for process in processes) / MEGABYTE)


def p99(samples: list[float]) -> float:
    return 1000 * sorted(samples)[int(0.99 * len(samples))]


def row(figure: str, measured: str, target: str = "", is_met: bool | None = None) -> None:
    verdict = {True: "met", False: "MISSED", None: ""}[is_met]
    print(f"{figure:<46}{measured:>20}   {target:<16}{verdict}".rstrip(), flush=True)


async def under_load(terminals: int, minutes: float) -> None:
    process_each = await memory_of_a_process()
    with serving() as server, serving() as quiet:
        tables = [Table(server, SEATS, MOVE_SECONDS) for _ in range(terminals * 2 // 3 // SEATS)]
        await tables[0].seat()
        first = server.memory
        for table in tables[1:]:
            await table.seat(luck.randint(20, 100))  # so that they do not all end together
        lone = Table(quiet, 1, MOVE_SECONDS / 2)
        await lone.seat()
        playing = [asyncio.create_task(table.keep_playing()) for table in (*tables, lone)]
        await asyncio.sleep(5 * MOVE_SECONDS)
        each = (server.memory - first) / (SEATS * (len(tables) - 1))
        waiting = terminals - SEATS * len(tables)
        lobby = [await Player(server).terminal("", IN_LOBBY) for _ in range(waiting)]
        await asyncio.sleep(MOVE_SECONDS)

        pauses: list[float] = []
        server.replies, server.last_replies, quiet.replies = [], [], []
        cpu, log_before = server.cpu, len(server.log.read_text())
        with suppress(TimeoutError):
            async with asyncio.timeout(60 * minutes):
                await asyncio.gather(
                    *playing, keep_chatting(server, lobby), keep_probing(server, pauses)
                )
        log = server.log.read_text()[log_before:]
        busy, alone, pause = p99(server.replies), p99(quiet.replies), 1000 * max(pauses)
        row(
            f"key press to repaint, p99 of {len(server.replies):,}",
            f"{busy:.1f} ms",
            "50 ms",
            busy <= 50,
        )
        row(f"  a lone player's, of {len(quiet.replies):,}", f"{alone:.1f} ms")
        row("  ratio", f"{busy / alone:.1f}", "at most 5", busy <= 5 * alone)
        medians = (f"{1000 * median(one.replies):.1f}" for one in (server, quiet))
        row("  the medians, under load and alone", f"{' and '.join(medians)} ms")
        row("  until the whole table has seen it, p99", f"{p99(server.last_replies):.1f} ms")
        row("  presses with no answer", str(server.unanswered), "0", not server.unanswered)
        row("memory for each terminal in a game", f"{each:.2f} MB", "1.5 MB", each <= 1.5)
        row("  a process for each", f"{process_each:.1f} MB")
        row("  ratio", f"{process_each / each:.0f}", "at least 20", process_each >= 20 * each)
        row(f"longest pause in {minutes:g} min", f"{pause:.0f} ms", "250 ms", pause <= 250)
        row("  arrivals in that time", f"{log.count('mode=screen'):,}")
        shed = re.findall(r"shedding=(\S+)", server.log.read_text()) or ["nothing"]
        row("  being shed at the end", shed[-1])
        row("  newcomers turned away", str(log.count(" refused ")))
        row("  the server's share of a core", f"{(server.cpu - cpu) / (60 * minutes):.0%}")
        row("  the server's memory at the end", f"{server.memory:.0f} MB")


async def visit(server: Server) -> None:
    """The lobby, a quick game against a bot, one roll, and goodbye."""
    terminal = await Player(server).terminal("", IN_LOBBY)
    terminal.type("p")
    await terminal.sees(b"Roll")
    terminal.type("r")
    await terminal.until(lambda: terminal.shown)
    await terminal.quit()


async def after_visits(visits: int) -> None:
    with serving() as server:
        memory = []
        for more in (visits // 10, visits - visits // 10):
            for _ in range(more):
                await visit(server)
            await asyncio.sleep(1)
            memory.append(server.memory)
    early, late = memory
    row(f"memory after {visits:,} visits", f"{late:.1f} MB")
    row(f"  after {visits // 10:,}", f"{early:.1f} MB")
    row("  growth", f"{late / early - 1:+.1%}", "within 10%", late <= 1.1 * early)


async def main() -> None:
    flags = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    flags.add_argument("--terminals", type=int, default=300, help="at least 12 [300]")
    flags.add_argument("--minutes", type=float, default=10, help="under load; 0 skips it [10]")
    flags.add_argument("--visits", type=int, default=2000, help="0 skips them [2000]")
    given = flags.parse_args()
    gc.disable()  # A pause here would be blamed on the server.
    row("figure", "measured", "target")
    if given.minutes:
        await under_load(max(12, given.terminals), given.minutes)
    if given.visits:
        await after_visits(given.visits)


if __name__ == "__main__":
    asyncio.run(main())
