"""What the screens and plain mode say before a game, and of what happened in a player's absence."""

import pytest
from msgspec.structs import replace

from alea import protocol as p
from alea.client.counting import what_will_count, what_would_count
from alea.client.settings import Settings
from alea_server.port import Visitor
from alea_tui.hosts.local.settings_file import read_settings
from alea_tui.places.missed import what_happened
from alea_tui.plain import write_games, write_top, write_turns
from alea_tui.screens.lobby.waiting import WaitingPage
from tests.alea_tui.monkey import press
from tests.alea_tui.pages import SMALL, Script, both_sizes, sees, showing, text_of, walk
from tests.alea_tui.plain.consoles import Pipe, report, talk, visit
from tests.alea_tui.screens.lobby.scenes import SAVED, WAITING, WELCOME, table
from tests.alea_tui.screens.scenes import at_home
from tests.server.harness import arrive, local_hub, seat_together, server_hub
from tests.terminal import until

AGAINST_EASY = p.Open("centurion", bots=("easy",), start=True)


@pytest.fixture
async def hub(tmp_path):
    async with server_hub(tmp_path) as hub:
        yield hub


def link_of(hub, name):
    return hub.connect(Visitor(name, f"key-{name}"))


async def reads(app, words):
    """Waits for words that may be wrapped, in a page of one column."""

    def prose():
        return " ".join(text_of(app).replace("│", " ").split())

    await until(lambda: words in prose(), lambda: f"{words!r}\n{text_of(app)}")


async def stake(player):
    """Leaves a ladder game after its first choice, and gives its code."""
    await player.ask(AGAINST_EASY, p.Seated)
    await player.move("roll")
    await player.move()
    code = player.code
    await player.ask(p.Leave(), p.Left)
    return code


async def drop(player, rival):
    player.link.close()
    await rival.expect(p.Changed, lambda event: any(seat.away for seat in event.table.seats))


async def win_in_absence(hub):
    """Has Marcus speak, resign and stay while Livia is away. Gives the table's code."""
    livia, marcus = await arrive(hub, "Livia"), await arrive(hub, "Marcus")
    await seat_together(livia, marcus, clock=60)
    await drop(livia, marcus)
    await marcus.ask(p.Say("vale"), p.Said)
    await marcus.ask(p.Resign(), p.Rated)
    return marcus.code


# What will count


@pytest.mark.parametrize(
    ("terms", "is_guest", "is_rated", "is_on_ladder"),
    [
        ({}, False, True, True),
        ({}, True, False, True),
        ({"clock": 0}, False, True, True),
        ({"clock": p.DAY}, False, True, False),
        ({"rated": False}, False, False, False),
        ({"seats": 3}, False, True, False),
        ({"options": {"target": 50}}, False, False, False),
        ({"game": "dado-romano", "options": {"rounds": 12, "minutes": 0}}, False, False, True),
    ],
)
async def test_form_waiting_room_and_hub_agree(hub, terms, is_guest, is_rated, is_on_ladder):
    request = replace(p.Open("centurion", bots=("easy",), clock=60), **terms)
    livia = await arrive(hub, "Livia", guest=is_guest)
    waiting = (await livia.ask(request, p.Seated)).table
    for sentences in (what_would_count(request, is_guest, []), what_will_count(waiting, [])):
        assert ("people: rated" in " ".join(sentences)) == is_rated
        assert ("bot: on the ladder" in " ".join(sentences)) == is_on_ladder
    assert (await livia.ask(p.Start(), p.Changed)).table.ladder == is_on_ladder


async def test_a_server_names_the_game_that_keeps_another_off_the_ladder(hub):
    code = await stake(await arrive(hub, "Livia"))
    obstacle = f"off the ladder until you finish or resign your saved game {code}."
    async with showing(link_of(hub, "Livia"), SMALL) as app:
        press(app, "n")
        await reads(app, f"Against a bot: {obstacle}")
        press(app, "right")
        await reads(app, "Against a bot: on the ladder.")
        await walk(app, (["left", "enter"], "1 seat free"))
        await reads(app, obstacle)
    async with visit(hub, "Livia") as livia:
        await livia.type("new centurion", obstacle)


@both_sizes
async def test_home_names_it_too_and_discarding_it_resigns(tmp_path, size):
    async with local_hub(tmp_path) as hub:
        code = await stake(await arrive(hub, "Livia", key="local"))
        obstacle = f"the ladder until you finish or resign your saved game {code}"
        async with at_home(hub, size=size) as app:
            await reads(app, obstacle)
            await walk(app, ("n", "Players"))
            await reads(app, obstacle)
            await walk(app, ("qs", code), ("d", "y  Resign it"))
            await reads(app, "resigns it: a loss on the ladder.")
            # Two equal ratings, and a first game's 100 points between a loss and a win.
            await walk(app, ("y", "No game is waiting"), ("q", "Your rating is now 950 (-50)."))
            await walk(app, ("x", "Six Roman"), ("g", "forfeit"), ("qn", "On the ladder."))


async def test_plain_mode_asks_before_a_discard_resigns(hub):
    code = await stake(await arrive(hub, "Livia"))
    async with visit(hub, "Livia") as livia:
        await livia.type(f"discard {code}", "resigns it")
        await livia.type("no", "The game is kept.")
        assert "kept until" not in await livia.type("games", "unfinished; on the ladder.")
        await livia.type(f"discard {code}", "Type yes to resign")
        await livia.type("yes", "Your rating is now 950 (-50).")
        await livia.type("games", "Livia forfeited")


async def test_lists_show_practice_as_practice(hub):
    livia = await arrive(hub, "Livia")
    await livia.ask(replace(AGAINST_EASY, moves=("roll", "I")), p.Seated)
    await livia.ask(p.Resign(), p.Ended)
    async with visit(hub, "Livia") as plain:
        assert "won by" not in await plain.type("games", "; practice")
    async with showing(link_of(hub, "Livia")) as app:
        await walk(app, ("g", "practice"))


# Who may come


async def test_quick_play_passes_by_a_table_unless_it_was_opened_to_anybody(hub):
    earlier = await arrive(hub, "Livia")
    await earlier.ask(p.Remember({"last": {"private": False}}, request_id=1), p.Done)
    stranger = await arrive(hub, "Brutus")
    async with showing(link_of(hub, "Livia")) as app, visit(hub, "Julia") as julia:
        await walk(app, ("n", "● friends"), (["enter"], "Only for those who have the code."))
        await julia.type("new centurion", "Only for those who have the code.")
        assert (await stranger.ask(p.QuickPlay(), p.Seated)).table.status == "playing"
        await julia.type("leave", "The lobby.")
        await julia.type("new centurion public", "it is listed, and quick play sits here.")
        assert (await stranger.ask(p.QuickPlay(), p.Seated)).table.host == "Julia"


def test_a_settings_file_with_the_old_default_opens_as_for_friends():
    assert read_settings("[last]\nPrivate = false\nseats = 3").last == replace(
        Settings().last, seats=3, public=False
    )


@pytest.mark.parametrize(
    ("away", "words"),
    [
        (0, "Livia is away, and stays the host: nobody else can start."),
        (1, "Marcus is away: their seat is kept, but a start without them is not rated."),
    ],
)
async def test_the_waiting_room_says_what_an_absence_means(away, words):
    seats = tuple(replace(who, away=seat == away) for seat, who in enumerate(WAITING.seats))
    events = WELCOME, p.Seated(replace(WAITING, seats=seats), (1 - away,), ())
    async with showing(Script(*events), SMALL) as app:
        await reads(app, words)


async def test_long_terms_leave_a_small_waiting_room_its_chat():
    seats = (WAITING.seats[0], replace(WAITING.seats[1], away=True), p.Seat())
    crowded = replace(WAITING, seats=seats, private=False)
    async with showing(Script(WELCOME, p.Seated(crowded, (0,), ())), SMALL) as app:
        app.link.put(p.Said("Marcus", "back soon"))
        await sees(app, "Marcus: back soon")


async def finish_together(hub):
    livia, marcus = await arrive(hub, "Livia"), await arrive(hub, "Marcus")
    await seat_together(livia, marcus, private=True)
    await marcus.ask(p.Resign(), p.Ended)
    await livia.expect(p.Ended)
    await drop(livia, marcus)
    return marcus


@pytest.mark.parametrize("is_back_first", [True, False])
async def test_a_friend_who_reloaded_is_offered_the_rematch(hub, is_back_first):
    marcus = await finish_together(hub)
    if not is_back_first:
        await marcus.ask(p.Rematch(), p.Seated)
    async with showing(link_of(hub, "Livia")) as app, visit(hub, "Livia") as plain:
        await sees(app, "Quick play")
        if is_back_first:
            await plain.expect("The lobby.")
            await marcus.ask(p.Rematch(), p.Seated)
        await plain.expect(f"Marcus wants a rematch at Centurion: type join {marcus.code}.")
        await reads(app, "▸ Rematch Centurion Marcus")
        press(app, "enter")
        started = await marcus.expect(p.Changed, lambda event: event.table.status == "playing")
        assert [seat.label for seat in started.table.seats] == ["Marcus", "Livia"]


async def test_no_key_from_the_page_before_starts_a_rematch_with_a_bot(hub):
    marcus = await finish_together(hub)
    rejoin = p.Join((await marcus.ask(p.Rematch(), p.Seated)).table.code)
    marcus.link.close()
    async with visit(hub, "Marcus", opening=rejoin) as plain:
        await plain.expect("The rematch waits for Livia.")
        await plain.type("1", "'1' is not a choice")
    async with showing(link_of(hub, "Marcus"), opening=rejoin) as app:
        await walk(app, (["enter"], "The rematch waits for Livia."))
        await app.session.ask(p.AskTop())
        assert isinstance(app.screen, WaitingPage)
        press(app, "s")
        await until(lambda: app.state.view.table.seats[1].bot)


# What happened meanwhile


@both_sizes
async def test_the_news_outlasts_stray_keys_and_is_told_once(hub, size):
    code = await win_in_absence(hub)
    for write in (write_turns, write_games, write_top):
        await report(write, link_of(hub, "Livia"))
    async with showing(link_of(hub, "Livia"), size) as app:
        await reads(app, f"Centurion against Marcus, table {code} The game is over. Livia wins")
    async with showing(link_of(hub, "Livia"), size) as app:  # after a reload
        await reads(app, "Marcus said: vale")
        await walk(app, (["enter", "escape", *"qrspy "], "Marcus said: vale"))
        await walk(app, ("x", "Quick play"))
        await app.session.ask(p.AskMissed())
        assert app.state.missed == []


async def test_a_reload_of_a_game_that_has_ended_is_told_in_the_lobby(hub):
    code = await win_in_absence(hub)
    async with showing(link_of(hub, "Livia"), opening=p.Join(code)) as app:
        await sees(app, "Rematch")
        app.session.send(p.Leave())
        await sees(app, "Marcus said: vale")


@pytest.mark.parametrize("how", [{}, {"opening": AGAINST_EASY, "one_game": True}])
async def test_plain_mode_tells_the_news_first(hub, how):
    code, console = await win_in_absence(hub), Pipe()
    await talk(link_of(hub, "Livia"), console, **how)
    assert f"News of your games:\nCenturion against Marcus, table {code}.\n" in console.text
    assert "Marcus said: vale\n" in console.text


async def test_plain_mode_tells_the_news_on_coming_back_to_the_lobby(hub):
    async with visit(hub, "Livia") as livia:
        await livia.type("play lotto bot=random", "Your turn")
        await win_in_absence(hub)
        await livia.type("leave", "Marcus said: vale")


@pytest.mark.parametrize(
    ("rival", "more", "cost"),
    [
        ("Gaius", {}, "until you go back, and till then a rival may claim your forfeit."),
        ("Cato/easy", {"ladder": True}, "and the game still counts on the ladder."),
        ("Gaius", {"forfeits": (0,)}, "and you have forfeited."),
        ("Gaius", {"status": "over"}, "and a bot played on for you."),
    ],
)
def test_lateness_is_told_with_its_cost(rival, more, cost):
    info = replace(table("K7QM2X", "lotto", ["Livia", rival], "playing"), **more)
    told = next(what_happened(p.MissedGame(replace(SAVED, table=info), True, None, 0, ())))
    assert told.startswith("Your clock ran out") and told.endswith(cost)


async def test_your_turn_names_the_rival_in_the_lobby_and_among_the_saved_games(hub):
    livia, marcus = await arrive(hub, "Livia"), await arrive(hub, "Marcus")
    await livia.ask(p.Open("lotto", clock=p.DAY), p.Seated)
    await marcus.ask(p.Join(livia.code), p.Seated)
    async with showing(link_of(hub, "Livia")) as app:
        await reads(app, "Your turn Lotto Marcus, 23 hours left")
        await walk(app, ("s", "It is your turn against Marcus, 23 hours left"))
