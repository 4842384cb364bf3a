"""The hub's one clock. Call it as `clock.now()`, so that a test can put its own in the place."""

import time


def now() -> float:
    """Seconds since 1970, for whatever is stored. It jumps when the machine wakes from sleep."""
    return time.time()


def steady() -> float:
    """Seconds for measuring a wait. It never jumps, and stands still while the machine sleeps."""
    return time.monotonic()
