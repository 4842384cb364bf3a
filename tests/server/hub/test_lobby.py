import pytest

from alea import protocol as p
from alea.client.chat import RETRACTED, Line
from alea.client.state import ClientState
from alea_server.hub.client import MAX_UNREAD_EVENTS, MAX_WAITING_REQUESTS
from tests.server.harness import arrive, seat_together, server_hub
from tests.terminal import until


@pytest.fixture(autouse=True)
def quick_batches(monkeypatch):
    monkeypatch.setattr("alea_server.hub.lobby.lobby.BATCH_SECONDS", 0.01)


async def test_the_lobby_shows_people_and_public_tables_as_they_come(tmp_path):
    async with server_hub(tmp_path) as hub:
        cleo = await arrive(hub, "cleo", guest=True)
        anna, ben = await arrive(hub, "anna"), await arrive(hub, "ben")
        await seat_together(anna, seats=2, private=True)
        await ben.ask(p.Open("lotto", bots=("random",)), p.Seated)
        lobby = await cleo.expect(p.Lobby, lambda lobby: any(t.host for t in lobby.tables))
        assert [(table.game, table.host) for table in lobby.tables] == [("lotto", "ben")]
        assert lobby.people == (
            p.Person("cleo", guest=True, playing=False),
            p.Person("anna", guest=False, playing=True),
            p.Person("ben", guest=False, playing=True),
        )
        assert (lobby.online, lobby.running) == (3, 1)
        assert anna.code not in repr(cleo.events)
        assert (await cleo.ask(p.QuickPlay(), p.Seated)).table.code == ben.code


async def test_chat_arrives_as_text_and_stays_where_it_was_said(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben, cleo = [await arrive(hub, name) for name in ("anna", "ben", "cleo")]
        await seat_together(anna, ben)
        anna.send(p.Say("[/b] \x1b[2J\u202eave\r\n\x9b"))
        assert await ben.expect(p.Said) == p.Said("anna", "[/b] [2Jave")
        assert (await cleo.ask(p.Say("anyone?"), p.Said)).text == "anyone?"
        await ben.catch_up()
        assert len(ben.heard(p.Said)) == 1
        assert (await (await arrive(hub, "dora")).expect(p.Said)).text == "anyone?"


async def test_a_muted_player_stays_muted_under_a_new_name(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, eve = await arrive(hub, "anna"), await arrive(hub, "eve")
        await anna.ask(p.Mute("Eve"), p.Notice)
        anna = await arrive(hub, "anna")
        eve.send(p.Rename("evelyn"))
        await eve.ask(p.Say("boo"), p.Said)
        assert (await anna.ask(p.Say("quiet here"), p.Said)).name == "anna"
        await anna.ask(p.Mute("evelyn", on=False), p.Notice)
        eve.send(p.Say("boo"))
        assert (await anna.expect(p.Said)).name == "evelyn"


async def test_chat_has_a_limit_of_length_and_of_rate(tmp_path):
    async with server_hub(tmp_path, chat_per_minute=2) as hub:
        eve = await arrive(hub, "eve")
        assert await eve.refusal(p.Say("x" * (p.MAX_CHAT + 1))) == "limit"
        await eve.ask(p.Say("one"), p.Said)
        await eve.ask(p.Say("two"), p.Said)
        assert await (await arrive(hub, "eve")).refusal(p.Say("three")) == "too_fast"


@pytest.mark.parametrize("limit", ["tables", "tables_per_address", "tables_per_player"])
async def test_a_limit_on_tables_refuses_while_the_others_play_on(tmp_path, limit):
    async with server_hub(tmp_path, **{limit: 1}) as hub:
        anna, second = await arrive(hub, "anna"), await arrive(hub, "anna")
        await seat_together(anna, seats=2)
        assert await second.refusal(p.Open("lotto", bots=("random",))) == "limit"
        await anna.move("roll")


async def test_a_flood_of_requests_is_refused(tmp_path):
    async with server_hub(tmp_path) as hub:
        eve = await arrive(hub, "eve")
        for _ in range(MAX_WAITING_REQUESTS + 1):
            eve.send(p.Hurry())
        assert (await eve.expect(p.Refused)).code == "too_fast"


async def test_a_client_that_never_reads_is_dropped(tmp_path):
    async with server_hub(tmp_path) as hub:
        eve = await arrive(hub, "eve")
        for _ in range(2 * MAX_UNREAD_EVENTS):
            hub.announce("hello")
        assert "behind" in (await eve.expect(p.Goodbye)).reason
        assert len(eve.events) < MAX_UNREAD_EVENTS + 10


async def test_somebody_who_comes_and_goes_within_a_batch_leaves_no_ghost(tmp_path, monkeypatch):
    async with server_hub(tmp_path) as hub:
        await (await arrive(hub, "anna")).expect(p.Lobby)
        await until(lambda: hub.lobby._timer is None)
        monkeypatch.setattr("alea_server.hub.lobby.lobby.BATCH_SECONDS", 1000)
        passer_by, anna_again = await arrive(hub, "ben"), await arrive(hub, "anna")
        assert (await anna_again.expect(p.Lobby)).online == 2
        passer_by.link.close()
        await until(lambda: len(hub.lobby.clients) == 2)
        hub.lobby._flush()
        assert (await anna_again.expect(p.Lobby)).online == 1


async def test_a_newcomer_to_a_crowd_gets_the_last_batch_and_is_in_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr("alea_server.hub.lobby.lobby.MAX_LISTED", 1)
    async with server_hub(tmp_path) as hub:
        await arrive(hub, "anna")
        await (await arrive(hub, "ben")).expect(p.Lobby)
        await until(lambda: hub.lobby._timer is None)
        cleo = await arrive(hub, "cleo")
        assert (await cleo.expect(p.Lobby)).online == 2
        assert (await cleo.expect(p.Lobby)).online == 3


async def test_coming_to_a_table_uses_up_twenty_times_what_other_requests_do(tmp_path, monkeypatch):
    monkeypatch.setattr("alea_server.clock.steady", lambda: 0)
    async with server_hub(tmp_path) as hub:
        anna = await arrive(hub, "anna")
        await anna.catch_up()
        before = anna.link.allowance.tokens
        await anna.ask(p.Open("lotto"), p.Seated)
        await anna.ask(p.Leave(), p.Left)
        assert before - anna.link.allowance.tokens == 20 + 1


async def chat_shown_to(client):
    await client.catch_up()
    state = ClientState()
    for event in client.events:
        state.follow(event, 0)
    return list(state.view.log if state.view else state.chat)


async def test_retracted_lines_leave_every_screen_whatever_name_they_were_said_under(tmp_path):
    async with server_hub(tmp_path) as hub:
        eve, anna, ben, cleo = [await arrive(hub, name) for name in ("eve", "anna", "ben", "cleo")]
        await cleo.ask(p.Open("lotto"), p.Seated)
        await eve.ask(p.Say("boo"), p.Said)
        anna.send(p.Say("ave"))
        await eve.expect(p.Said)
        await eve.ask(p.Rename("evelyn"), p.Welcome)
        await eve.ask(p.Say("bah"), p.Said)
        await ben.ask(p.Open("centurion"), p.Seated)
        await eve.ask(p.Join(ben.code), p.Seated)
        await eve.ask(p.Say("pah"), p.Said)
        assert await chat_shown_to(ben) == [Line("pah", "evelyn")]

        hub.lobby.chat.retract(eve.link.account.id, "evelyn")
        await eve.ask(p.Say("a line that was on its way", request_id=1), p.Done)
        assert await chat_shown_to(anna) == [Line("ave", "anna"), Line(RETRACTED)]
        assert await chat_shown_to(ben) == [Line(RETRACTED)]
        assert await chat_shown_to(await arrive(hub, "dora")) == [Line("ave", "anna")]
        assert await chat_shown_to(cleo) == [] and not cleo.heard(p.Retracted)


async def test_a_retracted_line_that_awaits_its_batch_is_never_sent(tmp_path):
    async with server_hub(tmp_path) as hub:
        eve, anna = await arrive(hub, "eve", bot=True), await arrive(hub, "anna")
        hub.lobby.say(eve.link, "boo")
        hub.lobby.chat.retract(eve.link.account.id, "eve")
        assert await anna.ask(p.Say("ave"), p.Said) == p.Said("anna", "ave")
