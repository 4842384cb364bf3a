"""The hub's one clock. Call it as `clock.now()`, so that a test can put its own in the place."""

import time


def now() -> float:
    """Returns the seconds since 1970, for whatever is stored. It jumps when the machine wakes."""
    return time.time()


def steady() -> float:
    """Returns seconds for measuring a wait. They never jump, and stop while the machine sleeps."""
    return time.monotonic()
