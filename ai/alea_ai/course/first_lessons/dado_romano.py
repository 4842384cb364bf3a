"""The first lesson of Dado Romano."""

from alea_ai.course.lesson import FirstLesson, Step

LESSON = FirstLesson(
    (
        Step(
            "You throw two dice. Each of the 36 pairs is a Roman, who gives, takes or asks. Roll.",
            "roll 4 2",
        ),
        Step(
            "IV and II is Romulus, who gives you 40. Your goal is exactly 150. Marcus is next.",
            "roll 3 2",
        ),
        Step(
            "Nerone puts Marcus out, until he calls a number and throws it in three tries. Roll.",
            "roll 2 5",
        ),
        Step(
            "Lucanus asks a riddle. To pass counts as wrong. Choose to answer: this one is a gift.",
            "answer right",
        ),
        Step(
            "Right, for 20. In a game the riddles are real, and some wrong answers cost you.",
            "call:3 5 3",
        ),
        Step(
            "Every third round you declare your pair before you throw it. Declare VI, and then I.",
            "declare:6-1 6 5",
        ),
        Step(
            "One die right gains 10, both 50, and neither costs 30. Then your pair set you to 170.",
            "declare:1-1 1 4",
        ),
        Step(
            "Marcus may duel you. If his die is lower, you swap scores. If higher, he loses 40.",
            "pass",
        ),
        Step(
            "Above 150 you are reversed: gains count as losses, and losses as gains. Roll.",
            "roll 2 3",
        ),
    ),
    "A gift of 20, reversed, makes exactly 150, which wins. If time runs out, the closest wins.",
)
