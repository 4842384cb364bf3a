"""Questions about what an Alea has stored: the same to the release and to today's code.

Alea is whichever one the running Python has installed.
"""

import asyncio
import base64
import hashlib
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import aiohttp
import asyncssh
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from alea import read_records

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
LADDER_GAME = "romanoff"
PUPILS = ("Aulus", "Lūcia", "Zoë")
SHEETS = ("pupils", "questions", "answers")
HOUR = 3600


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


class Ports(NamedTuple):
    ssh: int
    web: int


@asynccontextmanager
async def serving(home):
    """Runs a server on the files in `home`, and gives its ports."""
    args = "serve", f"--config={home / 'server.toml'}", "--port=0", "--web-port=0", "--workers=0"
    env = os.environ | {"ALEA_HOME": str(home)}
    server = await asyncio.create_subprocess_exec(*ALEA, *args, env=env, stdout=subprocess.PIPE)
    try:
        ssh = re.search(rb"ssh -p (\d+)", await server.stdout.readline())
        web = re.search(rb"http://\S+:(\d+)", await server.stdout.readline())
        yield Ports(int(ssh[1]), int(web[1]))
    finally:
        server.terminate()
        await server.wait()


def connect(port, name, key):
    proof = {"client_keys": [key_of(key)]} if key else {"client_keys": None, "password": ""}
    return asyncssh.connect(
        "127.0.0.1", port, username=name, known_hosts=None, config=None, agent_path=None, **proof
    )


def browser(port, name):
    """A browser that has the same cookie for a name every time."""
    secret = base64.urlsafe_b64encode(hashlib.sha256(name.encode()).digest()).decode().rstrip("=")
    site = f"http://127.0.0.1:{port}"
    headers = {"Cookie": f"alea={secret}", "Origin": site}
    return aiohttp.ClientSession(site, headers=headers, raise_for_status=True)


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

    async def ask(self, answer, type, /, **fields):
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

    async def question(self):
        """A pupil's place in the class, once it has an open question."""
        while not (attending := await self.expect("attending"))["question"]:
            pass
        return attending

    async def solve(self, puzzle, choice, date=""):
        """Answers with the legal move that has the index `choice`."""
        [record] = read_records(puzzle["record"])
        move = record.game.legal(record.state)[choice]
        return await self.ask("solution", "solve", date=date, number=puzzle["number"], move=move)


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


def an_hour_after(stopped, home):
    """Moves the server's dates, as if it had stopped an hour ago and not at `stopped`.

    No setting holds back a correspondence clock, a deck or the day's five. This runs on a copy,
    before Alea opens it, so it needs only the layout that the release wrote.
    """
    shift = {"seconds": time.time() - HOUR - stopped, "today": datetime.now(UTC).toordinal()}
    with closing(sqlite3.connect(home / "server.db")) as db, db:
        db.execute(
            "UPDATE games SET due = due + :seconds,"
            " course = json_set(course, '$.due', due + :seconds) WHERE due IS NOT NULL",
            shift,
        )
        db.execute("UPDATE games SET updated = updated + :seconds", shift)
        db.execute("UPDATE puzzles SET due = due + :seconds", shift)
        db.execute("UPDATE dailies SET day = :today", shift)
    return datetime.fromordinal(shift["today"]).date().isoformat()


async def browsers_account(ports):
    async with browser(ports.web, "flavia") as flavia:
        uploads, games = await flavia.get("/uploads"), await flavia.get("/games")
        return {"packs": (await uploads.json())["packs"], "games": await games.text()}


async def school(ports):
    """What the teacher sees, by her key and in her browser, and then what each pupil sees."""
    async with (
        signed_in(ports.ssh, "somebody", "livia") as livia,
        browser(ports.web, "livia") as laptop,
    ):
        [taught] = (await livia.ask("classes", "ask_classes"))["classes"]
        code = taught["code"]
        answers = {
            "packs": livia.welcome["packs"],
            "teaching": await livia.ask("teaching", "join", code=code),
            "sheets": {
                sheet: await (await laptop.get(f"/report/{code}/{sheet}.csv")).text()
                for sheet in SHEETS
            },
        }
    for name in PUPILS:
        async with signed_in(ports.ssh, "somebody", name) as pupil:
            pupil.send("join", code=code)
            answers[name] = await pupil.question()
    return answers


async def training(port, today):
    """The daily's result, the grades, and each puzzle that is due, with its solution."""
    async with signed_in(port, "somebody", "cato") as cato:
        daily = await cato.ask("daily", "ask_daily", date=today)
        deck = await cato.ask("training", "ask_training")
        deck["next_in"] = round(deck["next_in"] / HOUR)
        puzzles = []
        while (puzzle := await cato.ask("puzzle", "ask_puzzle"))["left"]:
            solution = await cato.solve(puzzle, -1)
            del solution["again_in"]  # It depends on how long ago the last answer was.
            puzzles.append([puzzle, solution])
    del daily["date"], daily["invite"]
    return {"daily": daily, "deck": deck, "puzzles": puzzles}


async def correspondence(port):
    """Julia's game under way and her invitation, with the hours that are left on a clock."""
    async with signed_in(port, "somebody", "julia") as julia:
        games = (await julia.ask("games", "ask_games", finished=False))["games"]
        invitation, under_way = (game["table"] for game in games)
        record = await julia.ask("record_text", "ask_record", code=under_way["code"])
    under_way["due"] = round((under_way["due"] - time.time()) / HOUR)
    return {"invitation": invitation, "under_way": under_way, "record": record["text"]}


async def ladder_rank(port):
    async with signed_in(port, "somebody", "marcus") as marcus:
        return (await marcus.ask("top", "ask_top"))["own"][LADDER_GAME]


def local_ladder_rank(home):
    shown = run(home, "--plain", typed="top\n").stdout
    rating, games = re.search(r"Bjørn\D+(\d+)\D+(\d+)", shown.split("\n", 1)[1]).groups()
    return {"rating": int(rating), "games": int(games)}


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
    shown = run(home, "--plain", typed="games\nresults\n").stdout
    lines = re.sub(r"rated \d+", "", shown).splitlines()  # local_ladder_rank asks for that.
    listed = [line for line in lines if re.search(r"\b[A-Z0-9]{6}:|played \d", line)]
    return [" ".join(re.findall(r"\b[A-Z0-9]{6}\b|-?\d+", line)) for line in listed]


def continued(home, game, typed=""):
    """The record of the saved game after typing something at it."""
    (home / "continued.alea").unlink(missing_ok=True)
    run(home, "play", game, "--continue", "--plain", "--record", "continued.alea", typed=typed)
    return (home / "continued.alea").read_text(encoding="utf-8")
