"""When two spellings mean the same answer, or the same Roman."""

import re
import unicodedata

from alea.text import without_joiners

# Marks that a typist may leave out: Latin and Greek accents, Hebrew points, Arabic vowels. The
# marks of Indic scripts, Thai and kana spell different words, as does the breve of Cyrillic й.
_ACCENTS = re.compile("(?!(?<=и)\u0306)[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u0652]")
_PLAIN = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "⁄": "/"}
    | dict.fromkeys("‘’ʼ`", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‐–—−", "-")
)
# Italian "i" counts only before a word, so that "I X" is not taken for "X".
_ARTICLE = re.compile(
    r"(?:the|an?|il|lo|gli|una?|uno|l[ae]s?|une|el|los|der|die|das|eine?) "
    r"|i (?=\w{4})|l' ?|un' ?"
)
# A hyphen between letters, other punctuation after a letter, and the comma of 1,000.
_SILENT = re.compile(
    r"""(?<=[^\W\d])(?:-(?=[^\W\d])|[.,:;!?'"]+)|(?<=\d),(?=\d{3}\b)""",
)
_SIGNED = re.compile(r"[-., ]+\d")

# The nine Romans whose pairs ask something, with the other names that they go by.
_QUIZ_ROMANS = {
    "Iuvenalis": "iuvenalis juvenalis juvenal giovenale",
    "Lucanus": "lucanus lucan lucano lucain",
    "Commodus": "commodus commodo commode comodo",
    "Titus": "titus tito",
    "Agrippina": "agrippina agrippine agripina",
    "Porcius Cato": "porcius cato catone caton",
    "Aurelianus": "aurelianus aurelian aureliano aurelien",
    "Drusus Claudianus": "drusus claudianus druso",
    "Agrippa": "agrippa agripa",
}
_QUIZ_ROMAN_BY_NAME = {
    name: roman for roman, names in _QUIZ_ROMANS.items() for name in names.split()
}
_OTHER_TITUSES = frozenset({"livius", "livy", "livio", "lucretius", "tatius"})


def fold(text: str) -> str:
    """Returns the text in lower case with single spaces, and without accents or joiners."""
    if text.isascii() and "`" not in text:
        return " ".join(text.lower().split())
    letters = unicodedata.normalize("NFKD", without_joiners(text).replace("´", "'")).casefold()
    return " ".join(_ACCENTS.sub("", letters).translate(_PLAIN).split())


def spellings(answer: str) -> set[str]:
    """Returns the forms in which an answer is compared: with its leading article and without."""
    whole = _trim(fold(answer))
    article = _ARTICLE.match(whole)
    forms = (whole, _trim(whole[article.end() :])) if article else (whole,)
    return {_SILENT.sub("", form).replace(" ", "") for form in forms if form}


def quiz_roman(about: str) -> str | None:
    """Returns the rules' name for the Roman in `about`, or None if that pair asks nothing."""
    words = re.findall(r"\w+", fold(about))
    if not _OTHER_TITUSES.isdisjoint(words):
        return None
    return next((_QUIZ_ROMAN_BY_NAME[word] for word in words if word in _QUIZ_ROMAN_BY_NAME), None)


def _trim(text: str) -> str:
    """Drops punctuation at the ends, unless it is the whole answer or part of a number."""
    inner = [at for at, char in enumerate(text) if not _is_filler(char)]
    if not inner:
        return text
    start = inner[0]
    while start and _SIGNED.match(text, start - 1):
        start -= 1
    return text[start : inner[-1] + 1]


def _is_filler(char: str) -> bool:
    return char != "#" and unicodedata.category(char)[0] in "PZ"
