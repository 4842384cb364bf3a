"""Text that people wrote: reading it however it was saved, and making it safe to show."""

import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from alea.errors import AleaError

JOINERS = "\u200c\u200d"  # zero-width; Persian, Indic scripts and emoji are spelt with them

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# chardet gives no name to bytes that do not look like text.
_NAMES = {"ascii": "UTF-8", "utf-8": "UTF-8", "UTF-8-SIG": "UTF-8", None: "Windows-1252"}
_UNPRINTABLE = frozenset({"Cc", "Cf", "Cs", "Co", "Cn"})
_MOST_ACCENTS = 3
_FIRST_JOINING = "\u0600"  # Arabic. In the scripts before it, a joiner would only hide.


def read_text(path: Path, limit: int) -> str:
    """Returns the text of a file of at most `limit` bytes."""
    try:
        with path.open("rb") as file:
            return read_stream(file, limit, str(path))
    except OSError as error:
        raise AleaError(f"cannot read {path}: {error.strerror or error}") from None


def read_stream(stream: BinaryIO, limit: int, name: str) -> str:
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise AleaError(f"{name} is larger than the limit of {limit:,} bytes: split it")
    return decode_own(data)


def encoding_of(data: bytes) -> str:
    """Names the encoding: UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a mark."""
    import chardet  # It is slow to import.

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=max(len(data), 1))
    return _NAMES.get(found["encoding"]) or str(found["encoding"])


def decode(data: bytes, encoding: str = "") -> str:
    """Decodes in the encoding given, or else the one found. Every line then ends in a newline."""
    text = data.decode(encoding or encoding_of(data), errors="replace")
    # Files that were joined carry a mark in the middle too.
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def decode_own(data: bytes) -> str:
    """Decodes one of Alea's own files, or a typed line, without loading chardet if it is UTF-8.

    An editor or a shell may have saved it in another encoding, and it must still open.
    """
    text = decode(data, "UTF-8")
    is_utf8 = "\ufffd" not in text and "\0" not in text
    return text if is_utf8 else decode(data)


def clean(text: str, limit: int) -> str:
    """Returns one line of at most `limit` characters, with nothing that could steer a terminal."""
    if text.isascii() and text.isprintable():  # Most is, and the loop below is slow.
        return " ".join(text[: limit * 4].split())[:limit].rstrip()
    kept = [" "]
    accents = 0
    for char in unicodedata.normalize("NFC", " ".join(text[: limit * 4].split())):
        if char in JOINERS:
            if kept[-1] >= _FIRST_JOINING and kept[-1] not in JOINERS:
                kept.append(char)
        elif unicodedata.category(char) not in _UNPRINTABLE:
            accents = accents + 1 if unicodedata.combining(char) else 0
            if accents <= _MOST_ACCENTS:
                kept.append(char)
    return " ".join("".join(kept).split())[:limit].rstrip()


def without_joiners(text: str) -> str:
    return text.replace(JOINERS[0], "").replace(JOINERS[1], "")


def is_typable(key: str) -> bool:
    """Returns whether a key adds to a line of text."""
    return without_joiners(key).isprintable()


def quoted(text: str) -> str:
    """Returns a user's word in quotes for an error message, cut short and safe to print."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:40])
    return f"'{shown}{'...' if len(text) > 40 else ''}'"


def listed(words: Iterable[object], last: str = "and") -> str:
    """Joins words as in 'a, b and c'."""
    *others, final = [str(word) for word in words] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str) -> str:
    """Returns a number with its noun, as in '1 turn' and '2 turns'."""
    return f"{number} {noun}{'' if number == 1 else 's'}"
