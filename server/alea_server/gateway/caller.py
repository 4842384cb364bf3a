"""Who is at the other end of a network connection."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic


@dataclass(eq=False)
class Caller:
    """One connection, which may carry several visits. Its way in fills this in."""

    address: str
    hang_up: Callable[[str], None]  # takes the reason
    name: str = ""  # the one that a new account would like
    key: str | None = None  # the fingerprint of a key that has signed, or of a cookie
    page: str = ""  # a browser's page gives the same each time that it reconnects
    is_self_check: bool = False  # the server's own, which is neither limited nor logged
    sessions: int = 0  # so far
    end_cause: str = ""  # the exception or the refusal that first ended one of its visits


@dataclass(eq=False)
class Presence(ABC):
    """What limits and admin commands know of a visit, in whichever process that runs."""

    caller: Caller
    mode: str = ""
    name: str = ""
    table: str = ""
    since: float = field(default_factory=monotonic)

    @abstractmethod
    def end(self, reason: str) -> None: ...
