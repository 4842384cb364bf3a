"""Does a server's memory stay flat, while people come and go for an hour?

    python benchmarks/soak.py [--minutes 60] [--terminals 60]

The crowd of mix.py, a fifth of it in browsers, is on a server with two workers. Three or four
others come each second: a guest, a browser or a key, on the screens or in plain mode, for each of
the games in turn. They press keys at random and ask for hints, and then quit, or their line drops.
Exits with 1 if the log has an error, a worker has ended or a client has failed.
"""

import argparse
import asyncio
import re
import sys
from itertools import cycle
from time import monotonic

import psutil  # type: ignore[import-untyped]
from clients import AT_TABLE, IN_LOBBY, Person, Terminal
from mix import Crowd, crowding
from under_test import MEGABYTE, Server, cpu_of, serving

from alea.games import GAMES

WORKERS = 2
REPORTS, SETTLED_AFTER = 12, 2  # Of an hour, every five minutes, and from the tenth.
VISITORS = 12  # at one time
KEYS_A_VISIT, KEY_SECONDS = 12, 0.25
SCREEN_KEYS = ("r", "r", "r", "s", "p", "1", "2", "\r", "h", "h")
PLAIN_LINES = ("1\n", "1\n", "2\n", "hint\n", "board\n")
GAME_OVER = b"The game is over."


class Churn:
    def __init__(self, crowd: Crowd) -> None:
        self._crowd, self._luck = crowd, crowd.luck
        self._games = cycle(GAMES)
        self.visits = self.drops = 0

    async def keep_visiting(self) -> None:
        while True:
            with self._crowd.counting_failures():
                await self._visit()
            await asyncio.sleep(KEY_SECONDS)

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
            await asyncio.sleep(KEY_SECONDS)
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


async def soak(crowd: Crowd, minutes: float) -> bool:
    server, churn, began = crowd.server, Churn(crowd), monotonic()
    for _ in range(VISITORS):
        crowd.start(churn.keep_visiting())
    cpu, history = sum(map(cpu_of, server.processes.values())), []
    for report in range(REPORTS + 1):
        await asyncio.sleep(began + 60 * minutes * report / REPORTS - monotonic())
        history.append(holdings(server))
        held = (f"{name} {mb:.1f} MB, {files} files" for name, (mb, files) in history[-1].items())
        print(f"{minutes * report / REPORTS:4.3g} min:", "; ".join(held), flush=True)

    print(f"Growth from minute {minutes * SETTLED_AFTER / REPORTS:.3g} to the end:")
    for name, (late, files) in history[-1].items():
        if name in history[SETTLED_AFTER]:
            early, files_then = history[SETTLED_AFTER][name]
            growth = f"{late - early:+.1f} MB, {late / early - 1:+.1%}"
            print(f"  {name:<16}{growth}, {files - files_then:+} files")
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
    given = flags.parse_args()
    terminals = max(12, given.terminals)
    async with (
        serving(WORKERS, connections_per_worker=1) as server,
        crowding(server, share_of_browsers=1 / 5) as crowd,
    ):
        await crowd.fill_tables(terminals)
        await crowd.fill_lobby(terminals)
        return 0 if await soak(crowd, given.minutes) else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
