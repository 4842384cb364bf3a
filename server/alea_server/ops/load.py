"""How far the event loop or the drawing is behind, and so what the server should shed."""

import asyncio
from collections import deque
from collections.abc import Callable
from statistics import fmean, median
from time import monotonic, thread_time

from alea_server.ops.config import ServerLimits
from alea_server.ops.log import log_event

_PERIOD = 0.1
_SAMPLES = 15
_ROOM_FOR_ANIMATION = 0.4  # the share of a core in use; animation may double it


class Load:
    """Goes by the median lag, so that one long pause sheds nothing."""

    def __init__(self, limits: ServerLimits) -> None:
        self.sheds_animation = False
        self.sheds_newcomers = False
        self._limits = limits
        self._lags = deque([0.0] * _SAMPLES, _SAMPLES)
        self._shares = self._lags.copy()

    async def watch(self, lateness: Callable[[], float], on_change: Callable[[], None]) -> None:
        while True:
            began, worked = monotonic(), thread_time()
            await asyncio.sleep(_PERIOD)
            seconds = monotonic() - began
            if self.take(max(seconds - _PERIOD, lateness()), (thread_time() - worked) / seconds):
                on_change()

    def take(self, lag: float, share: float) -> bool:
        """Takes in seconds of lag and the share of a core. Says whether that changed anything."""
        self._shares.append(share)
        self._lags.append(lag)
        before = self.sheds_animation, self.sheds_newcomers
        lag_ms = 1000 * median(self._lags)
        # What was shed comes back at half the lag, or it would flicker.
        self.sheds_newcomers = lag_ms * (1 + before[1]) > self._limits.newcomer_lag_ms
        self.sheds_animation = (
            self.sheds_newcomers
            or lag_ms * (1 + before[0]) > self._limits.animation_lag_ms
            or (before[0] and fmean(self._shares) > _ROOM_FOR_ANIMATION)
        )
        if before == (self.sheds_animation, self.sheds_newcomers):
            return False
        shed = "animation" * self.sheds_animation + "+newcomers" * self.sheds_newcomers
        log_event("load", lag_ms=round(lag_ms), shedding=shed or "nothing")
        return True
