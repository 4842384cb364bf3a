"""`alea connect`, through the system's ssh to a server on loopback."""

import asyncio
import shlex
import shutil
import socket
import subprocess

import pytest

from alea import protocol as p
from alea import read_records
from tests.ai.external.bots import python_bot
from tests.server.gateway.ssh.harness import key_file, openssh, serving
from tests.terminal import until

SHORT = {"target": 20}
VERSUS = ("--game", "centurion", "-o", "target=20", "--vs", "ev")

pytestmark = [
    pytest.mark.skipif(not shutil.which("ssh"), reason="needs OpenSSH"),
    pytest.mark.usefixtures("in_an_empty_folder"),
]


@pytest.fixture
async def server():
    async with serving() as server:
        yield server


@pytest.fixture
def connect(alea, server):
    """Starts the command, and gives a task for its exit code, output and errors."""

    def start(*args, key=None, port=server.port, user="cato@"):
        ssh = ("--ssh", shlex.join(openssh(key)), "--move-time", 60, "--start-time", 60)
        words = ("connect", f"{user}127.0.0.1:{port}", *args, *ssh)
        return asyncio.create_task(asyncio.to_thread(alea, *words))

    return start


async def record_of(task):
    code, output, errors = await task
    assert code == 0, errors
    (record,) = read_records(output)
    assert record.game.winners(record.state)
    return record


@pytest.mark.parametrize("by_code", [True, False])
async def test_a_bot_joins_a_person_and_is_marked_as_a_bot(server, connect, by_code):
    livia = await server.client("livia")
    await livia.ask(p.Open("centurion", SHORT, private=by_code), p.Seated)
    bot = python_bot("def choose(prompt): return prompt.legal[-1]")
    playing = connect(bot, *(("--join", livia.code.lower()) if by_code else ()))
    joined = await livia.expect(p.Changed, lambda event: event.table.seats[1].name)
    assert joined.table.seats[1].bot == p.REMOTE
    livia.send(p.Start())
    ended = await livia.play_to_end()
    record = await record_of(playing)
    assert (record.players, record.state.scores) == (("livia", "cato (bot)"), ended.scores)
    steps = record.game.steps(record.moves)
    assert all(move == record.game.legal(s)[-1] for s, move, _ in steps if s.to_move == 1)


async def test_a_bot_brings_its_name_and_parameters(connect):
    bot = python_bot("def choose(prompt, at): return prompt.legal[at]")
    record = await record_of(connect(f"eager={bot},at=-1", *VERSUS, user=""))
    assert record.players[0] == "eager (bot)"


async def test_a_bot_opens_a_table_and_starts_when_it_is_full(server, connect):
    livia = await server.client("livia")
    playing = connect("random", "--game", "dado-romano", "-o", "rounds=3")
    lobby = await livia.expect(p.Lobby, lambda event: event.tables)
    await livia.ask(p.Join(lobby.tables[0].code), p.Seated)
    await livia.play_to_end()
    assert (await record_of(playing)).players == ("cato (bot)", "livia")
    assert f"join {livia.code}" in playing.result()[2]


@pytest.mark.parametrize("has_key", [True, False])
async def test_after_a_fault_the_same_command_takes_the_seat_back(server, connect, has_key):
    key = key_file("cato") if has_key else None
    bot = python_bot("def choose(prompt): return 1 / 0 if prompt.view['hand'] else 'roll'")
    code, _, errors = await connect(bot, *VERSUS, key=key)
    assert code == 1
    assert "line 1, in choose" in errors
    assert "ZeroDivisionError" in errors.splitlines()[-1]
    await until(lambda: not server.hub.tables.in_use)

    python_bot("def choose(prompt): return prompt.legal[-1]")
    again = connect(bot, *VERSUS, key=key)
    await record_of(again)
    assert again.result()[2].splitlines()[0] == errors.splitlines()[0]  # who sits at which table


@pytest.mark.parametrize(
    "earlier", [p.Open("centurion", SHORT), p.Open("centurion", {"target": 50}, start=True)]
)
async def test_a_game_left_from_another_command_is_not_taken_up(server, connect, earlier):
    cato = await server.client("cato", bot=True)
    await cato.ask(earlier, p.Seated)
    playing = connect("ev", *VERSUS, key=key_file("cato"))
    assert (await record_of(playing)).game.options["target"] == 20
    assert cato.code not in playing.result()[2]


async def test_a_server_that_stops_is_one_line(server, connect):
    playing = connect("ev", "--game", "lotto")
    await until(lambda: server.hub.tables.live)
    await server.hub.close("Closing time.")
    code, _, errors = await playing
    assert (code, errors.splitlines()[-1]) == (1, "alea: the server says: Closing time.")


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ("ev --join NOSUCH", "No table has the code"),
        ("ev --game lotto --vs exec:true", "On a server you cannot"),
        ("evv", "did you mean ev"),
        ("py:none.py:choose", "no file"),
        ("ev --game loto", "did you mean lotto"),
        ("ev --game lotto --join ABCDEF", "choose one"),
        ("ev --vs ev", "need --game"),
    ],
)
async def test_a_mistake_gets_one_line(connect, args, words):
    code, output, errors = await connect(*args.split())
    assert (code in (1, 2), output, errors.count("\n")) == (True, "", 1)
    assert words in errors


async def test_a_wrong_port_is_named(connect):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        code, _, errors = await connect("ev", port=deaf.getsockname()[1])
    assert (code, "--port" in errors) == (1, True)


def test_a_host_is_never_an_option_of_ssh(alea, monkeypatch):
    monkeypatch.delattr(subprocess, "Popen")
    code, _, errors = alea("connect", "--", "-V", "ev")
    assert (code, "is no host" in errors) == (1, True)
