"""What a teacher is told of a pack: how it was read, and how it will look."""

import random
from collections.abc import Iterator

from alea.quiz.pack import Item
from alea.quiz.reader import Reading
from alea.text import counted, listed, quoted

_SHOWN = 3
_CODE_PAGES = "cp1250 (Central European), cp1251 (Cyrillic), cp1253 (Greek) or cp1254 (Turkish)"


def report(reading: Reading) -> str:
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
    lines += ["", f"Read as {reading.sheet.form}.", *_columns(reading), *reading.sheet.notes]
    # A wrong encoding shows only in letters outside ASCII.
    telling = [item for item in items if not "".join(_preview(item)).isascii()][:1]
    for item in dict.fromkeys([*items[:_SHOWN], *telling]):
        lines += ["", *_preview(item)]
    if telling and reading.sheet.encoding == "Windows-1252":
        lines += ["", "If letters look wrong, name the file's encoding, such as", f"{_CODE_PAGES}."]
    return "\n".join(lines)


def _columns(reading: Reading) -> Iterator[str]:
    header = reading.header
    if not reading.sheet.has_header:
        yield "No header: the first column is asked, and the second is the answer."
        return
    named = {at: quoted(" ".join(cell.split())) for at, cell in enumerate(header.headings)}
    uses = {column: [at] for column, at in header.columns.items()}
    uses |= {"choices": header.choices, "wrong choices": header.wrong}
    uses["ignored"] = [at for at in named if at not in header.used and header.headings[at].strip()]
    yield "Columns:"
    for use, columns in uses.items():
        if columns:
            yield f"  {use}: {', '.join(named[at] for at in columns)}"


def _preview(item: Item) -> Iterator[str]:
    yield item.text
    for number, choice in enumerate(item.choices(random.Random(item.key)), 1):
        yield f"  {number}  {choice}{'  (right)' if choice in item.answers else ''}"
    if not item.wrong:
        yield f"  Typed: {listed(item.answers, 'or')}"
    if item.explanation:
        yield f"  {item.explanation}"
