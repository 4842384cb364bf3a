"""What is kept for a player who is away: the chat, the news and a rematch."""

import time

import pytest

from alea import protocol as p
from tests.server.harness import arrive, seat_together, server_hub
from tests.terminal import until


@pytest.fixture
async def hub(tmp_path):
    async with server_hub(tmp_path, requests_per_second=10_000) as hub:
        yield hub


@pytest.fixture
async def pair(hub):
    anna, ben = await arrive(hub, "anna"), await arrive(hub, "ben")
    await seat_together(anna, ben)
    return anna, ben


async def reload(hub, client):
    client.link.close()
    await until(lambda: client.link not in hub.lobby.clients)
    return await arrive(hub, client.welcome.name)


async def chat_on(client, request):
    await client.ask(request, p.Seated)
    await client.catch_up()
    return [f"{line.name}: {line.text}" for line in client.heard(p.Said)]


async def missed(client):
    return (await client.ask(p.AskMissed(), p.Missed)).games


async def test_chat_outlives_a_restart_and_reaches_a_rival_who_was_away(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben = await arrive(hub, "anna"), await arrive(hub, "ben")
        await seat_together(anna, ben)
        await ben.ask(p.Say("ave"), p.Said)
        await reload(hub, ben)
        await anna.ask(p.Say("where are you?"), p.Said)
        await anna.catch_up()
    async with server_hub(tmp_path) as hub:
        ben = await arrive(hub, "ben")
        assert [news.said for news in await missed(ben)] == [
            (p.ChatLine("anna", "where are you?"),)
        ]
        assert await chat_on(ben, p.Join(anna.code)) == ["ben: ave", "anna: where are you?"]
        assert await chat_on(await arrive(hub, "eve"), p.Watch(anna.code)) == []


@pytest.mark.parametrize("way", ["mute", "ban", "delete"])
async def test_lines_that_are_not_wanted_do_not_come_back(hub, pair, way):
    anna, ben = pair
    code = ben.code
    await anna.ask(p.Say("boo"), p.Said)
    if way == "mute":
        await ben.ask(p.Mute("anna"), p.Notice)
    else:
        remove = hub.retract_banned if way == "ban" else hub.delete_account
        await remove(await hub.accounts.named("anna"))
    assert await chat_on(await arrive(hub, "ben"), p.Join(code)) == []


async def test_a_game_that_ended_meanwhile_is_told_once_with_the_last_word(hub, pair):
    anna, ben = pair
    anna = await reload(hub, anna)
    await ben.ask(p.Resign(), p.Ended)
    await ben.ask(p.Say("gg"), p.Said)
    kept = (await anna.ask(p.AskMissed(keep=True), p.Missed)).games
    (news,) = await missed(await reload(hub, anna))
    anna = await arrive(hub, "anna")
    assert kept == (news,)
    assert (news.game.winners, news.game.mine, news.late) == ((0,), (0,), False)
    assert news.said == (p.ChatLine("ben", "gg"),)
    assert await missed(anna) == await missed(ben) == ()


async def test_a_rematch_survives_a_reload_and_nobody_seems_to_leave(hub, pair):
    anna, ben = pair
    await anna.ask(p.Resign(), p.Ended)
    code = (await anna.ask(p.Rematch(), p.Seated)).table.code
    anna = await reload(hub, anna)
    await ben.catch_up()
    assert ben.heard(p.Notice)[-1].text == f"anna wants a rematch: {code}."
    waiting = (await ben.ask(p.Rematch(), p.Seated)).table
    assert (waiting.code, waiting.status) == (code, "open")
    table = (await anna.ask(p.Join(code), p.Seated)).table
    assert ([seat.label for seat in table.seats], table.status) == (["ben", "anna"], "playing")


@pytest.mark.parametrize("is_a_reload", [True, False])
async def test_a_rematch_never_starts_against_a_bot_or_a_stranger_unasked(hub, pair, is_a_reload):
    anna, ben = pair
    await anna.ask(p.Resign(), p.Ended)
    await (reload(hub, anna) if is_a_reload else anna.ask(p.Leave(), p.Left))
    table = (await ben.ask(p.Rematch(), p.Seated)).table
    assert (table.status, table.host) == ("open", "ben")
    assert ("anna" in [seat.name for seat in table.seats]) == is_a_reload
    stranger = await arrive(hub, "eve")
    assert (await stranger.ask(p.QuickPlay(), p.Seated)).table.code != table.code


async def test_a_hub_that_stood_still_eats_nobodys_clock(hub, monkeypatch):
    anna, ben = await arrive(hub, "anna"), await arrive(hub, "ben")
    await seat_together(anna, ben, clock=60)
    first = await anna.prompt()
    for name, real in {"monotonic": time.monotonic, "time": time.time}.items():
        monkeypatch.setattr(time, name, lambda real=real: real() + 100)
    again = await anna.expect(p.Prompt)
    assert again.id != first.id and again.seconds == 60


async def test_a_rematch_by_correspondence_waits_for_a_rival_who_is_away(hub):
    anna, ben = await arrive(hub, "anna"), await arrive(hub, "ben")
    await anna.ask(p.Open("centurion", clock=p.DAY, private=True), p.Seated)
    await ben.ask(p.Join(anna.code), p.Seated)
    await ben.ask(p.Leave(), p.Left)
    await anna.ask(p.Resign(), p.Ended)
    table = (await anna.ask(p.Rematch(), p.Seated)).table
    assert (table.status, table.host) == ("open", "anna")
    await anna.ask(p.Leave(), p.Left)
    (offered,) = (await ben.ask(p.AskGames(finished=False), p.Games)).games
    assert (offered.table.code, offered.table.invited, offered.mine) == (table.code, (0,), (0,))
    assert (await ben.ask(p.Join(table.code), p.Seated)).table.turn == 0


async def test_a_move_on_its_way_does_not_cost_the_excuse_for_a_drop(tmp_path):
    async with server_hub(tmp_path, grace_seconds=0) as hub:
        anna, ben = await arrive(hub, "anna"), await arrive(hub, "ben")
        await seat_together(anna, ben)
        anna.send(p.Act((await anna.prompt()).id, "roll"))
        anna.link.excuse()
        anna.link.close()
        changed = await ben.expect(p.Changed, lambda event: event.table.paused)
        assert changed.table.claimable == ()


async def test_nothing_is_told_of_a_table_whose_seat_was_given_up(hub):
    anna, ben = await arrive(hub, "anna"), await arrive(hub, "ben")
    await anna.ask(p.Open("centurion", seats=3, clock=p.DAY), p.Seated)
    await ben.ask(p.Join(anna.code), p.Seated)
    code = anna.code
    await ben.ask(p.Leave(), p.Left)
    await anna.ask(p.Say("ave"), p.Said)
    await anna.ask(p.Leave(), p.Left)
    await ben.ask(p.Discard(code), p.Games)
    assert await missed(ben) == ()


async def test_a_table_that_empties_in_a_grace_is_not_said_to_have_somebody_at_it(hub, pair):
    anna, ben = pair
    code = ben.code
    anna = await reload(hub, anna)
    await ben.ask(p.Leave(), p.Left)
    assert hub.tables.is_in_use(code)
    refused = await ben.ask(p.Discard(code), p.Refused)
    assert refused.reason == "Somebody else has a seat in that game too."


async def test_a_game_cannot_be_discarded_from_under_another_window(hub):
    anna, window = await arrive(hub, "anna"), await arrive(hub, "anna")
    await anna.ask(p.Open("centurion", start=True), p.Seated)
    assert await window.refusal(p.Discard(anna.code)) == "busy"
