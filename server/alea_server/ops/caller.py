"""Who is at the other end of a network connection."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(eq=False)
class Caller:
    """One connection, which may carry several visits. Its way in fills this in."""

    address: str
    hang_up: Callable[[str], None]  # takes the reason
    name: str = ""  # the one that a new account would like
    key: str | None = None  # the fingerprint of a key that has signed, or of a cookie
    is_self_check: bool = False  # the server's own, which is neither limited nor logged
    sessions: int = 0  # so far
    end_cause: str = ""  # the exception or the refusal that first ended one of its visits
