"""Garbage collection in short steps.

Python's full collection would stop every game for half a second on a busy server. There it runs
only when memory has outgrown the number of visits, which mostly happens after a crowd has gone.
With few visits it is quick, and runs now and then: each browser leaves some of aiohttp's cycles.
"""

import asyncio
import gc
import sys
from collections.abc import Sized
from time import monotonic

from alea_server.gateway.log import log_event

_PERIOD = 0.1
_BLOCKS_PER_VISIT = 7_500  # about three times what one holds
_GROWTH = 1.1
_FEW_VISITS = 100
_SECONDS_WITH_FEW = 300
_NOTED_PAUSE = 0.1


async def collect_garbage(visits: Sized) -> None:
    """Runs the process's garbage collection for good. Start it once all is imported."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(2000, 2, 1 << 30)
    least = sys.getallocatedblocks()
    allowed = _GROWTH * least
    began = monotonic()
    while True:
        for _ in range(10):
            await asyncio.sleep(_PERIOD)
            gc.collect(1)
        is_due = len(visits) <= _FEW_VISITS and monotonic() - began > _SECONDS_WITH_FEW
        if is_due or _unexplained(visits) > allowed:
            began = monotonic()
            gc.collect()
            allowed = _GROWTH * max(least, _unexplained(visits))
            if (pause := monotonic() - began) > _NOTED_PAUSE:
                log_event("collected", pause_ms=round(1000 * pause), visits=len(visits))


def _unexplained(visits: Sized) -> int:
    """Returns the blocks of memory in use beyond what these visits could need."""
    return sys.getallocatedblocks() - _BLOCKS_PER_VISIT * len(visits)
