"""Text for a terminal, a font or a reader that has only ASCII."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len

_LOOKALIKES = {
    "-": "─╌╍┄┅═╴╶╸╺–—−·▔▁",
    "|": "│┃╎╏┆┇║╵╷╹╻▏▕▎▊▌▐",
    "#": "█▉▓■▀▄▃▅▆▇",
    ":": "▒",
    ".": "░…▂",
    ">": "▸▶►→›»❯",
    "<": "◂◀◄←‹«",
    "^": "▲▴↑",
    "v": "▼▾↓",
    "*": "●•★◆✓✔",
    "o": "○◇◦□ø",
    "O": "Ø",
    "l": "ł",
    "L": "Ł",
    "d": "đ",
    "D": "Đ",
    "x": "×✗✘╳",
    "/": "╱",
    "\\": "╲",
    "'": "‘’",
    '"': "“”„",
    "~": "≈",
    "=": "━↔",
}
_STAND_INS = {char: plain for plain, chars in _LOOKALIKES.items() for char in chars}


def to_ascii(text: str) -> str:
    """Returns ASCII for the same cells: accents are dropped, and "?" stands for the unknown."""
    return text if text.isascii() else "".join(map(_stand_in, text))


@lru_cache(1024)
def _stand_in(char: str) -> str:
    if char.isascii():
        return char
    if char in _STAND_INS:
        return _STAND_INS[char]
    if "─" <= char <= "╿":
        return "+"
    parts = unicodedata.normalize("NFKD", char)
    bare = "".join(part for part in parts if not unicodedata.combining(part))
    cells = cell_len(char)
    return bare.ljust(cells) if bare.isascii() and len(bare) <= cells else "?" * cells
