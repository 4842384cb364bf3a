"""Finds where a file could be read in a second way, which would give other answers.

Alea then asks. It never picks the likelier way, since a pack that passes with the wrong key marks
a whole class wrongly.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, groupby

from alea.quiz.cells import is_programs_list, marked_list, split_list
from alea.quiz.header import Header, column_names, keyword
from alea.quiz.layout import LETTERS, Doubt, Layout, spans
from alea.quiz.right_choice import is_label, meanings, only_way
from alea.quiz.row import Row
from alea.text import quoted

_MOST_SAMPLED = 200  # rows, when unused columns are tried in other roles
_MORE_ANSWERS = re.compile(r"alt.*|also.*|accept.*|(correct|right|answer)+\d")
_PLACE_OR_TEXT = "--answer-by place if 1 or A is the first choice, or --answer-by text"


def find_doubts(rows: Sequence[Row], way: str, layout: Layout) -> list[Doubt]:
    """Returns the doubts about columns or, once those are settled, about the answers.

    `way` is how most rows name their right choice, if they agree.
    """
    answered = [row for row in rows if row.answer]
    for header, under in groupby(answered, lambda row: row.header):
        sample = list(under)[:_MOST_SAMPLED]
        for rule in (
            _unused_key,
            _unused_choices,
            _choice_left_out,
            _unused_answers,
            _unused_difference,
            _unheaded_choices,
        ):
            if doubt := rule(header, sample):
                return [doubt]
    if doubts := list(_unclear_commas(answered)):
        return doubts
    if layout.answer_by:
        return []
    if doubt := _counting_from_zero(answered):
        return [doubt]
    unstated = [row for row in answered if not row.header.answers_by]
    return [*_two_meanings(unstated, way), *_no_choice_named(answered, way)]


def _is_at_least_half(some_rows: Sequence[object], all_rows: Sequence[object]) -> bool:
    return bool(some_rows) and 2 * len(some_rows) >= len(all_rows)


def _unused_key(header: Header, rows: list[Row]) -> Doubt | None:
    """Returns a doubt if an unused column may name the right choice.

    The column that was taken for the answer would then hold the choices.
    """
    if header.wrong or "answer" in header.said.values():
        return None
    answer_at, names = header.columns["answer"], column_names(header.headings)
    for at in header.unused:
        cells = [row.unused.get(at, "") for row in rows]
        brief = [cell for cell in cells if cell and len(cell.split()) <= 3]
        is_headed_so = names[at] == "answer" and _is_at_least_half(brief, rows)
        picks_from_list = len(set(cells)) > 1 and all(
            _names_one(cell, split_list(row.answer)) for cell, row in zip(cells, rows, strict=True)
        )
        if is_headed_so or picks_from_list:
            return Doubt(
                f"{header.name([at])} is not used, but may hold the right answer in place of "
                f"{header.name([answer_at])}",
                "roles",
                f"--column {LETTERS[at]}=answer --column {LETTERS[answer_at]}=choice-list "
                f"(or =choice), or else --column {LETTERS[at]}=ignore",
                (answer_at, at),
            )
    return None


def _unused_choices(header: Header, rows: list[Row]) -> Doubt | None:
    """Returns a doubt if unused columns may hold the choices that the answers name."""
    if header.choices:
        return None
    alike = defaultdict(list)  # A sheet may have choices in only some of its rows.
    for row in rows:
        alike[tuple(row.unused)].append(row)
    for group in (rows, *(group for group in alike.values() if len(group) > 1)):
        naming = {row: columns for row in group if (columns := _columns_named(row))}
        if _is_at_least_half(list(naming), group):
            columns = sorted({at for found in naming.values() for at in found})
            row = next(iter(naming))
            series = _series(header, columns)
            span = _flag_span(series)
            role = "choice" if len(columns) > 1 else "choice-list"
            return Doubt(
                f"the answer {quoted(row.answer)} in row {row.number} may name a choice in the "
                f"unused {header.name(series or columns)}",
                "roles",
                f"--column {span}={role}, or else --column {span}=ignore",
                tuple(series or columns),
            )
    return None


def _columns_named(row: Row) -> list[int]:
    """Returns the unused columns among whose cells, or in whose list, the answer names one."""
    by_text = row.header.answers_by == "text"
    is_heading = len(row.unused) > 1 and bool(row.headed_by_answer(row.unused))
    if is_heading or _names_one(row.answer, list(row.unused.values()), by_text):
        return list(row.unused)
    return [
        at for at, cell in row.unused.items() if _names_one(row.answer, split_list(cell), by_text)
    ]


def _names_one(answer: str, choices: list[str], by_text: bool = False) -> bool:
    """Returns whether the answer names one of several choices, by its text alone if `by_text`."""
    if len(choices) < 2 or not answer:
        return False
    found = meanings(answer, choices)
    return "text" in found if by_text else bool(found)


def _series(header: Header, columns: list[int]) -> list[int]:
    """Returns the columns whose headings differ only at the end (opt1, opt2), or a lone one."""
    by_stem = defaultdict(list)
    for at in columns:
        by_stem[_stem(header, at)].append(at)
    longest = max(by_stem.values(), key=len)
    return longest if len(longest) > 1 or len(columns) == 1 else []


def _choice_left_out(header: Header, rows: list[Row]) -> Doubt | None:
    """Returns a doubt if the teacher named only some of the choices, which shifts their places."""
    said = [at for at in header.choices if header.said.get(at) == "choice"]
    columns = [
        at
        for at in header.unused
        if any(abs(at - other) == 1 and _stem(header, at) == _stem(header, other) for other in said)
        and any(at in row.unused for row in rows)
    ]
    if not columns:
        return None
    return Doubt(
        f"the unused {header.name(columns)} may hold a choice too",
        "roles",
        f"--column {_flag_span(columns)}=choice or =ignore",
        tuple(columns),
    )


def _stem(header: Header, at: int) -> str:
    """Returns a column's heading without its last character: "opt" for "Opt 1"."""
    return keyword(header.headings[at])[:-1]


def _unused_answers(header: Header, rows: list[Row]) -> Doubt | None:
    """Returns a doubt if the unused columns after the answer's may hold more right answers."""
    columns = []
    for at in count(header.columns["answer"] + 1):
        if at not in header.unused:
            break
        heading = keyword(header.headings[at])
        filled = [row for row in rows if at in row.unused]
        names_choices = all(_names_one(row.unused[at], row.choices) for row in filled)
        if filled and (_MORE_ANSWERS.fullmatch(heading) or (not heading and names_choices)):
            columns.append(at)
    if not columns:
        return None
    return Doubt(
        f"the unused {header.name(columns)} may hold more right answers, or wrong ones",
        "roles",
        f"--column {_flag_span(columns)}=also-right, =wrong or =ignore",
        tuple(columns),
    )


def _flag_span(columns: list[int]) -> str:
    """Names adjacent columns as --column takes them, and leaves any others to the teacher."""
    is_adjacent = bool(columns) and columns[-1] - columns[0] < len(columns)
    return spans(columns) if is_adjacent else "LETTERS"


def _unused_difference(header: Header, rows: list[Row]) -> Doubt | None:
    """Returns a doubt if a question has several typed answers that an unused column tells apart."""
    if header.choices or header.wrong:
        return None
    first: dict[str, Row] = {}  # by the question's text
    for row in rows:
        first.setdefault(row.text, row)
    again = [row for row in rows if row.answer != first[row.text].answer]
    differing = {
        at
        for row in again
        for at in header.unused
        if row.unused.get(at) != first[row.text].unused.get(at)
    }
    if not differing or not _is_at_least_half(again, rows):
        return None
    return Doubt(
        f"rows {first[again[0].text].number} and {again[0].number} ask the same with different "
        f"answers, and the unused {header.name(sorted(differing))} may tell them apart",
        "roles",
        "--column LETTER=question or =ignore, unless each choice has a row: then give it a column",
        tuple(sorted(differing)),
    )


def _unheaded_choices(header: Header, rows: list[Row]) -> Doubt | None:
    """Returns a doubt if a column such as Choices may go on in columns with no heading."""
    for at in header.lists:
        single = header.role(at).removesuffix("-list")
        beside = []
        for other in range(at + 1, len(header.headings)):
            if other not in header.unused or header.headings[other].strip():
                break
            if any(other in row.unused for row in rows):
                beside.append(other)
        if beside and not any(marked_list(row.cells[at]) for row in rows):
            return Doubt(
                f"{header.name([at])} may go on in {header.name(beside)}",
                "roles",
                f"--column {LETTERS[at]}-{LETTERS[beside[-1]]}={single}, or =ignore for the others",
                (at, *beside),
            )
    return None


def _unclear_commas(rows: Sequence[Row]) -> Iterator[Doubt]:
    """Yields a doubt for each list of choices whose commas may belong to a choice."""
    for row in rows:
        for at in row.header.lists:
            cell = row.cells[at]
            has_several_parts = len(split_list(cell)) > 1
            if at not in row.header.said and not marked_list(cell) and has_several_parts:
                yield Doubt(
                    f"row {row.number}: {row.header.name([at])} may be one choice or several: "
                    "end each with |",
                    "roles",
                    f"--column {LETTERS[at]}={row.header.role(at)} to divide it at every comma",
                    (at,),
                )


def _counting_from_zero(rows: list[Row]) -> Doubt | None:
    """Returns a doubt if the answers may count from 0: one is 0, or a program wrote them."""
    rows = [row for row in rows if any(row.choices) and row.header.answers_by != "text"]
    zeros = [row for row in rows if "0" in re.split(r"[\s,;|]+", row.answer.removesuffix(".0"))]
    found = [row.meanings for row in rows]
    # In a sheet of sums, 0 is a choice's text, and other rows show that texts are meant.
    is_by_text = all("text" in each for each in found) and (
        not all("place-from-0" in each for each in found)
        or all(each["text"] == each["place-from-0"] for each in found)
    )
    is_by_program = bool(rows) and all(map(_may_be_an_index, rows))
    if is_by_text or not (zeros or is_by_program):
        return None
    row = (zeros or rows)[0]
    sign = f"has a 0 in row {row.number}" if zeros else "seems to come from a program"
    return Doubt(
        f"{row.header.name([row.header.columns['answer']])} {sign}, so all its numbers may count "
        "the choices from 0",
        "answer_by",
        "--answer-by place-from-0 if 0 is the first choice, or --answer-by place if 1 is",
    )


def _may_be_an_index(row: Row) -> bool:
    header = row.header
    is_headed_so = bool(re.search("index|idx", keyword(header.cell(header.headings, "answer"))))
    has_choice_zero = keyword(header.headings[header.choices[0]]).endswith("0")
    has_programs_list = any(is_programs_list(row.cells[at]) for at in header.lists)
    is_number = row.answer.isdecimal() and "place-from-0" in row.meanings
    return is_number and (is_headed_so or has_choice_zero or has_programs_list)


def _two_meanings(rows: list[Row], way: str) -> Iterator[Doubt]:
    """Yields a doubt for each answer, such as 2, that may be a choice's place or its text."""
    is_mixed = {"text", "place"} <= {only_way(row.meanings) for row in rows}
    for row in rows:
        by_text, by_place = row.meanings.get("text"), row.meanings.get("place")
        column = row.header.name([row.header.columns["answer"]])
        label = "letter" if row.answer[0].isalpha() else "number"
        if by_text and by_place and by_text != by_place and not way:
            yield Doubt(
                f"row {row.number}: the answer {quoted(row.answer)} could be the choice with that "
                f"{label}, which reads {quoted(by_place[0])}, or the choice that reads "
                f"{quoted(by_text[0])}: {column} does not say which",
                "answer_by",
                _PLACE_OR_TEXT,
            )
        elif is_mixed and only_way(row.meanings) and _looks_like_its_choices(row):
            yield Doubt(
                f"row {row.number}: the answer {quoted(row.answer)} may be a slip, since {column} "
                "names some choices by their text and others by their place",
                "answer_by",
                _PLACE_OR_TEXT,
            )


def _looks_like_its_choices(row: Row) -> bool:
    if row.answer.isdecimal():
        return is_label(row.answer) and any(choice.isdecimal() for choice in row.choices)
    return is_label(row.answer) and any(len(choice) == 1 for choice in row.choices)


def _no_choice_named(rows: list[Row], way: str) -> Iterator[Doubt]:
    """Yields a doubt for each answer that looks like a choice's label in a row with no choices."""
    is_all_letters = len(rows) > 2 and all(re.fullmatch("[A-Ea-e]", row.answer) for row in rows)
    ways = {way, *(only_way(row.meanings) for row in rows)}
    for row in rows:
        header = row.header
        if header.answers_by == "text" or header.wrong or any(row.choices):
            continue
        shows_choices = bool(re.search(r"\b[Bb][).:] ", row.text))
        names_places = bool(header.choices) and ("place" in ways or "text" not in ways)
        if is_label(row.answer) and not shows_choices and (names_places or is_all_letters):
            yield Doubt(
                f"row {row.number}: the answer {quoted(row.answer)} in "
                f"{header.name([header.columns['answer']])} names no choice, as the row has none: "
                f"add them, or write {row.answer}| if it is to be typed",
                "answer_by",
                "--answer-by text if no answer is a choice's number or letter",
            )
