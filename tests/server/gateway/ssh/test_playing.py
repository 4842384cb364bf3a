"""Whole games, drops and returns, on real terminals."""

import asyncio
import re
from contextlib import suppress

import pytest

from alea import protocol as p
from alea.records import read_records
from alea_tui.hosts.driver import RESTORE
from tests.server.gateway.ssh.harness import AT_TABLE, another_address, greedy, key_file, serving
from tests.server.harness import seat_together
from tests.terminal import PATIENCE

NO_PAUSES = "+++"


async def play_by_keys(observer, terminals, is_done):
    """Has each terminal stop as soon as it can, going by what an observer hears of the table."""
    async with asyncio.timeout(2 * PATIENCE):
        while not is_done():
            view = observer.view
            if terminal := terminals.get(view.state.to_move):
                terminal.type("r" if view.game.legal(view.state) == ("roll",) else "s")
            with suppress(TimeoutError):  # A key that came before its prompt is pressed again.
                async with asyncio.timeout(0.2):
                    event = await observer.next()
                if isinstance(event, p.Prompt):
                    observer.send(p.Act(event.id, greedy(event)))


async def test_two_people_a_bot_and_a_watcher_go_through_a_game():
    async with serving(keys_per_second=1000) as server:
        observer = await server.client("ann")
        await observer.ask(p.Open("centurion", {"target": 20}, 3, ("ev",)), p.Seated)
        code = observer.code
        async with server.openssh("ann", f"join {code}", key_file("ann")) as ann:
            await observer.expect(p.Left)  # Her terminal has taken the seat over.
            await observer.ask(p.Watch(code), p.Seated)
            bob = await server.terminal("bob", guest=True)
            await bob.sees("Salve, bob")
            bob.type(f"j{code.lower()}\r")
            await ann.sees("bob")
            watcher = await server.terminal("cyra", f"watch {code}")
            await watcher.sees("bob")
            ann.type("s")
            for player in (ann, bob):
                await player.sees(AT_TABLE)
                player.type(NO_PAUSES)
            await play_by_keys(observer, {0: ann, 1: bob}, lambda: observer.heard(p.Ended))
            for player in (ann, bob):
                await player.sees("Rematch")
            await watcher.sees("Review")
            ann.type("\x03")
            await ann.ends()
            assert RESTORE in ann.raw and ann.process.get_returncode() == 0
        (record,) = read_records((await server.run("ann", "games")).stdout)
    assert record.players == ("ann", "bob", "Livia (ev)")
    assert list(record.moves) == observer.view.moves
    assert max(record.game.replay(record.moves).scores) >= 20


@pytest.mark.parametrize("guest", [False, True], ids=["key", "guest"])
async def test_a_bot_keeps_a_dropped_seat_and_the_player_takes_it_back(guest):
    async with serving(grace_seconds=0, keys_per_second=1000) as server:
        ann = await server.client("ann")
        await ann.ask(p.Open("centurion", {"target": 500}, bots=("ev",)), p.Seated)
        key = None if guest else key_file("bob")
        async with server.openssh("bob", f"join {ann.code}", key) as bob:
            await bob.sees("ann will start")
            way_back = re.search(r"\w{4}-\w{4}-\w{4}", bob.raw.decode())[0] if guest else ann.code
            await ann.ask(p.Start(), p.Changed)
            await bob.sees(AT_TABLE)
        await ann.expect(p.Notice, lambda notice: "a bot keeps the seat" in notice.text)
        await ann.move()
        await play_by_keys(ann, {}, lambda: ann.view.state.scores[1] > 0)

        bob = await server.terminal(
            "x" if guest else "bob", f"join {way_back}", guest=guest, **another_address(2)
        )
        await play_by_keys(ann, {}, lambda: not ann.view.table.seats[1].covered)
        assert ann.view.table.seats[1] == p.Seat("bob")
        score = ann.view.state.scores[1]
        await play_by_keys(ann, {1: bob}, lambda: ann.view.state.scores[1] > score)


async def test_a_guest_who_quits_a_game_is_told_the_way_back():
    async with serving() as server:
        bob = await server.terminal("bob", "play lotto", guest=True)
        await bob.sees("Your turn")
        bob.type("\x03")
        line = re.search(rf"ssh -t -p {server.port} 127.0.0.1 (join \S+)", await bob.ends())
        again = await server.terminal("somebody", line[1], guest=True)
        await again.sees("Lotto")


async def test_a_link_code_on_the_command_line_leads_to_the_lobby():
    async with serving() as server:
        ann = await server.client("ann")
        link = await ann.ask(p.AskLinkCode(), p.LinkCode)
        laptop = await server.terminal("laptop", f"join {link.code}")
        await laptop.sees("Salve, ann")


async def test_markup_and_escapes_arrive_as_text():
    markup, escapes = "[/b][@click=app.quit]x[/]", "\x1b]0;title\x07\x1b[5i\x9b5i\u202e"
    async with serving() as server:
        lobby = await server.terminal("ann")
        plain = await server.terminal("cyra", "plain")
        await lobby.sees("Salve")
        await plain.sees("Choose")
        bob = await server.client("[b]bob[/i]")
        assert bob.welcome.name == "bbobi"
        assert await bob.refusal(p.Rename(f"bob{escapes}")) == "bad_name"
        bob.send(p.Say(markup + escapes))
        await seat_together(bob, seats=2)
        table = await server.terminal("dora", f"watch {bob.code}")
        await table.sees(AT_TABLE)
        bob.send(p.Say(markup + escapes))
        for terminal in (lobby, plain, table):
            await terminal.sees(f"{markup}]0;title[5i5i")
            assert not re.search("\x1b]0|\x1b\\[5i|title\x07|[\x9b\u202e]", terminal.raw.decode())


async def test_the_protocol_gives_no_power_over_the_host(tmp_path):
    proof = tmp_path / "ran"
    wishes = [
        p.Open("centurion", bots=(f"exec:touch {proof}",), start=True),
        p.Open("centurion", seed=1),
        p.Open("centurion", manual_dice=True),
        p.Open("dado-romano", quiz=str(proof)),
    ]
    async with serving() as server:
        ann = await server.client("ann")
        assert {await ann.refusal(wish) for wish in wishes} == {"forbidden"}
    assert not proof.exists()
