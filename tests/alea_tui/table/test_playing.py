"""Whole games and long stretches, by keys, against a real hub."""

from random import Random

import pytest

from alea import protocol as p
from alea.games import GAMES
from alea_ai.coach import Advice, Ranked
from alea_tui.client import coaching
from tests.alea_tui.monkey import ANY_KEY, rampage
from tests.alea_tui.table.harness import live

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
        sitting = player.app.sitting
        assert sitting.is_over and sitting.record.state == sitting.state
        assert "win" in player.text and not player.grid.clipped
        await player.press("n")
        await player.until(lambda: player.app.sitting.table.code != sitting.table.code)
        await player.sees("Your turn")


async def test_real_dice_are_typed_with_no_roll_and_a_slip_is_undone(tmp_path):
    terms = {"manual_dice": True, "seed": None, "friends": ("Marcus",), "bots": ()}
    async with live(tmp_path, "centurion", **terms) as player:
        await player.sees("Throw, and type:")
        await player.press("x", "I", "v")  # all at once, before the hub can answer
        await player.sees("XIV = 14")
        await player.press("u")
        await player.sees("XI = 11")
        await player.sees("shows:")
        await player.press("x")
        await player.sees("Stop for 19")
        await player.press("s")
        await player.sees("Marcus's turn")
        assert player.app.sitting.state.scores == (19, 0)


async def test_a_referee_pauses_judges_overrules_and_rings_the_bell(tmp_path):
    terms = {"manual_dice": True, "seed": None, "friends": ("Marcus",), "bots": ()}
    async with live(tmp_path, "dado-romano", **terms) as player:
        await player.press("z")
        await player.sees("The referee has paused")
        await player.press("z")
        await player.sees("Throw, and type:")
        await player.press("2", "5")  # Lucanus: a riddle for 20
        await player.sees("A riddle for Aurelia")
        first = player.app.sitting.asked
        await player.press("e")
        await player.until(lambda: player.app.sitting.asked != first)
        await player.press("n")
        await player.sees("Overrule: right")
        await player.press("y")
        await player.sees("Overrule: wrong")
        assert player.app.sitting.state.scores == (20, 0)
        await player.press("b", "y")
        await player.sees("last round")
        await player.press("enter")
        await player.sees("Throw, and type:")
        await player.press("1", "3")  # Caesar: gain 5
        await player.sees("Aurelia wins.")


# Mostly keys that play, so that the games get somewhere.
KEYS = [*"rrrr    sssaptffivxd1122334567hynnq" * 3, *["enter"] * 9, *ANY_KEY]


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
        app, sent = player.app, []
        # Other screens have their own such test, so this one stays at the table.
        app.show_rules = app.show_review = app.show_settings = lambda *_: None

        def send_unless_it_stops_play(request, send=app.link.send):
            sent.append(type(request))
            if not isinstance(request, p.Leave | p.SetPace):
                send(request)

        app.link.send = send_unless_it_stops_play

        def is_our_move():
            now = app.sitting
            return now and (now.prompt or now.answered or now.is_over or now.table.paused)

        await rampage(app, seed, 2000, KEYS, lambda: player.until(is_our_move))
        # A pause or an open menu can swallow many keys, so go on until some have been moves.
        for later in range(10, 50):
            if sent.count(p.Act) > 10:
                break
            await rampage(app, later, 200, KEYS, lambda: player.until(is_our_move))
        assert sent.count(p.Act) > 10


def first_is_best(game, state):
    """A coach that costs no time."""
    legal = game.legal(state)
    return Advice(legal[0], tuple(Ranked(m, 1 / n) for n, m in enumerate(legal, 2)), False, "Why.")
