"""Does a server with 100,000 finished games start and answer as fast as one with 1,000?

And what does waiting for the disk cost? Set TMPDIR to a folder on the disk that you want measured.

python benchmarks/store.py
"""

import asyncio
import os
import sqlite3
import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter, process_time

from alea import protocol as p
from alea.games import GAMES
from alea_server.config import HubConfig
from alea_server.hub.hub import open_hub
from alea_server.port import Visitor
from alea_server.store import Store, accounts, games
from alea_server.store.damage import deep_damage, quick_damage
from alea_server.store.owner import Owner
from alea_server.store.schema import migrate
from alea_server.table.saved_table import Progress, SavedSeat, SavedTable, TableConfig

SIZES = (1_000, 100_000)
ROUNDS = 30
MOVES_A_ROUND = 50
MOVES = ["roll", "X", "stop:10"] * 50


def fill(path: Path, size: int) -> None:
    """Rated games among size / 10 accounts. The first account plays in a tenth of them."""
    rng, owner = Random(1), Owner(path.with_suffix(".owners"))
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("PRAGMA synchronous = OFF")
        migrate(db)
        db.commit()
        people = []
        for number in range(size // 10):
            people.append(accounts.for_key(db, f"key-{number}", f"p{number}"))
            db.commit()
        db.execute("BEGIN")
        for number in range(size):
            pair = rng.sample(people[1:], 2) if number % 10 else [people[0], rng.choice(people[1:])]
            config = TableConfig(rng.choice(list(GAMES)), {}, ("ev",))
            progress = Progress("over", rated=True, scores=(100, 90), winners=(0,))
            seats = [SavedSeat(person.name, person.id) for person in pair]
            saved = SavedTable(f"{number:06}", config, seats)
            games.create(db, saved, owner)
            saved.progress = progress
            games.save(db, saved, 0, MOVES)
        db.commit()
    owner.close()


async def visit(path: Path) -> dict[str, float]:
    began = perf_counter()
    quick_damage(path)
    seconds = {"start's check": perf_counter() - began}
    began = perf_counter()
    async with open_hub(path, HubConfig()) as hub:
        await hub.sweeper.sweep()
        seconds["start"] = perf_counter() - began
        link = hub.connect(Visitor("p0", "key-0"))
        for name, request, answer in [
            ("lobby", p.Hello(p.VERSION), p.Lobby),
            ("history", p.AskGames(finished=True), p.Games),
            ("statistics", p.AskStatistics(), p.Statistics),
            ("leaderboard", p.AskTop(), p.Top),
        ]:
            began = perf_counter()
            link.send(request)
            while not isinstance(await link.receive(), answer):
                pass
            seconds[name] = perf_counter() - began
    return seconds


async def time_moves(path: Path, survive_power_cuts: bool) -> list[float]:
    """Each is a commit of its own, as at a table."""
    store, seconds = Store(path, survive_power_cuts), []
    await store.open()
    seats = [SavedSeat("Livia"), SavedSeat("Marcus")]
    config = TableConfig("centurion", {}, ("ev",))
    saved = SavedTable(os.urandom(8).hex(), config, seats, Progress("playing"))
    await store.run(games.create, saved, store.owner)
    for number in range(MOVES_A_ROUND):
        began = perf_counter()
        await store.run(games.save, saved, 2 * number, ["roll", "X"])
        seconds.append(perf_counter() - began)
    await store.close()
    return seconds


def time_sync(path: Path) -> float:
    """What the disk itself takes, with no SQLite."""
    with path.open("ab", buffering=0) as file:
        began = perf_counter()
        file.write(bytes(4096))
        os.fsync(file.fileno())
        return perf_counter() - began


async def compare_power_cuts(path: Path) -> None:
    times: dict[str, list[float]] = defaultdict(list)
    for _ in range(ROUNDS):
        times["by default"] += await time_moves(path, survive_power_cuts=True)
        times["with no sync"] += await time_moves(path, survive_power_cuts=False)
        times["a bare fsync"] += [time_sync(path.with_suffix(".bare")) for _ in range(10)]
    print(f"{'storing a move':<20}{'median':>10}{'p99':>10}{'a second':>10}")
    for name, seconds in times.items():
        middle, slow = 1000 * median(seconds), 1000 * quantiles(seconds, n=100)[-1]
        print(f"{name:<20}{middle:>7.2f} ms{slow:>7.2f} ms{len(seconds) / sum(seconds):>10,.0f}")


def time_deep_check(path: Path) -> None:
    with closing(sqlite3.connect(path)) as db:
        began = process_time()
        finding = deep_damage(db) or "whole"
        print(f"the check in the background: {finding}, in {process_time() - began:.1f} s of CPU")


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        paths = {size: Path(folder) / f"{size}.db" for size in SIZES}
        for size, path in paths.items():
            fill(path, size)
        times: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
        for _ in range(ROUNDS):
            for size, path in paths.items():
                for name, seconds in (await visit(path)).items():
                    times[name][size].append(seconds)
        print(f"{'median of ' + str(ROUNDS):<14}{SIZES[0]:>10,}{SIZES[1]:>10,}   ratio")
        for name, by_size in times.items():
            few, many = (1000 * median(by_size[size]) for size in SIZES)
            print(f"{name:<14}{few:>7.2f} ms{many:>7.2f} ms{many / few:>8.2f}")
        print(f"{paths[SIZES[1]].stat().st_size / SIZES[1]:.0f} bytes a game")
        time_deep_check(paths[SIZES[1]])
        await compare_power_cuts(paths[SIZES[1]])


if __name__ == "__main__":
    asyncio.run(main())
