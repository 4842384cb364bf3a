"""How far the event loop or the drawing is behind, and so what the server should shed."""

import asyncio
import os
from collections import deque
from collections.abc import Callable, Sized
from statistics import fmean, median
from time import monotonic, thread_time
from typing import NamedTuple

from alea_server.gateway.config import ServerLimits
from alea_server.gateway.log import log_event

SILENT_SECONDS = 3  # with no report, after which a process is taken to have stopped
_PERIOD = 0.1
_SAMPLES = 15
_ROOM_FOR_ANIMATION = 0.4  # the share of a core in use; animation may double it


class LoadReport(NamedTuple):
    """A process that draws screens makes one such report each second."""

    pid: int
    visitors: int
    lag_ms: int
    shedding: str


async def measure_lag_ms() -> int:
    """Samples this process's event loop for half a second."""
    lags = []
    for _ in range(5):
        began = monotonic()
        await asyncio.sleep(_PERIOD)
        lags.append(max(0, monotonic() - began - _PERIOD))
    return round(1000 * median(lags))


class Load:
    """This decides what to shed.

    It goes by the median lag, so that one long pause sheds nothing.
    """

    def __init__(self, limits: ServerLimits) -> None:
        self.sheds_animation = False
        self.sheds_newcomers = False
        self._limits = limits
        self._lags = deque([0.0] * _SAMPLES, _SAMPLES)
        self._shares = self._lags.copy()

    @property
    def _shedding(self) -> str:
        if self.sheds_newcomers:
            return "animation+newcomers"
        return "animation" if self.sheds_animation else "nothing"

    async def keep_reporting(self, visits: Sized, tell: Callable[[LoadReport], None]) -> None:
        while True:
            lag_ms = round(1000 * median(self._lags))
            tell(LoadReport(os.getpid(), len(visits), lag_ms, self._shedding))
            await asyncio.sleep(1)

    async def watch(self, lateness: Callable[[], float], on_change: Callable[[], None]) -> None:
        """Samples the lag and the CPU for ever, and calls `on_change` when what is shed changes."""
        while True:
            began = monotonic()
            worked = thread_time()
            await asyncio.sleep(_PERIOD)
            seconds = monotonic() - began
            if self.take(max(seconds - _PERIOD, lateness()), (thread_time() - worked) / seconds):
                on_change()

    def take(self, lag: float, share: float) -> bool:
        """Adds a sample of the lag in seconds and the share of a core.

        Says if the shedding changed.
        """
        self._shares.append(share)
        self._lags.append(lag)
        was_shedding_animation = self.sheds_animation
        was_shedding_newcomers = self.sheds_newcomers
        lag_ms = 1000 * median(self._lags)
        animation_limit: float = self._limits.animation_lag_ms
        newcomer_limit: float = self._limits.newcomer_lag_ms
        # What was shed comes back at half the lag, or it would flicker.
        if was_shedding_animation:
            animation_limit /= 2
        if was_shedding_newcomers:
            newcomer_limit /= 2
        self.sheds_newcomers = lag_ms > newcomer_limit
        self.sheds_animation = (
            self.sheds_newcomers
            or lag_ms > animation_limit
            or (was_shedding_animation and fmean(self._shares) > _ROOM_FOR_ANIMATION)
        )
        if (self.sheds_animation, self.sheds_newcomers) == (
            was_shedding_animation,
            was_shedding_newcomers,
        ):
            return False
        log_event("load", lag_ms=round(lag_ms), shedding=self._shedding)
        return True
