import asyncio
from collections.abc import Callable, Coroutine
from time import monotonic


class Stopwatch:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._since: float | None = None

    @property
    def seconds(self) -> float:
        return self._seconds + (0 if self._since is None else monotonic() - self._since)

    def run(self, running: bool) -> None:
        self._seconds = self.seconds
        self._since = monotonic() if running else None


class Alarm:
    """Runs a coroutine at a time that can be moved until it comes."""

    def __init__(self, ring: Callable[[], Coroutine[None, None, None]]) -> None:
        self._ring = ring
        self._timer: asyncio.TimerHandle | None = None
        self._ringing: set[asyncio.Task[None]] = set()

    def set(self, when: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        if when is not None:
            self._timer = asyncio.get_running_loop().call_later(when - monotonic(), self._start)

    def _start(self) -> None:
        task = asyncio.create_task(self._ring())
        self._ringing.add(task)
        task.add_done_callback(self._ringing.discard)

    def cancel(self) -> None:
        self.set(None)
        for task in self._ringing:
            task.cancel()
