"""What a visitor in a browser costs the server, side by side with an earlier release.

    python benchmarks/visitors.py OLD/bin/python [--visitors 120] [--rounds 2]

Each release has a server in one process, and a crowd of mix.py that is all in browsers: first at
the tables, and then, on new servers, in the lobby. They take turns, as in cpu.py. A few visitors
come and go first, so that what only the first one loads is not counted as memory.
"""

import argparse
import asyncio
import os
import sys
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from pathlib import Path

from cpu import NEVER_SHEDDING, ROUND_SECONDS, play_a_round
from mix import MOVE_SECONDS, Crowd, crowding
from soak import own_megabytes
from under_test import serving

FIRST_FEW = 8

Fill = Callable[[Crowd, int], Awaitable[None]]


async def fill_tables(crowd: Crowd, visitors: int) -> None:
    await crowd.fill_tables(visitors * 3 // 2)  # Of a mixed crowd, it seats two thirds.


async def compare(name: str, fill: Fill, python: str, visitors: int, rounds: int) -> None:
    async with AsyncExitStack() as stack:
        crowds, memory_before = [], []
        for release in (sys.executable, python):
            server = await stack.enter_async_context(serving(0, release, **NEVER_SHEDDING))
            async with crowding(server, share_of_browsers=1) as first_few:
                await fill(first_few, FIRST_FEW)
                await asyncio.sleep(2 * MOVE_SECONDS)
            memory_before.append(own_megabytes(server.hub))
            crowd = await stack.enter_async_context(crowding(server, share_of_browsers=1))
            crowd.may_play.clear()
            await fill(crowd, visitors)
            crowds.append(crowd)
        played = [[await play_a_round(crowd) for crowd in crowds] for _ in range(rounds)]
        cpu = [
            1000 * sum(seconds for seconds, _ in release) / (rounds * ROUND_SECONDS * visitors)
            for release in zip(*played, strict=True)
        ]
        memory = [
            (own_megabytes(crowd.server.hub) - before) / visitors
            for crowd, before in zip(crowds, memory_before, strict=True)
        ]
        for figure, (now, earlier) in (("ms of CPU a second", cpu), ("MB", memory)):
            ratio = now / earlier
            print(f"{name}, {figure}: {now:.3f} now, {earlier:.3f} earlier; ratio {ratio:.2f}")
        for crowd in crowds:
            if crowd.failures or crowd.unanswered or crowd.server.errors:
                print(
                    "Beware:", crowd.unanswered, "unanswered", crowd.failures, crowd.server.errors
                )


async def main() -> None:
    flags = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    flags.add_argument("python", help="that of an earlier release")
    flags.add_argument("--visitors", type=int, default=120, help="a multiple of 8 [%(default)s]")
    flags.add_argument("--rounds", type=int, default=2, help="[%(default)s]")
    given = flags.parse_args()
    python = str(Path(given.python).absolute())
    for name, fill in (("at a table", fill_tables), ("in the lobby", Crowd.fill_lobby)):
        await compare(name, fill, python, given.visitors, given.rounds)
    print(f"The machine's load over the last five minutes: {os.getloadavg()[1]:.1f}")


if __name__ == "__main__":
    asyncio.run(main())
