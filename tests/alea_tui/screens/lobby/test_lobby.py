from random import Random

import pytest

from alea import protocol as p
from alea_server.port import Visitor
from alea_tui.kit.page import Page
from alea_tui.kit.terminal import Terminal
from alea_tui.screens.lobby.lobby import LobbyPage
from alea_tui.screens.lobby.waiting import WaitingPage
from alea_tui.screens.table.page import TablePage
from tests.alea_tui.monkey import press, rampage
from tests.alea_tui.pages import (
    SMALL,
    Script,
    assert_painting_changes_nothing,
    click_on,
    sees,
    showing,
    text_of,
    walk,
)
from tests.alea_tui.screens.lobby.scenes import (
    BUSY,
    GUEST,
    PEOPLE,
    SAVED,
    TABLES,
    TOP,
    WELCOME,
    WIDE_NAME,
    table,
)
from tests.server.harness import arrive, server_hub
from tests.terminal import until


@pytest.mark.parametrize(
    ("keys", "request_"),
    [
        (["p"], p.QuickPlay()),
        (["enter"], p.Join("M4VS7G")),
        (["down"] * 3 + ["enter"], p.Join("K7QM2X")),
        (["pagedown", "enter"], p.Watch("P5ZE6A")),
        ([*"jabc-q", "backspace", "enter"], p.Join("abc-")),
        ([*"wq7", "enter"], p.Watch("q7")),
        ([*"cquit now?", "enter"], p.Say("quit now?")),
        ([*"c/mute Julia", "enter"], p.Mute("Julia")),
        ([*"c/Unmute Julia", "enter"], p.Mute("Julia", on=False)),
        (["c", "enter", "p"], p.QuickPlay()),
    ],
)
async def test_keys_in_one_burst(keys, request_):
    link = Script(WELCOME, *BUSY)
    async with showing(link) as app:
        await sees(app, "Continue")
        press(app, *keys)
        await until(lambda: len(link.sent) > 1)
        assert link.sent == [p.AskGames(finished=False), request_]


async def test_rows_and_keys_can_be_clicked():
    link = Script(WELCOME, *BUSY)
    async with showing(link) as app:
        await sees(app, "midnight")
        await click_on(app, "Romanoff")
        await until(lambda: p.Watch("R3TN8C") in link.sent)
        await click_on(app, "midnight")
        press(app, *"ave")
        await sees(app, "Say: ave")
        await click_on(app, "Send")
        await until(lambda: p.Say("ave") in link.sent)


async def test_the_cursor_follows_its_table_and_never_takes_another():
    link = Script(WELCOME, p.Lobby(PEOPLE, TABLES, 8, 2))
    async with showing(link) as app:
        await sees(app, "Dado Romano")
        press(app, "down", "down", "down")
        await sees(app, "W9DHB4")
        link.put(p.Lobby(PEOPLE, TABLES[1:], 9, 2))
        await sees(app, "9 here")
        assert "W9DHB4" in text_of(app)
        link.put(p.Lobby(PEOPLE, TABLES[2:], 10, 2))
        await sees(app, "10 here")
        press(app, "enter")
        await sees(app, "That table has just started or closed.")
        assert link.sent == [p.AskGames(finished=False)]


async def test_news_that_undoes_what_came_under_another_page_is_shown():
    quiet = p.Lobby(PEOPLE, (), 8, 0)
    link = Script(WELCOME, quiet)
    async with showing(link) as app:
        await walk(app, ([], "8 here"), ("o", "Back"))
        link.put(p.Lobby(PEOPLE, TABLES[:1], 9, 0))
        await until(lambda: app.state.lobby.tables)
        await walk(app, ("q", "Centurion"))
        link.put(quiet)
        await sees(app, "No tables yet")
        await sees(app, "8 here")


async def test_the_list_shrinks_when_a_table_closes_after_the_saved_games_have_come():
    link = Script(WELCOME, p.Lobby(PEOPLE, TABLES, 8, 2))

    def row_of_chat():
        return text_of(app).partition("─ Chat")[0].count("\n")

    async with showing(link) as app:
        await sees(app, "Dado Romano")
        with_six_rows = row_of_chat()
        link.put(p.Games(False, 0, (SAVED,), False))
        await sees(app, "Continue")
        assert row_of_chat() == with_six_rows + 1
        link.put(p.Lobby(PEOPLE, TABLES[1:], 9, 2))
        await sees(app, "9 here")
        assert row_of_chat() == with_six_rows


async def test_users_text_stays_text():
    hostile = "[/b][@click=app.quit]x\x1b[2J"
    lobby = p.Lobby((p.Person("[/b]", True, False),), (table("A", "lotto", ["[b]", ""]),), 1, 0)
    link = Script(WELCOME, lobby, p.Said("[i]", hostile), p.Refused("invalid", hostile))
    async with showing(link) as app:
        await until(lambda: text_of(app).count("[/b][@click=app.quit]x[2J") == 2)
        assert "[i]: " in text_of(app) and "○ [b]" in text_of(app)
        assert "\x1b" not in text_of(app)


async def test_ascii():
    async with showing(Script(GUEST, *BUSY), terminal=Terminal(ascii=True)) as app:
        await sees(app, "midnight")
        assert text_of(app).isascii() and "| A | | L | | E | | A |" in text_of(app)


async def test_a_long_leaderboard_has_pages():
    ranks = tuple(p.Rank(f"Player{place}", 2000 - place, 5) for place in range(1, 21))
    link = Script(WELCOME)
    async with showing(link, SMALL) as app:
        press(app, "t")
        await sees(app, "leaderboards")
        link.put(p.Top({"centurion": ranks}))
        await sees(app, " 1 Player1 ")
        await sees(app, "Space More")
        press(app, "space")
        await sees(app, "20 Player20")
        press(app, "down", "p")
        await until(lambda: p.QuickPlay("romanoff") in link.sent)


async def test_a_visit_to_a_real_hub(tmp_path, monkeypatch):
    monkeypatch.setattr("alea_server.hub.lobby.lobby.BATCH_SECONDS", 0)
    async with server_hub(tmp_path) as hub:
        marcus = await arrive(hub, "Marcus")
        async with showing(hub.connect(Visitor("Livia", "key"))) as app:
            await walk(
                app,
                ("a", "Your account"),
                ([*"nJulia", "enter"], "You are now Julia."),
                ("l", "Your link code"),
                ("q", "Salve, Julia"),
                ("h", "Who is here"),
                (["down", "m", "enter"], "Marcus is muted."),
                (["u", "enter"], "Marcus is no longer muted."),
                ("q", "Salve"),
                ([*"jnope", "enter"], "No table has the code"),
            )
            await marcus.ask(p.Open("romanoff", seats=3, bots=("random",)), p.Seated)
            await sees(app, "●○○ Marcus")
            press(app, "pagedown", "enter")
            await sees(app, "Marcus will start")
            press(app, "s", *"cave", "enter", "enter")
            assert await marcus.expect(p.Said) == p.Said("Julia", "ave")
            marcus.send(p.Leave())
            await sees(app, "you, host")
            press(app, "s")
            await until(lambda: isinstance(app.screen, TablePage))
            app.session.send(p.Leave())
            await sees(app, "Continue")
            press(app, "enter")
            await until(lambda: isinstance(app.screen, TablePage))


async def test_the_form_opens_a_table_and_the_account_remembers_it(tmp_path):
    async with server_hub(tmp_path) as hub:
        async with showing(hub.connect(Visitor("Livia", "key"))) as app:
            await walk(app, ("n", "Turn clock"), (["right", "down", "4"], "● 4"))
            await click_on(app, "anybody")
            await walk(app, (["up", "left", "enter"], "open to anybody"), ("", "3 seats free"))
            opened = app.state.view.table
            assert (opened.game, opened.clock) == ("romanoff", 30)
        async with showing(hub.connect(Visitor("Livia", "key"))) as app:
            await walk(app, ("", "Quick play"), ("n", "● anybody"))
            assert "Romanoff" in text_of(app) and "● 4" in text_of(app)


async def test_the_clock_and_rated_leave_each_other_alone(tmp_path):
    async with server_hub(tmp_path) as hub, showing(hub.connect(Visitor("Livia", "key"))) as app:
        await walk(app, ("n", "● yes"), (["down"] * 4 + ["left"] * 3, "on the server's clock"))
        assert "● yes" in text_of(app)
        await walk(app, (["up", "right"], "Not rated, whoever plays."), (["right"], "● yes"))
        await walk(app, (["enter"], "No clock unless rated among"))
        assert (app.state.view.table.clock, app.state.view.table.to_be_rated) == (0, True)


async def test_a_code_that_brings_an_account_and_no_seat_leads_to_the_lobby():
    link = Script(GUEST, p.Welcome(p.VERSION, "Julia", request_id=1))
    async with showing(link, opening=p.Join("ABCD-EFGH-JKMN")) as app:
        await sees(app, "Salve, Julia")


CROWD = p.Lobby(
    tuple(p.Person(f"{n}{WIDE_NAME[:13]}", True, True) for n in range(100)), TABLES * 25, 500, 99
)
FULL = table("K7QM2X", "lotto", ["Livia", *[WIDE_NAME] * 4, ""], clock=600, rated=True)
NEWS = (
    *BUSY,
    TOP,
    CROWD,
    p.Lobby((), (), 0, 0),
    p.Said(WIDE_NAME, "漢" * 200),
    p.Refused("invalid", "no " * 80),
    p.LinkCode("ABCD-EFGH-JKMN", 10),
    p.Welcome(p.VERSION, WIDE_NAME, greeting="Ave! " * 90, guest_code="K7QM-2XWD-9FHA"),
    p.ReturnCode("B7TT-2XWD-9FHA"),
    p.Welcome(p.VERSION, WIDE_NAME, link="https://alea.example", in_browser=True, keep_days=7),
    WELCOME,
    GUEST,
)


@pytest.mark.parametrize("home", [LobbyPage, WaitingPage])
async def test_a_monkey_breaks_nothing(home, monkeypatch):
    rng, visited = Random(home.__name__), set()
    news = [*NEWS, p.Changed(FULL)] if home is WaitingPage else NEWS
    link = Script(WELCOME, *[p.Seated(FULL, (0,), ())] * (home is WaitingPage))

    async def look():
        link.put(rng.choice(news))
        visited.add(type(app.screen))
        assert isinstance(app.screen, Page) and app.screen.canvas.grid.clipped == [], text_of(app)
        if rng.random() < 0.2:
            assert_painting_changes_nothing(app.page)
        if rng.random() < 0.3:
            press(app, "escape")

    monkeypatch.setattr(Page.PlainModeWanted, "bubble", False)
    async with showing(link) as app:
        monkeypatch.setattr(app, "exit", lambda *reason: None)
        await rampage(app, home.__name__, 1000 if home is LobbyPage else 300, after_burst=look)
    assert home in visited and len(visited) > 1
