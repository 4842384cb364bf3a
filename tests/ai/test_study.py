from dataclasses import replace

from alea.protocol import Habit
from alea_ai.coach import choices_of, review
from alea_ai.coach.study import study
from tests.alea_tui.screens.scenes import BOTCHED, solve

THROWN_AWAY = len(BOTCHED.moves) - 2  # Livia, on 1 against 20, rolls on though her 25 would win.


def test_the_worst_mistake_comes_first_unless_a_stand_in_made_it():
    solve()
    found = study(BOTCHED, 0)
    assert found.problems[0].record.moves == BOTCHED.moves[:THROWN_AWAY]
    assert found.problems[0].played == "roll"
    assert found.mistakes[-1] == Habit("roll", "stop", "behind")
    own = study(replace(BOTCHED, stand_ins=frozenset({THROWN_AWAY})), 0)
    assert (own.costs, own.problems) == (found.costs[:-1], found.problems[1:])


def test_the_moves_that_practice_was_given_are_nobodys_choices_or_luck():
    at_the_mistake = replace(BOTCHED, given=THROWN_AWAY)
    assert review(at_the_mistake, wait=True).mistakes[0].index == THROWN_AWAY
    all_given = replace(BOTCHED, given=len(BOTCHED.moves))
    found = review(all_given, wait=True)
    assert (found.mistakes, found.choices, found.luck) == ((), (0, 0), (0, 0))
    assert not list(choices_of(all_given, 0))
