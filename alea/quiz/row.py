"""One row of a pack: the item in it, and what is wrong with it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property

from alea.quiz.cells import (
    DATE,
    FORMULA_ERRORS,
    MERGED_LEFT,
    MergedAbove,
    split_at_bars,
    split_list,
    without_errors,
    without_labels,
)
from alea.quiz.header import Header, keyword
from alea.quiz.limits import LONGEST_CHOICE, LONGEST_EXPLANATION, LONGEST_TEXT, MOST_CHOICES
from alea.quiz.markup import without_markup
from alea.quiz.pack import KINDS, Item
from alea.quiz.right_choice import is_label, meanings
from alea.text import clean, listed, quoted, without_joiners

_LONGEST_WITH_MARKUP = 10_000
_LONGEST = {"text": LONGEST_TEXT, "answer": LONGEST_TEXT, "explanation": LONGEST_EXPLANATION}
_LONGEST_LIST = MOST_CHOICES * (LONGEST_CHOICE + len(" | A) "))
_WAY_IN_WORDS = {"text": "text", "place": "number or letter", "place-from-0": "number from 0"}
# What is left of an accent or a curly quote once a file has been saved in two encodings.
_DAMAGE = re.compile("\ufffd|Ã[¡-ª¬-º¼]|â€")
# Quizizz's types of question.
_UNMARKED = ("poll", "openended", "draw", "wordcloud")
_TYPED = "fillintheblank"
_TYPING = "typing"  # Blooket's mark, in a column with no heading
_RULE = re.compile(r"[ :]*---[-: ]*")
_LINE_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_NAMES_LETTERS = re.compile(
    r"(?:(?:both|n?either|only|all of|answers?|choices?|options?) )*"
    r"(?P<letters>[a-f](?:, ?[a-f])*,? (?:and|n?or|&) [a-f])"
    r"(?: only| above| are (?:both |all )?(?:correct|right|true))?\.?",
    re.IGNORECASE,
)
_LONE_LETTER = re.compile(r"\b[A-Fa-f]\b")
_TOTAL = re.compile(r"(?:(?:grand |sub)?totals?|sum):?", re.IGNORECASE)


class Row:
    def __init__(self, number: int, cells: list[str], header: Header) -> None:
        self.number = number
        self.header = header
        self._written = cells
        self.cells = _shown(cells, header)
        self.text = self._cell("text")
        answers = [self._cell("answer"), *(self.cells[at] for at in header.also_right)]
        self.answer = "|".join(filter(None, answers))
        written_choices = self._several(header.choices)
        self.choices = without_labels(written_choices)
        self._type = keyword(self._cell("kind"))
        self.meanings = meanings(self.answer, written_choices) if any(self.choices) else {}
        headed = self.headed_by_answer(header.choices)
        if not self.meanings and len(headed) == 1 and not header.lists:
            choice = self.choices[header.choices.index(headed[0])]
            self.meanings = {"place": (choice,)} if choice else {}

    def headed_by_answer(self, columns: Iterable[int]) -> list[int]:
        """Returns those of the columns whose heading the answer repeats, as "Second" may."""
        word = keyword(self.answer)
        return [at for at in columns if word and keyword(self.header.headings[at]) == word]

    @property
    def answer_lines(self) -> list[str]:
        """Returns the lines of a typed answer that `<br>` divides, or none if it has only one."""
        lines = _LINE_BREAK.split(self.header.cell(self._written, "answer"))
        if any(self.choices) or len(lines) == 1:
            return []
        shown = [clean(" ".join(without_markup(line).split()), LONGEST_TEXT) for line in lines]
        return list(filter(None, shown))

    def _cell(self, column: str) -> str:
        return self.header.cell(self.cells, column)

    def _several(self, columns: list[int]) -> list[str]:
        """Returns the cells of these columns, with each list split into its parts."""
        lists = self.header.lists
        cells = [split_list(self.cells[at]) if at in lists else [self.cells[at]] for at in columns]
        return [part for parts in cells for part in parts]

    @cached_property
    def unused(self) -> dict[int, str]:
        """Returns the filled cells of the header's unused columns."""
        columns = [at for at in self.header.unused if at < len(self._written)]
        cells = {at: clean(self._written[at], LONGEST_TEXT) for at in columns}
        return {at: cell for at, cell in cells.items() if cell}

    @property
    def _is_typed(self) -> bool:
        """Returns whether another tool marks all the choices of this row as answers to type."""
        headings, used = self.header.headings, self.header.used
        return (self._type == _TYPED and not self.answer) or any(
            cell.strip().lower() == _TYPING
            and at not in used
            and not "".join(headings[at:]).strip()
            for at, cell in enumerate(self._written)
        )

    @property
    def is_title(self) -> bool:
        """Returns whether the row is one cell, merged across the question and the answer."""
        last = max(self.header.columns["text"], self.header.columns["answer"])
        is_merged = self._written[last : last + 1] == [MERGED_LEFT]
        return is_merged and sum(bool(cell.strip()) for cell in self._written) == 1

    @property
    def is_blank(self) -> bool:
        """Returns whether it is a template's unused row, with at most a number, type and time."""
        kind = self.header.columns.get("kind")
        cells = without_errors(self.cells)
        first = without_errors(self._written)[0]
        filled = self._cell("text") or any(cells[at] for at in self.header.used if at != kind)
        return not filled and first.strip(" #.0123456789") == "" and not self._overflows

    @property
    def is_unmarked(self) -> bool:
        return self._type in _UNMARKED and not self.answer

    @property
    def is_total(self) -> bool:
        """Returns whether the row has "Total" or the like, and only numbers beside that."""
        labels = [cell for cell in without_errors(self._written) if any(map(str.isalpha, cell))]
        return len(labels) == 1 and bool(_TOTAL.fullmatch(labels[0].strip()))

    @property
    def _overflows(self) -> bool:
        beyond = "".join(without_errors(self._written[len(self.header.headings) :]))
        return beyond.strip().lower() not in ("", _TYPING)

    def read(self, way: str) -> tuple[Item, list[str]]:
        """Returns the item and its problems. It is fit for use only if there are none.

        `way` is how the other rows name their right choice, if they agree.
        """
        answers, wrong = split_at_bars(self.answer), self._several(self.header.wrong)
        unnamed = ""
        if any(self.choices):
            answers, unnamed = self._right_choices(way)
            wrong = [choice for choice in self.choices if choice not in answers] + wrong
        elif self.header.answers_by.startswith("place") and is_label(self.answer):
            unnamed = f"the answer {quoted(self.answer)} names a choice, but the row has none"
        item = Item(
            kind=self._kind(),
            text=self.text,
            answers=tuple(dict.fromkeys(answers)),
            wrong=tuple(filter(None, wrong)),
            explanation=self._cell("explanation"),
            about=self._cell("about"),
        )
        if self._overflows:
            return item, ["more cells than columns: put a cell that holds the separator in quotes"]
        if isinstance(self.header.cell(self._written, "text"), MergedAbove):
            return item, ["the question is merged with the row above: give each item one row"]
        if _is_cut_short(item, self._written, self.header):
            return item, ["text seems to run on into the next column: put it in quotes"]
        problems = [*self._cell_problems(), *([unnamed] if unnamed else _item_problems(item))]
        if not item.kind:
            problems.insert(0, f"kind is {quoted(self._cell('kind'))}: write {listed(KINDS, 'or')}")
        return item, problems

    def _kind(self) -> str:
        """Returns the row's kind, or "" if a column headed "kind" has an unknown one.

        Under "type", other tools have words of their own, such as "multiple". Those are questions.
        """
        is_ours = keyword(self.header.cell(self.header.headings, "kind")) == "kind"
        if kind := _kind(self._type):
            return kind
        return "" if is_ours and self._cell("kind") else KINDS[0]

    def _right_choices(self, way: str) -> tuple[list[str], str]:
        """Returns the choices that the answer names, or none and the reason."""
        if self._is_typed:
            return list(filter(None, self.choices)), ""
        if not self.answer:
            return [], ""
        stated = self.header.answers_by
        for each in [stated] if stated else [way, "text", "place"]:
            if each in self.meanings:
                return list(self.meanings[each]), ""
        how = _WAY_IN_WORDS.get(stated, "text, number or letter")
        return [], f"the answer {quoted(self.answer)} is none of the choices: give a choice's {how}"

    def _cell_problems(self) -> Iterator[str]:
        header = self.header
        names = {at: column for column, at in header.columns.items()}
        for at in header.used:
            cell = self.cells[at]
            name = names.get(at) or clean(header.headings[at], 40) or header.name([at])
            longest = (
                _LONGEST_LIST
                if at in header.lists
                else _LONGEST.get(names.get(at, ""), LONGEST_CHOICE)
            )
            if _width(cell) > longest:
                yield f"{name} is longer than {longest} characters: shorten it"
            elif cell.startswith('"') and cell.count('"') == 1:
                yield f"{name} opens a quotation mark and does not close it"
            elif cell in FORMULA_ERRORS or cell == DATE:
                what = "a date or a time" if cell == DATE else f"the spreadsheet's error {cell}"
                yield f"{name} is {what}: format the cell as text and retype it"
            elif _DAMAGE.search(cell):
                yield f"{name} has a damaged character: retype it, or name the file's encoding"
            elif at in header.lists and _has_long_choice(without_labels(split_list(cell))):
                yield f"one of {name} is longer than {LONGEST_CHOICE} characters: shorten it"


def _has_long_choice(choices: Iterable[str]) -> bool:
    return any(_width(choice) > LONGEST_CHOICE for choice in choices)


def _shown(cells: list[str], header: Header) -> list[str]:
    """Returns the used cells as a player sees them, and an empty one for each other column."""
    written = {
        at: _in_one_line("".join(cells[at : at + 1]), at in header.lists) for at in header.used
    }
    plain = {
        at: without_markup(cell) if len(cell) < _LONGEST_WITH_MARKUP else cell
        for at, cell in written.items()
    }
    # In a question about HTML, the choices are nothing but markup, or differ by it alone.
    offered = header.choices or [header.columns["answer"], *header.wrong]
    distinct_plain = {"", *(plain[at].strip() for at in offered)}
    distinct_written = {"", *(written[at] for at in offered)}
    if len(distinct_plain) < len(distinct_written):
        plain = written
    # Cut well past the limit, so that an over-long cell is still seen to be so.
    return [
        clean(plain[at], 2 * LONGEST_EXPLANATION) if plain.get(at) else ""
        for at in range(max(plain) + 1)
    ]


def _in_one_line(cell: str, is_list: bool) -> str:
    """Joins a cell's lines. In a list with no bars, each line becomes a choice."""
    if is_list and "|" not in cell and not cell.startswith("["):
        cell = "|".join(cell.strip().splitlines())
    return " ".join(cell.split())


def _kind(word: str) -> str:
    return next((kind for kind in KINDS if word in (kind, f"{kind}s", kind[0])), "")


def _is_cut_short(item: Item, cells: list[str], header: Header) -> bool:
    """Returns whether a comma in the text pushed the end of the question into the choices."""
    padded = [*cells[header.columns["text"] :], "", ""]
    text, following = padded[:2]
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
    if _has_long_choice(item.answers):
        yield f"an answer is longer than {LONGEST_CHOICE} characters: shorten it"
    for at, wrong in enumerate(item.wrong[:MOST_CHOICES]):
        if wrong in item.answers:
            yield f"{quoted(wrong)} is both the answer and a wrong choice"
        elif wrong in item.wrong[:at]:
            yield f"the wrong choice {quoted(wrong)} is there twice"
    for choice in _naming_other_choices(item):
        yield (
            f"{quoted(choice)} names choices by their letters, but choices are shuffled: "
            "write out what the letters stand for"
        )


def _naming_other_choices(item: Item) -> list[str]:
    """Returns choices such as "Both A and B", unless the item itself speaks of an A and a B."""
    choices = [*item.answers, *item.wrong]
    naming = {choice: found for choice in choices if (found := _NAMES_LETTERS.fullmatch(choice))}
    others = [choice for choice in choices if choice not in naming]
    if not item.wrong or len(others) < 2:
        return []
    spoken_of = set(_LONE_LETTER.findall(" ".join([item.text, *others])))
    return [
        choice
        for choice, found in naming.items()
        if not spoken_of.issuperset(_LONE_LETTER.findall(found["letters"]))
    ]


def _width(text: str) -> int:
    """Counts the columns that a text takes on a screen.

    Chinese characters and the like take two.
    """
    if text.isascii():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in without_joiners(text)
    )


def is_comment(cells: list[str], header: Header) -> bool:
    """Returns whether a row starts with # or a code fence, and is no item numbered #1.

    The line under a Markdown table's header is one too.
    """
    if _RULE.fullmatch("".join(cells)):
        return True
    if not cells[0].lstrip().startswith(("#", "```")):
        return False
    return (
        not _kind(keyword(header.cell(cells, "kind"))) and not header.cell(cells, "answer").strip()
    )
