"""The real app and the real server, over SSH."""

from alea_tui.hosts.driver import RESTORE
from tests.server.ssh.harness import AT_TABLE, serving
from tests.terminal import REPLIES, until


async def test_a_bare_paste_with_a_blank_line_stays_in_the_chat():
    async with serving() as server:
        ann = await server.terminal("ann")
        await ann.sees("Salve")
        ann.type("сда")  # The first is in the place of C.
        await ann.sees("да")
        ann.type(b"".join(REPLIES).decode() + " ave ")
        await ann.sees("да ave")
        ann.type("unus\r\rquid")
        await ann.sees("quid")
        ann.type("\r")
        await ann.sees("ann: да ave unus quid")


async def test_a_tiny_window_goes_on_in_plain_mode_in_the_same_seat():
    async with serving() as server:
        ann = await server.terminal("ann", "play centurion")
        await ann.sees(AT_TABLE)
        ann.channel.change_terminal_size(30, 10)
        await ann.sees("too small")
        ann.type("p")
        await until(lambda: b"1. Roll" in ann.raw.partition(RESTORE)[2], lambda: ann.text)
        ann.type("roll\r")
        await ann.sees("The dice show")
