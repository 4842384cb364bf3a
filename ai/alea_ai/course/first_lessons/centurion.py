"""The first lesson of Centurion."""

from alea_ai.course.first_lessons.numerals import BUST, FIRST_DIE, LONE_I, SECOND_DIE
from alea_ai.course.lesson import FirstLesson, Step

LESSON = FirstLesson(
    (
        Step(FIRST_DIE, "roll X"),
        Step(SECOND_DIE, "roll V"),
        Step("XV is 15. You may stop and bank it, or risk it for more. Be bold: roll.", "roll V"),
        Step(
            f"A bust! {BUST} Your turn scores nothing, and the dice go to Marcus.",
            "roll X roll X roll I stop:21",
        ),
        Step("Marcus rolled XXI, and stopped to bank 21. It is your turn: roll.", "roll I"),
        Step("I is 1. No second die can spoil that, so roll again.", "roll X"),
        Step(f"{LONE_I}: IX is 9. Roll on.", "roll X"),
        Step("The dice are arranged for you: XIX is 19. Roll once more.", "roll X"),
        Step("XXIX is 29. Only one numeral has four X, and it is XXXIX. Roll for it.", "roll X"),
        Step(
            "39 is a maximum, like 28, 33 and 37. It is banked at once, and earns another turn. "
            "Roll.",
            "roll X",
        ),
        Step(
            "This short game goes to 50, and a full one to 100. 10 would leave you short: roll.",
            "roll V",
        ),
        Step("15 takes you past the target. Stop, and bank it.", "stop:15"),
        Step(
            "You have finished, but not yet won. Marcus plays on until he finishes too, or busts.",
            "roll X roll V roll V",
        ),
    ),
    "Marcus busts. The highest score wins, so finish as far past the target as you dare.",
    {"target": 50},
)
