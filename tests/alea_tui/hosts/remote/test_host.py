"""The real app and the real server, over SSH."""

import gc
import re
import weakref
from asyncio import Transport
from collections import Counter

from asyncssh import SSHServerConnection
from textual.box_model import BoxModel
from textual.dom import DOMNode

from alea_tui.client.session import Session
from alea_tui.hosts.driver import RESTORE
from alea_tui.hosts.remote.console import ChannelConsole
from alea_tui.kit.canvas import CanvasApp
from alea_tui.screens.lobby.lobby import LobbyPage
from tests.server.gateway.ssh.harness import AT_TABLE, serving
from tests.terminal import REPLIES, until


def open_lobby():
    lobbies = (each for each in gc.get_objects() if type(each) is LobbyPage)
    (page,) = (lobby for lobby in lobbies if vars(lobby) and lobby.is_running)
    return page


async def test_each_client_gets_its_own_depth_of_colour_whatever_the_hosts(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    async with serving() as server:
        terms = ("xterm-direct", "xterm-256color", "xterm", "vt100")
        rich, middling, poor, none = windows = [await server.terminal(t, term=t) for t in terms]
        for window in windows:
            await window.sees("Salve")
    # The dark theme's gold is #e8b64c, and the nearest in the cube of 256 is #d7af5f.
    assert b"38;2;232;182;76" in rich.raw
    assert b"38;5;179" in middling.raw and b"8;2;" not in middling.raw
    assert not re.search(rb"[34]8;[25];", poor.raw) and re.search(rb"[\[;]33[;m]", poor.raw)
    assert not re.search(rb"[\[;][349]\d(;[\d;]*)?m", none.raw)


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


async def test_a_visit_leaves_nothing_for_a_full_collection():
    def is_the_servers(each):
        if issubclass(type(each), Transport):
            return each.get_extra_info("sockname") == ("127.0.0.1", server.port)
        kinds = (SSHServerConnection, Session, ChannelConsole, DOMNode, BoxModel)
        return issubclass(type(each), kinds)

    def remains():
        gc.collect(1)  # As on a server, where what outlives this is not looked at again.
        return Counter(map(type, filter(is_the_servers, gc.get_objects())))

    async with serving() as server:
        gc.collect()
        gc.disable()
        try:
            before = remains()
            ann = await server.terminal("ann", "play centurion")
            await ann.sees(AT_TABLE)
            assert remains() - before
            ann.drop()
            await until(lambda: not remains() - before, lambda: str(remains() - before))
        finally:
            gc.enable()


async def test_a_page_is_sent_whole_when_the_one_over_it_closes():
    async with serving() as server:
        ann = await server.terminal("ann")
        await ann.sees("1 here")
        lobby = ann.text
        ann.type("h")
        await ann.sees("Who is here")
        ann.type("q")
        await until(lambda: ann.text == lobby, lambda: ann.text)


async def test_a_page_is_sent_whole_after_frames_were_lost():
    async with serving() as server:
        ann = await server.terminal("ann")
        await ann.sees("1 here")
        lobby = ann.text
        ann.raw += b"\x1b[2J"
        assert not ann.text.strip()
        open_lobby().app.post_message(CanvasApp.FramesLost())  # as after a clog or Ctrl+Z
        await until(lambda: ann.text == lobby, lambda: ann.text)


async def test_a_page_is_only_its_canvas_which_sends_the_first_picture_too():
    async with serving() as server:
        ann = await server.terminal("ann")
        await ann.sees("1 here")
        assert b"\n" not in ann.raw  # as between the compositor's rows
        page = open_lobby()
        assert list(page.children) == [page.canvas]


async def test_a_closed_page_is_freed_while_the_visit_goes_on(monkeypatch):
    monkeypatch.setattr("alea_tui.kit.internals._SECONDS_TO_FORGET", 1)
    async with serving() as server:
        ann = await server.terminal("ann")
        await ann.sees("1 here")
        gc.collect(1)
        gc.disable()
        try:
            styles = weakref.ref(open_lobby().styles)
            ann.type("p")
            await ann.sees(AT_TABLE)
            await until(lambda: not styles())
        finally:
            gc.enable()
        ann.type("?")
        await ann.sees("Back")
