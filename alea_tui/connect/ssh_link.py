"""The turn protocol over the system's `ssh`, which brings the user's keys and known hosts."""

import asyncio
import re
from asyncio.subprocess import PIPE, Process
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

from alea.errors import AleaError
from alea.protocol import Decoder, Event, Request, encode
from alea.text import quoted
from alea_ai.external.commands import split_command
from alea_ai.external.pipe import trace

_SSH_FAILED = 255
_CHUNK = 65_536


class LinkLostError(AleaError):
    """The connection has ended, or was never made."""


def ssh_command(host: str, port: int | None, ssh: str, name: str = "") -> list[str]:
    """Returns the command that connects. `name` is the user to log in as, unless `host` has one."""
    if not host or host.startswith("-") or not host.isprintable() or " " in host:
        raise AleaError(f"{quoted(host)} is no host: give one such as alea.example")
    if with_port := re.fullmatch(r"([^:]+):([0-9]{1,5})", host):
        host, port = with_port[1], port or int(with_port[2])
    if name and "@" not in host:
        user = re.sub(r"\W", "_", name)  # ssh refuses spaces and the signs of a shell.
        host = f"{user}@{host}"
    options = ["-T", "-o", "ServerAliveInterval=15", *(["-p", str(port)] if port else [])]
    return [*split_command(ssh, Path.cwd()), *options, "-s", "--", host, "alea"]


class SshLink:
    """A link through an `ssh` process, which may ask for a passphrase and ends with its input."""

    def __init__(self, ssh: Process, traced: bool) -> None:
        assert ssh.stdin and ssh.stdout
        self._ssh, self._requests, self._output = ssh, ssh.stdin, ssh.stdout
        self._traced = traced
        self._decoder = Decoder(Event)
        self._events: deque[Event] = deque()

    def send(self, request: Request) -> None:
        if self._traced:
            trace("server", "<", request)
        self._requests.write(encode(request))  # If this fails, the events will end and say why.

    async def receive(self) -> Event:
        """Waits for the next event. Raises LinkLostError when the connection ends."""
        while not self._events:
            data = await self._output.read(_CHUNK)
            if not data:
                raise LinkLostError(await self._why_it_ended())
            self._events += self._decoder.feed(data)
        if self._traced:
            trace("server", ">", self._events[0])
        return self._events.popleft()

    async def _why_it_ended(self) -> str:
        if self._decoder.is_json is not None:
            return "the connection was lost: the same command takes the seat back"
        if await self._ssh.wait() == _SSH_FAILED:
            return "ssh did not get in: check the host, and its port (--port)"
        return "that host did not answer as an Alea server: check its port (--port)"

    def close(self) -> None:
        self._requests.close()
        with suppress(ProcessLookupError):
            self._ssh.kill()


@asynccontextmanager
async def open_ssh_link(command: list[str], traced: bool) -> AsyncIterator[SshLink]:
    ssh = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE)
    try:
        with closing(SshLink(ssh, traced)) as link:
            yield link
    finally:
        await ssh.wait()
