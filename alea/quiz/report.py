"""What a teacher is told of a pack: how it was read, and how it will look."""

import random
from collections.abc import Iterator

from alea.quiz.layout import LETTERS
from alea.quiz.pack import Item
from alea.quiz.reader import Reading
from alea.text import counted, quoted

_SHOWN = 3
_MOST_LISTED = 20
_WAYS = {
    "text": "The answer is the right choice's text.",
    "place": "The answer is the right choice's place: 1 or A is the first.",
    "place-from-0": "The answer is the right choice's place: 0 is the first.",
}
_CODE_PAGES = "cp1250 (Central European), cp1251 (Cyrillic), cp1253 (Greek) or cp1254 (Turkish)"


def report(reading: Reading, with_flags: bool = False) -> str:
    """Returns the report's text. `with_flags` adds the flags that would read the file otherwise."""
    items = reading.pack.items
    riddles = sum(item.kind == "riddle" for item in items)
    questions = len(items) - riddles
    typed = sum(not item.wrong for item in items)
    counts = f"{counted(questions, 'question')} and {counted(riddles, 'riddle')}"
    lines = [
        f"{reading.pack.name}: {counts}, no faults.",
        f"{len(items) - typed} with choices, {typed} with a typed answer.",
    ]
    if not questions or not riddles:
        lines.append("With only one kind, the pack serves for both questions and riddles.")
    lines += ["", f"Read as {reading.sheet.form}.", *_columns(reading, with_flags)]
    lines += [*reading.sheet.notes, *_commas(reading, with_flags)]
    # A wrong encoding shows only in letters outside ASCII.
    telling = [item for item in items if not "".join(_preview(item)).isascii()][:1]
    for item in dict.fromkeys([*items[:_SHOWN], *telling]):
        lines += ["", *_preview(item)]
    if telling and reading.sheet.encoding == "Windows-1252":
        lines += ["", "If letters look wrong, name the file's encoding, such as", f"{_CODE_PAGES}."]
    return "\n".join(lines)


def _columns(reading: Reading, with_flags: bool) -> Iterator[str]:
    header = reading.header
    if not reading.sheet.has_header:
        yield f"No header: row {reading.sheet.rows[0][0]} is taken for a question."
        if with_flags:
            yield "If it names the columns, skip it with --header."
    headings = [" ".join(cell.split()) for cell in header.headings]
    named = {at: quoted(cell) if cell else LETTERS[at] for at, cell in enumerate(headings)}
    uses = {column: [at] for column, at in header.columns.items()}
    uses |= {
        "also right": header.also_right,
        "choices": header.choices,
        "wrong choices": header.wrong,
    }
    filled = {
        at for _, cells in reading.sheet.rows for at, cell in enumerate(cells) if cell.strip()
    }
    uses["ignored"] = [at for at in named if at in filled and at not in header.used]
    yield "Columns:"
    for use, columns in uses.items():
        if columns:
            yield f"  {use}: {', '.join(named[at] for at in columns)}"
    if header.choices and reading.way:
        yield _WAYS[reading.way]


def _commas(reading: Reading, with_flags: bool) -> Iterator[str]:
    """Yields lines on the typed answers with commas, and whether their parts count."""
    if reading.divided:
        yield ""
        yield "Any one part of these answers counts, and so does the whole:"
        yield from _answers(reading.divided)
        yield "To have one count only whole, end it with |."
    if reading.undivided:
        yield ""
        yield "These answers count only whole:"
        yield from _answers(reading.undivided)
        yield "To have any part count, put | between the parts."
    if with_flags and (reading.divided or reading.undivided):
        yield "For the whole file, say --commas any or --commas whole."


def _answers(items: list[Item]) -> Iterator[str]:
    for item in items[:_MOST_LISTED]:
        yield f"  {item.text}: {' | '.join(item.answers[1:] or item.answers)}"
    if len(items) > _MOST_LISTED:
        yield f"  and {len(items) - _MOST_LISTED} more"


def _preview(item: Item) -> Iterator[str]:
    yield item.text
    for number, choice in enumerate(item.choices(random.Random(item.key)), 1):
        yield f"  {number}  {choice}{'  (right)' if choice in item.answers else ''}"
    if not item.wrong:
        yield f"  Typed: {' or '.join(item.answers)}"
    if item.explanation:
        yield f"  {item.explanation}"
