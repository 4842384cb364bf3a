"""A child process on pipes that cannot outstay its time, or outlive us."""

import io
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import cast

from alea_ai.processes.blas import ONE_THREAD

_REAPER = str(Path(__file__).with_name("reaper.py"))
_BACKGROUND_NICENESS = 10
_TICK = 0.05
_TAIL_BYTES = 2000
_MARK = b"\0"


class Child:
    """A process whose reads and writes block. A watchdog ends them by killing it if it is late."""

    def __init__(
        self,
        command: Sequence[str],
        folder: Path | None = None,
        environment: Mapping[str, str] | None = None,
        echo: Callable[[str], None] | None = None,
        background: bool = False,
    ) -> None:
        """Starts the command.

        An `environment` replaces ours, and `echo` gets each line of its standard error. In the
        `background`, it gives way to other processes.
        """
        self.late = False
        self._allowance: list[float] = []
        self._tail = b""
        self._marked = threading.Event()
        self._killed = threading.Event()
        errors, self._errors_in = _pipe()
        lifeline, self._lifeline = _pipe()
        flags = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
        if background:
            flags |= getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
        with lifeline:
            is_unix = sys.platform != "win32"
            reaper = [sys.executable, "-I", "-S", _REAPER, str(lifeline.fileno())]
            reaper.append(str(_BACKGROUND_NICENESS if background else 0))
            self._process = subprocess.Popen(
                [*reaper, *command] if is_unix else command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._errors_in,
                cwd=folder,
                env=environment,
                pass_fds=[lifeline.fileno()] if is_unix else [],
                # Ctrl+C is for Alea alone, or it would look like a crash.
                start_new_session=is_unix,
                creationflags=flags,
            )
        self.input = cast(io.BufferedWriter, self._process.stdin)
        self.output = cast(io.BufferedReader, self._process.stdout)
        threading.Thread(target=self._drain, args=(errors, echo), daemon=True).start()
        threading.Thread(target=self._watch, daemon=True).start()

    def allow(self, seconds: float | None, has_moved: Callable[[], bool] = lambda: False) -> None:
        """Starts the clock afresh, or stops it. It also starts afresh whenever `has_moved()`."""
        self._seconds, self._has_moved = seconds or 0, has_moved
        self._allowance = [] if seconds is None else [seconds + _TICK]

    def _watch(self) -> None:
        """Counts down the child's time in a thread, and kills the child when it runs out."""
        # Counting ticks, unlike reading a clock, does not charge the child for Ctrl+Z.
        while not self._killed.wait(_TICK):
            if allowance := self._allowance:
                allowance[0] = self._seconds if self._has_moved() else allowance[0] - _TICK
                if allowance[0] <= 0:
                    self.late = True
                    self.kill()

    def _drain(self, errors: io.FileIO, echo: Callable[[str], None] | None) -> None:
        """Reads the child's standard error in a thread, and keeps the end of it."""
        with errors:
            while data := errors.read(1 << 16):
                text = data.replace(_MARK, b"")
                self._tail = (self._tail + text)[-_TAIL_BYTES:]
                if echo:
                    for line in text.decode(errors="replace").splitlines():
                        echo(line)
                if text != data:
                    self._marked.set()

    def take_errors(self) -> str:
        """Returns the end of what the child has written to standard error since the last call."""
        # All that it wrote has arrived once a mark has come through the same pipe.
        self._marked.clear()
        with suppress(OSError, ValueError):
            self._errors_in.write(_MARK)
            self._marked.wait(5)
        tail, self._tail = self._tail, b""
        return tail.decode(errors="replace")

    def wait(self, seconds: float) -> int | None:
        """Returns the exit code if the child ends by itself in that time, and otherwise None."""
        with suppress(subprocess.TimeoutExpired):
            return self._process.wait(seconds)
        return None

    def kill(self) -> None:
        self._killed.set()
        self._lifeline.close()
        if sys.platform == "win32" and self._process.poll() is None:
            tree = ["taskkill", "/F", "/T", "/PID", str(self._process.pid)]
            subprocess.run(tree, capture_output=True, check=False)

    def close(self, grace: float = 0) -> None:
        """Ends the child and all that it started, after `grace` seconds to end by itself."""
        try:
            if grace:
                self.allow(grace)
                with suppress(OSError):
                    self.input.close()
                self.wait(grace)
        finally:
            self.kill()
            self.wait(5)
            for stream in (self.input, self.output, self._errors_in):
                with suppress(OSError):
                    stream.close()


def run_function(function: Callable[..., None], *args: str, background: bool = False) -> Child:
    """Runs one of Alea's functions in a child. Unlike `multiprocessing`, it imports no script."""
    name = function.__name__
    code = f"import sys; from {function.__module__} import {name}; {name}(*sys.argv[1:])"
    # -P keeps the working directory, where a bot's author may have an alea.py, off the path.
    command = [sys.executable, "-Pc", code, *args]
    return Child(command, environment={**os.environ, **ONE_THREAD}, background=background)


def _pipe() -> tuple[io.FileIO, io.FileIO]:
    reading, writing = os.pipe()
    return io.FileIO(reading, "r"), io.FileIO(writing, "w")
