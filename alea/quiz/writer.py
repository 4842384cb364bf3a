"""Writes a pack in Alea's own columns, which need no word on how to read them."""

import csv
import io
from html import escape

from alea.quiz.limits import MOST_CHOICES
from alea.quiz.markup import without_markup
from alea.quiz.pack import Item, Pack
from alea.quiz.word_lists import meanings

_WRONG = [f"wrong{number}" for number in range(1, MOST_CHOICES)]
_HEADER = ["kind", "text", "answer (text)", *_WRONG, "explanation", "about"]


def as_csv(pack: Pack) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_HEADER, *map(_cells, pack.items)])
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark.


def _cells(item: Item) -> list[str]:
    answer = "|".join(answer.replace("|", "\\|") for answer in item.answers)
    if len(item.answers) == 1 and not item.wrong and meanings(answer):
        answer += "|"  # With a bar in the cell, nothing else divides it.
    wrong = [*item.wrong, *[""] * (len(_WRONG) - len(item.wrong))]
    cells = [item.kind, item.text, answer, *wrong, item.explanation, item.about]
    return [cell if without_markup(cell) == cell else escape(cell, quote=False) for cell in cells]
