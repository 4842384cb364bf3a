import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import msgspec
import pytest

import alea_ai
from alea import CHANCE, AleaError, new_game
from alea.games import GAMES
from alea_ai.external.faults import ForfeitError
from alea_ai.external.limits import BotLimits
from alea_ai.external.pipe import PipeBot
from alea_ai.external.prompt import prompter, sent_prompter
from alea_tui.tournament import play_game, run_tournament
from tests.ai.external.bots import python_bot

GAME = new_game("centurion", options={"target": 30})
XIX = GAME.replay(["roll", "X", "roll", "I", "roll", "X"])

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


def answer(source, game=GAME, state=XIX):
    with closing(PipeBot(python_bot(source), game, BotLimits(60, 60))) as bot:
        return bot.choose(state)


@pytest.mark.parametrize("name", GAMES)
def test_a_prompt_is_the_same_whether_it_was_sent_or_made_on_the_spot(name):
    game, rng = new_game(name, 3), Random(1)
    state, prompt_for = game.start(), prompter(game, 2.0)
    for _ in range(600):
        if state.to_move >= 0:
            made = prompt_for(state)
            parts = [made[key] for key in ("id", "seat", "legal", "view", "seconds")]
            message = msgspec.json.encode([*parts, msgspec.json.encode(state).decode()])
            sent = sent_prompter(name, 3, dict(game.options))(*msgspec.json.decode(message))
            assert (sent, sent.state, sent.state.scores) == (made, state, state.scores)
            assert hash(sent.state) == hash(state)
            assert sent.rules.view(sent.state) == made.view
            assert (sent.rules.seats, sent.rules.options) == (3, game.options)
        legal = game.legal(state)
        state = game.play(state, rng.choice(legal)) if legal else game.start()


def test_a_bot_that_does_not_ask_for_the_rules_does_not_import_them():
    source = "import sys\ndef choose(p): return p.legal[not {'alea', 'msgspec'} & set(sys.modules)]"
    assert answer(source) == "stop:19"


@pytest.mark.parametrize("file", ["bot.py", "alea.py"])
def test_the_rules_and_the_coach_work_in_or_beside_a_file_named_alea(file):
    Path("alea.py").write_text("raise RuntimeError('not the real Alea')")
    source = """
        import alea_ai
        def choose(prompt):
            assert set(alea_ai.chances(prompt.rules, prompt.state)) == set(prompt.legal)
            banked = prompt.rules.play(prompt.state, "stop:19").scores[0]
            return f"stop:{banked}"
    """
    with closing(PipeBot(python_bot(source, file=file), GAME, BotLimits(60, 60))) as bot:
        assert bot.choose(XIX) == "stop:19"


def test_a_wrong_move_in_a_search_is_traced_to_the_authors_line():
    with pytest.raises(ForfeitError, match=r"'jump' is not allowed.*\(bot.py, line 2\)"):
        answer("def choose(p):\n  p.rules.play(p.state, 'jump')")


def test_the_coach_gives_the_chances_that_follow_from_the_rules():
    game = new_game("tributum", options={"turns": 1})
    behind = game.replay(["roll", "X", "stop:10", "roll", "X"])  # Stopping now ties, 5 all.
    chances = alea_ai.chances(game, behind)
    assert list(chances) == ["roll", "stop:10"]
    assert chances["stop:10"] == 0.5 < chances["roll"] < 1
    rolled = game.play(behind, "roll")
    assert rolled.to_move == CHANCE
    after = {face: alea_ai.chances(game, game.play(rolled, face)) for face in "IVX"}
    mean = sum(odds * max(after[face].values()) for face, odds in game.odds(rolled))
    assert chances["roll"] == pytest.approx(mean, abs=1e-4)
    with pytest.raises(AleaError, match="chance moves next"):
        alea_ai.chances(game, rolled)


LOTTO = new_game("lotto")


@pytest.mark.parametrize(
    ("call", "remedy"),
    [
        (lambda: alea_ai.chances("lotto", LOTTO.start()), "the rules, from alea.new_game.*'lotto'"),
        (lambda: alea_ai.chances({"game": "lotto"}, None), "the rules"),
        (lambda: alea_ai.chances(LOTTO, LOTTO.view(LOTTO.start())), "a state of Lotto"),
        (lambda: alea_ai.chances(LOTTO, new_game("centurion").start()), "a state of Lotto"),
        (lambda: alea_ai.evaluate(LOTTO, "ev"), "by its name"),
        (lambda: new_game(LOTTO), "by its name"),
        (lambda: run_tournament(LOTTO, ["ev", "ev"]), "by its name"),
        (lambda: play_game(LOTTO, ["ev", "ev"], 1), "by its name"),
    ],
)
def test_a_public_function_tells_a_games_name_from_its_rules(call, remedy):
    with pytest.raises(AleaError, match=remedy):
        call()


def test_the_public_names_are_cheap_to_import():
    code = "import sys, alea_ai; sys.exit(bool({'alea', 'numpy', 'msgspec'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
