"""docs/bots.md, docs/tournaments.md and docs/protocol.md say what the code does."""

import asyncio
import doctest
import json
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from alea import new_game
from alea import protocol as p
from alea.game import BELL, RIGHT, WITHDRAW, WRONG
from alea.games import GAMES
from alea_ai.api import PYTHON_HAS_PETTINGZOO
from alea_ai.exact.evaluation import CostlyPosition, Evaluation
from alea_ai.external import limits
from alea_ai.tournament import overall, report
from alea_tui.cli.connect import connect
from alea_tui.cli.evaluate import evaluate
from alea_tui.cli.tournament import tournament
from tests.ai.external.bots import EXAMPLES, program_bot
from tests.server.gateway.ssh.harness import openssh, serving

ROOT = Path(__file__).parents[1]
PAGES = [
    (ROOT / "docs" / f"{n}.md").read_text("utf-8") for n in ("bots", "tournaments", "protocol")
]
BOTS, PROTOCOL = PAGES[0] + PAGES[1], PAGES[2]

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page)


def named(text):
    return set(re.findall(r"`([^`\n]+)`", text))


def untimed(output):
    return re.sub(r"[\d.]+ [um]?s\b", "TIME", output)


@pytest.mark.skipif(not (shutil.which("node") and shutil.which("ssh")), reason="needs node and ssh")
async def test_the_manual_can_be_followed_from_an_empty_folder(alea, capsys, monkeypatch):
    monkeypatch.setattr("alea_ai.tournament.run._cores", lambda: 1)
    monkeypatch.setattr(limits, "MOVE_SECONDS", 60)
    monkeypatch.setattr(limits, "START_SECONDS", 60)
    shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)
    for source in blocks(BOTS, "python"):
        path = Path(re.match("# (.*)", source)[1])
        path.parent.mkdir(exist_ok=True)
        path.write_text(source, "utf-8")

    async def run(words):
        match words:
            case ["python", script, *_]:
                monkeypatch.setattr(sys, "argv", words[1:])
                runpy.run_path(script)
                return 0, *capsys.readouterr()
            case ["alea", "play", *_]:
                command = [sys.executable, "-m", "alea_tui", *words[1:], "--plain"]
                return subprocess.run(command, input=b"").returncode, "", ""
            case ["alea", "connect", _, *rest]:
                async with serving() as server:
                    where = (f"127.0.0.1:{server.port}", "--ssh", shlex.join(openssh()))
                    return await asyncio.to_thread(alea, "connect", *where, *rest)
        return alea(*words[1:])

    pettingzoos = blocks(BOTS.partition("### Several agents")[2].partition("\n## ")[0], "console")
    for block in blocks(BOTS, "console"):
        if block in pettingzoos and not PYTHON_HAS_PETTINGZOO:
            continue
        command, _, expected = block.removeprefix("$ ").partition("\n")
        code, output, errors = await run(shlex.split(command))
        if expected.startswith("alea: "):
            assert (code, output, errors) == (1, "", expected)
            continue
        assert (code, "forfeit" in output) == (0, False), errors
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        matches = doctest.OutputChecker().check_output(untimed(expected), untimed(output), flags)
        assert matches or not expected, f"{command}\n{output}"


def test_every_option_and_json_key_is_in_the_manual():
    words = {name.split()[0] for name in named(BOTS)}
    for option in (*tournament.params, *evaluate.params, *connect.params):
        assert option.param_type_name == "argument" or words & set(option.opts), option.name
    kinds = (report.Report, report.Standing, report.CostlyMove, report.Forfeit)
    for kind in (*kinds, Evaluation, CostlyPosition, overall.Overall, overall.OverallStanding):
        assert set(kind.__struct_fields__) <= words


def test_a_bot_has_two_seconds_to_move_and_ten_to_start():
    assert limits.BotLimits.checked(None, None, trace=False)[:2] == (2, 10)


def is_part_of(part, whole):
    if isinstance(part, dict):
        return all(is_part_of(value, whole[key]) for key, value in part.items())
    return part == whole


def test_the_transcript_is_a_real_game(alea):
    lines = [
        (line[0], json.loads(line[2:])) for line in blocks(PROTOCOL, "transcript")[0].splitlines()
    ]
    acts = [message for way, message in lines if way == ">"][1:]
    bot = program_bot("send(**next(acts))", f"send(**{lines[0][1]}); acts = iter({acts})")
    patient = ("--move-time", 60, "--start-time", 60)
    alea("tournament", "centurion", bot, "ev", "-o", "target=10", "--replay", 1, *patient)
    heard = map(json.loads, Path("heard.jsonl").read_text().splitlines())
    for shown, event in zip((m for way, m in lines if way == "<"), heard, strict=True):
        assert is_part_of(shown, event | {"seconds": 2})


@pytest.mark.skipif(not shutil.which("ssh"), reason="needs OpenSSH")
async def test_the_two_requests_start_a_game_on_a_server():
    async with serving() as server:
        command = [*openssh(), "-p", str(server.port), "-s", "127.0.0.1", "alea"]
        ssh = await asyncio.create_subprocess_exec(
            *command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        ssh.stdin.write(blocks(PROTOCOL, "json")[0].encode())
        while (event := json.loads(await ssh.stdout.readline()))["type"] != "ended":
            if event["type"] == "prompt":
                act = {"type": "act", "prompt": event["id"], "move": event["legal"][-1]}
                ssh.stdin.write(json.dumps(act).encode() + b"\n")
    await ssh.communicate()
    assert max(event["scores"]) >= 30


def test_every_message_is_described_with_its_fields():
    rows = dict(re.findall(r"(?m)^\| `(\w+)` \|([^|\n]*)\|.*\|$", PROTOCOL))
    refused = named(re.search(r"(?s)A server refuses.*?\n\n", PROTOCOL)[0])
    for kind in (*p.Request.__subclasses__(), *p.Event.__subclasses__()):
        tag = kind.__struct_config__.tag
        if tag in rows or tag not in refused:
            listed = dict(re.findall(r"`(\w+)`(\??)", rows.pop(tag)))
            assert listed == {
                field.name: "?" * (issubclass(kind, p.Request) and not field.required)
                for field in msgspec.structs.fields(kind)
                if field.name != "request_id" and (field.name not in refused or tag != "open")
            }
    assert not rows
    for part in (p.TableInfo, p.Seat, p.Person, p.SavedGame, p.GameStatistics, p.Rank):
        assert set(part.__struct_fields__) <= named(PROTOCOL)


def test_every_refusal_is_described():
    cells = re.findall(r"(?m)^\| (`[^|]*)", PROTOCOL.partition("### Refusals")[2])
    assert named("".join(cells)) == set(p.Refusal)


@pytest.mark.parametrize("name", GAMES)
def test_every_view_is_described(name):
    def section(heading):
        return PROTOCOL.partition(f"### {heading}\n")[2].partition("\n#")[0]

    game = new_game(name)
    dice = section("The five with numeral dice") if name != "dado-romano" else ""
    keys = re.findall(r"(?m)^\| `(\w+)`", section("All six games") + dice + section(name))
    assert keys == list(game.view(game.start()))
    moves = named(section(name).partition(".")[0])
    assert {move.partition(":")[0] for move in moves} == set(game.verbs) - {
        BELL,
        RIGHT,
        WRONG,
        WITHDRAW,
    }
