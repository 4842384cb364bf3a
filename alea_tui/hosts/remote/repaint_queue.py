"""Repaints take turns, so that a line of chat to a hundred people holds up nobody's move."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from operator import attrgetter
from time import monotonic

_SECONDS_TO_ANSWER = 0.25  # A repaint this soon after a key is taken for the answer to it.
_HEAD_START = 1.0  # An answer goes before whatever is not this late.
_RIGHT_OF_WAY = 0.02
_AFTER_NO_ANSWER = 0.1  # with no right of way, or keys that do nothing could stop all painting


@dataclass(eq=False)
class PendingRepaints:
    """One terminal's repaints, and how urgent they are."""

    typed_at: float = -inf
    due: float = inf
    rank: float = inf
    repaints: list[Callable[[], None]] = field(default_factory=list)


class RepaintQueue:
    """Does one terminal's repaints in each round of the event loop, the most urgent first.

    A canvas that waits asks for no second repaint, so a busy server skips frames by itself.
    """

    def __init__(self) -> None:
        self._waiting: set[PendingRepaints] = set()
        self._typist: PendingRepaints | None = None  # who has the right of way
        self._way_made_at = -inf
        self._next: asyncio.Handle | None = None

    def lateness(self) -> float:
        now = monotonic()
        return max([0, *(now - pending.due for pending in self._waiting)])

    def order(self, pending: PendingRepaints, repaint: Callable[[], None], patience: float) -> None:
        pending.repaints.append(repaint)
        self._queue(pending, patience)

    def make_way(self, pending: PendingRepaints) -> None:
        """For a key, whose way to the store and back takes many rounds of the loop."""
        pending.typed_at = now = monotonic()
        if now >= self._way_made_at + _AFTER_NO_ANSWER:
            self._typist, self._way_made_at = pending, now
        if pending.repaints:
            self._queue(pending, 0)

    def leave(self, pending: PendingRepaints) -> None:
        self._waiting.discard(pending)
        pending.repaints.clear()

    def _queue(self, pending: PendingRepaints, patience: float) -> None:
        now = monotonic()
        is_answer = now - pending.typed_at < _SECONDS_TO_ANSWER
        pending.due = min(pending.due, now + patience)
        pending.rank = min(pending.rank, now - _HEAD_START if is_answer else pending.due)
        self._waiting.add(pending)
        self._work_in(0)

    def _work_in(self, seconds: float) -> None:
        if self._next:
            self._next.cancel()
        self._next = asyncio.get_running_loop().call_later(seconds, self._work)

    def _work(self) -> None:
        self._next = None
        if not self._waiting:
            return
        now, pending = monotonic(), min(self._waiting, key=attrgetter("rank"))
        rest = self._way_made_at + _RIGHT_OF_WAY - now
        if rest > 0 and pending.rank > now - _HEAD_START:
            self._work_in(rest)
            return
        if pending is self._typist:
            self._typist, self._way_made_at = None, -inf
        self._waiting.remove(pending)
        repaints, pending.repaints, pending.due, pending.rank = pending.repaints, [], inf, inf
        self._work_in(0)
        for repaint in repaints:
            repaint()
