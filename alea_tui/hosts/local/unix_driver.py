"""Textual's driver for Unix, made to outlast odd keys and a terminal that has gone."""

import os
from collections.abc import Callable
from typing import Any, TextIO

from textual.drivers.linux_driver import LinuxDriver


class UnixDriver(LinuxDriver):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._file = _Output(self._file, self._end)  # type: ignore[assignment, arg-type]
        self._is_suspended = False

    def _sigtstp_application(self, *_: object) -> None:
        self._is_suspended = True
        super()._sigtstp_application()

    def _sigcont_application(self, *_: object) -> None:
        """A closed window sends SIGCONT too, and threads started twice would never be stopped."""
        if self._is_suspended:
            self._is_suspended = False
            super()._sigcont_application()

    def run_input_thread(self) -> None:
        while not self.exit_event.is_set():
            try:
                super().run_input_thread()
            except ValueError:
                continue  # A key that is not UTF-8, or a code that Textual cannot read.
            except OSError:
                self._end()
                return

    def _end(self) -> None:
        self._loop.call_soon_threadsafe(self._app.exit)


class _Output:
    """If Textual's writing thread died of an error, the app would wait for it for ever."""

    def __init__(self, stream: TextIO, on_loss: Callable[[], None]) -> None:
        self._stream = stream
        self._on_loss = on_loss

    def write(self, text: str) -> None:
        try:
            self._stream.write(text)
            self._stream.flush()
        except OSError:
            with open(os.devnull, "w") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), self._stream.fileno())
            self._on_loss()

    def flush(self) -> None:
        """Every write does."""
