import asyncio
import re
from datetime import datetime
from itertools import chain, repeat
from time import time

import pytest

from alea import protocol as p
from alea.protocol.tables import CLOCKS
from alea.records import read_records
from alea_server.hub.tables import history
from alea_server.port import Visitor
from alea_tui.client import coaching
from alea_tui.client.session import Session
from alea_tui.plain import run_plain, write_games, write_top, write_turns
from tests.alea_tui.plain.consoles import Pipe, play, report, talk, visit
from tests.server.harness import arrive, local_hub, seat_together, server_hub


@pytest.fixture
async def hub(tmp_path, monkeypatch):
    monkeypatch.setattr("alea_server.hub.lobby.lobby.BATCH_SECONDS", 0)
    async with server_hub(tmp_path) as hub:
        yield hub


def code_in(text):
    return re.search(r"table (\w+)\.", text)[1]


async def link_command(keyboard):
    said = await keyboard.type("link", "whoever types it becomes you")
    return re.search(r"join [\w-]+", said)[0]


async def test_two_people_and_a_watcher_meet_chat_and_play(hub):
    async with visit(hub, "Livia") as livia, visit(hub, "Marcus") as marcus:
        await marcus.expect("8. Quit")
        await livia.type("say salve [b]", "Livia says: salve [b]")
        await marcus.expect("Livia says: salve [b]")
        await marcus.type("who", "Here: Livia and Marcus.")
        code = code_in(
            await livia.type("new Tributum turns=1 clock=0 bot=random public", "1 seat free.")
        )
        async with visit(hub, "Julia") as julia:
            await julia.type("tables", f"{code}: Tributum, turns=1; Livia; 1 seat free.")
            await julia.type(f"watch {code}", "You are watching")
            await marcus.type("say wait", "Marcus says")  # The new table comes in no later batch.
            await marcus.type("3", f"1. {code}")
            await marcus.type("1", "Waiting for the game to start.")
            await livia.expect("Marcus sits down.")
            await livia.type("1", "Your turn, Livia.")
            await marcus.expect("Waiting for Livia.")
            await livia.type("say your move soon", "Livia says")
            await marcus.expect("Livia says: your move soon")
            await marcus.type("sya hi", "did you mean say?")
            await marcus.type("r", "'r' is kept until it is")
            await livia.type("r", "2. Stop")
            await livia.type("s", "Waiting for Marcus.")
            await marcus.expect("2. Stop")
            await marcus.type("s", "1. Rematch")
            await julia.expect("The game is over.")
        await marcus.type("1", "Waiting for Livia.")
        await livia.type("rematch", "Tributum, 1 turn")
        await marcus.expect("The game begins: Marcus and Livia.")
        await livia.type("leave", "Leave the others?")
        await livia.type("yes", "The lobby.")
        await livia.type("games", "unfinished")


async def test_a_rated_game_has_no_hints_and_reaches_the_leaderboard(hub):
    marcus = await arrive(hub, "Marcus")
    await marcus.ask(p.Open("romanoff", bots=("random",)), p.Seated)
    livia, link = Pipe(chain(["1", "hint"], repeat("1"))), hub.connect(Visitor("Livia", "key"))
    playing = asyncio.create_task(talk(link, livia, opening=p.QuickPlay(), one_game=True))
    await marcus.expect(p.Changed)
    marcus.send(p.Start())
    await marcus.play_to_end()
    await playing
    assert "It is rated." in livia.text
    assert "There are no hints in a rated game." in livia.text
    text = await report(write_top, hub.connect(Visitor("Julia")))
    romanoff, _, others = text.partition("Romanoff:\n")[2].partition("Lotto:\n")
    assert re.findall(r"(\d)\. \w+, rated \d+ after 1 game", romanoff) == ["1", "2"]
    assert "after" not in others


@pytest.mark.parametrize(("options", "is_short"), [("", True), ("minutes=40", False)])
async def test_play_begins_dado_romano_for_12_rounds_unless_it_names_options(
    hub, options, is_short
):
    async with visit(hub, "Livia") as livia:
        assert (
            "in 12 rounds" in await livia.type(f"play dado-romano {options}", "Your turn")
        ) == is_short


async def test_a_guest_gets_a_seat_back_with_the_private_code(hub):
    async with visit(hub, "Livia", guest=True) as livia:
        private = re.search(r"join (\S+)", await livia.expect("You are a guest."))[1]
        code = code_in(await livia.type("play lotto bot=random", "Your turn"))
    assert f"The game is saved. Next time, type join {private}." in livia.text
    async with visit(hub, "Nemo", guest=True, opening=p.Join(private), one_game=True) as again:
        assert code_in(await again.expect("Your turn, Livia.")) == code


async def test_a_saved_game_can_be_discarded(hub):
    async with visit(hub, "Livia") as livia:
        code = code_in(await livia.type("play centurion bot=random", "Your turn"))
        await livia.type("leave", "The lobby.")
        await livia.type("discard nope", "no unfinished game with the code 'nope'")
        await livia.type(f"discard {code.lower()}", "Discard this game of Centurion for good?")
        await livia.type("", "The game is kept.")
        await livia.type(f"saved discard {code}", "Type yes to discard it, or no to keep it:")
        await livia.type("yes", "That game is deleted.")
        await livia.type("games", "You have no games yet.")


async def test_sit_offers_no_game_that_has_been_discarded(hub):
    async with visit(hub, "Livia") as livia:
        code = code_in(await livia.type("play centurion bot=random", "Your turn"))
        await livia.type("leave", "The lobby.")
        assert code in await livia.type("sit", "Choose 1 to") + await livia.type("", "Nothing")
        await livia.type(f"discard {code}", "Type yes")
        await livia.type("yes", "That game is deleted.")
        await livia.type("sit", "Which one?")
        assert code not in await livia.expect("Choose")


async def test_names_links_and_mutes(hub):
    async with visit(hub, "Livia") as livia, visit(hub, "Laptop") as laptop:
        await livia.type("name Julia", "You are now Julia.")
        await laptop.type("mute julia", "Julia is muted.")
        await laptop.type("unmute julia", "Julia is no longer muted.")
        command = await link_command(livia)
        await laptop.type(command, "Welcome to Alea, Julia.")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("new centurio", "did you mean centurion?"),
        ("new centurion sets=3", "did you mean seats?"),
        ("new centurion seats=9", "Seats must be a whole number from 2 to 6"),
        ("new centurion target=5", "Target must be a whole number from 10 to 500"),
        ("new centurion private=no", "Private takes no value"),
        ("new centurion private public", "private or public, not both"),
        ("new dado romano rounds = 12 seats=3 private bot=random", "2 seats free."),
        ("join ZZZZZZ", "No table has the code"),
        ("continue", "You have no game to continue."),
        ("review", "You have no finished game."),
        ("results", "You have finished no game yet."),
        ("set", "tutor is off."),
        ("set Auto-roll = OFF", "auto_roll is off."),
        ("set theme light", "theme is Roman, light."),
        ("set music on", "After set, type a setting and its value"),
        ("set tutor maybe", "Tutor is on or off, not 'maybe'"),
        ("hint", "'hint' is not a choice here"),
        ("9", "'9' is not a choice here"),
        ("say " + "x" * 201, "up to 200 characters"),
    ],
    ids=lambda text: text[:24],
)
async def test_each_line_gets_its_answer(hub, line, answer):
    async with visit(hub, "Livia") as livia:
        await livia.type(line, answer)


async def test_a_saved_local_game_is_continued_from_the_menu(tmp_path):
    await play(tmp_path, ["r", "s"])
    console = Pipe(["2"])
    async with local_hub(tmp_path) as hub:
        await talk(hub.connect(Visitor("Livia", "local")), console)
    assert "You have 1 game to continue." in console.text
    assert re.search(r"\nLivia: (1|5|10)\.\n(.*\n)+Your turn, Livia\.", console.text)


async def test_the_account_keeps_a_setting(hub):
    async with visit(hub, "Livia") as livia:
        await livia.type("set tutor on", "tutor is on.")
        await livia.type("games", "no games")
    async with visit(hub, "Livia") as livia:
        await livia.type("set", "tutor is on.")


async def test_a_game_at_a_shared_keyboard_has_its_review_and_stays_out_of_the_results(tmp_path):
    kitchen = {"friends": ("Marcus",), "manual_dice": True}
    await play(tmp_path, "rIsrXs", "tributum", {"turns": 1}, **kitchen)
    console = Pipe(["results", "review"])
    async with local_hub(tmp_path) as hub:
        await talk(hub.connect(Visitor("Livia", "local")), console)
    assert "You have finished no game yet." in console.text
    assert "Livia at Tributum: 1 choice, 1 mistake, accuracy 0%." in console.text
    assert re.search(r"Blunder, .* Played: Stop at 1 for -4. Better: Roll", console.text)
    assert "Marcus at Tributum: 1 choice, 0 mistakes, accuracy 100%." in console.text


async def test_a_review_is_dropped_with_its_link(tmp_path, monkeypatch):
    await play(tmp_path, "rIsrXs", "tributum", {"turns": 1}, friends=("Marcus",), manual_dice=True)
    dropped = asyncio.Event()

    async def endless_study(record):
        link.close()
        try:
            await asyncio.Future()
        finally:
            dropped.set()

    monkeypatch.setattr(coaching, "study", endless_study)
    async with local_hub(tmp_path) as hub, asyncio.timeout(60):
        await talk(link := hub.connect(Visitor("Livia", "local")), Pipe(["review"]))
        await dropped.wait()


async def test_games_prints_every_page_as_records(hub, monkeypatch):
    monkeypatch.setattr(history, "PAGE", 2)
    livia = await arrive(hub, "Livia")
    for _ in range(3):
        await seat_together(livia, game="tributum", options={"turns": 1}, seats=2)
        await livia.play_to_end()
    await seat_together(livia, seats=2)
    await livia.ask(p.Say("no part of a record"), p.Said)
    text = await report(write_games, hub.connect(Visitor("Livia", "key-Livia")))
    names = [record.game.name for record in read_records(text)]
    assert names == ["centurion", "tributum", "tributum", "tributum"]


async def test_at_home_help_speaks_of_no_waiting_table(tmp_path):
    console = Pipe(["help"])
    async with local_hub(tmp_path) as hub:
        await talk(hub.connect(Visitor("Livia", "local")), console)
    assert "play GAME" in console.text and "waiting table" not in console.text


async def test_the_longest_clock_is_the_hubs(hub):
    async with visit(hub, "Livia") as livia:
        await livia.type("new lotto clock=99999", f"to {CLOCKS[-1]}")
        await livia.type(f"new lotto clock={CLOCKS[-1]}", "1 seat free.")


async def test_a_setting_changed_after_linking_leaves_the_accounts_others(hub):
    async with visit(hub, "Livia") as livia, visit(hub, "Laptop") as laptop:
        await livia.type("set tutor on", "tutor is on.")
        command = await link_command(livia)
        await laptop.type(command, "Welcome to Alea, Livia.")
        await laptop.type("set auto_roll off", "auto_roll is off.")
        await laptop.type("games", "no games")
    async with visit(hub, "Livia") as livia:
        said = await livia.type("set", "tutor is")
    assert "auto_roll is off." in said and "tutor is on." in said


async def test_a_review_finds_a_game_past_the_first_page(hub, monkeypatch):
    monkeypatch.setattr(history, "PAGE", 1)
    livia, codes = await arrive(hub, "Livia"), []
    for _ in range(3):
        await seat_together(livia, game="tributum", options={"turns": 1}, seats=2)
        codes.append(livia.code)
        await livia.play_to_end()
    await livia.ask(p.Leave(), p.Left)
    async with visit(hub, "Livia") as again:
        await again.type(f"review {codes[0].lower()}", "Livia at Tributum: ")
        await again.type("review ZZZZZZ", "You have no finished game with the code")


async def test_a_session_under_way_goes_on_from_its_open_prompt(tmp_path):
    console = Pipe(["r"])
    livia = Visitor("Livia", "local")
    async with local_hub(tmp_path) as hub, Session(hub.connect(livia)) as session:
        await session.ask(p.Open("centurion", bots=("random",), start=True, manual_dice=True))
        await run_plain(session, console)
    assert console.text.startswith("Centurion, ")
    assert re.search(r"Your turn, Livia\.\n(.*\n)+> r\n(.*\n)*Throw a die for Livia", console.text)


@pytest.mark.parametrize(
    ("word", "cost"), [("leave", "you forfeit it"), ("quit", "a rival may claim")]
)
async def test_going_from_a_rated_game_must_be_confirmed(hub, word, cost):
    marcus = await arrive(hub, "Marcus")
    async with visit(hub, "Livia") as livia:
        told = await livia.type("new centurion", "Wait here for others")
        assert "Among people: rated, if no guest plays. Against a bot: on the ladder." in told
        await marcus.ask(p.Join(code_in(told)), p.Seated)
        await livia.type("start", "Your turn, Livia.")
        await livia.type(word, cost)
        await livia.type("no", "You play on.")
        await livia.type("leave", "Type yes to leave and forfeit")
        await livia.type("yes", "The lobby.")
        await marcus.expect(p.Changed, lambda event: event.table.forfeits == (0,))


@pytest.mark.parametrize(
    ("options", "terms"),
    [
        ("clock=0", "rated, with 180 seconds a move, if no guest plays. Against a bot: on the"),
        ("clock=0 rated=no", "Not rated. No clock."),
        ("seats=3", "if no guest plays. With any bot: not rated. 60 seconds a move."),
        ("target=50", "Not rated. 60 seconds a move, target=50."),
    ],
)
async def test_a_waiting_table_says_what_will_count(hub, options, terms):
    async with visit(hub, "Livia") as livia:
        await livia.type(f"new centurion {options}", terms)


async def test_a_turn_by_correspondence_is_told_on_arrival_and_to_a_script(hub):
    async with visit(hub, "Livia") as livia:
        await livia.type("new centurion clock=2d", "1day or 3days")
        code = code_in(await livia.type("new centurion clock=3days", "You may go"))
        await livia.type("leave", "The lobby.")
    marcus = await arrive(hub, "Marcus")
    await marcus.ask(p.Join(code), p.Seated)
    async with visit(hub, "Livia") as livia:
        await livia.expect(
            f"It is your turn against Marcus at Centurion, table {code}: 2 days left."
        )
        told = await livia.type(f"join {code}", "1. Roll")
        assert "This turn has 2 days left." in told and "seconds" not in told
    text = await report(write_turns, hub.connect(Visitor("Livia", "key-Livia")))
    told, game, due, rival = text.split("\t")
    assert (told, game, rival) == (code, "centurion", "Marcus\n")
    assert 0 <= time() + 3 * 86_400 - datetime.fromisoformat(due).timestamp() < 600
    assert await report(write_turns, hub.connect(Visitor("Marcus", "key-Marcus"))) == ""


async def test_leaving_a_rated_game_during_a_rivals_grace_is_warned_of(hub):
    marcus = await arrive(hub, "Marcus")
    await marcus.ask(p.Open("centurion", seats=2), p.Seated)
    async with visit(hub, "Livia") as livia:
        await livia.type(f"join {marcus.code}", "Waiting for the game to start.")
        marcus.send(p.Start())
        await livia.expect("The game begins")
        marcus.link.close()
        await livia.expect("Marcus has lost the connection.")
        await livia.type("leave", "a rival may claim your forfeit.")
