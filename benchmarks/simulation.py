"""Does the hub keep the manual's promises to a random crowd, for a long time?

    python benchmarks/simulation.py [--steps 1000000] [--seed 1] [--jobs 1]

This is the long run of tests/simulation. Each world has 2,500 steps, and the seed after that of
the last. It prints how often each kind of thing happened, and exits with 1 if any world has failed.
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from time import process_time

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.simulation.run import STEPS_OF_A_WORLD, SimulationError, simulate


def run_world(seed: int, steps: int) -> Counter[str]:
    began = process_time()
    try:
        counts: Counter[str] = simulate(seed, steps)
    except SimulationError as error:
        print(error, end="\n\n", flush=True)
        counts = Counter({"failed world": 1})
    counts["CPU, in milliseconds"] = round(1000 * (process_time() - began))
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=1_000_000, help="in all")
    parser.add_argument("--seed", type=int, default=1, help="of the first world")
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    args = parser.parse_args()
    lengths = [min(left, STEPS_OF_A_WORLD) for left in range(args.steps, 0, -STEPS_OF_A_WORLD)]
    seeds = range(args.seed, args.seed + len(lengths))
    with ProcessPoolExecutor(args.jobs) as pool:
        counts = sum(pool.map(run_world, seeds, lengths), Counter[str]())
    for kind, count in sorted(counts.items()):
        print(f"{count:12,}  {kind}")
    print(f"{args.steps:,} steps, with the seeds {seeds[0]} to {seeds[-1]}:", end=" ")
    print(f"{counts['failed world']} of the worlds failed.")
    return 1 if counts["failed world"] else 0


if __name__ == "__main__":
    sys.exit(main())
