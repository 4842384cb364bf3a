"""One row of a pack: the item in it, and what is wrong with it."""

import re
import unicodedata
from collections.abc import Iterator

from alea.quiz.matching import fold
from alea.quiz.pack import KINDS, Item
from alea.text import clean, listed, quoted, without_joiners

LONGEST_CHOICE = 70
# Each column with its longest cell: a question, four choices and the explanation fit 80x24.
COLUMNS = {
    "kind": 70,
    "text": 300,
    "answer": 300,
    "wrong1": LONGEST_CHOICE,
    "wrong2": LONGEST_CHOICE,
    "wrong3": LONGEST_CHOICE,
    "explanation": 300,
    "about": 70,
}
_WRONG = ("wrong1", "wrong2", "wrong3")
_FORMULA_ERRORS = frozenset({"#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#N/A", "#ERROR!"})
# What is left of an accent or a curly quote once a file has been saved in two encodings.
_DAMAGE = re.compile("\ufffd|Ã[¡-ª¬-º¼]|â€")


def keyword(cell: str) -> str:
    """A heading or a kind, without its case, accents, punctuation or a remark in brackets."""
    return re.sub(r"\(.*\)|[\W_]", "", fold(cell.strip()[:60]))


def _kind(cell: str) -> str:
    word = keyword(cell)
    return next((kind for kind in KINDS if word in (kind, f"{kind}s", kind[0])), "")


def read_row(cells: list[str], header: list[str]) -> tuple[Item, list[str]]:
    """A row's item, which is fit for use only if the list of problems is empty."""
    row = dict.fromkeys(COLUMNS, "")
    for name, cell in zip(header, cells, strict=False):
        if name in COLUMNS:
            # Cut well past the limit, so that an over-long cell is still seen to be so.
            row[name] = clean(" ".join(cell.split()), 2 * COLUMNS[name])
    answers = (answer.strip() for answer in row["answer"].split("|"))
    item = Item(
        kind=_kind(row["kind"]),
        text=row["text"],
        answers=tuple(dict.fromkeys(filter(None, answers))),
        wrong=tuple(row[name] for name in _WRONG if row[name]),
        explanation=row["explanation"],
        about=row["about"],
    )
    if "".join(cells[len(header) :]).strip():
        return item, ["more cells than columns: put a cell that holds the separator in quotes"]
    if _is_cut_short(item, cells, header):
        return item, ["text seems to run on into the next column: put it in quotes"]
    return item, [*_cell_problems(row), *_item_problems(item, row["kind"])]


def _is_cut_short(item: Item, cells: list[str], header: list[str]) -> bool:
    """Whether a comma typed in the text pushed the end of the question into the choices."""
    text, following, *_ = *cells[header.index("text") :], "", ""
    if not (item.text[-1:].isalnum() and following.startswith(" ")):
        return False
    # A spreadsheet fills every column, and some people type a space after every separator.
    is_uneven = len(cells) != len(header) and not text.startswith(" ")
    is_question = any(choice.endswith("?") for choice in item.answers + item.wrong)
    return is_question or (is_uneven and bool(item.wrong))


def _cell_problems(row: dict[str, str]) -> Iterator[str]:
    for name, cell in row.items():
        if _width(cell) > COLUMNS[name]:
            yield f"{name} is longer than {COLUMNS[name]} characters: shorten it"
        elif cell.startswith('"') and cell.count('"') == 1:
            yield f"{name} opens a quotation mark and does not close it"
        elif cell in _FORMULA_ERRORS:
            yield f"{name} is the spreadsheet's error {cell}: format the cell as text and retype it"
        elif _DAMAGE.search(cell):
            yield f"{name} has a damaged character: retype it, and save as CSV UTF-8"


def _item_problems(item: Item, kind: str) -> Iterator[str]:
    if not item.kind:
        yield f"kind is {quoted(kind) if kind else 'empty'}: write {listed(KINDS, 'or')}"
    if not item.text:
        yield "text is empty"
    if not item.answers:
        yield "answer is empty"
    if any(_width(answer) > LONGEST_CHOICE for answer in item.answers):
        yield f"an answer is longer than {LONGEST_CHOICE} characters: shorten it"
    for at, wrong in enumerate(item.wrong):
        if wrong in item.answers:
            yield f"{quoted(wrong)} is both the answer and a wrong choice"
        elif wrong in item.wrong[:at]:
            yield f"the wrong choice {quoted(wrong)} is there twice"


def _width(text: str) -> int:
    """Columns on a screen, where Chinese characters and the like take two."""
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in without_joiners(text))


def is_comment(cells: list[str], header: list[str]) -> bool:
    """A row that starts with # or a code fence, unless it looks like an item numbered #1."""
    if not cells[0].lstrip().startswith(("#", "```")):
        return False
    row = dict(zip(header, cells, strict=False))
    return not _kind(row.get("kind", "")) and not row.get("answer", "").strip()
