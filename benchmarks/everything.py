"""The CPU time of every command, page and public function, the worst first. Linux, with `ssh`.

    python benchmarks/everything.py [commands] [pages] [functions] [--seed N] [--top N]

Each run draws new games and numbers of seats, so that no code is tuned to them. The worst row takes
the greatest multiple of what a user would not mind waiting for. The script fails if a command, a
place or a public name has no row. It takes about three CPU minutes.
"""

import argparse
import asyncio
import os
import random
import sys
import tempfile
from contextlib import chdir
from importlib import import_module

from against import TREE, Side

PARTS = {"commands": "every_command", "pages": "every_page", "functions": "every_function"}


async def sweep(parts: list[str], seed: int, top: int | None) -> set[str]:
    """It prints the rows, and returns the names that have none."""
    modules = [import_module(PARTS[part]) for part in parts]
    rows = [row for module in modules async for row in module.timings(seed)]
    rows.sort(key=lambda row: row.seconds / row.patience, reverse=True)
    print(f"{len(rows)} rows, from --seed {seed}\n{'ms':>8}{'of patience':>13}")
    for row in rows[:top]:
        share = row.seconds / row.patience
        print(f"{1000 * row.seconds:>8,.0f}{share:>13.0%}  {row.name:<24}{row.given}")
    return {name for module in modules for name in module.names()} - {row.name for row in rows}


def main() -> None:
    flags = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    flags.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} [all]")
    flags.add_argument("--seed", type=int, default=random.randrange(10**6), help="[a new one]")
    flags.add_argument("--top", type=int, help="print only so many rows")
    given = flags.parse_args()
    if unknown := set(given.parts) - set(PARTS):
        flags.error(f"no part {unknown.pop()}: choose from {', '.join(PARTS)}")
    sys.path.append(str(TREE))  # for the tests' scenes
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ.update(Side(TREE).env, ALEA_HOME=folder)  # before NumPy is imported
        missing = asyncio.run(sweep(given.parts or list(PARTS), given.seed, given.top))
    if missing:
        sys.exit(f"Nothing times {', '.join(sorted(missing))}.")


if __name__ == "__main__":
    main()
