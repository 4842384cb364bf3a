"""The 36 pairs of Dado Romano: whom each is named for, and what it does."""

from collections.abc import Callable
from typing import Literal, NamedTuple


class Gain(NamedTuple):
    """A gain or a loss, from the player's score and the pips of any further dice."""

    amount: Callable[[int, int], int]


class SetTo(NamedTuple):
    score: int


ScoreChange = Gain | SetTo
Kind = Literal["score", "riddle", "question", "again", "challenge", "out", "debt", "skip"]


def gain(points: int) -> Gain:
    return Gain(lambda score, pips: points)


def half(score: int) -> int:
    return int(score / 2)  # towards zero


NOTHING = gain(0)


class Pair(NamedTuple):
    roman: str
    says: str
    short: str  # for a chart, in ten letters at most
    kind: Kind = "score"
    effect: ScoreChange = NOTHING  # in a quiz, of a right answer
    if_wrong: ScoreChange = NOTHING
    dice: int = 0  # further dice to throw first


def _plain(roman: str, points: int) -> Pair:
    says = f"gain {points}" if points > 0 else f"lose {-points}"
    return Pair(roman, says, f"{points:+}", effect=gain(points))


def _set(roman: str, score: int) -> Pair:
    return Pair(roman, f"go to {score}", f"to {score}", effect=SetTo(score))


def _gain_if_right(roman: str, kind: Kind, points: int) -> Pair:
    """Returns a pair that asks a question, where a right answer gains points."""
    return Pair(roman, f"a {kind}: right gains {points}", f"quiz +{points}", kind, gain(points))


def _reset_if_wrong(roman: str, kind: Kind) -> Pair:
    """Returns a pair that asks a question, where a wrong answer sets the score to 0."""
    return Pair(roman, f"a {kind}: wrong goes to 0", "quiz or 0", kind, if_wrong=SetTo(0))


def _dice(roman: str, says: str, short: str, dice: int, amount: Callable[[int], int]) -> Pair:
    """Returns a pair that throws further dice, and gains `amount` of their total."""
    return Pair(roman, says, short, effect=Gain(lambda score, pips: amount(pips)), dice=dice)


PAIRS: dict[tuple[int, ...], Pair] = {
    (1, 1): Pair("Vespasianus", "throw a new pair", "again", "again"),
    (1, 2): _gain_if_right("Iuvenalis", "riddle", 10),
    (1, 3): _plain("Iulius Caesar", 5),
    (1, 4): Pair("Messalina", "may challenge a rival", "duel", "challenge"),
    (1, 5): Pair("Quintus Ennius", "throw a new pair", "again", "again"),
    (1, 6): _dice("Octavius Augustus", "gain three more dice", "+3 dice", 3, lambda pips: pips),
    (2, 1): _plain("Constantinus", -5),
    (2, 2): _dice("Claudius", "gain two more dice", "+2 dice", 2, lambda pips: pips),
    (2, 3): _plain("Quintilianus", 20),
    (2, 4): _plain("Tacitus", 10),
    (2, 5): _gain_if_right("Lucanus", "riddle", 20),
    (2, 6): _set("Iustinianus", 0),
    (3, 1): _dice("Seneca", "gain six times one more die", "die × 6", 1, lambda pips: 6 * pips),
    (3, 2): Pair("Nerone", "out until a called number comes up", "out", "out"),
    (3, 3): _plain("Cicerone", -10),
    (3, 4): Pair("Marcus Aurelius", "a debt: lose the next rival's pair", "debt", "debt"),
    (3, 5): _reset_if_wrong("Commodus", "question"),
    (3, 6): _plain("Domitianus", -3),
    (4, 1): _dice(
        "Tiberius",
        "one more die: lose 1 to 3, gain 4 to 6",
        "one die",
        1,
        lambda pips: pips if pips > 3 else -pips,
    ),
    (4, 2): _plain("Romulus", 40),
    (4, 3): _plain("Nerva", 4),
    (4, 4): Pair(
        "Titus",
        "a question: right gains half the score",
        "quiz +half",
        "question",
        Gain(lambda score, pips: half(score)),
    ),
    (4, 5): _reset_if_wrong("Agrippina", "riddle"),
    (4, 6): Pair(
        "Virgilius",
        "gain the score and 12",
        "double +12",
        effect=Gain(lambda score, pips: score + 12),
    ),
    (5, 1): Pair("Aurelius Antoninus Caracalla", "skip the next turn", "skip", "skip"),
    (5, 2): _plain("Scipio Africanus", 10),
    (5, 3): _plain("Catilina", -8),
    (5, 4): Pair(
        "Crassus", "lose half the score", "halve", effect=Gain(lambda score, pips: -half(score))
    ),
    (5, 5): _plain("Trajano", 30),
    (5, 6): Pair(
        "Porcius Cato",
        "a question: right gains 10, wrong loses 2",
        "quiz +10",
        "question",
        gain(10),
        gain(-2),
    ),
    (6, 1): _gain_if_right("Aurelianus", "riddle", 10),
    (6, 2): _plain("Antoninus Pius", -8),
    (6, 3): _gain_if_right("Drusus Claudianus", "question", 15),
    (6, 4): _set("Adrianus", 149),
    (6, 5): _set("Titus Livius", 170),
    (6, 6): _gain_if_right("Agrippa", "riddle", 15),
}
