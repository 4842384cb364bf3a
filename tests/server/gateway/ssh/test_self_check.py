"""A server is ready only once a session of its own has reached the lobby."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from alea.errors import AleaError
from alea_server.admin.socket import send_order
from tests.server.gateway.ssh.harness import server_process, serving
from tests.terminal import PATIENCE, until


def broken(*args):
    raise RuntimeError("a fault of ours")


async def test_it_leaves_no_account_arrival_or_name_behind(home, caplog):
    caplog.set_level("INFO", "alea")
    async with serving(arrivals_per_minute=1) as server:
        await server.self_check.run()
        with closing(sqlite3.connect(home / "server.db")) as db:
            await until(lambda: not db.execute("SELECT * FROM accounts").fetchall())
        assert not caplog.text and not server.gateway.visits
        assert (await server.client("selfcheck")).welcome.name == "selfcheck"
        assert "arrived name=selfcheck" in caplog.text


def test_a_ban_on_its_own_address_does_not_stop_the_start(home):
    with server_process():
        send_order(home, "ban", "127.0.0.1", "")
    with server_process():
        assert "127.0.0.1" in send_order(home, "bans")


@pytest.mark.parametrize(
    "where",
    [
        "alea_server.gateway.ssh.connection.SshConnection.session_requested",
        "alea_tui.screens.lobby.lobby.LobbyPage.paint",
    ],
)
async def test_it_gives_the_cause_of_a_failure(where, monkeypatch):
    monkeypatch.setattr(where, broken)
    async with serving() as server:
        with pytest.raises(AleaError, match=r"did not reach the lobby: .*a fault of ours"):
            await server.self_check.run()


def test_a_server_that_lets_nobody_in_exits_and_never_says_ready(monkeypatch):
    monkeypatch.delenv("ALEA_DEBUG")
    program = (
        "import asyncssh; asyncssh.SSHServerConnection.create_server_channel = lambda self: None;"
        "import runpy; runpy.run_module('alea_tui', run_name='__main__')"
    )
    command = [sys.executable, "-c", program, "serve", "--port", "0", "--workers", "0"]
    run = subprocess.run(command, capture_output=True, text=True, timeout=2 * PATIENCE)
    assert (run.returncode, run.stdout) == (1, "")
    assert "did not reach the lobby: TypeError" in run.stderr.splitlines()[-1]
