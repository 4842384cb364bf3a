"""The first lesson of Alea Romana."""

from alea_ai.course.first_lessons.numerals import BUST, FIRST_DIE, LONE_I, SECOND_DIE
from alea_ai.course.lesson import FirstLesson, Step

_SOME_TURNS = (
    "roll V enter:5@1  roll X enter:10@2 "
    "roll X roll V enter:15@4  roll X roll I roll I enter:12@3 "
    "roll V roll V pass  roll X roll X enter:20@5 "
    "roll X roll X enter:20@5  roll X roll X roll I enter:21@6 "
    "roll X roll I enter:11@3  roll X"
)

LESSON = FirstLesson(
    (
        Step(FIRST_DIE, "roll X"),
        Step(SECOND_DIE, "roll V"),
        Step(
            "XV is 15. Your seven slots must rise from left to right. For now, put it in slot 4.",
            "enter:15@4",
        ),
        Step("An entry ends your turn. Marcus has a sheet of his own.", "roll I roll X enter:9@2"),
        Step(f"{LONE_I}: Marcus made 9. Roll.", "roll V"),
        Step("V is 5. You could enter it, but try for more: roll.", "roll V"),
        Step(
            f"A bust! {BUST} You may pass, or fix it with a card. Fix it: roll one V again.",
            "redo-v:1 I",
        ),
        Step("VI is 6. A low number belongs on the left: enter it in slot 1.", "enter:6@1"),
        Step(
            "Other cards drop a die, or repeat a number. Each works once, or scores 5 if kept.",
            _SOME_TURNS,
        ),
        Step("Some turns later, only slot 7 is left. 10 does not fit after 21, so roll.", "roll X"),
        Step(
            "Nor does 20. A card could fix that too, and the joker acts as a spent one. But roll.",
            "roll X",
        ),
        Step("XXX is 30. Enter it in slot 7.", "enter:30@7"),
        Step(
            "A full sheet makes this round the last, so Marcus has one more turn.",
            "roll X roll X roll V enter:25@6",
        ),
    ),
    "Your score is the sum of your sheet, and 5 for each card that you kept. The highest wins.",
)
