"""In a list of words, any one meaning of `road, way` is a right answer."""

import re
from collections.abc import Sequence

from alea.quiz.pack import Item

_SEPARATOR = re.compile(r"(?:;|(?<!\d),|,(?!\d))(?![^(]*\))")  # not in brackets, nor in 1,000
_GRAMMAR = re.compile(r"-.*|\w{1,2}\.")  # the "-ae" and "f." of "via, -ae, f."
_SENTENCE_END = (".", "!", ":", "…")
_MOST_WORDS_ASKED = 5
_MOST_WORDS_MEANT = 3


def is_word_list(items: Sequence[Item]) -> bool:
    """Whether most items ask for a word to be typed."""
    return 2 * sum(_is_entry(item) for item in items) > len(items)


def parts(answer: str) -> list[str]:
    """Returns what stands between an answer's commas and semicolons, or none if it has none."""
    pieces = [piece.strip() for piece in _SEPARATOR.split(answer) if piece.strip()]
    return [piece for piece in pieces if not _GRAMMAR.fullmatch(piece)] if pieces[1:] else []


def lists_meanings(item: Item) -> bool:
    """Whether the answer's parts are short and in small letters, unlike a name or a saying."""
    answer = item.answers[0]
    # "I love, I like" are two meanings, but "I came, I saw" translates comma for comma.
    if answer.count(",") != item.text.count(","):
        answer = re.sub(r"\bI\b", "i", answer)
    # After one word, a capital is a spreadsheet's (Road, way) or a German noun's (Weg, Straße).
    if _words(item.text) == 1:
        answer = answer.lower() if item.text.islower() else answer[0].lower() + answer[1:]
    is_plain = not any(char.isupper() or char.isdigit() for char in answer)
    is_short = all(_words(part) <= _MOST_WORDS_MEANT for part in parts(answer))
    return _is_entry(item) and is_plain and is_short


def _is_entry(item: Item) -> bool:
    text = item.text
    is_question = "?" in text and not (text.islower() and _words(text) == 1)  # unlike "cur?"
    is_sentence = (
        is_question or "__" in text or (text[0].isupper() and text.endswith(_SENTENCE_END))
    )
    is_typed_question = item.kind == "question" and not item.wrong
    return is_typed_question and not is_sentence and _words(text) <= _MOST_WORDS_ASKED


def _words(text: str) -> int:
    """Counts the words outside brackets."""
    return len(re.sub(r"\(.*?\)", "", text).split())
