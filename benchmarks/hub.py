"""How many moves a second can the hub alone store and tell? Linux or macOS.

    python benchmarks/hub.py [--against CHECKOUT]

This process is the hub's. In a worker's place, on the real socket, it starts this script again,
which plays Centurion at tables of four protocol clients with no screens and no pauses. Set TMPDIR
to a folder on the disk that you want measured. With `--against`, this tree and another release's
checkout take turns, each with a wait for the disk, and only the hub's own CPU time counts.
"""

import argparse
import asyncio
import gc
import json
import random
import socket
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median
from time import monotonic, process_time
from typing import Any, NamedTuple

from against import TREE, Side

from alea import protocol as p
from alea_server.admin.data_folder import DATABASE
from alea_server.gateway.config import ServerConfig, ServerLimits
from alea_server.port import HubPort, Visitor
from alea_server.processes import messages as m
from alea_server.processes.line import Line
from alea_server.processes.pool import open_pooled_server
from alea_server.processes.preparation import prepare_process
from alea_server.processes.remote import Remote

TABLES, SEATS = 25, 4
ROUNDS, ROUND_SECONDS, SECONDS_TO_SETTLE = 3, 6, 1
LIMITS = ServerLimits(
    requests_per_second=100_000, moves_per_day=10**9, moves_per_day_per_address=10**9
)
TARGET = 2  # times release 2792347's moves for a second of CPU
# Either side runs this in its own `benchmarks`, since the server's modules have had other names.
ONE_ROUND = """
import asyncio, gc, json, hub
hub.prepare_process(hub.LIMITS)
gc.freeze()
gc.set_threshold(2000)
print(json.dumps(asyncio.run(hub.play_a_round(survive_power_cuts=True))))
"""

luck = random.Random(1)


# In the worker's place


async def receive(link: p.Link, *kinds: type[p.Event]) -> Any:
    while not isinstance(event := await link.receive(), kinds):
        if isinstance(event, p.Refused):
            raise RuntimeError(event.reason)
    return event


async def play_seat(link: p.Link) -> None:
    while isinstance(prompt := await receive(link, p.Prompt, p.Ended), p.Prompt):
        link.send(p.Act(prompt.id, prompt.legal[0 if luck.random() < 0.7 else -1]))


async def keep_playing(hub: HubPort, table: int) -> None:
    names = [f"table{table}-{seat}" for seat in range(SEATS)]
    host, *others = links = [hub.connect(Visitor(name, name, name)) for name in names]
    for link in links:
        link.send(p.Hello(p.VERSION))
    while True:
        host.send(p.Open("centurion", {}, SEATS))
        code = (await receive(host, p.Seated)).table.code
        for link in others:
            link.send(p.Join(code))
            await receive(link, p.Seated)
        host.send(p.Start())
        await asyncio.gather(*map(play_seat, links))


async def stand_in_for_worker(file: int) -> None:
    line = await Line.open(socket.socket(fileno=file))
    messages, remote = line.messages(m.FromHub), Remote(line)
    await anext(messages)
    line.send(m.Started())
    async with asyncio.TaskGroup() as tasks:
        tables = [tasks.create_task(keep_playing(remote.hub, table)) for table in range(TABLES)]
        await remote.follow(messages)
        for table in tables:
            table.cancel()


# In the hub's process


class Work(NamedTuple):
    moves: int
    seconds: float
    cpu: float


def work_so_far(folder: Path) -> Work:
    """Only players' moves count. Each is one commit, with the die that it threw."""
    with closing(sqlite3.connect(f"file:{folder / DATABASE}?mode=ro", uri=True)) as db:
        rows = db.execute("SELECT moves FROM moves").fetchall()
    moves = sum(row.count("roll") + row.count("stop") for (row,) in rows)
    return Work(moves, monotonic(), process_time())


async def play_a_round(survive_power_cuts: bool) -> Work:
    config = ServerConfig(port=0, limits=LIMITS, survive_power_cuts=survive_power_cuts)
    with tempfile.TemporaryDirectory() as name:
        async with open_pooled_server(folder := Path(name), config, (sys.executable, __file__), 1):
            await asyncio.sleep(SECONDS_TO_SETTLE)
            before = work_so_far(folder)
            await asyncio.sleep(ROUND_SECONDS)
            return Work(
                *(now - then for now, then in zip(work_so_far(folder), before, strict=True))
            )


async def compare_syncs() -> None:
    prepare_process(LIMITS)
    gc.freeze()  # as `alea serve` does
    gc.set_threshold(2000)
    rounds: dict[str, list[Work]] = {"by default": [], "with no sync": []}
    for _ in range(ROUNDS):
        for name, works in rounds.items():
            works.append(await play_a_round(name == "by default"))
    print_rates(rounds)


def compare_releases(baseline: Path) -> None:
    trees = {"this tree": TREE, "the baseline": baseline}
    rounds: dict[str, list[Work]] = {name: [] for name in trees}
    for _ in range(ROUNDS):
        for name, tree in trees.items():
            printed = Side(tree).output(["-c", ONE_ROUND], tree / "benchmarks")
            rounds[name].append(Work(*json.loads(printed)))
    print_rates(rounds)
    ratios = sorted(
        (ours.moves / ours.cpu) / (theirs.moves / theirs.cpu)
        for ours, theirs in zip(*rounds.values(), strict=True)
    )
    ratio = median(ratios)
    print(
        f"Moves for a second of CPU: {ratio:.2f} times the baseline's ({ratios[0]:.2f} to"
        f" {ratios[-1]:.2f}), target {TARGET}: {'met' if ratio >= TARGET else 'MISSED'}"
    )


def print_rates(rounds: dict[str, list[Work]]) -> None:
    print(f"{'':<20}{'moves a second':>16}{'CPU for each':>14}{'share of a core':>17}")
    for name, works in rounds.items():
        moves, seconds, cpu = map(sum, zip(*works, strict=True))
        rate, each = moves / seconds, 1000 * cpu / moves
        print(f"{name:<20}{rate:>16,.0f}{each:>11.2f} ms{cpu / seconds:>17.0%}")


def main() -> None:
    flags = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    flags.add_argument("--against", type=Path, metavar="CHECKOUT")
    flags.add_argument("sockets", nargs="*", type=int, help=argparse.SUPPRESS)  # from the pool
    given = flags.parse_args()
    if given.sockets:
        asyncio.run(stand_in_for_worker(given.sockets[0]))
    elif given.against:
        compare_releases(given.against)
    else:
        asyncio.run(compare_syncs())


if __name__ == "__main__":
    main()
