from pathlib import Path

import msgspec
import pytest

from alea import read_records
from alea.games import GAMES
from alea_ai.tournament import run_tournament
from alea_ai.whole_games import WholeGames
from tests.ai.exact.test_bulk import figures
from tests.ai.external.bots import python_bot

SHORT = {"target": 30}
FICKLE = """
    import random, zlib
    class Fickle:
        moves = 0
        def choose(self, prompt):
            self.moves += 1
            seen = zlib.crc32(repr([prompt.view, prompt.options, prompt.state.scores]).encode())
            return prompt.legal[(seen + self.moves + random.randrange(2)) % len(prompt.legal)]
"""

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


@pytest.fixture
def whole(monkeypatch):
    """For each game that was offered to a bot's process, whether it was played there."""
    outcomes, play = [], WholeGames.play

    def spy(*arguments):
        outcomes.append((played := play(*arguments)) is not None)
        return played

    monkeypatch.setattr(WholeGames, "play", spy)
    return outcomes


def run(game, bots, **settings):
    usual = {"seed": 1, "jobs": 1, "games": 6, "adjust": False, "move_time": 60, "start_time": 60}
    report = run_tournament(game, bots, records="games.alea", **usual | settings)
    return report, Path("games.alea").read_text()


def same_both_ways(game, bots, **settings):
    (report, records), plain = (run(game, bots, whole_games=w, **settings) for w in (True, False))
    assert records == plain[1]
    assert figures(msgspec.to_builtins(report)) == figures(msgspec.to_builtins(plain[0]))
    return next(standing for standing in report.standings if standing.bot == bots[0])


@pytest.mark.parametrize("game", GAMES)
def test_the_games_are_those_played_move_by_move(game, whole):
    rival = "ev" if game == "lotto" else "random"
    standing = same_both_ways(game, [python_bot(FICKLE, "Fickle"), rival], seats=2, games=4)
    assert whole == [False, True, True, True]  # The first starts the process.
    assert (standing.faults, standing.seconds_per_move > 0) == (0, True)


def test_rivals_that_need_numpy_change_nothing_for_a_bot_with_its_own_alea(whole):
    Path("alea.py").write_text("MINE = True")
    bots = [python_bot(FICKLE, "Fickle"), "easy", "table"]
    same_both_ways("centurion", bots, options=SHORT, games=12, adjust=True)
    assert sum(whole) == 7


@pytest.mark.parametrize("whole_games", [True, False])
def test_numpy_imported_in_the_function_is_seeded_from_the_next_game_on(whole_games):
    source = """
        import random
        def choose(prompt):
            import numpy
            return prompt.legal[-(random.random() + numpy.random.random() > 1)]
    """
    games = []
    for top in ("", "import numpy"):
        bots = ["mine=" + python_bot(source + f"    {top}\n"), "ev"]
        games.append(run("centurion", bots, options=SHORT, whole_games=whole_games)[1])
    late, early = (text.split("game: ")[2:] for text in games)
    assert (late, len(late)) == (early, 5)


@pytest.mark.parametrize(
    ("line", "kind"),
    [("1 / 0", "crash"), ("os._exit(3)", "crash"), ("return ''", "illegal"), ("return", "illegal")],
)
def test_a_fault_is_the_same_forfeit_at_the_same_move(line, kind, whole):
    source = f"""
        import os
        calls = 0
        def choose(prompt):
            global calls
            if (calls := calls + 1) == 40:
                print("the fortieth")
                {line}
            return prompt.legal[-1]
    """
    standing = same_both_ways("centurion", [python_bot(source), "random"], options=SHORT, games=8)
    assert (set(standing.fault_kinds), any(whole)) == ({kind}, True)
    assert standing.forfeits[0].stderr.startswith("the fortieth")


def test_each_move_has_its_own_time_and_a_hang_is_cut_short(whole):
    source = """
        import time
        games = 0
        class Slow:
            moves = 0
            def __init__(self):
                global games
                games += 1
            def choose(self, prompt):
                self.moves += 1
                while games == 2 and self.moves == 21: pass
                time.sleep(0.1 * (games == 2))
                return "roll"
    """
    report, _ = run("centurion", [python_bot(source, "Slow"), "random"], games=2, move_time=1.5)
    [forfeit] = [forfeit for standing in report.standings for forfeit in standing.forfeits]
    assert (whole, forfeit.kind) == ([False, True], "timeout")
    steps = (record := next(read_records(forfeit.record))).game.steps(record.moves)
    assert sum(before.to_move == 1 for before, _, _ in steps) == 20


def test_games_that_do_not_replay_are_played_move_by_move(whole):
    loaded = "import alea\nalea.Dice.throw = lambda self, odds: 'X'\n"
    bot = python_bot(loaded + "def choose(prompt): return prompt.legal[-1]")
    assert same_both_ways("centurion", [bot, "ev"], options=SHORT).faults == 0
    assert whole and not any(whole)


def test_an_authors_file_with_the_name_of_a_library_is_never_run(whole):
    Path("numbers.py").write_text("open('was_run', 'w')")
    run("centurion", [python_bot("def choose(prompt): return 'roll'"), "ev"], options=SHORT)
    assert whole and not any(whole)
    assert not Path("was_run").exists()


def test_no_process_gets_the_dice_among_several_authors_but_a_sweep_has_one(whole):
    source = "def choose(prompt, n=0): return prompt.legal[-1]"
    ada, bob = (python_bot(source, file=file) for file in ("ada.py", "bob.py"))
    run("centurion", [ada, bob, "ev"], options=SHORT, games=12)
    assert whole == []
    run("centurion", [f"{ada},n=1..2", "ev"], options=SHORT, games=12)
    assert any(whole)


def test_no_process_gets_the_dice_when_a_folder_plays(whole):
    Path("class").mkdir()
    bot = python_bot("def choose(prompt): return prompt.legal[-1]")
    Path("class/ada.py").write_text("def choose(prompt): return 'roll'")
    report, _ = run("centurion", ["class", bot, "ev"], options=SHORT, games=12, whole_games=True)
    assert (report.games, whole) == (12, [])
