"""Does a server with 100,000 finished games start and answer as fast as one with 1,000?

python benchmarks/store.py
"""

import asyncio
import sqlite3
import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from alea import protocol as p
from alea.games import GAMES
from alea_server.config import HubConfig
from alea_server.hub.hub import open_hub
from alea_server.port import Visitor
from alea_server.store import accounts, games
from alea_server.store.owner import Owner
from alea_server.store.schema import migrate
from alea_server.table.saved_table import Progress, SavedSeat, SavedTable, TableConfig

SIZES = (1_000, 100_000)
ROUNDS = 30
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
    async with open_hub(path, HubConfig()) as hub:
        await hub.sweep()
        seconds = {"start": perf_counter() - began}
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


if __name__ == "__main__":
    asyncio.run(main())
