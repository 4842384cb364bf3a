"""A network connection and the visits on it, as limits and admin commands see them."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic


@dataclass(eq=False)
class Connection:
    """A connection is one SSH connection or one HTTP request. Its way in fills in the fields.

    It carries a `Visit` for each session that is opened on it.
    """

    address: str
    hang_up: Callable[[str], None]  # takes the reason
    name: str = ""  # the one that a new account would like
    key: str | None = None  # the fingerprint of a key that has signed, or of a cookie
    page: str = ""  # a browser's page gives the same each time that it reconnects
    is_self_check: bool = False  # the server's own, which is neither limited nor logged
    sessions: int = 0  # so far
    end_cause: str = ""  # the exception or the refusal that first ended one of its visits


@dataclass(eq=False)
class Visit(ABC):
    """A visit is one session on a `Connection`, from its command to its last word.

    `LocalVisit` runs it, and gets a `Client` from the hub for it. If that happens in a worker, a
    `RemoteVisit` stands for it in the hub's process.
    """

    connection: Connection
    mode: str = ""
    name: str = ""
    table: str = ""
    since: float = field(default_factory=monotonic)

    @abstractmethod
    def end(self, reason: str) -> None:
        """Tells the visitor the reason, and closes the session."""
