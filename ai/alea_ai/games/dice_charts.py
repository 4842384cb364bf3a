"""The odds of the numeral dice themselves, as charts and in words."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import prod

from alea.numerals import DICE, FACE_ODDS, MAXIMA, NUMBERS, all_readings, roman
from alea_ai.brain import Chart

_FACE_ODDS = {face: Fraction(odds).limit_denominator(6) for face, odds in FACE_ODDS}


def dice_charts(order: bool) -> list[Chart]:
    """Returns charts of the chance of a bust and of each numeral, for a player who rolls on."""
    valid = [Fraction(0)] * (DICE + 1)
    reached: Counter[int] = Counter()
    for hand, read, odds in _valid_hands(order):
        valid[len(hand)] += odds
        reached.update(dict.fromkeys(read, int(odds * 6**DICE)))
    busts = [
        (str(dice), str(valid[dice]), percent(valid[dice]), percent(1 - valid[dice]))
        for dice in range(1, DICE + 1)
    ]
    numerals = [
        (
            roman(number) + (" (maximum)" if number in MAXIMA else ""),
            str(number),
            str(len(roman(number))),
            percent(reached[number] / 6**DICE),
        )
        for number in NUMBERS
    ]
    return [
        Chart(
            "The chance that the hand is still valid", ("Dice", "Exactly", "Valid", "Bust"), busts
        ),
        Chart(
            "The chance of each numeral, if you roll for it",
            ("Numeral", "Number", "Dice", "Chance"),
            numerals,
        ),
    ]


def _valid_hands(order: bool) -> Iterator[tuple[str, tuple[int, ...], Fraction]]:
    """Yields every row of dice that is valid all the way, with its readings and odds."""
    readings = all_readings(order)
    for hand, read in readings.items():
        if read and all(readings[hand[:dice]] for dice in range(1, len(hand))):
            yield hand, read, prod((_FACE_ODDS[face] for face in hand), start=Fraction(1))


def percent(chance: float | Fraction) -> str:
    return f"{float(chance):.1%}"


def fraction(chance: float) -> str:
    """Returns the odds of one die, such as 1/6."""
    return str(Fraction(chance).limit_denominator(6))
