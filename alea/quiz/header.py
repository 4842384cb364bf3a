"""Which column holds what, by the headings that Alea and other quiz tools use."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches

from alea.quiz.limits import MOST_COLUMNS, FileError
from alea.quiz.matching import fold
from alea.text import listed, quoted

REQUIRED = ("text", "answer")
_OWN = {
    "kind": "kind type",
    "text": "text question",
    "answer": "answer answers correctanswer rightanswer",
    "explanation": "explanation",
    "about": "about",
}
# These count only in a header that has none of Alea's own for the same column.
_BORROWED = {
    "kind": "questiontype",
    "text": "questiontext questions prompt term front domanda pregunta frage pytanie",
    "answer": "correct correctanswers correctoption correctchoice answerkey solution definition "
    "back risposta respuesta reponse antwort odpowiedz answertext answernumber answerletter "
    "correctanswertext correctanswernumber correctanswerletter",
    "explanation": "answerexplanation",
}
_COLUMN_OF = {
    word: column
    for headings in (_OWN, _BORROWED)
    for column, words in headings.items()
    for word in words.split()
}
_WRONG = re.compile(
    r"(?:wrong|incorrect|false(?=.)|distractor)(?:answer|choice|option)?(s|\d+|[a-f])?"
)
_CHOICE = re.compile(r"(?:answer|answerchoice|answeroption|choice|option|)([1-9a-i])")
_CHOICE_LISTS = ("choices", "options", "answerchoices", "answeroptions")
_BY_PLACE = re.compile("#|number|letter|choose at least one")
_NOT_OF_A_KEYWORD = re.compile(r"\(.*\)|[\W_]")
_ADVICE = re.compile(r"max\d+char.*|chooseatleast.*")  # Kahoot's "Answer 1 - max 75 characters"
_MOST_GUESSED = 16  # Columns searched for a misspelt heading, which is slow.


@dataclass
class Header:
    """Columns are counted from 0."""

    headings: list[str]
    columns: dict[str, int]  # of kind, text, answer, explanation and about
    wrong: list[int] = field(default_factory=list)
    choices: list[int] = field(default_factory=list)  # the right one among them
    lists: list[int] = field(default_factory=list)  # where one cell holds several
    answers_by: str = ""  # "text" or "place", if the heading says how it names the right choice

    @property
    def used(self) -> list[int]:
        return sorted([*self.columns.values(), *self.wrong, *self.choices])

    def cell(self, cells: list[str], column: str) -> str:
        at = self.columns.get(column, len(cells))
        return cells[at] if at < len(cells) else ""


def keyword(cell: str) -> str:
    """A heading or a kind, without its case, accents, punctuation or a remark in brackets."""
    return _NOT_OF_A_KEYWORD.sub("", fold(cell.strip()[:60]))


def column_names(cells: list[str]) -> list[str]:
    """What each cell would mean as a heading."""
    return [_COLUMN_OF.get(word, word) for word in map(_heading, cells[:MOST_COLUMNS])]


def known_columns(cells: list[str]) -> set[str]:
    return _OWN.keys() & column_names(cells)


def _heading(cell: str) -> str:
    if "#" in cell and keyword(cell) == "question":
        return "number"
    return _ADVICE.sub("", keyword(cell))


def read_header(number: int, cells: list[str]) -> Header:
    """Other columns, such as a teacher's notes, are ignored unless they look meant."""
    words = [_heading(cell) for cell in cells[:MOST_COLUMNS]]
    header, problems = Header(cells[:MOST_COLUMNS], {}), []
    for column, own in _OWN.items():
        found = [at for at, word in enumerate(words) if _COLUMN_OF.get(word) == column]
        found = [at for at in found if keyword(cells[at]) in own.split()] or found
        if len(found) > 1:
            problems.append(f"two columns are named {column}: rename one")
        if found:
            header.columns[column] = found[0]
    problems += _find_choices(header, words)
    absent = [column for column in _OWN if column not in header.columns]
    absent += [f"wrong{place}" for place in range(len(header.wrong) + 1, 4)]
    for at, word in enumerate(words[:_MOST_GUESSED]):
        if at not in header.used and (close := get_close_matches(word, absent, n=1, cutoff=0.8)):
            problems.append(f"column {quoted(cells[at])} is unknown: did you mean {close[0]}?")
    if missing := [column for column in REQUIRED if column in absent]:
        problems.append(f"the header needs a column named {listed(missing, 'and one named')}")
    if problems:
        raise FileError(f"row {number}: {'; '.join(problems)}")
    said = fold(header.cell(cells, "answer"))
    header.answers_by = "text" if "text" in said else "place" if _BY_PLACE.search(said) else ""
    return header


def _find_choices(header: Header, words: list[str]) -> list[str]:
    """Fills in the columns of the choices, or of the wrong ones. Returns what is amiss."""
    wrong = {at: found[1] or "1" for at, w in enumerate(words) if (found := _WRONG.fullmatch(w))}
    labels = {at: found[1] for at, word in enumerate(words) if (found := _CHOICE.fullmatch(word))}
    lists = [at for at, word in enumerate(words) if word in _CHOICE_LISTS]
    in_order = "".join(sorted(labels.values()))
    if wrong:
        header.wrong = sorted(wrong, key=wrong.__getitem__)
        header.lists = [at for at in wrong if wrong[at] == "s"]
    elif len(labels) > 1 and ("123456789".startswith(in_order) or "abcdefghi".startswith(in_order)):
        header.choices = sorted(labels, key=labels.__getitem__)
    else:
        header.choices = header.lists = lists[:1]
    unused = [at for at in (*labels, *lists) if at not in header.used]
    # Alone, a column "B" or "Answer 2" may be the teacher's own.
    meant = [at for at in unused if re.search("choice|option", words[at])]
    if not wrong and len(labels) > 2:
        meant = unused
    fix = "number the choices from 1 with no gap, or name only the wrong ones: wrong1, wrong2"
    return [f"column {quoted(header.headings[at])}: {fix}" for at in meant[:1]]
