"""Questions put to an Alea from outside: the same to the release and to today's code.

Alea is whichever one the running Python has installed.
"""

import asyncio
import hashlib
import inspect
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import asyncssh
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

import alea
from alea_tui import tournament

HERE = Path(__file__).parent
ALEA = (sys.executable, "-Pm", "alea_tui")
SHORT_GAMES = {
    "centurion": {"target": 30},
    "romanoff": {"target": 60},
    "lotto": {},
    "tributum": {"turns": 2},
    "alea-romana": {},
    "dado-romano": {"rounds": 12},
}


def run(home, *args, typed=""):
    env = os.environ | {"ALEA_HOME": str(home), "PYTHONUTF8": "1"}
    return subprocess.run(
        [*ALEA, *args], input=typed, env=env, cwd=home, capture_output=True, encoding="utf-8"
    )


def key_of(name):
    """The same key for a name every time, so that no player's key has to be kept."""
    key = Ed25519PrivateKey.from_private_bytes(hashlib.sha256(name.encode()).digest())
    form = serialization.Encoding.PEM, serialization.PrivateFormat.OpenSSH
    return asyncssh.import_private_key(key.private_bytes(*form, serialization.NoEncryption()))


@asynccontextmanager
async def serving(home):
    """Runs a server on the files in `home`, and gives its port."""
    args = "serve", "--config", str(home / "server.toml"), "--port", "0"
    env = os.environ | {"ALEA_HOME": str(home)}
    server = await asyncio.create_subprocess_exec(*ALEA, *args, env=env, stdout=subprocess.PIPE)
    try:
        yield int(re.search(rb"ssh -p (\d+)", await server.stdout.readline())[1])
    finally:
        server.terminate()
        await server.wait()


def connect(port, name, key):
    proof = {"client_keys": [key_of(key)]} if key else {"client_keys": None, "password": ""}
    return asyncssh.connect(
        "127.0.0.1", port, username=name, known_hosts=None, config=None, agent_path=None, **proof
    )


class Client:
    """Speaks the protocol in JSON, as docs/protocol.md tells anybody to."""

    def __init__(self, process):
        self._process = process

    def send(self, type, **fields):
        self._process.stdin.write(json.dumps({"type": type, **fields}) + "\n")

    async def expect(self, *types):
        while (event := json.loads(await self._process.stdout.readline()))["type"] not in types:
            assert event["type"] != "refused", event
        return event

    async def ask(self, answer, type, **fields):
        self.send(type, **fields)
        return await self.expect(answer)

    async def play(self, most=10_000):
        """Makes the last legal move until the game ends, or `most` times. Gives the last event."""
        self.send("set_pace", seconds=0)
        while (event := await self.expect("prompt", "ended", "answered"))["type"] != "ended":
            if event["type"] == "answered":
                self.send("proceed")
            elif (most := most - 1) < 0:
                break
            else:
                self.send("act", prompt=event["id"], move=event["legal"][-1])
        return event


@asynccontextmanager
async def signed_in(port, name, key=None):
    async with connect(port, name, key) as connection:
        client = Client(await connection.create_process(subsystem="alea", encoding="utf-8"))
        client.welcome = await client.ask("welcome", "hello", version=1)
        yield client


async def account(client):
    """All that a server says about the client's account."""
    lists = [await client.ask("games", "ask_games", finished=over) for over in (False, True)]
    codes = [game["table"]["code"] for each in lists for game in each["games"]]
    return {
        "welcome": {key: client.welcome[key] for key in ("name", "greeting", "packs", "settings")},
        "games": lists,
        "records": [await client.ask("record_text", "ask_record", code=code) for code in codes],
        "statistics": await client.ask("statistics", "ask_statistics"),
        "top": await client.ask("top", "ask_top"),
    }


async def accounts(port, guest_code):
    answers = {}
    for key in ("anna", "anna's laptop", "ben"):
        async with signed_in(port, "somebody", key) as client:
            answers[key] = await account(client)
    async with signed_in(port, "somebody") as guest:
        guest.welcome = await guest.ask("welcome", "join", code=guest_code)
        answers["guest"] = await account(guest)
    return answers


def connect_bot(home, port, source, *args):
    """Runs `alea connect` for a bot with no key, always by the same command."""
    (home / "bot.py").write_text(source)
    (home / "ssh_config").write_text(
        f"HostName 127.0.0.1\nPort {port}\nUser robot\nPubkeyAuthentication no\n"
        "StrictHostKeyChecking no\nUserKnownHostsFile /dev/null\n"
    )
    return run(home, "connect", "host", "py:bot.py:choose", "--ssh", "ssh -F ssh_config", *args)


def pass_file(home):
    """A pass is named after its command, which has the path of ssh in it."""
    ssh = [shutil.which("ssh"), "-F", "ssh_config", "-T", "-o"]
    command = [*ssh, "ServerAliveInterval=15", "-s", "--", "host", "alea"]
    name = hashlib.sha256(f"{command} py:bot.py:choose".encode()).hexdigest()[:16]
    return home / "passes" / f"{name}-0.db"


def local_history(home):
    """The codes and numbers in plain mode's lists, whose wording is free to change."""
    lines = run(home, "--plain", typed="games\nresults\n").stdout.splitlines()
    listed = [line for line in lines if re.search(r"\b[A-Z0-9]{6}:|played \d", line)]
    return [" ".join(re.findall(r"\b[A-Z0-9]{6}\b|-?\d+", line)) for line in listed]


def continued(home, game, typed=""):
    """The record of the saved game after typing something at it."""
    run(home, "play", game, "--continue", "--plain", "--record", "continued.alea", typed=typed)
    return (home / "continued.alea").read_text(encoding="utf-8")


def seeded_tournament(game, folder):
    records = folder / f"{game}.alea"
    settings = {"games": 4, "seed": 1, "jobs": 1, "adjust": False, "records": records}
    report = tournament.run_tournament(game, ["random", "ev"], **settings)
    shares = {standing.bot: standing.share for standing in report.standings}
    return {"records": records.read_text(encoding="utf-8"), "shares": shares}


def pipe_transcript(game, folder):
    """The first events that a bot on a pipe gets in a seeded game."""
    copy = folder / "events.jsonl"
    bot = shlex.join([sys.executable, str(HERE / "copying_bot.py"), str(copy)])
    patience = {"move_time": 60, "start_time": 60}
    tournament.play_game(game, [f"exec:{bot}", "random"], 1, options=SHORT_GAMES[game], **patience)
    welcome, *events = map(json.loads, copy.read_text().splitlines()[:6])
    return [welcome | {"name": "its command, which has paths in it"}, *events]


def signatures():
    """For each public name, its parameters without their types."""
    names = {name: getattr(each, name) for each in (alea, tournament) for name in each.__all__}
    game = alea.new_game("centurion")
    for method in ("start", "legal", "odds", "play", "replay", "winners", "view"):
        names[f"game.{method}"] = getattr(game, method)
    names["Dice.throw"] = alea.Dice(1).throw
    return {name: _parameters(value) for name, value in names.items()}


def _parameters(value):
    if not callable(value):
        return value
    if isinstance(value, type) and issubclass(value, Exception):
        return issubclass(value, alea.AleaError)
    parameters = inspect.signature(value).parameters.values()
    return [str(each.replace(annotation=each.empty)) for each in parameters]
