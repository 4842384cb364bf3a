"""Repaints take turns, so that a line of chat to a hundred people holds up nobody's move."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from heapq import heappop, heappush
from itertools import count
from math import inf
from time import monotonic

_SECONDS_TO_ANSWER = 0.25  # A repaint this soon after a key is taken for the answer to it.
_HEAD_START = 1.0  # An answer goes before whatever is not this late.
_RIGHT_OF_WAY = 0.02
_AFTER_NO_ANSWER = 0.1  # with no right of way, or keys that do nothing could stop all painting
_SECONDS_IN_A_ROUND = 0.002  # of the event loop, which has a cost of its own


class Patience(float, Enum):
    """The seconds after which a repaint that answers no key is late."""

    TABLE = 0.1
    FRAME = 0.2  # of an animation, or a clock's tick
    ELSEWHERE = 1.0


@dataclass(eq=False)
class PendingRepaints:
    """One terminal's repaints, and how urgent they are."""

    typed_at: float = -inf
    due: float = inf
    rank: float = inf
    repaints: list[Callable[[], None]] = field(default_factory=list)

    def take(self) -> list[Callable[[], None]]:
        """Returns the repaints, and leaves none pending."""
        repaints = self.repaints
        self.repaints = []
        self.due = self.rank = inf
        return repaints


class RepaintQueue:
    """Does a few terminals' repaints in each round of the event loop, the most urgent first.

    A canvas that waits asks for no second repaint, so a busy server skips frames by itself.
    """

    def __init__(self) -> None:
        # A heap, by rank and then by arrival. An entry is void once its terminal has another rank.
        self._waiting: list[tuple[float, int, PendingRepaints]] = []
        self._arrivals = count()
        self._typist: PendingRepaints | None = None  # who has the right of way
        self._way_made_at = -inf
        self._is_working = False
        self._rest: asyncio.TimerHandle | None = None

    def lateness(self) -> float:
        """Returns how many seconds overdue the most overdue repaint is."""
        now = monotonic()
        return max([0, *(now - pending.due for _, _, pending in self._waiting)])

    def order(self, pending: PendingRepaints, repaint: Callable[[], None], patience: float) -> None:
        pending.repaints.append(repaint)
        self._queue(pending, patience)

    def make_way(self, pending: PendingRepaints) -> None:
        """Holds other repaints back for a moment, since a key has been pressed at this terminal.

        Its way to the store and back takes many rounds of the loop. Only other tables' news goes on
        meanwhile, which is little and is waited for too.
        """
        now = monotonic()
        pending.typed_at = now
        if now >= self._way_made_at + _AFTER_NO_ANSWER:
            self._typist, self._way_made_at = pending, now
        if pending.repaints:
            self._queue(pending, 0)

    def leave(self, pending: PendingRepaints) -> None:
        pending.take()

    def _queue(self, pending: PendingRepaints, patience: float) -> None:
        """Queues a terminal by when it is due, or ahead of that if it is answering a key."""
        now = monotonic()
        is_answer = now - pending.typed_at < _SECONDS_TO_ANSWER and patience is not Patience.FRAME
        pending.due = min(pending.due, now + patience)
        rank = now - _HEAD_START if is_answer else pending.due
        if rank < pending.rank:
            pending.rank = rank
            heappush(self._waiting, (rank, next(self._arrivals), pending))
            self._work_soon()

    def _work_soon(self) -> None:
        if not self._is_working:
            self._is_working = True
            asyncio.get_running_loop().call_soon(self._work)

    def _work(self) -> None:
        self._is_working = False
        until = monotonic() + _SECONDS_IN_A_ROUND
        while self._paint_next():
            if monotonic() > until:
                self._work_soon()
                return

    def _paint_next(self) -> bool:
        """Does the most urgent terminal's repaints, unless they must give way to a key."""
        waiting = self._waiting
        while waiting and waiting[0][0] != waiting[0][2].rank:
            heappop(waiting)
        if not waiting:
            return False
        now = monotonic()
        rank, _, pending = waiting[0]
        rest = self._way_made_at + _RIGHT_OF_WAY - now
        if rest > 0 and rank > now + Patience.TABLE:
            self._rest = self._rest or asyncio.get_running_loop().call_later(rest, self._end_rest)
            return False
        if pending is self._typist:
            self._typist, self._way_made_at = None, -inf
        heappop(waiting)
        for repaint in pending.take():
            repaint()
        return True

    def _end_rest(self) -> None:
        self._rest = None
        self._work_soon()
