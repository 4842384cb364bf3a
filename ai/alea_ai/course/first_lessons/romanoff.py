"""The first lesson of Romanoff."""

from alea_ai.course.first_lessons.numerals import BUST, FACES, LONE_I
from alea_ai.course.lesson import FirstLesson, Step

LESSON = FirstLesson(
    (
        Step(f"Everybody builds the same Roman numeral. {FACES} Roll the first.", "roll X"),
        Step("X is 10. The players add one die each, so now it is Marcus's turn.", "roll V"),
        Step(
            "XV is 15. Marcus rolled last, so he stands to score it. Roll, to take it from him.",
            "roll V",
        ),
        Step(f"A bust! {BUST} Marcus rolled the die before it, so he scores the 15.", "roll I"),
        Step("Whoever scores opens the next numeral. Marcus has rolled I. Add a die.", "roll X"),
        Step(f"{LONE_I}: IX is 9. Marcus is next.", "roll X"),
        Step("XIX is 19. If you pass, Marcus scores it. That is too much to give: roll.", "roll V"),
        Step("XXIV is 24, and you rolled last. Marcus must risk a die, or pass.", "pass"),
        Step(
            "Everybody else has passed, so you score 24. Roll, to open the next numeral.",
            "roll I roll I",
        ),
        Step(
            "Marcus has made it II. To pass gives him only 2. Try that: pass.",
            "pass roll X",
        ),
        Step(
            "He opens with X. A maximum (28, 33, 37 or 39) goes at once to whoever rolls it. Roll.",
            "roll V",
        ),
        Step(
            "This short game goes to 30, and a full one to 100. Marcus cannot afford to pass.",
            "roll V",
        ),
    ),
    "Marcus busts, so the 15 is yours. The first to reach the target wins.",
    {"target": 30},
)
