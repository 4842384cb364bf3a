"""What follows `ssh HOST`."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from alea import protocol as p
from alea.client.report import SHEETS
from alea.errors import AleaError
from alea.records import read_records
from alea_server.gateway import commands
from alea_server.gateway.commands import help_text, parse
from tests.server.gateway.ssh.harness import serving
from tests.server.harness import seat_together


@pytest.mark.parametrize(
    ("line", "mode", "opening"),
    [
        ("", "screen", None),
        ("  HELP me", "help", None),
        ("Join k7qm", "screen", p.Join("k7qm")),
        ("plain watch K7QM", "plain", p.Watch("K7QM")),
        ("watch K7QM --plain", "plain", p.Watch("K7QM")),
    ],
)
def test_a_command_names_a_mode_and_a_first_request(line, mode, opening):
    assert parse(line) == (mode, opening)


@pytest.mark.parametrize("option", ["-o target=50", "-otarget=50", "--option=target=50"])
def test_play_starts_at_once_with_its_options(option):
    opening = parse(f"play Centurion {option}").opening
    assert (opening.game, opening.options["target"], opening.start) == ("centurion", 50, True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("plya lotto", "did you mean play?"),
        ("play loto", "did you mean lotto?"),
        ("play", "needs a game"),
        ("play lotto --seed 1", "takes only -o"),
        ("play lotto --vs exec:true", "takes only -o"),
        ("play lotto -o", "KEY=VALUE"),
        ("join", "takes one code, such as: join K7QM2X"),
        ("join 'K7QM", "unfinished quotation"),
        ("standings", "takes one code"),
        ("top 10", "nothing after it"),
        ("scp -t .", "no command 'scp'"),
        ("x" * 1001, "at most 1,000"),
    ],
)
def test_a_mistake_is_explained(line, cause):
    with pytest.raises(AleaError, match=re.escape(cause)):
        parse(line)


WORDS = [*commands.NAMES, "--plain", "-o", "lotto", "centurion", "target=", "=", "'", "\\", "\x1b"]


@given(st.lists(st.sampled_from([*WORDS, *[" "] * 12]) | st.text(max_size=6), max_size=10))
def test_any_line_gives_a_command_or_one_printable_line(pieces):
    for line in ("".join(pieces), " ".join(pieces), f"play centurion -o {''.join(pieces)}"):
        try:
            assert parse(line).kind in ("screen", *commands.NAMES, *SHEETS)
        except AleaError as error:
            assert str(error).isprintable()


async def test_the_reports_come_with_no_terminal():
    async with serving() as server:
        ann = await server.client("ann")
        await seat_together(ann, seats=2, options={"target": 20})
        await ann.play_to_end()
        games, top, manual = [await server.run("ann", name) for name in ("games", "top", "help")]
    (record,) = read_records(games.stdout)
    assert list(record.moves) == list(ann.view.moves)
    assert top.stdout.startswith("Centurion:\n  The table bot, rated ")
    assert f"ssh -t -p {server.port} 127.0.0.1 join CODE" in manual.stdout
    assert {(run.exit_status, run.stderr) for run in (games, top, manual)} == {(0, "")}


@pytest.mark.parametrize(
    ("command", "cause"), [("sh -c id", "no command 'sh'"), ("join K7QM", "No table has the code")]
)
async def test_a_mistake_gets_one_line_and_a_status(command, cause):
    async with serving() as server:
        piped, screen = await server.run("ann", command), await server.terminal("ann", command)
        said = await screen.ends()
    assert (piped.exit_status, screen.channel.get_exit_status()) == (1, 1)
    assert cause in piped.stderr and piped.stderr.count("\n") == 1
    assert said.splitlines() == piped.stderr.splitlines()


async def test_a_client_with_no_terminal_plays_in_plain_mode():
    async with serving() as server:
        run = await server.run("ann", "play centurion -o target=20", "1\n" * 5 + "quit\n")
    assert "This is plain mode" in run.stdout and "Choose 1" in run.stdout
    assert (run.exit_status, "\x1b" in run.stdout) == (0, False)


async def test_the_subsystem_answers_in_the_form_that_it_is_asked_in():
    async with serving() as server:
        ssh = await server.connect("ann")
        hello = '{"type": "hello", "version": 1}\n'
        good = await ssh.run(subsystem="alea", input=hello)
        bad = await ssh.run(subsystem="alea", input="hello\n")
    assert good.stdout.startswith('{"type":"welcome","version":1,"name":"ann"')
    assert bad.stdout.startswith('{"type":"goodbye","reason":"not a message of the protocol')
    assert (good.exit_status, bad.exit_status) == (0, 1)


def test_the_help_fits_a_terminal():
    lines = help_text(lambda command: f"ssh -t -p 2222 alea.example {command}").splitlines()
    assert max(map(len, lines)) <= 80
    assert len(lines) < 24
