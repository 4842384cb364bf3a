from dataclasses import replace

from alea.protocol import Habit
from alea_ai.coach.lessons import lessons
from tests.alea_tui.screens.scenes import BOTCHED, solve

THROWN_AWAY = len(BOTCHED.moves) - 2  # Livia, on 1 against 20, rolls on though her 25 would win.


def test_the_worst_mistake_comes_first_unless_a_stand_in_made_it():
    solve()
    found = lessons(BOTCHED, 0)
    assert found.problems[0].record.moves == BOTCHED.moves[:THROWN_AWAY]
    assert found.problems[0].advice.best == "stop:25"
    assert found.habits[-1] == Habit("roll", "stop", "behind")
    own = lessons(replace(BOTCHED, stand_ins=frozenset({THROWN_AWAY})), 0)
    assert (own.costs, own.problems) == (found.costs[:-1], found.problems[1:])
