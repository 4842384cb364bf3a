"""A whole server, as it starts and stops."""

import asyncio

import pytest

from alea import protocol as p
from alea.errors import AleaError
from alea.paths import data_dir
from alea_server.gateway.config import ServerConfig, ServerLimits
from alea_server.processes.serving import open_server
from alea_tui.hosts.driver import RESTORE
from alea_tui.hosts.remote.host import RemoteHost
from tests.server.gateway.ssh.harness import (
    AT_TABLE,
    Server,
    server_process,
    serving,
)
from tests.server.harness import seat_together
from tests.terminal import PATIENCE


@pytest.mark.parametrize(
    ("settings", "line"),
    [
        ({"public_host": "alea.example:22"}, "alea.example"),
        ({"public_host": "alea.example"}, "-p {} alea.example"),
        ({"host": "localhost"}, "-p {} localhost"),
    ],
)
async def test_invitations_name_the_public_host(home, settings, line):
    async with open_server(home, ServerConfig(port=0, **settings), RemoteHost()) as (setup, _):
        ssh = setup.ssh
        client = await Server(ssh.port).client("ann")
        assert client.welcome.invite == f"ssh -t {line.format(ssh.port)} join"
        assert client.welcome.export == f"ssh {line.format(ssh.port)} games"
        client.link.drop()


def test_a_server_that_cannot_start_says_why(alea, home):
    assert "cannot read" in alea("serve", "--config", home / "none.toml")[2]
    assert "the public host is a name" in alea("serve", "--public-host", "ssh://x")[2]


def test_web_settings_with_no_web_port_stop_the_start(alea, tmp_path):
    (tmp_path / "alea.toml").write_text("web_proxies = ['127.0.0.1']")
    for given in (("--web-url", "https://alea.example"), ("--config", tmp_path / "alea.toml")):
        code, _, errors = alea("serve", "--port", "0", *given)
        assert code == 2
        assert "add --web-port" in errors


async def test_sigterm_says_goodbye_and_restores_every_terminal(home):
    with server_process() as server:
        assert "Friends on other machines cannot connect" in server.process.stdout.readline()
        ann = await server.client("ann")
        await seat_together(ann, seats=2)
        async with server.openssh("bob", f"watch {ann.code}") as bob:
            stalled = await server.terminal("cyra")
            await bob.sees(AT_TABLE)
            await stalled.sees("Salve")
            stalled.ssh._transport.pause_reading()
            for folder, cause in ((home, "already running"), (home / "2", "the port is in use")):
                with pytest.raises(AleaError, match=cause):
                    async with open_server(folder, ServerConfig(port=server.port), RemoteHost()):
                        pass
            server.process.terminate()
            assert "The server is stopping. Your game is saved." in await bob.ends()
        assert RESTORE in bob.raw and "stopping" in (await ann.expect(p.Goodbye)).reason
        assert await asyncio.to_thread(server.process.wait, PATIENCE) == 0
        server.hang_up()
    events = [line.split()[1] for line in server.log.read_text().splitlines()]
    assert events == [
        "worker_started",
        "started",
        "arrived",
        "table",
        *["arrived"] * 2,
        *["left"] * 3,
        "stopped",
    ]


async def test_a_second_server_in_the_folder_touches_no_game():
    async with serving() as server:
        ann = await server.client("ann")
        await seat_together(ann, seats=2)
        code = ann.code
        await ann.ask(p.Leave(), p.Left)
        hasty = ServerConfig(port=0, limits=ServerLimits(keep_days=0))
        with pytest.raises(AleaError, match="already running"):
            async with open_server(data_dir(), hasty, RemoteHost()):
                pass
        await ann.ask(p.Join(code), p.Seated)
