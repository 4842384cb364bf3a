"""Which forms of a meaning count in a list of words."""

import msgspec
import pytest

from alea.quiz import Item, Pack
from alea.quiz.layout import Layout
from alea.quiz.reader import parse
from alea.quiz.writer import as_csv


def word_list(answer, text="verbum", **said):
    cards = f"rex\tking\nlex\tlaw\n{text}\t{answer}"
    return parse(cards.encode(), "pack", "", Layout(**said)).pack


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("(to) love", ["love", "to love", "(to) love"], ["to"]),
        ("do, spend (time)", ["do", "spend", "spend time", "spend (time)"], ["time"]),
        ("friend(s)", ["friend", "friends"], ["s"]),
        ("road/way", ["road", "way", "road/way"], []),
        ("road/way, path", ["road", "road/way", "path"], []),
        ("watch / look at", ["watch", "look at"], ["at"]),
        ("(to) love/like", ["love", "like"], ["to"]),
        ("go (on foot/by horse)", ["go"], ["by horse"]),
        ("city<br>town", ["city", "town", "city, town"], []),
        ("<b>city</b><BR />(small) town", ["city", "town"], ["small"]),
        ("1/3", ["1/3"], ["1", "3"]),
        ("km/h", ["km/h"], ["km", "h"]),
        ("mg/ml", ["mg/ml"], ["mg", "ml"]),
        ("AC/DC", ["AC/DC"], ["AC", "DC"]),
        ("amigo/a", ["amigo/a"], ["a"]),
        ("he/she loves", ["he/she loves"], ["he"]),
        ("sin(x)", ["sin(x)"], ["sin"]),
        ("(a + b) / c", ["(a + b) / c"], ["c"]),
        ("road/way|", ["road/way"], ["road"]),
    ],
)
def test_what_counts_of_an_answer(answer, right, wrong):
    pack = word_list(answer)
    assert list(filter(pack.items[-1].accepts, right + wrong)) == right
    assert parse(as_csv(pack), "pack", "").pack == pack


@pytest.mark.parametrize("commas", ["", "any"])
def test_the_answer_to_a_question_is_not_divided_at_a_slash(commas):
    pack = word_list("mass/volume", "What is density?", commas=commas)
    assert pack.items[-1].answers == ("mass/volume",)


@pytest.mark.parametrize("answer", ["road/way", "(to) love", "city<br>town"])
def test_an_answer_that_is_to_count_whole_does_so_in_a_clean_copy_too(answer):
    pack = word_list(answer, commas="whole")
    assert len(pack.items[-1].answers) == 1
    assert parse(as_csv(pack), "pack", "").pack == pack


def test_a_stored_item_marks_as_before_and_keeps_its_key():
    stored = b'{"name":"p","items":[{"kind":"question","text":"via","answers":["road/way"]}]}'
    assert not msgspec.json.decode(stored, type=Pack).items[0].accepts("road")
    key = Item("question", "urbs", ("city town",)).key
    assert word_list("city<br>town", "urbs").items[-1].key == key
