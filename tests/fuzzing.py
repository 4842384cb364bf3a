"""For tests that throw random input at Alea. ALEA_FUZZ=100 runs a hundred times the examples."""

import os
from random import Random


def examples(count):
    """A generator of random numbers for each, seeded with the example's number."""
    return map(Random, range(count * int(os.environ.get("ALEA_FUZZ", "1"))))


def damaged(rng, data):
    """With a few bytes changed, lost, added or repeated."""
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 8])):
        at, size = rng.randrange(len(data) + 1), rng.choice([1, 1, 2, 4, 40])
        others = [rng.randbytes(size), bytes(size), b"\xff" * size, b"", data[at : at + size] * 2]
        data[at : at + size] = rng.choice(others)
    return bytes(data)
