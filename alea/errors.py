"""One error type for each way to be wrong. Every message is fit to show to a user."""

from collections.abc import Iterable


class AleaError(Exception):
    """A mistake that the user can mend."""


class IllegalMoveError(AleaError):
    """The rules do not allow this move here."""


class OptionError(AleaError):
    """An unknown game or option, or a value out of range."""


class RecordError(AleaError):
    """A game record that cannot be read."""


class ProtocolError(AleaError):
    """Bytes that are no message of the turn protocol."""


class MessageTooLongError(ProtocolError):
    """A message over the protocol's limit of size."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Returns "did you mean …?" if the word is nearly a known one, and otherwise ""."""
    from difflib import get_close_matches

    close = get_close_matches(word.lower()[:50], list(known), n=1)
    return f"did you mean {close[0]}?" if close else ""


def suggest(word: str, known: Iterable[str]) -> str:
    """Returns advice for an unknown name: the nearest known one, or else all of them."""
    names = list(known)
    return did_you_mean(word, names) or f"choose from {', '.join(names)}"
