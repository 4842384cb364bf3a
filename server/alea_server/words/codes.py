"""Codes that people read out and type."""

import secrets

_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # no 0, O, 1, I or L
GROUP_CODE = 5
TABLE_CODE = 6
PRIVATE_CODE = 12  # 59 bits


def group_code() -> str:
    return _random(GROUP_CODE)


def table_code() -> str:
    return _random(TABLE_CODE)


def private_code() -> str:
    return grouped(_random(PRIVATE_CODE))


def grouped(code: str) -> str:
    """Returns a code with a dash after every four characters."""
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))


def normal(typed: str) -> str:
    """Returns a typed code in capitals, without its dashes and spaces."""
    return "".join(char for char in typed[:100].upper() if char.isascii() and char.isalnum())


def _random(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))
