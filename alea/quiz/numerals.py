"""Generated questions on numerals, whose wrong choices are the errors that learners make."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from random import Random

from alea.numerals import roman
from alea.quiz.pack import Item, Pack

SIZES = range(10, 4000)  # of the largest number in a pack

_MOST_OF_A_KIND = 200
_WRONG_CHOICES = 3
_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
_PAIR = re.compile("IV|IX|XL|XC|CD|CM")
_MIXED_UP = (("L", "C"), ("C", "L"), ("D", "L"), ("V", "X"), ("X", "V"), ("M", "D"))


@lru_cache(8)
def numerals_pack(largest: int) -> Pack:
    """Returns a pack of numerals to read, write and add. No answer is above `largest`.

    The pack is the same each time.
    """
    rng = Random(largest)

    def some(least: int) -> list[int]:
        numbers = range(least, largest + 1)
        return rng.sample(numbers, min(len(numbers), _MOST_OF_A_KIND))

    sums = ((total, rng.randrange(1, total)) for total in some(3))
    items = (
        *map(to_read, some(1)),
        *map(to_write, some(1)),
        *(to_add(first, total - first) for total, first in sums),
    )
    return Pack(f"numerals up to {largest}", items)


def to_read(number: int) -> Item:
    numeral = roman(number)
    readings = (*_misreadings(numeral), *_neighbours(number))
    return _item(f"What number is {numeral}?", str(number), map(str, readings), _spelt_out(number))


def to_write(number: int) -> Item:
    spellings = (*_misspellings(number), *map(roman, _neighbours(number)))
    text = f"How is {number} written in Roman numerals?"
    return _item(text, roman(number), spellings, _spelt_out(number))


def to_add(first: int, second: int) -> Item:
    left, right, total = roman(first), roman(second), first + second
    pooled = "".join(sorted(left + right, key=_VALUES.__getitem__, reverse=True))
    misread = (_all_added(left + right), abs(first - second), *_neighbours(total))
    errors = (text for text in (pooled, left + right) if _is_wrong_for(total, text))
    wrong = (*errors, *_shortcuts(total), *map(roman, filter(None, misread)))
    why = f"{first} + {second} = {total}. {_spelt_out(total)}"
    return _item(f"What is {left} + {right}?", roman(total), wrong, why)


def _item(text: str, answer: str, errors: Iterable[str], explanation: str) -> Item:
    """Returns a question whose wrong choices are the first of `errors`, the likeliest ones."""
    wrong = tuple(error for error in dict.fromkeys(errors) if error != answer)
    return Item("question", text, (answer,), wrong[:_WRONG_CHOICES], explanation)


def _spelt_out(number: int) -> str:
    """Explains a number's numeral, as in 'XIV is X (10) + IV (4).'"""
    places = [int(digit) * 10**power for power, digit in enumerate(reversed(str(number)))]
    parts = [f"{roman(part)} ({part})" for part in reversed(places) if part]
    if len(parts) > 1:
        return f"{roman(number)} is {' + '.join(parts)}."
    if _PAIR.fullmatch(numeral := roman(number)):
        return f"{numeral} is {_VALUES[numeral[1]]} less {_VALUES[numeral[0]]}."
    return f"{numeral} is {number}."


def _misreadings(numeral: str) -> Iterator[int]:
    yield _all_added(numeral)  # XIV as 16
    yield from map(_value, _turned_round(numeral))  # XI as 9
    yield from map(_value, _mixed_up(numeral))  # XL as 90


def _misspellings(number: int) -> Iterator[str]:
    numeral = roman(number)
    yield from _shortcuts(number)
    digit_by_digit = "".join(roman(int(digit)) for digit in str(number))  # 49 as IVIX
    errors = (*_turned_round(numeral), digit_by_digit, *_mixed_up(numeral))
    yield from (error for error in errors if _is_wrong_for(number, error))


def _shortcuts(number: int) -> Iterator[str]:
    """Yields spellings with a subtraction that is not allowed: IL for 49, VC for 95."""
    for large, place in (("L", 100), ("C", 100), ("D", 1000), ("M", 1000)):
        for small in "IVX":
            rest = number - _VALUES[large] + _VALUES[small]
            if rest >= 0 and rest % place == 0 and not _PAIR.match(small + large):
                yield roman(rest) + small + large


def _is_wrong_for(number: int, spelling: str) -> bool:
    """Returns whether a spelling has another value. Romans did write IIII, so that is not wrong."""
    return _value(spelling) != number


def _turned_round(numeral: str) -> Iterator[str]:
    """Yields the numeral with two letters swapped, such as XI for IX, from the right."""
    for at, (first, second) in reversed(list(enumerate(pairwise(numeral)))):
        if _PAIR.match(first + second) or _PAIR.match(second + first):
            yield numeral[:at] + second + first + numeral[at + 2 :]


def _mixed_up(numeral: str) -> Iterator[str]:
    return (numeral.replace(old, new) for old, new in _MIXED_UP if old in numeral)


def _neighbours(number: int) -> Iterator[int]:
    """Returns the numbers whose numerals have a letter more or a letter less."""
    return (number + step for step in (1, -1, 10, -10, 5, -5) if 0 < number + step < SIZES.stop)


def _all_added(numeral: str) -> int:
    return sum(_VALUES[letter] for letter in numeral)


def _value(numeral: str) -> int:
    """Adds up a numeral, subtracting any letter before a larger one, allowed pair or not."""
    values = [*(_VALUES[letter] for letter in numeral), 0]
    return sum(-value if value < after else value for value, after in pairwise(values))
