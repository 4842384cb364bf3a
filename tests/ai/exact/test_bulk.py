from random import Random

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alea import Dice, new_game
from alea.numerals import FACE_ODDS, FACES
from alea_ai.bots import make_bot
from alea_ai.exact.bulk import BulkPlayer, throw_faces
from alea_ai.games import graph_for
from alea_ai.play_out import play_out
from alea_ai.tournament import bulk_deals, run_tournament
from alea_ai.tournament.luck import Auditor
from alea_ai.tournament.plan import Plan

GAMES = [("centurion", {"target": 30}), ("romanoff", {"target": 30}), ("tributum", {"turns": 3})]
SEEDS = st.lists(st.integers(0, 1 << 48), min_size=1, max_size=12)
BOTS = st.sampled_from(["table", "ev"]) | st.integers(0, 40).map("threshold:{}".format)


@given(SEEDS, st.integers(1, 700))
@settings(max_examples=15)
def test_dice_drawn_in_bulk_are_those_thrown_one_by_one(seeds, count):
    thrown = [dice.throw(FACE_ODDS) for dice in map(Dice, seeds) for _ in range(count)]
    assert [FACES[face] for face in throw_faces(seeds, count)] == thrown


@pytest.mark.parametrize(("name", "options"), GAMES)
@given(st.sampled_from(["on", "off"]), st.tuples(BOTS, BOTS), SEEDS)
@settings(max_examples=20)
def test_games_in_bulk_are_those_of_the_rules(name, options, order, specs, seeds):
    game = new_game(name, options=options | {"order": order})
    player, auditor = BulkPlayer(graph_for(game), specs, finds_mistakes=True), Auditor(game)
    player._dice_wanted = 7  # so that the dice run out, and are drawn again
    seatings = np.array([(number % 2, 1 - number % 2) for number in range(len(seeds))])
    games = player.play(seeds, np.arange(len(seeds)), seatings)
    for number, (seed, seating) in enumerate(zip(seeds, seatings, strict=True)):
        choosers = [make_bot(specs[bot], game, Random()).choose for bot in seating]
        moves, state, _ = play_out(game, choosers, Dice(seed))
        winners, (_, losses) = game.winners(state), auditor.audit(moves)
        assert games.first_share[number] == (0 in winners) / len(winners)
        assert games.moves[number] == len(moves)
        own = (games.mistakes.game == number) & (games.mistakes.cost > 1e-6)
        assert games.mistakes.seat[own].tolist() == [loss.seat for loss in losses]
        assert games.mistakes.cost[own] == pytest.approx([loss.cost for loss in losses])


def figures(value):
    """A report's values in one list, less its times."""
    if isinstance(value, dict):
        value = [each for key, each in sorted(value.items()) if "seconds" not in key]
    if isinstance(value, list | tuple):
        return [figure for each in value for figure in figures(each)]
    return [value]


@pytest.mark.parametrize("adjust", [True, False])
@pytest.mark.parametrize(("name", "options"), GAMES)
def test_a_report_is_the_same_in_bulk_as_move_by_move(name, options, adjust, monkeypatch):
    def report():
        bots = ["ev", "table", "threshold:12"]
        return run_tournament(name, bots, games=602, options=options, seed=3, jobs=1, adjust=adjust)

    monkeypatch.setattr(bulk_deals, "_CHUNK", 140)  # two chunks in bulk, and a rest too small
    played, play = [], BulkPlayer.play
    monkeypatch.setattr(BulkPlayer, "play", lambda *given: played.append(1) or play(*given))
    in_bulk = report()
    monkeypatch.setattr(bulk_deals, "suits_bulk", lambda plan: False)
    one_by_one = figures(msgspec.to_builtins(report()))
    assert len(played) == 2
    assert figures(msgspec.to_builtins(in_bulk)) == pytest.approx(one_by_one, abs=1e-9)
    assert all(standing.seconds_per_move > 0 for standing in in_bulk.standings)


@pytest.mark.parametrize("order", ["on", "off"])
@pytest.mark.parametrize(("name", "options"), GAMES)
def test_records_are_the_same_in_bulk_as_move_by_move(name, options, order, monkeypatch, tmp_path):
    def records(path):
        bots = ["ev", "table", "threshold:40"]
        given = {"options": options | {"order": order}, "seed": 3, "jobs": 1, "adjust": False}
        run_tournament(name, bots, games=420, records=path, **given)
        return path.read_bytes()

    monkeypatch.setattr(bulk_deals, "_RECORDED_CHUNK", 100)  # two chunks, and a rest too small
    monkeypatch.setattr(Plan, "names", ("{0}", "a, #b", "Lívia"))
    played, play = [], BulkPlayer.play
    monkeypatch.setattr(BulkPlayer, "play", lambda *given: played.append(1) or play(*given))
    in_bulk = records(tmp_path / "bulk.txt")
    monkeypatch.setattr(bulk_deals, "suits_bulk", lambda plan: False)
    assert in_bulk == records(tmp_path / "one_by_one.txt")
    assert len(played) == 2
