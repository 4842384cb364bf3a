"""Roman numerals, and what a row of numeral dice reads as.

A hand is a string of faces in the order rolled, such as "XIX".
"""

from functools import cache
from itertools import product

DICE = 6
FACES = ("I", "V", "X")
FACE_ODDS = (("I", 1 / 2), ("V", 1 / 6), ("X", 1 / 3))
NUMBERS = tuple(number for number in range(1, 40) if number != 38)
MAXIMA = frozenset({28, 33, 37, 39})

_SYMBOLS = (
    (1000, "M"),
    (900, "CM"),
    (500, "D"),
    (400, "CD"),
    (100, "C"),
    (90, "XC"),
    (50, "L"),
    (40, "XL"),
    (10, "X"),
    (9, "IX"),
    (5, "V"),
    (4, "IV"),
    (1, "I"),
)


def roman(number: int) -> str:
    """Returns the standard numeral for a number from 1 up."""
    numeral = ""
    for value, symbol in _SYMBOLS:
        times, number = divmod(number, value)
        numeral += symbol * times
    return numeral


def readings(hand: str, order: bool) -> tuple[int, ...]:
    """Returns the numbers that a hand may count as, ascending. A bust or empty hand has none.

    With `order`, a lone I is subtracted only if it was rolled before the face that it would be
    subtracted from. Without it, both readings count.
    """
    ones, fives, tens = (hand.count(face) for face in FACES)
    if (ones, fives, tens) == (1, 0, 4):
        return (39,)
    if not hand or ones > 3 or fives > 1 or tens > 3:
        return ()
    total = ones + 5 * fives + 10 * tens
    if ones != 1 or len(hand) == 1:
        return (total,)
    if not order:
        return (total - 2, total)
    is_subtracted = hand.index("I") < hand.rindex(_after_the_i(hand))
    return (total - 2,) if is_subtracted else (total,)


@cache
def all_readings(order: bool) -> dict[str, tuple[int, ...]]:
    """Returns the readings of every row of up to six dice, so that play only looks them up."""
    rows = ("".join(row) for dice in range(DICE + 1) for row in product(FACES, repeat=dice))
    return {hand: readings(hand, order) for hand in rows}


def order_reason(hand: str) -> str:
    """Says why the order rule reads a hand as it does, or "" if the order does not matter."""
    either = readings(hand, order=False)
    if len(either) < 2:
        return ""
    when = "before" if readings(hand, order=True) == either[:1] else "after"
    face = _after_the_i(hand)
    return f"the I came {when} the {'last ' if hand.count(face) > 1 else ''}{face}"


def bust_reason(hand: str) -> str:
    """Says why no numeral can be made of a hand that is a bust."""
    if hand.count("V") > 1:
        return "no numeral has two V"
    if hand.count("I") > 3:
        return "no numeral has four I"
    return "only XXXIX has four X"


def _after_the_i(hand: str) -> str:
    """Returns the face that a lone I would be subtracted from."""
    return "V" if "V" in hand else "X"
