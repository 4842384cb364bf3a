"""A real `alea serve` under load, driven on loopback from this process. Linux only.

    python benchmarks/load.py                                the full run: a quarter of an hour
    python benchmarks/load.py --terminals 100 --minutes 1    a short one
    python benchmarks/load.py --against PYTHON_OR_CHECKOUT   with cpu.py's rows first

The crowd is that of mix.py, a fifth of it in browsers, and no limit is raised for it. A lone player
has a second server to themselves. A terminal's memory is the PSS of the hub and its workers, less
what the lone player's hub and as many of its worker hold, divided by the terminals.
"""

import argparse
import asyncio
import gc
import os
import pty
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from time import monotonic, time

import cpu
import psutil  # type: ignore[import-untyped]
from clients import AT_TABLE, Person, Program
from cpu import row
from mix import MOVE_SECONDS, Crowd, Table, crowding
from under_test import MEGABYTE, PATIENCE, Server, cpu_of, serving

from alea import protocol as p

TERMINALS = 2500
PROBE_SECONDS = 0.02
SPELL_MINUTES = 2


def p99(seconds: Sequence[float]) -> float:
    """In milliseconds."""
    return 1000 * sorted(seconds)[int(0.99 * len(seconds))] if seconds else float("nan")


def memory_of(process: psutil.Process) -> float:
    """PSS in megabytes: a page that processes share is divided among them, so these add up."""
    return float(process.memory_full_info().pss / MEGABYTE)


async def keep_probing(crowd: Crowd, pauses: list[float]) -> None:
    """Asks for what the hub refuses at once, so the wait is a pause of the hub or of one worker."""
    with crowd.counting_failures():
        probe = await Person(crowd.server).run(Program())
        while True:
            asked_at = monotonic()
            await probe.ask(p.Start(), p.Refused)
            pauses.append(monotonic() - asked_at)
            await asyncio.sleep(PROBE_SECONDS)


async def keep_timing_own_loop(lags: list[float]) -> None:
    while True:
        due = monotonic() + PROBE_SECONDS
        await asyncio.sleep(PROBE_SECONDS)
        lags.append(monotonic() - due)


async def memory_of_a_process() -> float:
    """What each of three `alea play` holds in private, which leaves out shared libraries."""
    command = (sys.executable, "-m", "alea_tui", "play", "centurion", "--with", "Ann")
    with ExitStack() as stack:
        processes = []
        for _ in range(3):
            home = stack.enter_context(tempfile.TemporaryDirectory())
            env = os.environ | {"ALEA_HOME": home, "TERM": "xterm-256color"}
            ours, theirs = pty.openpty()
            for end in (ours, theirs):
                stack.callback(os.close, end)
            process = subprocess.Popen(command, env=env, stdin=theirs, stdout=theirs, stderr=theirs)
            stack.enter_context(process)
            stack.callback(process.kill)
            processes.append(psutil.Process(process.pid))
            shown = b""
            while not AT_TABLE.search(shown):
                shown += await asyncio.wait_for(asyncio.to_thread(os.read, ours, 65_536), PATIENCE)
        return float(median(process.memory_full_info().uss for process in processes) / MEGABYTE)


class Memory:
    """Made while the lone player's server has only just seated them."""

    def __init__(self, quiet: Server) -> None:
        self.of_hub, self.of_worker = memory_of(quiet.hub), sum(map(memory_of, quiet.workers[:1]))

    def for_each(self, crowd: Crowd) -> float:
        server = crowd.server
        fixed = self.of_hub + self.of_worker * len(server.workers)
        return (sum(map(memory_of, server.processes.values())) - fixed) / len(crowd.terminals)


def report_crowd(crowd: Crowd, terminals: int, log_before: int) -> None:
    log = crowd.server.log
    sheddings = [found.start() for found in re.finditer("shedding=animation", log)]
    refusals, errors = log.count("Z refused "), crowd.server.errors
    is_held = not (refusals or crowd.failures or crowd.unanswered)
    figure = "terminals held, with nobody turned away"
    row(figure, f"{terminals:,}", f"{TERMINALS:,}", is_held and terminals >= TERMINALS)
    row("  connected at the end; the rest are being replaced", f"{len(crowd.terminals):,}")
    row("  browsers among all who came", f"{crowd.browsers / crowd.people:.0%}")
    early = sum(place < log_before for place in sheddings)
    shed = f"{early} and {len(sheddings) - early} times"
    row("  animation shed: in seating, and later", shed, "0", not sheddings)
    row("  and brought back", f"{log.count('shedding=nothing')} times")
    row("  newcomers turned away", str(refusals))
    arrivals = len(re.findall("mode=(?:screen|pages)", log[log_before:]))
    row("  arrivals after the seating", f"{arrivals:,}")
    row("  presses with no answer", str(crowd.unanswered), "0", not crowd.unanswered)
    row("  clients that failed", str(crowd.failures.total()), "0", not crowd.failures)
    row("  errors in the log", str(len(errors)), "0", not errors)
    for trouble in (*crowd.failures, *errors[:5]):
        print(f"    {trouble}")


def report_replies(crowd: Crowd, lone: Crowd, began: float, minutes: float) -> None:
    seconds, alone = ([reply.to_player for reply in each.replies] for each in (crowd, lone))
    slow, ratio = p99(seconds), p99(seconds) / p99(alone)
    row(f"key press to repaint, p99 of {len(seconds):,}", f"{slow:.1f} ms", "50 ms", slow <= 50)
    row(f"  a lone player's, of {len(alone):,}", f"{p99(alone):.1f} ms")
    row("  ratio", f"{ratio:.1f}", "at most 5", ratio <= 5)
    medians = f"{1000 * median(seconds):.1f} and {1000 * median(alone):.1f} ms"
    row("  the medians, under load and alone", medians)
    for minute in range(0, round(minutes), SPELL_MINUTES):
        since, until = began + 60 * minute, began + 60 * (minute + SPELL_MINUTES)
        busy, quiet = (
            p99([reply.to_player for reply in each.replies if since <= reply.pressed_at < until])
            for each in (crowd, lone)
        )
        ended = sum(since <= moment < until for moment in crowd.endings)
        figure = f"  from minute {minute}, as {ended} games end: p99, and alone"
        row(figure, f"{busy:.1f} and {quiet:.1f} ms")
    last = p99([reply.to_table for reply in crowd.replies])
    row("until the whole table has seen a move, p99", f"{last:.1f} ms", "100 ms", last <= 100)


async def under_load(crowd: Crowd, lone: Crowd, terminals: int, minutes: float) -> None:
    server, process_each = crowd.server, await memory_of_a_process()
    lone.tables.append(table := Table(lone, people=1, seconds=MOVE_SECONDS / 2))
    await table.seat()
    memory = Memory(lone.server)
    lone.start(table.keep_playing())

    seating_began = monotonic()
    await crowd.fill_tables(terminals)
    await asyncio.sleep(5 * MOVE_SECONDS)
    in_a_game = memory.for_each(crowd)
    crowd.may_play.clear()  # The rush at the door is no part of the load that is measured.
    await crowd.fill_lobby(terminals)
    crowd.may_play.set()
    seating = monotonic() - seating_began
    await asyncio.sleep(2 * MOVE_SECONDS)

    pauses: list[float] = []
    lags: list[float] = []
    crowd.start(keep_probing(crowd, pauses))
    crowd.start(keep_timing_own_loop(lags))
    crowd.replies, lone.replies = [], []
    processes = server.processes | {"this generator": psutil.Process()}
    cpu_before = {name: cpu_of(process) for name, process in processes.items()}
    began, log_before, stolen = time(), len(server.log), psutil.cpu_times().steal
    await asyncio.sleep(60 * minutes)

    report_crowd(crowd, terminals, log_before)
    row("  seated in", f"{seating:.0f} s")
    report_replies(crowd, lone, began, minutes)
    row("memory for a terminal in a game", f"{in_a_game:.2f} MB", "0.7 MB", in_a_game <= 0.7)
    row("  for each of all the terminals, at the end", f"{memory.for_each(crowd):.2f} MB")
    row("  left out: the hub, and each worker", f"{memory.of_hub:.0f}, {memory.of_worker:.0f} MB")
    row("  a process for each would take", f"{process_each:.1f} MB")
    row("the longest pause", f"{1000 * max(pauses, default=0):.0f} ms")
    for name, process in processes.items():
        share = (cpu_of(process) - cpu_before[name]) / (60 * minutes)
        row(f"share of a core, and memory: {name}", f"{share:.0%}, {memory_of(process):.0f} MB")
    row("  the lag of its loop, p99 and most", f"{p99(lags):.1f} and {1000 * max(lags):.0f} ms")
    stolen = psutil.cpu_times().steal - stolen
    row("share of a core that the machine's host kept back", f"{stolen / (60 * minutes):.1%}")


async def main() -> None:
    flags = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    flags.add_argument("--terminals", type=int, default=TERMINALS, help="at least 12 [%(default)s]")
    flags.add_argument("--minutes", type=float, default=10, help="under load [10]")
    flags.add_argument("--workers", type=int, help="as for `alea serve`")
    flags.add_argument("--against", type=Path, metavar="PYTHON_OR_CHECKOUT", help="a baseline")
    given = flags.parse_args()
    row("figure", "measured", "target")
    if given.against:
        await cpu.report(given.against)
    gc.disable()  # A pause here would be blamed on the server.
    async with (
        serving(given.workers) as server,
        serving(given.workers) as quiet,
        crowding(server, share_of_browsers=1 / 5) as crowd,
        crowding(quiet) as lone,
    ):
        await under_load(crowd, lone, max(12, given.terminals), given.minutes)


if __name__ == "__main__":
    asyncio.run(main())
