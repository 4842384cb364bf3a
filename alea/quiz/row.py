"""One row of a pack: the item in it, and what is wrong with it."""

import re
import unicodedata
from collections.abc import Iterator

from alea.quiz.header import Header, keyword
from alea.quiz.limits import LONGEST_CHOICE, LONGEST_TEXT, MOST_CHOICES
from alea.quiz.markup import without_markup
from alea.quiz.pack import KINDS, Item
from alea.quiz.right_choice import meanings
from alea.text import clean, listed, quoted, without_joiners

DATE = "#DATE!"  # stands for a workbook's date or time, which does not say how it was typed
_LONGEST_WITH_MARKUP = 10_000
_FORMULA_ERRORS = frozenset(
    {"#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#N/A", "#ERROR!", "#NUM!", "#SPILL!", "#CALC!"}
)
# What is left of an accent or a curly quote once a file has been saved in two encodings.
_DAMAGE = re.compile("\ufffd|Ã[¡-ª¬-º¼]|â€")
# Quizizz's types of question.
_UNMARKED = ("poll", "openended", "draw", "wordcloud")
_TYPED = "fillintheblank"
_TOTAL = re.compile(r"(?:(?:grand |sub)?totals?|sum):?", re.IGNORECASE)


class Row:
    def __init__(self, number: int, cells: list[str], header: Header) -> None:
        self.number, self.header, self._written = number, header, cells
        self._cells = _shown(cells, header)
        self._answer = self._cell("answer")
        self._choices = self._several(header.choices)
        self._type = keyword(self._cell("kind"))
        self.meanings = meanings(self._answer, self._choices) if any(self._choices) else {}

    def _cell(self, column: str) -> str:
        return self.header.cell(self._cells, column)

    def _several(self, columns: list[int]) -> list[str]:
        cells = [(self._cells[at], at in self.header.lists) for at in columns]
        return [part for cell, is_list in cells for part in (_split(cell) if is_list else [cell])]

    @property
    def is_blank(self) -> bool:
        """A template's unused row, which may have its number, type and time limit filled in."""
        kind = self.header.columns.get("kind")
        cells, first = without_errors(self._cells), without_errors(self._written)[0]
        filled = self._cell("text") or any(cells[at] for at in self.header.used if at != kind)
        return not filled and first.strip(" #.0123456789") == "" and not self._overflows

    @property
    def is_unmarked(self) -> bool:
        return self._type in _UNMARKED and not self._answer

    @property
    def is_total(self) -> bool:
        """A label with nothing but numbers beside it. In a vocabulary, "sum" has words."""
        labels = [cell for cell in without_errors(self._written) if any(map(str.isalpha, cell))]
        return len(labels) == 1 and bool(_TOTAL.fullmatch(labels[0].strip()))

    @property
    def _overflows(self) -> bool:
        return bool("".join(without_errors(self._written[len(self.header.headings) :])).strip())

    def read(self, way: str) -> tuple[Item, list[str]]:
        """The item, which is fit for use only if the list of problems is empty.

        `way` is how the other rows name their right choice, if they agree.
        """
        answers, wrong = _split(self._answer), self._several(self.header.wrong)
        doubt = ""
        if any(self._choices):
            answers, doubt = self._right_choices(way)
            wrong = [choice for choice in self._choices if choice not in answers]
        item = Item(
            kind=self._kind(),
            text=self._cell("text"),
            answers=tuple(dict.fromkeys(answers)),
            wrong=tuple(filter(None, wrong)),
            explanation=self._cell("explanation"),
            about=self._cell("about"),
        )
        if self._overflows:
            return item, ["more cells than columns: put a cell that holds the separator in quotes"]
        if _is_cut_short(item, self._written, self.header):
            return item, ["text seems to run on into the next column: put it in quotes"]
        problems = [*self._cell_problems(), *([doubt] if doubt else _item_problems(item))]
        if not item.kind:
            problems.insert(0, f"kind is {quoted(self._cell('kind'))}: write {listed(KINDS, 'or')}")
        return item, problems

    def _kind(self) -> str:
        """Under "type", other tools have words of their own, such as "multiple"."""
        is_ours = keyword(self.header.cell(self.header.headings, "kind")) == "kind"
        return _kind(self._type) or ("" if is_ours and self._cell("kind") else KINDS[0])

    def _right_choices(self, way: str) -> tuple[list[str], str]:
        """Or none, and why."""
        if not self._answer:
            return [choice for choice in self._choices if choice and self._type == _TYPED], ""
        stated, answer = self.header.answers_by, quoted(self._answer)
        found = {by: right for by, right in self.meanings.items() if stated in ("", by)}
        if not found:
            how = {"text": "text", "place": "number or letter"}.get(
                stated, "text, number or letter"
            )
            return [], f"the answer {answer} is none of the choices: give a choice's {how}"
        if way in found or len(set(found.values())) == 1:
            return list(found.get(way) or found.popitem()[1]), ""
        heading = quoted(self.header.cell(self.header.headings, "answer"))
        label = "letter" if self._answer[0].isalpha() else "number"
        return [], (
            f"the answer {answer} could be the choice with that {label}, which reads "
            f"{quoted(found['place'][0])}, or the choice that reads {quoted(found['text'][0])}: "
            f"rename the column {heading} to 'Answer {label}' or 'Answer text'"
        )

    def _cell_problems(self) -> Iterator[str]:
        header = self.header
        names = {at: column for column, at in header.columns.items()}
        for at in header.used:
            cell, name = self._cells[at], names.get(at) or clean(header.headings[at], 40)
            is_text = names.get(at) in ("text", "answer", "explanation") or at in header.lists
            longest = LONGEST_TEXT if is_text else LONGEST_CHOICE
            if _width(cell) > longest:
                yield f"{name} is longer than {longest} characters: shorten it"
            elif cell.startswith('"') and cell.count('"') == 1:
                yield f"{name} opens a quotation mark and does not close it"
            elif cell in _FORMULA_ERRORS or cell == DATE:
                what = "a date or a time" if cell == DATE else f"the spreadsheet's error {cell}"
                yield f"{name} is {what}: format the cell as text and retype it"
            elif _DAMAGE.search(cell):
                yield f"{name} has a damaged character: retype it, or name the file's encoding"
            elif at in header.lists and max(map(_width, cell.split("|"))) > LONGEST_CHOICE:
                yield f"one of {name} is longer than {LONGEST_CHOICE} characters: shorten it"
            elif at in header.lists and "|" not in cell and re.search("[,;]", cell):
                yield f"{name} may be one choice or several: end each with |"


def without_errors(cells: list[str]) -> list[str]:
    """For telling what a row is: a formula that has nothing to work on shows an error."""
    return ["" if cell in _FORMULA_ERRORS else cell for cell in cells]


def _shown(cells: list[str], header: Header) -> list[str]:
    """The used cells as a player sees them, and an empty one for each other column."""
    written = {at: " ".join("".join(cells[at : at + 1]).split()) for at in header.used}
    plain = {
        at: without_markup(cell) if len(cell) < _LONGEST_WITH_MARKUP else cell
        for at, cell in written.items()
    }
    # In a question about HTML, the choices are nothing but markup, or differ by it alone.
    offered = header.choices or [header.columns["answer"], *header.wrong]
    if len({"", *(plain[at].strip() for at in offered)}) < len({"", *map(written.get, offered)}):
        plain = written
    # Cut well past the limit, so that an over-long cell is still seen to be so.
    return [
        clean(plain[at], 2 * LONGEST_TEXT) if plain.get(at) else "" for at in range(max(plain) + 1)
    ]


def _split(cell: str) -> list[str]:
    return [part.strip() for part in cell.split("|") if part.strip()]


def _kind(word: str) -> str:
    return next((kind for kind in KINDS if word in (kind, f"{kind}s", kind[0])), "")


def _is_cut_short(item: Item, cells: list[str], header: Header) -> bool:
    """Whether a comma typed in the text pushed the end of the question into the choices."""
    text, following, *_ = *cells[header.columns["text"] :], "", ""
    if not (item.text[-1:].isalnum() and following.startswith(" ")):
        return False
    # A spreadsheet fills every column, and some people type a space after every separator.
    is_uneven = len(cells) != len(header.headings) and not text.startswith(" ")
    is_question = any(choice.endswith("?") for choice in item.answers + item.wrong)
    return is_question or (is_uneven and bool(item.wrong))


def _item_problems(item: Item) -> Iterator[str]:
    if not item.text:
        yield "text is empty"
    if not item.answers:
        yield "answer is empty"
    elif len(item.wrong) >= MOST_CHOICES:
        yield f"there are more than {MOST_CHOICES} choices: take some out"
    if any(_width(answer) > LONGEST_CHOICE for answer in item.answers):
        yield f"an answer is longer than {LONGEST_CHOICE} characters: shorten it"
    for at, wrong in enumerate(item.wrong[:MOST_CHOICES]):
        if wrong in item.answers:
            yield f"{quoted(wrong)} is both the answer and a wrong choice"
        elif wrong in item.wrong[:at]:
            yield f"the wrong choice {quoted(wrong)} is there twice"


def _width(text: str) -> int:
    """Columns on a screen, where Chinese characters and the like take two."""
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in without_joiners(text))


def is_comment(cells: list[str], header: Header) -> bool:
    """A row that starts with # or a code fence, unless it looks like an item numbered #1."""
    if not cells[0].lstrip().startswith(("#", "```")):
        return False
    return (
        not _kind(keyword(header.cell(cells, "kind"))) and not header.cell(cells, "answer").strip()
    )
