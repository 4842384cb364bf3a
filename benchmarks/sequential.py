"""How often `alea tournament --sequential` calls one of two equal bots the stronger.

Each match draws its deals' results from a distribution whose mean is a half, and is judged after
every chunk, as a tournament is. Student's interval shows what looking so often would otherwise do.
"""

from functools import cache, partial

import numpy as np

from alea_ai.tournament.intervals import Sample, at_any_time, student
from alea_ai.tournament.plan import chunks
from alea_ai.tournament.report import ADJUSTED_BEYOND

MATCHES, DEALS = 1000, 5000
# The usual result, the other, the chance of the other, and how far beyond 0 to 1 one may lie.
CASES = [(1, 0, 0.5, 0), (0.51, 0.01, 0.02, 0), (0.53, -0.97, 0.02, ADJUSTED_BEYOND)]
LOOKS = [chunk.stop for chunk in chunks(DEALS)]


def error_rate(interval_of, usual, other, chance):
    @cache
    def errs(deals, others):
        mean = usual + (other - usual) * others / deals
        scatter = (other - usual) ** 2 * others * (deals - others) / deals
        interval = interval_of(Sample(deals, mean, scatter / max(deals - 1, 1), deals - 1))
        return not interval.low <= 0.5 <= interval.high

    matches = (np.random.default_rng(1).random((MATCHES, DEALS)) < chance).cumsum(1)
    return np.mean([any(errs(n, int(match[n - 1])) for n in LOOKS) for match in matches])


def main():
    print("| a deal's result | the test errs | Student's interval would |\n| --- | --- | --- |")
    for usual, other, chance, beyond in CASES:
        ours = error_rate(partial(at_any_time, beyond=beyond), usual, other, chance)
        naive = error_rate(student, usual, other, chance)
        print(f"| {other} in {chance:.0%} of deals, else {usual} | {ours:.1%} | {naive:.1%} |")


if __name__ == "__main__":
    main()
