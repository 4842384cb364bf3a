import pytest

from alea.errors import AleaError
from alea.game import CHANCE
from alea.games import GAMES
from alea_ai.course.first_lessons import first_lesson
from alea_ai.course.syllabus import game_and_lesson

# By hand, from the rules.
FINAL_SCORES = {
    "centurion": (39 + 15, 21),
    "romanoff": (24 + 15, 15 + 2),
    "lotto": (6, 4),
    "tributum": (-12 + (28 - 15) + (20 - 9), (19 - 12) - 9),
    "alea-romana": (6 + 10 + 12 + 15 + 20 + 21 + 30 + 5 * 5, 5 + 9 + 11 + 15 + 20 + 25 + 6 * 5),
    "dado-romano": (150, 10),
}


@pytest.mark.parametrize("name", GAMES)
def test_a_first_lesson_is_a_legal_game_that_the_learner_wins(name):
    lesson = first_lesson(name)
    game = GAMES[name](2, lesson.options)
    state = game.start()
    for step in lesson.steps:
        assert state.to_move != CHANCE, step.says
        for move in step.moves.split():
            state = game.play(state, move)
    assert (game.winners(state), state.scores) == ((0,), FINAL_SCORES[name])


def test_a_game_and_a_lesson_are_read_from_words():
    assert game_and_lesson("") == ("", "")
    assert game_and_lesson("Alea Romana") == ("alea-romana", "")
    assert game_and_lesson("alea romana 1") == ("alea-romana", "how-to-play")
    with pytest.raises(AleaError, match="Lotto has no lesson 'luck': choose how-to-play"):
        game_and_lesson("lotto luck")
    with pytest.raises(AleaError, match="chess"):
        game_and_lesson("chess")
