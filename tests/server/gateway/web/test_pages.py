"""A visit to the pages, on a bare socket: its addresses, its taps and its end."""

import gc
import logging
import weakref

import pytest

from alea import protocol as p
from alea_server.gateway.web.channel import WebChannel
from alea_tui.browser.table import TablePage
from alea_tui.browser.visit import BrowserVisit
from alea_tui.places.classroom.classes import ClassForm
from tests.server.gateway.web.harness import new_cookie, visit, web_serving
from tests.server.harness import seat_together
from tests.terminal import until


async def against_ann(server, cookie):
    """Returns Ann, who is on the protocol, and a visitor who is to move in a game with her."""
    ann = await server.client("ann")
    await ann.ask(p.Open("centurion"), p.Seated)
    visitor = await visit(server, cookie, f"/join/{ann.code}")
    await visitor.tap("action:join")
    await ann.expect(p.Changed, lambda news: news.table.seats[1].name)
    await ann.ask(p.Start(), p.Prompt)
    while ann.view.state.turn == 0:
        await ann.move()
    await visitor.is_offered("move:roll")
    return ann, visitor


async def catch_up(ann, visitor):
    """A line of chat comes after all that the visitor's earlier taps have caused."""
    await visitor.send(control="action:say", text="done")
    await ann.expect(p.Said)


async def test_a_scanner_that_opens_an_invitation_takes_no_seat():
    async with web_serving() as server:
        ann = await server.client("ann")
        await ann.ask(p.Open("centurion", clock=p.DAY), p.Seated)  # It starts once it is full.
        scanner = await visit(server, await new_cookie(server), f"/join/{ann.code}")
        await scanner.is_offered("action:join")
        table = (await ann.ask(p.AskTable(ann.code), p.TableNow)).table
        assert [seat.name for seat in table.seats] == ["ann", ""]
        assert (table.status, table.watchers) == ("open", 0)


async def test_a_link_to_a_full_or_begun_or_dead_table_says_so():
    async with web_serving() as server:
        ann, ben = await server.client("ann"), await server.client("ben")
        await ann.ask(p.Open("centurion"), p.Seated)
        await ben.ask(p.Join(ann.code), p.Seated)
        late = await visit(server, path=f"/join/{ann.code}")
        await late.sees("This table is full.")
        await ann.ask(p.Start(), p.Prompt)
        later = await visit(server, path=f"/join/{ann.code}")
        await later.sees("This game has begun.")
        assert not late.has("action:join")
        await later.tap("action:watch")
        await later.is_at(f"/watch/{ann.code}")
        lost = await visit(server, path="/join/AAAAAA")
        await lost.sees("No table has the code")
        assert lost.address == "/"
        pupil = await visit(server, path="/join/AAAAA")  # A pupil is never led to the lobby.
        assert "No table, event or class has the code" in (await pupil.ends())["words"]


async def test_a_link_to_a_result_gives_its_players_the_rematch_and_others_a_view():
    async with web_serving() as server:
        cookie = await new_cookie(server)
        ann, player = await against_ann(server, cookie)
        code = ann.code
        await ann.ask(p.Resign(), p.Ended)
        await ann.ask(p.Leave(), p.Left)
        await player.send(address="/")
        await until(lambda: not server.hub.tables.live)
        await player.send(address=f"/join/{code}")
        await player.is_offered("action:rematch")
        stranger = await visit(server, path=f"/join/{code}")
        await stranger.is_at(f"/watch/{code}")
        assert not stranger.has("action:rematch")


async def test_a_link_to_watch_ones_own_game_leaves_the_seat_to_the_first_tab():
    async with web_serving() as server:
        cookie = await new_cookie(server)
        ann, player = await against_ann(server, cookie)
        wall = await visit(server, cookie, f"/watch/{ann.code}", page="other")
        await wall.is_at(f"/watch/{ann.code}")
        await player.tap("move:roll")
        assert (await ann.expect(p.Moved)).moves[0] == "roll"


async def test_in_a_lesson_the_addresses_outside_the_class_lead_a_pupil_back_to_it():
    async with web_serving() as server:
        teacher, ann = await server.client("magistra"), await server.client("ann")
        await seat_together(ann, seats=2)
        code = (await teacher.ask(p.OpenClass("centurion"), p.Teaching)).code
        cookie = await new_cookie(server)
        pupil = await visit(server, cookie, f"/plain/join/{code}")
        await pupil.sees("first name")
        await pupil.type("Titus\n")
        await teacher.expect(p.Teaching, lambda teaching: teaching.pupils)
        await teacher.ask(p.Start(request_id=1), p.Done)
        tables = ("/play/lotto", f"/join/{ann.code}", f"/watch/{ann.code}", f"/join/{code}/report")
        for path in ("/", "/daily", "/account", *tables):
            pupil = await visit(server, cookie, path)
            await pupil.is_at(f"/join/{code}")
            await pupil.socket.close()


async def test_a_teachers_addresses_lead_to_the_class_and_away_from_it():
    async with web_serving() as server:
        cookie = await new_cookie(server)
        teacher = await visit(server, cookie, f"/{ClassForm.address}")
        await teacher.tap("action:start")
        await until(lambda: teacher.address.startswith("/join/"))
        again = await visit(server, cookie, teacher.address)
        await again.is_offered("action:delete")
        await again.send(address="/")
        await again.is_offered("action:account")
        await (await visit(server, cookie, "/account")).is_at("/account")


async def test_a_stale_or_repeated_tap_does_nothing():
    async with web_serving() as server:
        ann, player = await against_ann(server, await new_cookie(server))
        before, seen = len(ann.view.moves), player.version
        await player.send(control="move:roll", version=seen - 1)
        await catch_up(ann, player)
        assert len(ann.view.moves) == before
        await player.send(control="move:roll", version=seen)
        await ann.expect(p.Moved)
        await until(lambda: player.version > seen and player.has("move:roll"))
        await player.send(control="move:roll", version=seen)
        await catch_up(ann, player)
        assert ann.view.moves[before:].count("roll") == 1


async def test_a_browser_that_is_behind_with_reading_gets_only_the_latest_page(monkeypatch):
    async with web_serving() as server:
        ann, behind = await server.client("ann"), await visit(server)
        await behind.sees("Salve")
        witness = await visit(server)
        await witness.sees("Salve")
        first = min(server.gateway.visits, key=lambda each: (each.mode != "pages", each.since))
        clogged = {first.channel}
        monkeypatch.setattr(WebChannel, "is_clogged", property(clogged.__contains__))
        for line in ("primus", "secundus"):
            ann.send(p.Say(line))
            await witness.sees(line)
        assert "primus" not in behind.text
        clogged.clear()
        first.channel.notify_change()
        await behind.sees("secundus")


async def test_a_fault_in_a_template_ends_only_that_visit_and_excuses_its_player(
    monkeypatch, caplog
):
    async with web_serving(grace_seconds=0) as server:
        ann, player = await against_ann(server, await new_cookie(server))
        bystander = await visit(server)
        await bystander.sees("Salve")
        monkeypatch.setattr(TablePage, "template", "missing.html")
        ann.send(p.Say("salve"))
        ending = await player.ends()
        assert ending["failed"]
        assert "Your game is saved" in ending["words"]
        await ann.expect(p.Notice, lambda notice: "lost the connection" in notice.text)
        assert await ann.refusal(p.Claim()) == p.Refusal.NOT_NOW
        await bystander.tap("action:account")
        await bystander.is_at("/account")
    (fault,) = [record for record in caplog.records if record.levelno >= logging.ERROR]
    assert "missing.html" in str(fault.exc_info[1])
    caplog.clear()


def is_collected(living):
    gc.collect()
    return not living


@pytest.mark.parametrize("path", ["/", "/play/lotto", "/daily"])
async def test_a_visit_is_freed_when_it_ends(path):
    async with web_serving() as server:
        visitor = await visit(server, await new_cookie(server), path)
        await until(lambda: visitor.parts)
        living = weakref.WeakSet(
            each for each in gc.get_objects() if type(each) is BrowserVisit and each._pages
        )
        assert living
        await visitor.socket.close()
        await until(lambda: is_collected(living))


async def test_a_new_name_is_shown_and_the_hubs_goodbye_is_the_last_word():
    async with web_serving() as server:
        visitor = await visit(server, await new_cookie(server), "/account")
        await visitor.tap("action:name", text="Julia")
        await visitor.sees("You are now Julia")
        for client in server.hub.lobby.clients:
            client.close("The bath is closed.")
        assert (await visitor.ends())["words"] == "The bath is closed."
