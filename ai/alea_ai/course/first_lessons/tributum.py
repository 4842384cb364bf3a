"""The first lesson of Tributum."""

from alea_ai.course.first_lessons.numerals import BUST, FIRST_DIE, LONE_I, SECOND_DIE
from alea_ai.course.lesson import FirstLesson, Step

LESSON = FirstLesson(
    (
        Step(FIRST_DIE, "roll X"),
        Step(SECOND_DIE, "roll V"),
        Step(
            "Dice are taxed: the first costs 5, then 4, 3, 2, 1 and 0. XV is 15, less 9. Roll on.",
            "roll V",
        ),
        Step(
            f"A bust! {BUST} You score nothing, and still pay for three dice. Marcus is next.",
            "roll I roll X roll X stop:19",
        ),
        Step(f"{LONE_I}: Marcus made 19, less 12. Roll.", "roll X"),
        Step("This short game has two turns each, and a full one ten. Roll again.", "roll X"),
        Step("XX is 20. The dice get cheaper as you go: roll.", "roll I"),
        Step("This I came last, so it is added: XXI is 21. Roll.", "roll I"),
        Step("XXII is 22, and the fifth die costs only 1. Roll.", "roll V"),
        Step("XXVII is 27. The sixth die is free, and an I would make 28. Roll.", "roll I"),
        Step(
            "28 is a maximum, like 33, 37 and 39. It scores at once, and earns an extra turn. "
            "Roll.",
            "roll X",
        ),
        Step(
            "An extra turn is taxed like any other, so you may decline one. Roll again.", "roll X"
        ),
        Step("XX is 20, less 9 in tax. Stop, and score it.", "stop:20"),
        Step("You lead, and Marcus has one turn left.", "roll V roll V"),
    ),
    "Marcus busts, and pays. When the turns are up, the highest score wins.",
    {"turns": 2},
)
