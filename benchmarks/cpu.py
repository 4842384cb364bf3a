"""What a crowd costs a server, side by side with an earlier release.

    python benchmarks/cpu.py PYTHON_OR_CHECKOUT [--terminals 300] [--rounds 3]

Each server has a crowd of mix.py, and sheds nothing: first load.py's, a fifth of it in browsers,
and then one that is all over SSH. The two play at the same time, so that the machine's changing
speed is the same for both. The figure is the CPU time of the hub and its workers for each answered
move, with the lobby's chat and the arrivals that go with it.
"""

import argparse
import asyncio
from contextlib import AsyncExitStack
from pathlib import Path

from mix import Crowd, crowding
from under_test import cpu_of, serving

TERMINALS, ROUNDS = 300, 3
ROUND_SECONDS, SECONDS_TO_SETTLE = 25, 3
NEVER_SHEDDING = {"animation_lag_ms": 1_000_000, "newcomer_lag_ms": 1_000_000}
SHARES_OF_BROWSERS = {"a fifth in browsers": 1 / 5, "all over SSH": 0}
TARGET = 2 / 3

_TREE = Path(__file__).parents[1]


def cpu_of_server(crowd: Crowd) -> float:
    return sum(map(cpu_of, crowd.server.processes.values()))


async def play_a_round(crowd: Crowd) -> tuple[float, int]:
    """Seconds of CPU, and moves."""
    crowd.may_play.set()
    await asyncio.sleep(SECONDS_TO_SETTLE)
    before, crowd.replies = cpu_of_server(crowd), []
    await asyncio.sleep(ROUND_SECONDS)
    crowd.may_play.clear()
    return cpu_of_server(crowd) - before, len(crowd.replies)


async def compare(
    baseline: Path, share_of_browsers: float, terminals: int = TERMINALS, rounds: int = ROUNDS
) -> list[float]:
    """The seconds of CPU for a move: of this tree, and then of the baseline."""
    async with AsyncExitStack() as stack:
        crowds = []
        for release in (_TREE, baseline):
            start = serving(None, str(release.absolute()), **NEVER_SHEDDING)
            server = await stack.enter_async_context(start)
            crowd = await stack.enter_async_context(crowding(server, share_of_browsers))
            crowd.may_play.clear()
            crowds.append(crowd)
        await asyncio.gather(*(crowd.fill_tables(terminals) for crowd in crowds))
        await asyncio.gather(*(crowd.fill_lobby(terminals) for crowd in crowds))
        played = [await asyncio.gather(*map(play_a_round, crowds)) for _ in range(rounds)]
        for crowd in crowds:
            if crowd.failures or crowd.unanswered or crowd.server.errors:
                print(
                    "Beware:", crowd.unanswered, "unanswered", crowd.failures, crowd.server.errors
                )
    return [
        sum(seconds for seconds, _ in release) / sum(moves for _, moves in release)
        for release in zip(*played, strict=True)
    ]


def row(figure: str, measured: str, target: str = "", is_met: bool | None = None) -> None:
    verdict = {True: "met", False: "MISSED", None: ""}[is_met]
    print(f"{figure:<52}{measured:>20}   {target:<12}{verdict}".rstrip(), flush=True)


async def report(baseline: Path, terminals: int = TERMINALS, rounds: int = ROUNDS) -> None:
    for name, share in SHARES_OF_BROWSERS.items():
        now, earlier = await compare(baseline, share, terminals, rounds)
        ratio = now / earlier
        row(f"CPU for {terminals}, {name}", f"{ratio:.2f}", f"{TARGET:.2f}", ratio <= TARGET)
        row("  for each move, now and earlier", f"{1000 * now:.1f} and {1000 * earlier:.1f} ms")


async def main() -> None:
    flags = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    flags.add_argument("baseline", type=Path, metavar="PYTHON_OR_CHECKOUT")
    flags.add_argument("--terminals", type=int, default=TERMINALS, help="at least 12 [%(default)s]")
    flags.add_argument("--rounds", type=int, default=ROUNDS, help="[%(default)s]")
    given = flags.parse_args()
    await report(given.baseline, max(12, given.terminals), given.rounds)


if __name__ == "__main__":
    asyncio.run(main())
