"""Resigning, claiming, the clock and chat at a table in plain mode."""

import asyncio
import re
from contextlib import asynccontextmanager

import pytest

from alea import protocol as p
from alea.client.settings import Settings
from alea.games import GAMES, new_game
from alea_server.port import Visitor
from tests.alea_tui.pages import Script
from tests.alea_tui.plain.consoles import Keyboard, play, talk, visit
from tests.server.harness import arrive, local_hub, server_hub
from tests.terminal import until


@pytest.mark.parametrize("game", GAMES)
async def test_only_the_word_yes_resigns(tmp_path, game):
    lines = ["resign", "resign", "resign", "y", "resign", "yes"]
    text, record = await play(tmp_path, lines, game)
    assert text.count("You play on.") == 2
    assert "wins: Livia forfeits." in text
    assert record.result == ((1,), (0,))


async def test_at_one_keyboard_it_asks_who_resigns(tmp_path):
    lines = ["resign Cato", "resign", "2", "yes"]
    text, record = await play(tmp_path, lines, friends=("Marcus",))
    assert "Only Livia or Marcus can resign here." in text and "If Marcus resigns" in text
    assert record.result == ((0,), (1,))


@asynccontextmanager
async def against_marcus(folder, *others, **terms):
    """Marcus is to move, and Anna is in plain mode."""
    async with server_hub(folder, grace_seconds=0.01) as hub:
        marcus = await arrive(hub, "Marcus")
        await marcus.ask(p.Open("centurion", seats=2 + len(others), **terms), p.Seated)
        async with visit(hub, "Anna", opening=p.Join(marcus.code)) as anna:
            await anna.expect("Waiting for the game to start")
            for name in others:
                await (await arrive(hub, name)).ask(p.Join(marcus.code), p.Seated)
            marcus.send(p.Start())
            await anna.expect("Waiting for Marcus")
            yield marcus, anna


async def test_a_claim_is_offered_and_a_move_typed_ahead_neither_blocks_nor_makes_it(tmp_path):
    async with against_marcus(tmp_path) as (marcus, anna):
        await anna.type("1", "is kept")
        marcus.link.close()
        await anna.expect("Marcus is away. Claim the win, or wait.")
        heard = await anna.type("claim", "Anna wins: Marcus forfeits.")
        assert "Play goes on" not in heard
        await anna.type("scores", "Marcus 0, Anna 0.")
        assert "rematch" not in anna.text


async def test_a_seat_that_is_out_is_told_so_and_cannot_be_taken_back(tmp_path):
    async with against_marcus(tmp_path, "Julia") as (_, anna):
        await anna.type("resign", "The others play on.")
        await anna.type("yes", "You are out of this game.")
        await anna.type("back", "'back' is not a choice here")
    assert "Take it back" not in anna.text


async def test_time_tells_whose_clock_runs(tmp_path):
    async with against_marcus(tmp_path, clock=600) as (marcus, anna):
        assert re.search(r"Marcus has \d+ seconds left", await anna.type("time", "left"))
        await marcus.prompt()
        while marcus.view.state.turn == 0:
            await marcus.move()
        await anna.expect("Choose")
        assert re.search(r"You have \d+ seconds left", await anna.type("time", "left"))


@pytest.mark.parametrize("line", ["stop that", "2 more minutes", "leave it", "quit stalling"])
async def test_chat_without_its_say_is_neither_move_nor_command(tmp_path, line):
    async with against_marcus(tmp_path) as (_, anna):
        await anna.type("say salve", "Anna says")
        await anna.type(line, "to chat, begin with say")


async def test_chat_is_no_answer_to_a_typed_question():
    seats = (p.Seat("Anna"), p.Seat("Marcus"))
    game = new_game("dado-romano")
    table = p.TableInfo("K7QM", game.name, game.options, seats, "playing")
    link = Script(
        p.Welcome(p.VERSION, "Anna"),
        p.Seated(table, (0,), ("roll", "2", "5")),
        p.Asked(0, "riddle", "Who?", ()),
        p.Prompt("id", game.name, game.options, 0, ("answer", "pass"), {}, None),
    )
    talking = asyncio.create_task(talk(link, anna := Keyboard()))
    await anna.expect("Type your answer")
    anna.lines.put_nowait("say good luck")
    await until(lambda: any(isinstance(request, p.Say | p.Act) for request in link.sent))
    talking.cancel()
    assert link.sent[-1] == p.Say("good luck")


async def test_a_hint_resigns_a_staked_game_and_play_goes_on_as_practice(tmp_path):
    class Player(Keyboard):
        """It stops at its first choice, and wants a hint at its second."""

        wishes = iter(["stop", "hint", "hint", "hint", "yes", None])

        async def read_line(self):
            return "roll" if self.text.endswith("1, or press Enter:\n") else next(self.wishes)

    async with local_hub(tmp_path) as hub:
        anna, opening = Player(), p.Open("centurion", bots=("easy",), start=True)
        await talk(hub.connect(Visitor("Anna", "local")), anna, opening, Settings(), one_game=True)
    told = ["A hint resigns", "You play on.", "rating is now 950 (-50)", "practice", "Hint: "]
    assert re.search(".*".join(map(re.escape, told)), anna.text, re.DOTALL)
