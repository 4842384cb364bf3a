"""A terminal shows what the page would paint afresh, and is sent each whole picture once."""

import asyncio

from alea import protocol as p
from alea_tui.kit.grid import Grid
from tests.alea_tui.hosts.remote.test_host import open_lobby
from tests.server.gateway.ssh.harness import AT_TABLE, serving
from tests.terminal import until


async def shows_the_page(terminal, app, words):
    def painted():
        grid = Grid(*app.size)
        app.page.draw(grid.pane)
        return grid.text

    def shown():
        return "\n".join(row.rstrip() for row in terminal.text.split("\n"))

    await until(lambda: words in shown() and shown() == painted(), lambda: shown() + painted())


async def whole_pictures(terminal, app):
    """Counts those since it was last asked, once Textual has no more to draw."""
    drawn = asyncio.Event()
    app.call_after_refresh(drawn.set)
    await drawn.wait()
    app.bell()  # It comes after all that was sent.
    await until(lambda: b"\a" in terminal.raw and terminal.text)
    return terminal.forget().count(b"ALEA")


async def test_each_page_and_each_size_is_sent_whole_once():
    async with serving() as server:
        ann = await server.terminal("ann")
        await ann.sees("1 here")
        app = open_lobby().app
        assert await whole_pictures(ann, app) == 1
        for step, words in [
            ("h", "Who is here"),
            ((100, 30), "Who is here"),
            ("q", "Salve"),
            ((60, 20), "Salve"),
            ("n", "Back"),
            ("q", "Salve"),
            ((80, 24), "Salve"),
            ("p", AT_TABLE),
            ("?", "Back"),
            ("q", AT_TABLE),
        ]:
            if isinstance(step, str):
                ann.type(step)
            else:
                ann.resize(step)
                ann.channel.change_terminal_size(*step)
            await shows_the_page(ann, app, words)
            assert await whole_pictures(ann, app) == 1, step


async def test_the_lobby_keeps_up_with_the_others_even_for_a_slow_client(monkeypatch):
    monkeypatch.setattr("alea_server.hub.lobby.lobby.BATCH_SECONDS", 0.01)
    async with serving() as server:
        ann = await server.terminal("ann")
        await ann.sees("1 here")
        app = open_lobby().app
        bob = await server.client("bob")
        await shows_the_page(ann, app, "2 here")
        bob.send(p.Say("ave"))
        await shows_the_page(ann, app, "bob: ave")
        bob.send(p.Open("lotto", seats=2))
        table = (await bob.expect(p.Seated)).table
        await shows_the_page(ann, app, "Lotto")
        cai = await server.client("cai")
        cai.send(p.Join(table.code))
        await shows_the_page(ann, app, "bob, cai")

        (channel,) = (visit.channel for visit in server.gateway.visits if visit.name == "ann")
        channel.pause_writing()
        (await server.client("dio")).send(p.Say("vale"))
        await until(lambda: "dio: vale" in app.page.canvas.grid.text)
        assert "vale" not in ann.text
        channel.resume_writing()
        await shows_the_page(ann, app, "dio: vale")
