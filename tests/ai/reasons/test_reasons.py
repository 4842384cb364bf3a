import re

import pytest

from alea import new_game
from alea.games import GAMES
from alea_ai.coach import advise
from alea_ai.coach.reasons import why
from alea_ai.strategies import evaluator_for
from tests.ai.reasons.claims import Case, faults
from tests.ai.reasons.positions import audit, positions, reasoned, rolled

POSITIONS = {"lotto": 150, "alea-romana": 100, "dado-romano": 25}  # The others take 400.


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("name", GAMES)
def test_reasons_are_true_and_matter_and_never_speak_for_both_sides(name, seats):
    game = new_game(name, seats, {"rounds": 12} if name == "dado-romano" else None)
    states = positions(game, POSITIONS.get(name, 400))
    counts, wrong = audit(evaluator_for(game, wait=True), states)
    assert wrong == []
    assert counts["weak"] <= 0.03 * counts["reasons"]
    assert counts["close"] < counts["reasons"]


@pytest.mark.parametrize("name", ["centurion", "romanoff", "tributum"])
def test_the_check_notices_a_wrong_figure(name):
    game = new_game(name)
    for state in positions(game, 100):
        choice, fact = reasoned(evaluator_for(game, wait=True), state)
        for figure in re.finditer(r"\d+", fact.words):
            lie = f"{fact.words[: figure.start()]}{int(figure[0]) + 1}{fact.words[figure.end() :]}"
            assert faults(Case(game, state, choice.best, choice.other), lie), lie


@pytest.mark.parametrize(
    ("dice", "best", "words"),
    [
        (
            "XXX",
            "stop:30",
            "Keep your 30: the next die busts 1 time in 3, and cannot make a maximum.",
        ),
        (
            "XXXII",
            "roll",
            "An I makes 33 and a V makes 37: each a maximum, which earns another turn.",
        ),
    ],
)
def test_a_maximum_tells_30_from_32_on_a_first_turn(dice, best, words):
    game = new_game("centurion")
    advice = advise(game, game.replay(rolled(dice)), wait=True)
    assert (advice.best, advice.why) == (best, words)


@pytest.mark.parametrize(
    ("scores", "dice", "words"),
    [
        ((94, 31), "V", "Bank, and stay under 100: from 99, one big hand finishes high."),
        ((99, 127), "II", "Stopping on 101 ends your game, and loses to 127."),
        ((96, 93), "XIII", "Stopping on 109 ends your game, and may well be beaten: aim higher."),
    ],
)
def test_the_finish_decides_the_end_of_centurion(scores, dice, words):
    game = new_game("centurion")
    assert advise(game, game.start()._replace(scores=scores, hand=dice), wait=True).why == words


def test_a_pass_in_romanoff_chooses_who_opens():
    game = new_game("romanoff")
    assert "must then open the next series" in advise(game, game.replay(rolled("I")), wait=True).why


def test_every_call_of_dado_romano_is_as_good():
    game = new_game("dado-romano", 2, {"rounds": 12})
    advice = advise(game, game.start()._replace(out=frozenset({0})), wait=True)
    assert advice.why == "The moves hardly differ here, so take your pick."


def test_a_reason_answers_the_move_that_was_made():
    game = new_game("alea-romana")
    state = game.replay(rolled("XXXIII"))
    words = why(evaluator_for(game, wait=True), state, "enter:33@6", against="enter:33@1")
    # 34, 35, 36, 37 and 39 are left.
    assert words == "33 in slot 1 would leave only 5 numbers for the 6 slots above it."


@pytest.mark.parametrize(
    ("round_", "words"),
    [
        (3, "With this call, a throw of II-IV or V-II lands you on exactly 150."),
        # Reversed on 170: a miss gains 30 and a hit loses 50, and then Crassus adds half.
        (12, "If V-IV comes, calling III-II leaves you on 300; this call, on 180, nearer to 150."),
    ],
)
def test_a_declaration_is_explained_in_the_tables_numerals(round_, words):
    game = new_game("dado-romano", 2, {"rounds": 12})
    state = game.start()._replace(scores=(170, 78), round=round_, reversed=frozenset({0}))
    against = "declare:1-3" if round_ == 3 else "declare:3-2"
    assert why(evaluator_for(game, wait=True), state, "declare:5-4", against) == words
