"""What a crowd costs one process, side by side with an earlier release.

    python benchmarks/cpu.py OLD/bin/python [--terminals 300] [--rounds 3]

Each server has a crowd of mix.py, all over SSH, and sheds nothing. They take turns, so that neither
slows the other: while one plays a round, the other's crowd is still. The figure is the server's CPU
time for each answered move, with the lobby's chat and the arrivals that go with it.
"""

import argparse
import asyncio
import subprocess
import sys
from contextlib import AsyncExitStack
from pathlib import Path

from mix import Crowd, crowding
from under_test import cpu_of, serving

TERMINALS, ROUNDS = 300, 3
ROUND_SECONDS, SECONDS_TO_SETTLE = 25, 3
NEVER_SHEDDING = {"animation_lag_ms": 1_000_000, "newcomer_lag_ms": 1_000_000}


def has_workers(python: str) -> bool:
    """Without them, a release refuses their setting. `-I` passes over this checkout's code."""
    command = [python, "-I", "-m", "alea_tui", "serve", "--help"]
    return b"--workers" in subprocess.check_output(command)


async def play_a_round(crowd: Crowd) -> tuple[float, int]:
    """Seconds of CPU, and moves."""
    crowd.may_play.set()
    await asyncio.sleep(SECONDS_TO_SETTLE)
    before, crowd.replies = cpu_of(crowd.server.hub), []
    await asyncio.sleep(ROUND_SECONDS)
    crowd.may_play.clear()
    return cpu_of(crowd.server.hub) - before, len(crowd.replies)


async def compare(python: str, terminals: int = TERMINALS, rounds: int = ROUNDS) -> list[float]:
    """The seconds of CPU for a move: of this release, and then of the one that `python` has."""
    async with AsyncExitStack() as stack:
        crowds = []
        for release in (sys.executable, str(Path(python).absolute())):
            workers = 0 if has_workers(release) else None
            start = serving(workers, release, has_web=False, **NEVER_SHEDDING)
            crowd = await stack.enter_async_context(
                crowding(await stack.enter_async_context(start))
            )
            crowd.may_play.clear()
            await crowd.fill_tables(terminals)
            await crowd.fill_lobby(terminals)
            crowds.append(crowd)
        played = [[await play_a_round(crowd) for crowd in crowds] for _ in range(rounds)]
        for crowd in crowds:
            if crowd.failures or crowd.unanswered or crowd.server.errors:
                print(
                    "Beware:", crowd.unanswered, "unanswered", crowd.failures, crowd.server.errors
                )
    return [
        sum(seconds for seconds, _ in release) / sum(moves for _, moves in release)
        for release in zip(*played, strict=True)
    ]


async def main() -> None:
    flags = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    flags.add_argument("python", help="that of an earlier release")
    flags.add_argument("--terminals", type=int, default=TERMINALS, help="at least 12 [%(default)s]")
    flags.add_argument("--rounds", type=int, default=ROUNDS, help="[%(default)s]")
    given = flags.parse_args()
    now, earlier = await compare(given.python, max(12, given.terminals), given.rounds)
    print(f"CPU for each move: {1000 * now:.1f} ms now, {1000 * earlier:.1f} ms earlier")
    print(f"ratio: {now / earlier:.2f}")


if __name__ == "__main__":
    asyncio.run(main())
