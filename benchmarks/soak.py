"""Does a server's memory stay flat, while people come and go for an hour?

    python benchmarks/soak.py [--minutes 60] [--terminals 60] [--hurry 1]

The crowd of mix.py, a fifth of it in browsers, is on a server with two workers. Three or four
others come each second: a guest, a browser or a key, on the screens or in plain mode, for each of
the games in turn. They press keys at random and ask for hints, and then quit, or their line drops.
Beside the totals stands what the allocators and the caches hold (see census/sitecustomize.py).
Exits with 1 if the log has an error, a worker has ended or a client has failed.
"""

import argparse
import asyncio
import json
import os
import re
import signal
import sys
from collections import Counter
from itertools import cycle
from pathlib import Path
from time import monotonic
from typing import NamedTuple

import psutil  # type: ignore[import-untyped]
from clients import AT_TABLE, IN_LOBBY, Person, Terminal
from mix import Crowd, crowding
from under_test import MEGABYTE, PATIENCE, Server, cpu_of, serving

from alea.games import GAMES

WORKERS = 2
REPORTS, SETTLED_AFTER = 12, 6  # Of an hour, every five minutes, and from the thirtieth.
VISITORS = 12  # at one time
KEYS_A_VISIT, KEY_SECONDS = 12, 0.25
SCREEN_KEYS = ("r", "r", "r", "s", "p", "1", "2", "\r", "h", "h")
PLAIN_LINES = ("1\n", "1\n", "2\n", "hint\n", "board\n")
GAME_OVER = b"The game is over."
MOST_NAMED = 8  # caches, and kinds of object


class Churn:
    def __init__(self, crowd: Crowd, hurry: float) -> None:
        self._key_seconds = KEY_SECONDS / hurry
        self._crowd, self._luck = crowd, crowd.luck
        self._games = cycle(GAMES)
        self.visits = self.drops = 0

    async def keep_visiting(self) -> None:
        while True:
            with self._crowd.counting_failures():
                await self._visit()
            await asyncio.sleep(self._key_seconds)

    async def _visit(self) -> None:
        way = self._luck.choice(("key", "guest", "browser"))
        person = Person(self._crowd.server, way == "browser", way == "guest")
        is_plain = self._luck.random() < 0.25
        command = f"{'plain ' * is_plain}play {next(self._games)}"
        terminal = await person.connect(Terminal() if is_plain else person.new_screen(), command)
        await (terminal.sees(b"table") if is_plain else terminal.sees_table())
        for key in self._luck.choices(PLAIN_LINES if is_plain else SCREEN_KEYS, k=KEYS_A_VISIT):
            if is_plain and GAME_OVER in terminal.shown:  # The visit ends with its game.
                break
            terminal.type(key)
            await asyncio.sleep(self._key_seconds)
        self.visits += 1
        if is_plain or self._luck.random() < 0.5:
            self.drops += 1
            terminal.drop()
            terminal = await person.connect(person.new_screen())
            await terminal.until(
                lambda: IN_LOBBY in terminal.shown or AT_TABLE.search(terminal.shown)
            )
        await terminal.quit()


def own_megabytes(process: psutil.Process) -> float:
    """The system may drop mapped pages at any time, which would hide a leak."""
    memory = process.memory_info()
    return float((memory.rss - memory.shared) / MEGABYTE)


def holdings(server: Server) -> dict[str, tuple[float, int]]:
    """Each process's memory and open files, and their sums."""
    each = {
        name: (own_megabytes(process), process.num_fds())
        for name, process in server.processes.items()
    }
    megabytes, files = zip(*each.values(), strict=True)
    return each | {"all": (sum(megabytes), sum(files))}


class Census(NamedTuple):
    """Sums over the server's processes."""

    held: Counter[str]  # bytes, by the allocators' own figures
    caches: dict[str, Counter[str]]  # each one's bytes, entries and room
    objects: Counter[str]  # those outside the caches, by class
    garbage: list[int]  # each process's objects that wait for a full collection

    @property
    def cached(self) -> int:
        return sum(cache["bytes"] for cache in self.caches.values())

    def __str__(self) -> str:
        held = ", ".join(f"{what} {size / MEGABYTE:.1f}" for what, size in self.held.items())
        cached = f"of the objects, in caches {self.cached / MEGABYTE:.1f}"
        return f"MB: {held}; {cached}; {sum(self.garbage):,} objects are garbage"


async def take_census(server: Server) -> Census:
    census = Census(Counter(), {}, Counter(), [])
    for process in server.processes.values():
        process.send_signal(signal.SIGUSR1)
        path = server.folder / f"{process.pid}.json"
        deadline = monotonic() + PATIENCE
        while not path.exists():
            if monotonic() > deadline:
                sys.exit("\n".join([f"Process {process.pid} gives no census.", *server.errors]))
            await asyncio.sleep(0.1)
        own = json.loads(path.read_text())
        path.unlink()
        census.held.update(own["held"])
        census.objects.update(own["objects"])
        census.garbage.append(own["garbage"])
        for name, cache in own["caches"].items():
            census.caches.setdefault(name, Counter()).update(cache)
    return census


def print_causes(early: Census, late: Census) -> None:
    for what, size in late.held.items():
        print(f"  {what:<18}{(size - early.held[what]) / MEGABYTE:+.1f} MB")
    print(
        f"Of the objects' growth, {(late.cached - early.cached) / MEGABYTE:+.1f} MB is in caches:"
    )
    grown = Counter({name: cache["bytes"] for name, cache in late.caches.items()})
    grown.subtract({name: cache["bytes"] for name, cache in early.caches.items()})
    for name, size in grown.most_common(MOST_NAMED):
        cache = late.caches[name]
        room = f"{cache['room']:,}" if cache["room"] else "any number"
        print(f"  {size / MEGABYTE:+.2f} MB, {cache['entries']:,} entries of {room}: {name}")
    commonest = (late.objects - early.objects).most_common(MOST_NAMED)
    print(
        "More live objects outside them:", ", ".join(f"{more:,} {kind}" for kind, more in commonest)
    )


async def soak(crowd: Crowd, minutes: float, hurry: float) -> bool:
    server, churn, began = crowd.server, Churn(crowd, hurry), monotonic()
    for _ in range(VISITORS):
        crowd.start(churn.keep_visiting())
    cpu, history = sum(map(cpu_of, server.processes.values())), []
    censuses, visits = [], []
    for report in range(REPORTS + 1):
        await asyncio.sleep(began + 60 * minutes * report / REPORTS - monotonic())
        history.append(holdings(server))
        held = (f"{name} {mb:.1f} MB, {files} files" for name, (mb, files) in history[-1].items())
        print(f"{minutes * report / REPORTS:4.3g} min:", "; ".join(held), flush=True)
        visits.append(churn.visits)
        censuses.append(await take_census(server))
        print(f"{'':>10}{visits[-1]:,} visits; {censuses[-1]}", flush=True)

    print(f"Growth from minute {minutes * SETTLED_AFTER / REPORTS:.3g} to the end,", end=" ")
    print(f"in {visits[-1] - visits[SETTLED_AFTER]:,} visits:")
    for name, (late, files) in history[-1].items():
        if name in history[SETTLED_AFTER]:
            early, files_then = history[SETTLED_AFTER][name]
            growth = f"{late - early:+.1f} MB, {late / early - 1:+.1%}"
            print(f"  {name:<18}{growth}, {files - files_then:+} files")
    print_causes(censuses[SETTLED_AFTER], censuses[-1])
    share = (sum(map(cpu_of, server.processes.values())) - cpu) / (60 * minutes)
    print(f"The server took {share:.0%} of a core.")
    print(f"At the tables of four: {len(crowd.replies):,} moves, {crowd.unanswered} unanswered.")
    print(f"Other games: {churn.visits:,} visits, of which {churn.drops:,} dropped their line.")
    print(f"Arrivals in all: {server.log.count('Z arrived '):,}")
    pauses = re.findall(r"Z collected pause_ms=(\d+)", server.log)
    print("Garbage collections of over 100 ms:", *pauses or ["none"])
    print(f"Workers that ended: {(ended := server.log.count('Z worker_ended '))}")
    print(f"Clients that failed: {crowd.failures.total()}", *crowd.failures, sep="\n  ")
    print(f"Errors in the log: {len(errors := server.errors)}", *errors[:10], sep="\n  ")
    return not (errors or ended or crowd.failures or crowd.unanswered)


async def main() -> int:
    flags = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    flags.add_argument("--minutes", type=float, default=60, help="[60]")
    flags.add_argument("--terminals", type=int, default=60, help="at least 12 [60]")
    flags.add_argument("--hurry", type=float, default=1, help="times as quick a visit [1]")
    given = flags.parse_args()
    paths = [str(Path(__file__).absolute().with_name("census")), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))  # for the server
    terminals = max(12, given.terminals)
    async with (
        serving(WORKERS, connections_per_worker=1) as server,
        crowding(server, share_of_browsers=1 / 5) as crowd,
    ):
        await crowd.fill_tables(terminals)
        await crowd.fill_lobby(terminals)
        return 0 if await soak(crowd, given.minutes, given.hurry) else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
