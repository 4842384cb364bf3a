"""The text that a spreadsheet shows for a value: 50% for 0.5, or 1/3 for 0.333."""

import math
import re
from datetime import date
from fractions import Fraction

from alea.quiz.cells import DATE

_LITERAL = re.compile(r'"[^"]*"|\\.')  # In a format, a % so written multiplies nothing.
_FRACTION = re.compile(r"([#0?] +)?[#0?]+ ?/ ?(?:([1-9]\d{0,5})|([#0?]{1,6}))")
_DAY_AND_MONTH = re.compile(r"(d{1,2}/m{1,2}|m{1,2}/d{1,2})(;@)?")


def as_shown(value: object, number_format: str) -> str:
    """Returns a cell's value as text, following its .xlsx format for percentages and fractions."""
    unquoted = re.sub(r'["\\]', "", number_format.lower())
    if isinstance(value, date) and (found := _DAY_AND_MONTH.fullmatch(unquoted)):
        # A spreadsheet takes a typed 1/3 for a date, and may go on showing it as 1/3.
        numbers = {"d": value.day, "m": value.month}
        return "/".join(str(numbers[part[0]]).zfill(len(part)) for part in found[1].split("/"))
    if isinstance(value, str | bool):
        return str(value)
    if not isinstance(value, float | int):
        return DATE
    if "%" in _LITERAL.sub("", number_format):
        return f"{100 * value:.15g}%"
    if math.isfinite(value) and (found := _FRACTION.search(unquoted)):
        return _fraction(value, *found.groups())
    return f"{value:.15g}"  # A spreadsheet shows 15 digits, and 476.0 as 476.


def _fraction(value: float, whole_part: str | None, fixed: str | None, digits: str | None) -> str:
    """Writes a value as a fraction, over a `fixed` denominator or one of so many `digits`."""
    size = abs(Fraction(value))
    if digits:
        above, below = size.limit_denominator(10 ** len(digits) - 1).as_integer_ratio()
    else:
        below = int(fixed or 1)
        above = round(size * below)
    whole, above = divmod(above, below) if whole_part else (0, above)
    parts = [str(whole) if whole else "", f"{above}/{below}" if above else ""]
    shown = " ".join(filter(None, parts))
    if not shown:
        return "0"
    return f"-{shown}" if value < 0 else shown
