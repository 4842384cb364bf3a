"""What a table shows besides its board: outcomes, scores at a question, and panels."""

import re

import pytest
from msgspec.structs import replace

from alea import protocol as p
from alea.games import new_game
from alea_ai.coach import Advice, Ranked
from alea_tui.client import coaching
from alea_tui.client.chances_so_far import ChancesSoFar
from alea_tui.games.registry import painter_for, scene_after
from tests.alea_tui.screens.table.harness import CROWD, hear, staged

LARGE = (120, 40)
TURNS = "roll X stop:10 roll V stop:5 roll X roll X stop:20"
XXXII = "roll X roll X roll X roll I roll I"
GAME = new_game("centurion", 2, {})


def by_the_lead(state):
    """Stands in for an evaluator: each point of the lead is worth 1%."""
    share = 0.5 + (state.scores[0] - state.scores[1]) / 100
    return share, 1 - share


@pytest.fixture
def weighings(monkeypatch):
    asked = []

    def weigh(game, known, moves):
        asked.append(moves)
        return known.extended(game, moves, by_the_lead)

    monkeypatch.setattr(coaching, "_chances_after", weigh)
    return asked


@pytest.mark.parametrize(
    ("size", "table", "has_rules"),
    [
        ((80, 24), {}, False),
        (LARGE, {"rated": True}, True),
        (LARGE, {"ladder": True}, True),
        (LARGE, {"allows_hints": False}, True),
        ((160, 50), {"ladder": True, "staked": True}, True),
    ],
)
async def test_nothing_is_weighed_without_room_or_free_hints(weighings, size, table, has_rules):
    async with staged("centurion", TURNS, size=size, table=table) as player:
        assert not player.app.page.navigator.is_busy and weighings == []
        assert "%" not in player.text and ("Roll one die after" in player.text) == has_rules


async def test_the_chances_follow_a_resize_a_move_an_undo_and_the_end_of_the_ladder(weighings):
    async with staged("centurion", TURNS) as player:
        table = player.app.state.view.table
        await player.pilot.resize_terminal(*LARGE)
        await player.sees("≈75%")
        await hear(player, p.Moved(11, ("roll", "X", "stop:10")))
        await player.sees("≈65%")
        await hear(player, p.Seated(replace(table, ladder=True), (0,), ("roll", "I", "stop:1")))
        assert "%" not in player.text
        await hear(player, p.Changed(table))
        await player.sees("≈51%")
        assert len(weighings) == 3 and not player.grid.clipped


def test_only_new_turns_are_weighed_and_what_was_undone_is_dropped():
    weighed = []

    def shares(state):
        weighed.append(state.scores)
        return by_the_lead(state)

    moves = tuple(TURNS.split())
    known = ChancesSoFar().extended(GAME, moves[:8], shares)
    weighed.clear()
    known = known.extended(GAME, moves, shares)
    assert weighed == [(30, 5)] and [point.moves for point in known.points] == [0, 3, 6, 11]
    other = (*moves[:4], "X", "stop:10")
    assert [point.moves for point in known.as_far_as(other).points] == [0, 3]
    assert known.extended(GAME, other, shares) == ChancesSoFar().extended(GAME, other, shares)


def test_a_latecomer_to_a_long_game_has_only_some_turns_weighed():
    moves = ("roll", "V", "roll", "V") * 500
    points = ChancesSoFar().extended(GAME, moves, by_the_lead).points
    assert len(points) <= 41 and (points[0].moves, points[-1].moves) == (0, 2000)


def test_the_odds_of_reaching_each_number():
    moves = ["roll", "X", "roll", "X", "roll", "X", "roll", "V"]
    _, prospects = painter_for(scene_after(GAME, moves, "AB")).prospects()
    assert [(what, odds) for (what, _), odds in prospects] == [("36", 1 / 2), ("37 max", 1 / 4)]


@pytest.mark.parametrize("size", [(40, 18), (80, 24), LARGE])
async def test_a_hint_shows_the_chance_after_each_face(monkeypatch, weighings, size):
    outcomes = (
        p.DieOutcome("I", 1 / 2, "33, a maximum", 0.59),
        p.DieOutcome("V", 1 / 6, "37, a maximum", 0.61),
        p.DieOutcome("X", 1 / 3, "bust", 0.48),
    )
    ranked = Ranked("roll", 0.557), Ranked("stop:32", 0.54)
    advice = Advice("roll", ranked, False, "Word " * 21 + "last.", outcomes={"roll": outcomes})
    monkeypatch.setattr(coaching, "_advise", lambda game, state: advice)
    monkeypatch.setattr(coaching, "_is_ready", lambda game: True)
    async with staged("centurion", XXXII, size=size) as player:
        await player.press("h")
        await player.sees("last.")
        assert re.search(r"┃.* I\b.*59%.* V\b.*61%.* X\b.*48%", player.text, re.DOTALL)
        assert "33 max" in player.text and not player.grid.clipped


@pytest.mark.parametrize("size", [(40, 18), (80, 24)])
@pytest.mark.parametrize("seats", [2, 6])
async def test_a_question_keeps_the_scores_in_view(size, seats):
    asked = p.Asked(0, "riddle", "Who?", ("A goat", "A wolf"))
    moves = "roll 6 4 " + "roll 6 5 " * (seats - 1) + "roll 2 5"
    async with staged("dado-romano", moves, asked, size=size, seats=CROWD[:seats]) as player:
        assert re.search(r"Aurelia +149", player.text) and "A wolf" in player.text
        assert player.text.count(" 170") >= seats - 1 and not player.grid.clipped


@pytest.mark.parametrize(("size", "has_more"), [((40, 18), True), ((100, 24), False)])
async def test_more_is_offered_only_for_keys_that_the_foot_lacks(size, has_more):
    async with staged("centurion", size=size) as player:
        assert ("m More" in player.text) == has_more
        assert ("Resign" in player.text) != has_more


@pytest.mark.parametrize(("size", "seats"), [((40, 18), 3), ((40, 18), 6), ((80, 24), 6)])
async def test_a_hint_keeps_the_scores_in_view(monkeypatch, size, seats):
    ranked = Ranked("roll", 0.557), Ranked("stop:32", 0.54)
    advice = Advice("roll", ranked, False, "Word " * 21 + "last.")
    monkeypatch.setattr(coaching, "_advise", lambda game, state: advice)
    monkeypatch.setattr(coaching, "_is_ready", lambda game: True)
    moves = "roll X roll I stop:11 " * seats + XXXII
    async with staged("centurion", moves, size=size, seats=CROWD[:seats]) as player:
        await player.press("h")
        await player.sees("last.")
        assert len(re.findall(r"[a-z…)] +11\b", player.text)) >= seats and not player.grid.clipped


async def test_the_chances_catch_up_with_what_happened_under_another_page(weighings):
    async with staged("centurion", TURNS) as player:
        await player.press("?")
        await player.pilot.resize_terminal(*LARGE)
        await player.press("q")
        await player.sees("≈75%")
        await player.press("?")
        await hear(player, p.Moved(11, ("roll", "X", "stop:10")))
        await player.press("q")
        await player.sees("≈65%")
