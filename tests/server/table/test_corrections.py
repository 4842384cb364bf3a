"""Which item of a corrected pack is the same question as an old one."""

import pytest

from alea.quiz import Item, Pack
from alea_server.hub.events.classes.dealing import item_of_round
from alea_server.table.corrections import is_right_now, successors


def odd(choices):
    """The first letter is the right choice."""
    return Item("question", "Odd one out?", (choices[0],), tuple(choices[1:]))


@pytest.mark.parametrize(
    ("old", "new", "pairs"),
    [
        ("abcd", "bacd", {"abcd": "bacd"}),
        ("abcd", "ebcd", {"abcd": "ebcd"}),
        ("abcd", "wxyz", {}),
        ("abcd wxyz", "xwyz bacd", {"abcd": "bacd", "wxyz": "xwyz"}),
        ("abcd ebcd", "ebcd", {"ebcd": "ebcd"}),
        ("abcd ebcd", "fbcd gbcd", {}),
        ("a", "b", {"a": "b"}),
        ("a b", "b", {"b": "b"}),
    ],
)
def test_a_question_is_never_paired_with_another_of_the_same_words(old, new, pairs):
    found = successors(map(odd, old.split()), map(odd, new.split()))
    assert found == {odd(before): odd(after) for before, after in pairs.items()}


@pytest.mark.parametrize(
    ("old", "new", "given", "right"),
    [
        ("bcd", "cbd", "b", False),
        ("bcd", "cbd", "c", True),
        ("bcd", "ecd", "b", True),
        ("bcd", "bce", "d", False),
        ("b", "c", "b", False),
        ("bcd", "cbd", "", False),
    ],
)
def test_marking_again(old, new, given, right):
    assert is_right_now(given, given == old[0], odd(old), odd(new)) is right


def test_after_a_correction_no_question_comes_twice_while_another_is_unasked():
    pack = Pack("letters", tuple(map(odd, "abcdef")))
    keys = (odd("e").key, "", odd("b").key)
    asked = [item_of_round(pack, "seed", round_, keys).answers[0] for round_ in range(1, 7)]
    assert (asked[0], asked[2], sorted(asked)) == ("e", "b", list("abcdef"))
