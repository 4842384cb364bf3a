"""Ending in good order when the process is told to."""

import asyncio
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")  # Windows has only the first two.


@contextmanager
def stopping_by(stop: Callable[[], object]) -> Iterator[list[int]]:
    """Calls `stop` on the event loop at the first signal to end. Yields a list of those heard."""
    loop = asyncio.get_running_loop()
    heard: list[int] = []

    def handle(number: int, frame: object) -> None:
        if not heard:
            loop.call_soon_threadsafe(stop)
        heard.append(number)

    with ExitStack() as undo:
        for name in _ENDINGS:
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                usual_handler = signal.signal(number, handle)
                undo.callback(signal.signal, number, usual_handler)
        yield heard
