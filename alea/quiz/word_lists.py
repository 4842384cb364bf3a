"""In a list of words, any one meaning of `road, way` is a right answer."""

import re
from collections.abc import Sequence

from alea.quiz.pack import Item

_SEPARATOR = re.compile(r"(?:;|(?<!\d),|,(?!\d))(?![^(]*\))")  # not in brackets, nor in 1,000
_GRAMMAR = re.compile(r"-.*|\w{1,2}\.")  # the "-ae" and "f." of "via, -ae, f."
_SLASH = re.compile(r"/(?![^(]*\))")  # not in brackets
_WORDS = re.compile(r"[^\W\d_]+(?:[-'’ ]+[^\W\d_]+)*[?!]?")
_SYMBOL = re.compile(r"\w|[b-df-hj-np-tv-xz]+", re.IGNORECASE)  # one letter, or no vowel
_OPTIONAL = re.compile(r"(?<!\S)\([^()]+\)(?!\S)|\(e?s\)")  # "(to) love", "friend(s)"
_SENTENCE_END = (".", "!", ":", "…")
_MOST_WORDS_ASKED = 5
_MOST_WORDS_MEANT = 3


def is_word_list(items: Sequence[Item]) -> bool:
    """Returns whether most items ask for a word to be typed."""
    return 2 * sum(_is_entry(item) for item in items) > len(items)


def parts(answer: str) -> list[str]:
    """Returns what stands between an answer's commas and semicolons, or none if it has none."""
    pieces = [piece.strip() for piece in _SEPARATOR.split(answer) if piece.strip()]
    return [piece for piece in pieces if not _GRAMMAR.fullmatch(piece)] if len(pieces) > 1 else []


def meanings(answer: str) -> list[str]:
    """Returns what else counts in a list of words: each part, with and without its brackets."""
    forms = []
    for part in parts(answer) or [answer]:
        forms.append(part)
        for meaning in _between_slashes(part):
            forms.append(meaning)
            if _WORDS.fullmatch(bare := _without_optional(meaning)):
                forms += [bare, meaning.replace("(", "").replace(")", "")]
    return [form for form in dict.fromkeys(forms) if form != answer]


def _between_slashes(part: str) -> list[str]:
    """Divides `road/way`, but not `km/h`, `AC/DC` or `he/she loves`."""
    pieces = [piece.strip() for piece in _SLASH.split(part)]
    are_words = all(_is_in_words(_without_optional(piece)) for piece in pieces)
    stand_alone = " / " in part or len(set(map(_words, pieces))) == 1
    return pieces if are_words and stand_alone else [part]


def _is_in_words(text: str) -> bool:
    return bool(_WORDS.fullmatch(text)) and not text.isupper() and not _SYMBOL.fullmatch(text)


def _without_optional(meaning: str) -> str:
    return " ".join(_OPTIONAL.sub("", meaning).split())


def lists_meanings(item: Item) -> bool:
    """Returns whether the answer's parts are short and in lower case, unlike a name or saying."""
    answer = item.answers[0]
    # "I love, I like" are two meanings, but "I came, I saw" translates comma for comma.
    if answer.count(",") != item.text.count(","):
        answer = re.sub(r"\bI\b", "i", answer)
    # After one word, a capital is a spreadsheet's (Road, way) or a German noun's (Weg, Straße).
    if _words(item.text) == 1:
        answer = answer.lower() if item.text.islower() else answer[0].lower() + answer[1:]
    is_plain = not any(char.isupper() or char.isdigit() for char in answer)
    pieces = [piece for part in parts(answer) or [answer] for piece in _between_slashes(part)]
    is_short = all(_words(piece) <= _MOST_WORDS_MEANT for piece in pieces)
    return _is_entry(item) and is_plain and is_short


def _is_entry(item: Item) -> bool:
    """Returns whether an item looks like a vocabulary's entry: a few words, to be typed."""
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
