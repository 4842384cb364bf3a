"""How a player picks among a question's choices."""

from collections.abc import Sequence


def are_numbers(choices: Sequence[str]) -> bool:
    """Where 4 is an answer, it must not also stand for the fourth choice."""
    return any(choice.isdecimal() for choice in choices)


def keys_for(choices: Sequence[str]) -> str:
    return ("abcdefghi" if are_numbers(choices) else "123456789")[: len(choices)]
