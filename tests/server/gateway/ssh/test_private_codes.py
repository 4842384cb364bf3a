"""A guest's private code stays with the guest, wherever they type it."""

import json
import re

import asyncssh
import pytest

from alea import protocol as p
from tests.server.gateway.ssh.harness import AT_TABLE, serving
from tests.terminal import until

CODE = "K7QM-2XWD-9FHA"
OTHER_SCREEN = b"\x1b[?1049h"


@pytest.fixture
def log(caplog):
    caplog.set_level("INFO", "alea")
    return caplog


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (f"watch {CODE}", "bad_code"),
        (f"plain watch {CODE}", "bad_code"),
        (f"join {CODE[:-1]}", "no_table"),
        (f"join {CODE}", "bad_code"),
        (f"report {CODE}", "no_table"),
        (CODE, "bad_command"),
        (f"play {CODE}", "bad_command"),
        (f"games {CODE}", "bad_command"),
        (f"play lotto -o pattern={CODE}", "bad_command"),
    ],
)
async def test_the_log_has_the_cause_of_a_refusal_and_nothing_that_was_typed(command, cause, log):
    async with serving() as server:
        answer = await server.run("guest", command, guest=True)
        assert answer.exit_status == 1 and answer.stderr.startswith("alea: ")
        await until(lambda: f"reason={cause}" in log.text, lambda: log.text)
    assert "2XWD" not in log.text.upper()


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ({"type": CODE}, "protocol_error"),
        ({"type": "hello", "version": 234567892345}, "version"),
    ],
)
async def test_the_log_quotes_no_message_of_a_program(message, cause, log):
    async with serving() as server:
        link = await server.link("guest", guest=True)
        link.channel.write(json.dumps(message).encode() + b"\n")
        await until(lambda: f"reason={cause}" in log.text, lambda: log.text)
    assert "2XWD" not in log.text and "234567892345" not in log.text


async def test_the_log_quotes_no_clients_reason_for_hanging_up(log):
    async with serving() as server:
        ssh = await server.connect("ann")
        ssh.disconnect(asyncssh.DISC_PROTOCOL_ERROR, CODE)
        await until(lambda: "reason=ProtocolError" in log.text, lambda: log.text)
    assert "2XWD" not in log.text


@pytest.mark.parametrize("user", [CODE, CODE.lower(), CODE.replace("-", ""), CODE[:-1]])
async def test_a_code_given_as_the_user_name_becomes_nobodys_name(user, log):
    async with serving() as server:
        assert (await server.client(user, guest=True)).welcome.name == "player"
    assert "arrived name=player" in log.text and "2XWD" not in log.text.upper()


async def test_a_guest_whose_link_drops_finds_the_way_back_on_the_normal_screen():
    async with serving() as server:
        first = await server.terminal("guest", "play lotto", guest=True)
        await first.sees(AT_TABLE)
        first.drop()
        before, _, screens = first.raw.partition(OTHER_SCREEN)
        way_back = rf"come back with:\r\nssh -t -p {server.port} 127.0.0.1 join (\S+)\r\n"
        code = re.search(way_back, before.decode())[1]
        assert code.encode() not in screens

        # The guest that is made for this visit is soon merged, and its code would lead nowhere.
        again = await server.terminal("guest", f"join {code}", guest=True)
        await again.sees("Lotto")
        assert again.raw.startswith(OTHER_SCREEN)
        assert await (await server.client("bob", guest=True)).ask(p.Join(code), p.Seated)
