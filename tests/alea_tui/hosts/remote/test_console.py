import asyncio

import pytest

from alea_tui.hosts.remote.console import ChannelConsole
from tests.alea_tui.hosts.conftest import FakeChannel
from tests.terminal import REPLIES


async def lines_of(channel, *packets):
    console = ChannelConsole(channel)
    for packet in (*packets, b""):
        channel.type(packet)
    lines = []
    while (line := await console.read_line()) is not None:
        lines.append(line)
    return lines


async def test_a_raw_terminal_gets_echo_and_erasing():
    channel = FakeChannel()
    lines = await lines_of(channel, b"stop\x15rolx\x7fl\x1b[A\r", b"\xc3", b"\xa9\r\n")
    assert lines == ["roll", "é"]
    assert channel.text.split() == lines


@pytest.mark.parametrize("key", [b"\x03", b"\x04"])
async def test_control_keys_end_the_input(key):
    assert await lines_of(FakeChannel(), b"1\r" + key + b"2\r") == ["1"]


async def test_a_pipe_gets_no_echo():
    channel = FakeChannel(has_pty=False)
    assert await lines_of(channel, b"1\r\n2") == ["1", "2"]
    assert not channel.raw


async def test_news_goes_above_a_half_typed_line_in_the_clients_alphabet():
    channel = FakeChannel(LANG="C")
    console = ChannelConsole(channel)
    reading = asyncio.create_task(console.read_line())
    channel.type(b"ro")
    await channel.sees("ro")
    console.write("Zoë joins.\n")
    channel.type(b"ll\r")
    assert await reading == "roll"
    assert channel.text.split() == ["Zoe", "joins.", "roll"]


@pytest.mark.parametrize("reply", REPLIES)
async def test_a_terminals_reply_is_not_typed(reply):
    assert await lines_of(FakeChannel(), b"ro" + reply[:3], reply[3:] + b"ll\r") == ["roll"]
