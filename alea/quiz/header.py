"""Which column holds what, by the headings that Alea and other quiz tools use."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from alea.quiz.cells import MERGED_LEFT
from alea.quiz.layout import LETTERS, SINGLE_ROLES, Doubt, Layout, spans
from alea.quiz.limits import MOST_COLUMNS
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
_CHOICE = re.compile(r"(?:answer|answerchoice|answeroption|choice|option|)([0-9a-i])")
_ORDERS = ("123456789", "012345678", "abcdefghi")
_CHOICE_LISTS = ("choices", "options", "answerchoices", "answeroptions")
_BY_PLACE = re.compile("#|number|letter|choose at least one")
_NOT_OF_A_KEYWORD = re.compile(r"\(.*\)|[\W_]")
_ADVICE = re.compile(r"max\d+char.*|chooseatleast.*")  # Kahoot's "Answer 1 - max 75 characters"
_MOST_GUESSED = 16  # Columns searched for a misspelt heading, which is slow.


@dataclass(eq=False)
class Header:
    """Columns are counted from 0. In a file with no header, the headings are empty."""

    headings: list[str]
    said: Mapping[int, str]  # the roles that the teacher gave
    columns: dict[str, int] = field(default_factory=dict)  # of kind, text, answer and so on
    wrong: list[int] = field(default_factory=list)
    choices: list[int] = field(default_factory=list)  # the right one among them
    lists: list[int] = field(default_factory=list)  # where one cell holds several
    answers_by: str = ""  # how it names the right choice, if the teacher or the heading says
    doubts: list[Doubt] = field(default_factory=list)

    @property
    def also_right(self) -> list[int]:
        return sorted(at for at, role in self.said.items() if role == "also-right")

    @property
    def used(self) -> list[int]:
        return sorted([*self.columns.values(), *self.also_right, *self.wrong, *self.choices])

    @property
    def unused(self) -> list[int]:
        """Returns the columns that have no role, and of which the teacher has said nothing."""
        settled = {*self.used, *self.said}
        return [at for at in range(len(self.headings)) if at not in settled]

    def cell(self, cells: list[str], column: str) -> str:
        at = self.columns.get(column, len(cells))
        return cells[at] if at < len(cells) else ""

    def role(self, at: int) -> str:
        """Returns a column's role, as `--column` names it."""
        if at in self.said:
            return self.said[at]
        if at in self.choices or at in self.wrong:
            role = "choice" if at in self.choices else "wrong"
            return f"{role}-list" if at in self.lists else role
        column = next((column for column in self.columns if self.columns[column] == at), "ignore")
        return "question" if column == "text" else column

    def name(self, columns: Sequence[int]) -> str:
        """Names columns for a message, as in "columns B-C ('opt1', 'opt2')"."""
        headings = [" ".join(self.headings[at].split()) for at in columns[:6]]
        shown = ", ".join(quoted(heading) for heading in headings if heading)
        name = f"{'columns' if len(columns) > 1 else 'column'} {spans(columns)}"
        return f"{name} ({shown})" if shown else name


def keyword(cell: str) -> str:
    """Returns a cell's text without its case, accents, punctuation or a remark in brackets."""
    return _NOT_OF_A_KEYWORD.sub("", fold(cell.strip()[:60]))


def column_names(cells: list[str]) -> list[str]:
    """Returns what each cell would mean as a heading."""
    return [_COLUMN_OF.get(word, word) for word in map(_heading, cells[:MOST_COLUMNS])]


def known_columns(cells: list[str]) -> set[str]:
    return _OWN.keys() & column_names(cells)


def _heading(cell: str) -> str:
    """Returns a heading's keyword, without Kahoot's advice. "Question #" is no question."""
    if "#" in cell and keyword(cell) == "question":
        return "number"
    return _ADVICE.sub("", keyword(cell))


def read_header(cells: list[str], layout: Layout) -> Header:
    """Finds each column's role. Others, such as a teacher's notes, are ignored if not in doubt."""
    width = max([len(cells), *(at + 1 for at in layout.roles)])
    padding = [""] * (width - len(cells))
    headings = [*cells, *padding][:MOST_COLUMNS]
    words = [_heading(cell) for cell in headings]
    header = Header(headings, layout.roles)
    _find_columns(header, words)
    _find_choices(header, words)
    _take_roles(header)
    _complete_pair(header)
    header.doubts += [*_stray_choices(header, words), *_absent_columns(header, words)]
    header.answers_by = layout.answer_by or _way_in_heading(header)
    return header


def _way_in_heading(header: Header) -> str:
    """Returns how the answer's heading says it names a choice: "text", "place" or ""."""
    heading = fold(header.cell(header.headings, "answer"))
    if "text" in heading:
        return "text"
    return "place" if header.choices and _BY_PLACE.search(heading) else ""


def _column_of(role: str) -> str:
    return "text" if role == "question" else role


def _find_columns(header: Header, words: list[str]) -> None:
    """Fills in the columns that have one role each, and notes a doubt where two claim one."""
    said = {_column_of(role) for role in header.said.values()}
    for column, own in _OWN.items():
        found = [at for at in header.unused if _COLUMN_OF.get(words[at]) == column]
        found = [at for at in found if keyword(header.headings[at]) in own.split()] or found
        if found and column not in said:
            header.columns[column] = found[0]
            if len(found) > 1:
                words_of_doubt = f"two columns are named {column}, {spans(found)}"
                advice = f"--column {LETTERS[found[0]]}={header.role(found[0])}, or another letter"
                header.doubts.append(Doubt(words_of_doubt, "roles", advice, tuple(found)))


def _labels(words: list[str]) -> dict[int, str]:
    """Returns the digit or letter of each column that is headed like a choice, by column."""
    return {at: found[1] for at, word in enumerate(words) if (found := _CHOICE.fullmatch(word))}


def _find_choices(header: Header, words: list[str]) -> None:
    """Fills in the columns of the choices, or of the wrong ones."""
    wrong = {at: found[1] or "1" for at in header.unused if (found := _WRONG.fullmatch(words[at]))}
    labels = _labels(words)
    in_order = "".join(sorted(labels.values()))
    if wrong:
        header.wrong = sorted(wrong, key=wrong.__getitem__)
        header.lists = [at for at in wrong if wrong[at] == "s"]
    elif len(labels) > 1 and any(order.startswith(in_order) for order in _ORDERS):
        header.choices = sorted(labels, key=labels.__getitem__)
    else:
        header.lists = [at for at in header.unused if words[at] in _CHOICE_LISTS][:1]
        header.choices = list(header.lists)
    # A heading that is merged across several columns has one choice under it in each.
    for at in header.unused:
        for columns in (header.wrong, header.choices):
            if header.headings[at] == MERGED_LEFT and at - 1 in columns and at - 1 not in labels:
                columns.insert(columns.index(at - 1) + 1, at)
                header.lists = [other for other in header.lists if other != at - 1]


def _take_roles(header: Header) -> None:
    """Applies the roles that the teacher gave, which overrule what the headings say."""
    for columns, name in ((header.choices, "choice"), (header.wrong, "wrong")):
        said = [at for at, role in header.said.items() if role.startswith(name)]
        kept = [at for at in columns if at in said or at not in header.said]
        columns[:] = kept if set(said) <= set(kept) else sorted({*kept, *said})
    header.lists = [at for at in header.lists if at not in header.said]
    for at, role in header.said.items():
        if role in SINGLE_ROLES:
            header.columns[_column_of(role)] = at
        elif role.endswith("-list"):
            header.lists.append(at)


def _complete_pair(header: Header) -> None:
    """Takes the first of only two columns for the question, and the second for the answer."""
    if len(header.headings) == 2:
        for column in REQUIRED:
            if column not in header.columns and header.unused:
                header.columns[column] = header.unused[0]


def _stray_choices(header: Header, words: list[str]) -> Iterator[Doubt]:
    """Yields a doubt if unused columns are headed like choices."""
    labels = _labels(words)
    stray = [at for at in header.unused if at in labels or words[at] in _CHOICE_LISTS]
    # Alone, a column "B" or "Answer 2" may be the teacher's own.
    if header.wrong or len(labels) <= 2:
        stray = [at for at in stray if re.search("choice|option", words[at])]
    if stray:
        yield Doubt(
            f"{header.name(stray)} may hold choices: number the choices from 1 with no gap, or "
            "name only the wrong ones: wrong1, wrong2",
            "roles",
            "--column LETTERS=choice, =wrong or =ignore",
            tuple(stray),
        )


def _absent_columns(header: Header, words: list[str]) -> Iterator[Doubt]:
    """Yields a doubt for each heading that looks misspelt, and one for missing columns."""
    absent = [column for column in _OWN if column not in header.columns]
    absent += [f"wrong{place}" for place in range(len(header.wrong) + 1, 4)]
    for at in header.unused[:_MOST_GUESSED]:
        if close := get_close_matches(words[at], absent, n=1, cutoff=0.8):
            role = "question" if close[0] == "text" else close[0].rstrip("123")
            yield Doubt(
                f"{header.name([at])} is unknown: did you mean {close[0]}?",
                "roles",
                f"--column {LETTERS[at]}={role}, or else --column {LETTERS[at]}=ignore",
                (at,),
            )
    roles = zip(REQUIRED, ("question", "answer"), strict=True)
    if missing := [role for column, role in roles if column in absent]:
        flags = " ".join(f"--column LETTER={role}" for role in missing)
        yield Doubt(
            f"no column is named {listed(missing, 'or')}",
            "roles",
            f"{flags}, and --column LETTERS=choice for any choices",
            tuple(header.unused),
        )
