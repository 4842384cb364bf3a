"""Generated questions, checked by a reader of numerals that shares nothing with them."""

import re

import pytest

from alea.quiz.numerals import numerals_pack, to_add, to_read, to_write

STANDARD = re.compile("M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")
LETTERS = dict(zip("IVXLCDM", (1, 5, 10, 50, 100, 500, 1000), strict=True))


def value(numeral):
    total = last = 0
    for letter in reversed(numeral):
        total += LETTERS[letter] if LETTERS[letter] >= last else -LETTERS[letter]
        last = LETTERS[letter]
    return total


@pytest.mark.parametrize("largest", [10, 50, 100, 1000, 3999])
def test_exactly_one_choice_is_right(largest):
    kinds = set()
    for item in numerals_pack(largest).items:
        (answer,), kind = item.answers, item.text[:7]
        kinds.add(kind)
        terms = re.findall(r"\b(?:[IVXLCDM]+|\d+)\b", item.text)
        number = sum(int(term) if term.isdecimal() else value(term) for term in terms)
        assert 1 <= number <= largest
        assert len({answer, *item.wrong}) == 4, item
        assert not any(map(item.accepts, item.wrong))
        if answer.isdecimal():
            assert int(answer) == number
            continue
        assert STANDARD.fullmatch(answer) and value(answer) == number
        for wrong in item.wrong:
            # Only a forbidden pair, such as IL, may come to the number. IIII is on many a clock.
            assert value(wrong) != number or re.search("I[LCDM]|V[LCDM]|X[DM]", wrong), item
    assert kinds == {"What nu", "How is ", "What is"}


@pytest.mark.parametrize(
    ("item", "errors"),
    [
        (to_write(49), {"IL"}),
        (to_write(99), {"IC"}),
        (to_write(95), {"VC"}),
        (to_write(1999), {"MIM"}),
        (to_write(14), {"XVI"}),
        (to_write(12), {"III"}),
        (to_read(14), {"16"}),
        (to_read(40), {"60", "90"}),
        (to_read(11), {"9"}),
        (to_add(4, 4), {"XII"}),
        (to_add(9, 6), {"XVII"}),
    ],
)
def test_the_wrong_choices_are_the_usual_errors(item, errors):
    assert errors <= set(item.wrong)


def test_the_explanation_takes_the_numeral_apart():
    assert to_write(49).explanation == "XLIX is XL (40) + IX (9)."
    assert to_read(90).explanation == "XC is 100 less 10."
