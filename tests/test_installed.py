"""The three uses, through the `alea` program itself and the SSH clients that people have.

.ci/check-install runs these again on a new installation outside the checkout.
"""

import asyncio
import os
import pty
import re
import subprocess
import sys
import termios
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

import aiohttp
import asyncssh
import pytest

from alea import protocol as p
from alea import read_records
from alea.games import GAMES
from alea_server.admin.socket import send_order
from tests.server.gateway.ssh.harness import (
    ALEA,
    AT_TABLE,
    key_file,
    key_of,
    needs,
    openssh,
    server_process,
)
from tests.server.gateway.web.harness import new_cookie, visit
from tests.terminal import PATIENCE, Glass, until

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

HOST = "127.0.0.1"


@contextmanager
def on_a_terminal(*command):
    """Gives the process, its screen and a function that types."""
    loop, glass = asyncio.get_running_loop(), Glass()
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    env = os.environ | {"TERM": "xterm-256color", "HOME": str(Path.cwd())}
    loop.add_reader(ours, lambda: glass.raw.extend(os.read(ours, 65_536)))
    with subprocess.Popen(command, env=env, start_new_session=True, **streams) as process:
        try:
            yield process, glass, lambda keys: os.write(ours, keys.encode())
        finally:
            process.kill()
            loop.remove_reader(ours)
            os.close(ours)
            os.close(theirs)


async def test_a_solo_game_is_played_to_its_end():
    flags = ("-o", "target=20", "--vs", "ev", "--seed", "1", "--record", "game.alea")
    with on_a_terminal(*ALEA, "play", "centurion", *flags) as (process, screen, press):
        await screen.sees(AT_TABLE)
        keys = cycle("+rs")  # Play faster, roll and stop. A key that is not on offer does nothing.
        async with asyncio.timeout(PATIENCE):
            while "Rematch" not in screen.text:
                press(next(keys))
                await asyncio.sleep(0.05)
        press("\x03")
        await until(lambda: process.poll() is not None, lambda: screen.text)
    (record,) = read_records(Path("game.alea").read_text("utf-8"))
    assert process.returncode == 0 and max(record.game.replay(record.moves).scores) >= 20


@pytest.mark.parametrize(("ctype", "is_ascii"), [("", True), ("C.UTF-8", False)])
async def test_lang_c_means_ascii_unless_lc_ctype_says_otherwise(ctype, is_ascii):
    locale = ("LANG=C", "LC_ALL=", f"LC_CTYPE={ctype}")
    with on_a_terminal("env", *locale, *ALEA, "play", "centurion") as (_, screen, _):
        await screen.sees(AT_TABLE)
    assert screen.raw.isascii() == is_ascii


def test_a_tournament_is_played():
    command = [*ALEA, "tournament", "centurion", "random", "ev", "--games", "200", "--seed", "1"]
    run = subprocess.run(command, capture_output=True, text=True, timeout=2 * PATIENCE)
    assert run.returncode == 0, run.stderr
    ranked = [word for word in run.stdout.split() if word in ("ev", "random")]
    assert ranked[:2] == ["ev", "random"]


def test_a_tournament_finds_the_template_and_styles_of_its_page():
    command = [*ALEA, "tournament", "centurion", "random", "ev", "--games", "20", "--html", "-"]
    run = subprocess.run(command, capture_output=True, text=True, timeout=2 * PATIENCE)
    assert run.returncode == 0, run.stderr
    assert "<h1>Centurion</h1>" in run.stdout
    assert "color-scheme: light dark" in run.stdout


# Each gives the start of a command line that never prompts and reads none of this machine's keys.


def by_openssh(server, user, key):
    return *openssh(key), "-oBatchMode=yes", "-t", "-p", str(server.port), f"{user}@{HOST}"


def by_dbclient(server, user, key):
    """It guesses our first key exchange. Before 2.25, asyncssh did not drop a wrong guess."""
    needs("dbclient", "dropbearconvert")
    if key:
        subprocess.run(["dropbearconvert", "openssh", "dropbear", key, "key"], check=True)
    identity = ["-i", "key"] if key else []
    return "dbclient", "-y", "-t", *identity, "-p", str(server.port), f"{user}@{HOST}"


def by_plink(server, user, key):
    needs("plink", "puttygen")
    if key:
        subprocess.run(["puttygen", key, "-o", "key.ppk"], check=True)
    identity = ["-i", "key.ppk"] if key else []
    host_key = asyncssh.read_private_key(server.home / "host_key").get_fingerprint()
    flags = ("-ssh", "-batch", "-noagent", "-t", "-hostkey", host_key, "-P", str(server.port))
    return "plink", *flags, *identity, f"{user}@{HOST}"


def by_paramiko(server, user, key):
    program = Path(__file__).parent / "server" / "gateway" / "ssh" / "paramiko_client.py"
    return sys.executable, program, HOST, str(server.port), user, key or ""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("server")
    with server_process(home, ("--web-port", "0")) as server:
        server.home, server.url = home, server.process.stdout.readline().split()[-1]
        yield server


def connected(server):
    """The table and the key of each name, as the operator sees them."""
    rows = map(str.split, send_order(server.home, "players").splitlines()[1:])
    return {name: (table, key) for name, mode, table, *_, key in rows if mode == "screen"}


@pytest.mark.parametrize("has_key", [False, True], ids=["guest", "key"])
@pytest.mark.parametrize("client", [by_openssh, by_dbclient, by_plink, by_paramiko])
async def test_an_ssh_client_plays_a_move(server, client, has_key):
    user = client.__name__ if has_key else "guest"
    line = client(server, user, key_file(user) if has_key else None)
    await until(lambda: not connected(server))
    with on_a_terminal(*line, "play centurion") as (process, screen, press):
        await screen.sees("Your turn")
        ((table, key),) = connected(server).values()
        assert key == (key_of(user).get_fingerprint() if has_key else "guest")
        watcher = await server.client("watcher")
        assert not (await watcher.ask(p.Watch(table), p.Seated)).moves
        press("r")
        assert (await watcher.expect(p.Moved)).moves[0] == "roll"
        watcher.link.drop()
        press("\x03")
        await until(lambda: process.poll() is not None, lambda: screen.text)
    assert process.returncode == 0


async def test_the_page_and_all_that_it_names_are_served(server):
    async with aiohttp.ClientSession(server.url, raise_for_status=True) as server.http:
        pages = [await (await server.http.get(path)).text() for path in ("/", "/plain")]
        named = set(re.findall(r'"(/static/[^"]+)"', "".join(pages)))
        files = {path: await (await server.http.get(path)).read() for path in named}
        assert {"/static/page.js", "/static/plain.js", "/static/alea.css"} < named
        assert b".die" in files["/static/pages.css"]
        for game in GAMES:  # Each has a template of its own.
            player = await visit(server, await new_cookie(server), f"/play/{game}")
            await player.is_offered("action:leave")
            await player.socket.close()
