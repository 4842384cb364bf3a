"""The first lesson of Lotto."""

from alea_ai.course.first_lessons.numerals import BUST, FIRST_DIE, LONE_I, SECOND_DIE
from alea_ai.course.lesson import FirstLesson, Step

_SOME_TURNS = (
    "roll X stop:10  roll V stop:5 "
    "roll X roll X stop:20  roll X roll X stop:20 "
    "roll X roll I stop:11  roll V roll I roll I roll I stop:8 "
    "roll V roll I stop:6"
)

LESSON = FirstLesson(
    (
        Step(FIRST_DIE, "roll X"),
        Step(SECOND_DIE, "roll V"),
        Step("XV is 15, which is on your card. Stop, to mark it.", "stop:15"),
        Step("A mark ends your turn. Marcus has his own copy of the card.", "roll V roll V"),
        Step(f"Marcus busts! {BUST} He marks nothing, and it is your turn: roll.", "roll I"),
        Step("I is 1, which is not on the card. You may stop only to mark, so roll.", "roll V"),
        Step(f"{LONE_I}: IV is 4. Mark it.", "stop:4"),
        Step("You need five marks in a row, across or down. Let us skip a few turns.", _SOME_TURNS),
        Step("Your middle row now lacks only 16. Roll.", "roll X"),
        Step("You could mark 10, but it is not the 16 that you need. Roll on.", "roll V"),
        Step("15 is marked already, so you cannot stop. Roll, and hope for an I.", "roll I"),
        Step("This I came last, so it is added: XVI is 16. Mark it.", "stop:16"),
    ),
    "The first to mark five in a row, across or down, wins at once.",
)
