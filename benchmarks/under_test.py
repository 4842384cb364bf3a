"""A real `alea serve` on loopback, in a folder of its own, as the benchmarks watch it. Linux."""

import asyncio
import os
import re
import resource
import sqlite3
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from subprocess import PIPE
from typing import Any

import aiohttp
import psutil  # type: ignore[import-untyped]

PATIENCE = 60
MEGABYTE = 1e6


class Server:
    """It can be started again after a kill, with the same store and log."""

    def __init__(self, folder: Path, python: str) -> None:
        """`python` may also be a checkout, which this Python then runs."""
        self.folder, self._python = folder, python
        self.port = self.web_port = 0
        self.has_pages = False  # Releases before 1.4.0 showed a browser a terminal.
        self._log, self._log_file = "", folder / "log"
        self._log_read = self._log_at_start = 0
        self._store: sqlite3.Connection | None = None

    async def start(self, has_web: bool = True) -> None:
        env = os.environ | {"ALEA_HOME": str(self.folder), "PYTHONDONTWRITEBYTECODE": ""}
        if self._python != sys.executable:  # Another installation is left as it is.
            env["PYTHONPYCACHEPREFIX"] = str(self.folder / "bytecode")
        python = self._python
        if Path(python).is_dir():
            env["PYTHONPATH"] = os.pathsep.join([python, f"{python}/ai", f"{python}/server"])
            python = sys.executable
        command = [python, "-m", "alea_tui", "serve", "--config", "alea.toml", "--port", "0"]
        if has_web:
            command += ["--web-port", "0"]
        with self._log_file.open("a") as log:
            self._log_at_start = len(self.log)
            self._child = await asyncio.create_subprocess_exec(
                *command, cwd=self.folder, env=env, stdout=PIPE, stderr=log
            )
        self.hub = psutil.Process(self._child.pid)
        self.port = await self._announced(rb"-p (\d+)")
        if has_web:
            self.web_port = await self._announced(rb"http://\S+:(\d+)")
            async with aiohttp.request(
                "HEAD", f"http://127.0.0.1:{self.web_port}/static/page.js"
            ) as script:
                self.has_pages = script.ok

    async def _announced(self, port: bytes) -> int:
        assert self._child.stdout
        found = re.search(port, await asyncio.wait_for(self._child.stdout.readline(), PATIENCE))
        assert found, f"The server has not started:\n{self.log[-2000:]}"
        return int(found[1])

    async def stop(self) -> None:
        self._close_store()
        with suppress(ProcessLookupError):
            self._child.terminate()
        await self._child.wait()

    def kill_hub(self) -> None:
        self.hub.kill()
        self._close_store()  # or the next hub would find the store open, with nothing to recover

    @property
    def log(self) -> str:
        with self._log_file.open("rb") as file:
            file.seek(self._log_read)
            lines = b"".join(line for line in file if line.endswith(b"\n"))
        self._log_read += len(lines)
        self._log += lines.decode()
        return self._log

    @property
    def errors(self) -> list[str]:
        """Tracebacks, and whatever else in the log tells of no event or table."""
        usual = re.compile(r"\S+Z (\w+( \w+=.*)?|table \w+ opened: .*)")
        lines = self.log.splitlines()
        return [line for line in lines if "Traceback" in line or not usual.fullmatch(line)]

    @property
    def workers(self) -> list[psutil.Process]:
        """Those of this hub's children that have said that they are ready."""
        log = self.log[self._log_at_start :]
        started, ended = (
            set(map(int, re.findall(rf"Z worker_{what} pid=(\d+)", log)))
            for what in ("started", "ended")
        )
        return [child for child in self.hub.children() if child.pid in started - ended]

    @property
    def processes(self) -> dict[str, psutil.Process]:
        return {"hub": self.hub} | {f"worker {worker.pid}": worker for worker in self.workers}

    def stored(self, query: str, *values: object) -> list[Any]:
        if not self._store:
            self._store = sqlite3.connect(f"file:{self.folder / 'server.db'}?mode=ro", uri=True)
        with closing(self._store.execute(query, values)) as rows:
            return rows.fetchall()

    def _close_store(self) -> None:
        if self._store:
            self._store.close()
        self._store = None


@asynccontextmanager
async def serving(
    workers: int | None = None, python: str = sys.executable, has_web: bool = True, **limits: float
) -> AsyncIterator[Server]:
    """All that is not given keeps its default."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))  # for the clients
    settings = [] if workers is None else [f"workers = {workers}"]
    settings += ["[limits]", *(f"{key} = {value}" for key, value in limits.items())]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "alea.toml").write_text("\n".join(settings))
        server = Server(Path(folder), python)
        try:
            await server.start(has_web)
            yield server
        finally:
            await server.stop()


def cpu_of(process: psutil.Process) -> float:
    return float(sum(process.cpu_times()[:2]))
