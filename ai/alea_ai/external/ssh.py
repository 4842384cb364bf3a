"""The turn protocol over the system's `ssh`, which brings the user's keys and known hosts."""

import re
import sqlite3
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from io import BufferedReader
from pathlib import Path
from typing import cast

from alea.errors import AleaError
from alea.paths import data_dir
from alea.protocol import Decoder, Event, Request, encode
from alea.text import quoted
from alea_ai.external.commands import split_command
from alea_ai.external.pipe import trace

_SSH_FAILED = 255
_MOST_GUESTS = 100  # at one time, of one bot at one server


def ssh_command(host: str, port: int | None, ssh: str) -> list[str]:
    if not host or host.startswith("-") or not host.isprintable() or " " in host:
        raise AleaError(f"{quoted(host)} is no host: give one such as alea.example")
    if with_port := re.fullmatch(r"([^:]+):([0-9]{1,5})", host):
        host, port = with_port[1], port or int(with_port[2])
    options = ["-T", "-o", "ServerAliveInterval=15", *(["-p", str(port)] if port else [])]
    return [*split_command(ssh, Path.cwd()), *options, "-s", "--", host, "alea"]


class SshLink:
    """`ssh` keeps the terminal, to ask for a passphrase, and ends when its input does."""

    def __init__(self, command: list[str], traced: bool) -> None:
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._traced = traced

    def send(self, request: Request) -> None:
        assert self._process.stdin
        if self._traced:
            trace("server", "<", request)
        with suppress(OSError):  # The events will end, and say why.
            self._process.stdin.write(encode(request))
            self._process.stdin.flush()

    def events(self) -> Iterator[Event]:
        """Raises AleaError when the connection ends."""
        decoder, output = Decoder(Event), cast(BufferedReader, self._process.stdout)
        while data := output.read1():
            for event in decoder.feed(data):
                if self._traced:
                    trace("server", ">", event)
                yield event
        if decoder.is_json is not None:
            raise AleaError("the connection was lost: the same command takes the seat back")
        if self._process.wait() == _SSH_FAILED:
            raise AleaError("ssh did not get in: check the host, and its port (--port)")
        raise AleaError("that host did not answer as an Alea server: check its port (--port)")

    def close(self) -> None:
        with suppress(OSError), self._process:
            self._process.kill()


class GuestPass:
    """A bot with no key is a guest. Its private code is kept here, to get the seat back with.

    SQLite serves as a lock that works everywhere and ends with the process: a second copy of the
    bot must not take the pass, and so the seat, of one that is still playing.
    """

    def __init__(self, whose: str) -> None:
        self._db = _first_free(sha256(whose.encode(errors="replace")).hexdigest()[:16])

    def read(self) -> str:
        return "".join(code for (code,) in self._db.execute("SELECT code FROM pass_v1"))

    def write(self, code: str) -> None:
        with suppress(sqlite3.Error), self._db:
            self._db.execute("REPLACE INTO pass_v1 (rowid, code) VALUES (1, ?)", (code,))

    def close(self) -> None:
        self._db.close()


def _first_free(name: str) -> sqlite3.Connection:
    folder = data_dir() / "passes"
    with suppress(OSError):
        folder.mkdir(0o700, parents=True, exist_ok=True)
    for number in range(_MOST_GUESTS):
        with suppress(sqlite3.Error):
            return _locked(folder / f"{name}-{number}.db")
    return _locked(":memory:")  # The bot can still play, though not come back.


def _locked(path: Path | str) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=0)
    try:
        db.executescript(
            "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE;"
            " CREATE TABLE IF NOT EXISTS pass_v1 (code TEXT NOT NULL); COMMIT"
        )
    except sqlite3.Error:
        db.close()
        raise
    return db
