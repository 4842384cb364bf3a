"""Real servers on free loopback ports, and real SSH clients for them."""

import asyncio
import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from functools import cache, partial
from itertools import count

import asyncssh
import pytest

from alea import protocol as p
from alea.paths import data_dir
from alea_ai.strategies import limit_building
from alea_server.gateway.config import ServerConfig, ServerLimits
from alea_server.processes.hub_process import open_hub_process
from alea_server.processes.line import Line
from alea_server.processes.messages import FromHub, FromWorker
from alea_server.processes.remote import Remote
from alea_server.processes.ways_in import open_ways_in
from alea_server.processes.worker_requests import WorkerRequests
from alea_tui.hosts.remote.host import RemoteHost
from alea_tui.kit.internals import many_apps
from tests.server.harness import Client, seat_together
from tests.terminal import PATIENCE, Glass, until

# A slow test machine is no reason to shed load, and no test waits for a strategy.
CALM = {"animation_lag_ms": 1e6, "newcomer_lag_ms": 1e6, "strategy_builds": 0}
AT_TABLE = "l Log"  # in the footer of every game
# .ci/check-install names the `alea` of another environment.
ALEA = (
    [os.environ["ALEA_PROGRAM"]]
    if "ALEA_PROGRAM" in os.environ
    else [sys.executable, "-m", "alea_tui"]
)
_FILES = count()


@asynccontextmanager
async def serving(settings=None, **limits):
    """A hub and a worker on the test's own event loop, with files in ALEA_HOME. It starts at once.

    All between the two crosses a real line.
    """
    config = ServerConfig(port=0, limits=ServerLimits(**CALM | limits), **settings or {})
    limit_building(queued=config.limits.strategy_builds)
    async with AsyncExitStack() as stack:
        stack.callback(limit_building)
        stack.enter_context(many_apps())
        process = await stack.enter_async_context(open_hub_process(data_dir(), config))
        near, far = [await Line.open(end) for end in socket.socketpair()]
        remote = Remote(far)
        ways_in = await stack.enter_async_context(
            open_ways_in(process.setup, remote.hub, remote.admission, RemoteHost())
        )
        ends = asyncio.gather(_attend(near, process), remote.follow(far.messages(FromHub)))
        stack.push_async_callback(asyncio.wait_for, ends, PATIENCE)
        stack.push_async_callback(process.hub.close)
        for line in (near, far):
            stack.callback(line.close)
        for way, sock in process.sockets.items():
            listen = asyncio.get_running_loop().create_server
            stack.callback((await listen(partial(ways_in.new_protocol, way), sock=sock)).close)
        server = Server(process.setup.ssh.port)
        server.hub, server.admission = process.hub, process.admission
        server.gateway, server.web = ways_in.gateway, ways_in.web
        server.self_check = ways_in.ssh.self_check
        stack.callback(server.hang_up)
        yield server


async def _attend(line, process):
    with closing(WorkerRequests(line, process.hub, process.admission)) as requests:
        async for message in line.messages(FromWorker):
            await requests.take(message)


@contextmanager
def server_process(home=None, flags=(), **limits):
    """`alea serve` itself, which takes a second to start. Its log goes to the file `log`."""
    home = home or data_dir()
    how = {"cwd": home, "env": os.environ | {"ALEA_HOME": str(home)}, "text": True}
    config, log = (home / f"server-{next(_FILES)}.{kind}" for kind in ("toml", "log"))
    config.write_text("[limits]\n" + "".join(f"{k} = {v}\n" for k, v in (CALM | limits).items()))
    command = [*ALEA, "serve", "--port", "0", "--config", config, *flags]
    with (
        log.open("w") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, **how) as process,
    ):
        try:
            ready = re.search(r"ssh -p (\d+) 127.0.0.1$", process.stdout.readline())
            assert ready, log.read_text()
            server = Server(int(ready[1]))
            server.process, server.log = process, log
            yield server
        finally:
            process.kill()


@cache
def key_of(name):
    return asyncssh.generate_private_key("ssh-ed25519")


def key_file(name):
    path = data_dir() / f"id_{name}"
    path.touch(0o600)
    key_of(name).write_private_key(path)
    return path


def another_address(last):
    """Options for a client that comes from 127.0.0.LAST."""
    if sys.platform == "darwin":
        pytest.skip("macOS has one loopback address")
    return {"local_addr": (f"127.0.0.{last}", 0)}


def needs(*programs):
    for program in programs:
        if not shutil.which(program):
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up(f"{program} is not installed")


def openssh(key=None):
    """The system's ssh, with none of this machine's keys or settings. Add the port and host."""
    needs("ssh")
    identity = ["-i", str(key)] if key else ["-o", "PubkeyAuthentication=no"]
    options = (
        "IdentitiesOnly=yes",
        "IdentityAgent=none",
        "StrictHostKeyChecking=no",
        "UserKnownHostsFile=/dev/null",
        "LogLevel=ERROR",
    )
    return ["ssh", "-F", "none", *identity, *(f"-o{option}" for option in options)]


class Server:
    """Each name has a key of its own, unless it comes as a guest."""

    def __init__(self, port):
        self.port = port
        self._connections = []

    async def connect(self, name, *, guest=False, **options):
        defaults = {
            "client_keys": None if guest else [key_of(name)],
            "password": "",  # Without one, asyncssh does not try the guests' way in.
            "known_hosts": None,
            "agent_path": None,
            "config": None,
            "x509_trusted_certs": None,
        }
        ssh = await asyncssh.connect("127.0.0.1", self.port, username=name, **defaults | options)
        self._connections.append(ssh)
        return ssh

    async def run(self, name, command, input="", **options):
        """A command with no terminal. Gives its `stdout`, `stderr` and `exit_status`."""
        ssh = await self.connect(name, **options)
        stdin = {"input": input} if input else {"stdin": asyncssh.DEVNULL}
        return await ssh.run(command, timeout=PATIENCE, **stdin)

    async def terminal(self, name, command=None, *, window=2**21, term="xterm-256color", **options):
        ssh = await self.connect(name, **options)
        _, terminal = await ssh.create_session(
            Terminal,
            command,
            term_type=term,
            term_size=(80, 24),
            encoding=None,
            window=window,
        )
        return terminal

    async def link(self, name, **options):
        ssh = await self.connect(name, **options)
        return (await ssh.create_session(Link, subsystem="alea", encoding=None))[1]

    async def client(self, name, *, bot=False, **options):
        """One who speaks the protocol, and has been welcomed."""
        client = Client(await self.link(name, **options))
        client.send(p.Hello(p.VERSION, bot=bot))
        client.send(p.SetPace(0))
        await client.expect(p.Welcome)
        return client

    @asynccontextmanager
    async def openssh(self, name, command="", key=None):
        """A terminal by the system's own client, which is cut off at the end of the block."""
        line = (*openssh(key), "-tt", "-p", str(self.port), f"{name}@127.0.0.1", command)
        transport, terminal = await asyncio.get_running_loop().subprocess_exec(
            OpenSsh, *line, env=os.environ | {"TERM": "xterm-256color"}, start_new_session=True
        )
        try:
            yield terminal
        finally:
            transport.close()
            await terminal.ends()

    @asynccontextmanager
    async def others_playing(self, **options):
        """Two people are in a game as the block begins, and must be able to finish it after.

        Gives a function that has them make a move.
        """
        pair = [await self.client(name, **options) for name in ("castor", "pollux")]
        await seat_together(*pair, options={"target": 50})

        async def move():
            mover = pair[pair[0].view.state.to_move]
            await mover.move()
            await pair[mover is pair[0]].expect(p.Moved)

        await move()
        yield move
        first, second = await asyncio.gather(*(client.play_to_end(greedy) for client in pair))
        assert first == second and first.winners

    def hang_up(self):
        for ssh in self._connections:
            ssh.abort()


def greedy(prompt):
    """Takes 10 points or more, which ends a game of Centurion in few turns."""
    stops = [move for move in prompt.legal if move != "roll"]
    enough = [move for move in stops if int(move.partition(":")[2]) >= 10]
    return (enough or prompt.legal)[0]


class _Screen(Glass):
    is_closed = False

    async def ends(self):
        """Gives what was written after the screens were put away."""
        await until(lambda: self.is_closed, lambda: self.text)
        return self.raw.decode().rpartition("\x1b[?1049l")[2]


class OpenSsh(_Screen, asyncio.SubprocessProtocol):
    def connection_made(self, transport):
        self.process = transport

    def connection_lost(self, error):
        self.is_closed = True

    def pipe_data_received(self, fd, data):
        self.raw += data

    def type(self, keys):
        self.process.get_pipe_transport(0).write(keys.encode())


class _Session(asyncssh.SSHClientSession):
    is_closed = False

    def connection_made(self, channel):
        self.channel, self.ssh = channel, channel.get_connection()

    def connection_lost(self, error):
        self.is_closed = True

    def drop(self):
        """Cuts the line, with no goodbye."""
        self.ssh.abort()


class Terminal(_Screen, _Session):
    def data_received(self, data, datatype):
        self.raw += data

    def type(self, keys):
        self.channel.write(keys.encode())


class Link(_Session):
    def __init__(self):
        self._decoder, self._events = p.Decoder(p.Event), asyncio.Queue()

    def data_received(self, data, datatype):
        for event in self._decoder.feed(data):
            self._events.put_nowait(event)

    def connection_lost(self, error):
        super().connection_lost(error)
        self._events.put_nowait(p.Goodbye("the line is dead"))

    def send(self, request):
        if not self.channel.is_closing():
            self.channel.write(p.encode(request))

    async def receive(self):
        return await self._events.get()
