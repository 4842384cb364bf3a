"""Whole games and long stretches, by keys, against a real hub."""

from random import Random

import pytest

from alea import protocol as p
from alea.games import GAMES
from alea_ai.coach import Advice, Ranked
from alea_tui.client import coaching
from alea_tui.kit.page import Page
from tests.alea_tui.monkey import ANY_KEY, rampage
from tests.alea_tui.pages import assert_painting_changes_nothing
from tests.alea_tui.screens.table.harness import live

SHORT = {
    "centurion": {"target": 20},
    "romanoff": {"target": 30},
    "lotto": {"pattern": "xx.../...../...../...../.....", "card": " ".join(map(str, range(1, 26)))},
    "tributum": {"turns": 2},
    "alea-romana": {"rounds": 7},
    "dado-romano": {"rounds": 7, "minutes": 0},
}


@pytest.mark.parametrize("game", GAMES)
async def test_a_game_is_played_to_its_end_by_the_keys_on_show(tmp_path, game):
    rng = Random(1)
    async with live(tmp_path, game, options=SHORT.get(game, {}), seats=3) as player:
        for _ in range(1000):
            await player.until(lambda: player.lit_keys and " Enter  Skip" not in player.text)
            if "Rematch" in player.text:
                break
            before = player.grid
            await player.press(rng.choice(player.lit_keys))
            await player.until(lambda before=before: player.grid is not before)
        view = player.app.state.view
        assert view.is_over and view.record.state == view.state
        assert "win" in player.text and not player.grid.clipped
        await player.press("n")
        await player.until(lambda: player.app.state.view.table.code != view.table.code)
        await player.sees("Your turn")


async def test_real_dice_are_typed_with_no_roll_and_a_slip_is_undone(tmp_path):
    terms = {"manual_dice": True, "seed": None, "friends": ("Marcus",), "bots": ()}
    async with live(tmp_path, "centurion", **terms) as player:
        await player.sees("Throw, and type:")
        await player.press("x", "I", "v")  # all at once, before the hub can answer
        await player.sees("XIV = 14")
        await player.press("u")
        await player.sees("XI = 11")
        await player.sees("Taken back: Aurelia's die, V.")
        await player.sees("Stop for 11")
        await player.press("g")
        await player.sees("Stop for 14")
        await player.press("u")
        await player.sees("Stop for 11")
        await player.press("x")
        await player.sees("Stop for 19")
        await player.press("s")
        await player.sees("Marcus's turn")
        assert player.app.state.view.state.scores == (19, 0)


async def test_a_referee_pauses_judges_overrules_and_rings_the_bell(tmp_path):
    terms = {"manual_dice": True, "seed": None, "friends": ("Marcus",), "bots": ()}
    async with live(tmp_path, "dado-romano", **terms) as player:
        await player.press("z")
        await player.sees("The referee has paused")
        await player.press("z")
        await player.sees("Throw, and type:")
        await player.press("2", "5")  # Lucanus: a riddle for 20
        await player.sees("A riddle for Aurelia")
        first = player.app.state.view.asked
        await player.press("e")
        await player.until(lambda: player.app.state.view.asked != first)
        await player.press("n")
        await player.sees("Overrule: right")
        await player.press("y")
        await player.sees("Overrule: wrong")
        assert player.app.state.view.state.scores == (20, 0)
        await player.press("b", "y")
        await player.sees("last round")
        await player.press("enter")
        await player.sees("Throw, and type:")
        await player.press("1", "3")  # Caesar: gain 5
        await player.sees("Aurelia wins.")


# Mostly keys that play, so that the games get somewhere.
KEYS = [*"rrrr    sssaptffivxd1122334567hynnq" * 3, *["enter"] * 9, *ANY_KEY]
MOVES = 50


@pytest.mark.parametrize(("seed", "game"), enumerate(GAMES))
async def test_random_keys_clicks_and_resizes_break_nothing(tmp_path, monkeypatch, seed, game):
    terms = {"seats": 2 + seed % 5, "options": {} if seed == 5 else {"order": "off"}}
    if seed % 2:
        terms |= {"friends": ("日本語の名前",)}
    if seed == 3:
        terms |= {"manual_dice": True, "seed": None}
    monkeypatch.setattr(coaching, "_advise", first_is_best)
    monkeypatch.setattr(coaching, "_is_ready", lambda game: True)
    monkeypatch.chdir(tmp_path)  # where a record is saved
    settings = {"animation": True, "tutor": seed % 3 == 0}
    async with live(tmp_path, game, settings=settings, **terms) as player:
        app, acts = player.app, []
        # Other pages have their own such test, so this one stays at the table.
        monkeypatch.setattr(app.navigator, "_go", lambda effect: None)
        monkeypatch.setattr(Page.PlainModeWanted, "bubble", False)

        def send_unless_it_stops_play(request, send=app.session.send):
            if isinstance(request, p.Act):
                acts.append(request)
            if not isinstance(request, p.Leave | p.SetPace):
                send(request)

        app.session.send = send_unless_it_stops_play

        def is_our_move():
            view, turn = app.state.view, app.session.turn
            if turn:  # Once a move is sent, keys do nothing for as long as the hub takes.
                return not turn.sent
            return view.answered or view.is_over or view.table.paused

        async def look():
            # Else, in a pause or after an answer, keys would be used up while the disk is slow.
            await app.session.ask(p.AskStatistics(), p.Statistics)
            await player.until(is_our_move)
            if len(acts) not in checked:
                checked.add(len(acts))
                assert_painting_changes_nothing(app.page)

        # It goes on until enough keys were moves: a pause or the log can swallow many.
        checked = set()
        for stretch in range(100):
            await rampage(app, f"{seed} {stretch}", 100, KEYS, look)
            if len(acts) >= MOVES:
                break
        assert len(acts) >= MOVES, player.text


def first_is_best(game, state):
    """A coach that costs no time."""
    legal = game.legal(state)
    return Advice(legal[0], tuple(Ranked(m, 1 / n) for n, m in enumerate(legal, 2)), False, "Why.")
