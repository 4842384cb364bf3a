"""What a table knows of a client."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from alea.protocol import DEFAULT_PACE, REMOTE
from alea_server.table.saved_table import SavedSeat


class Membership(StrEnum):
    """This says why a server that is by invitation admits an account, or does not."""

    NONE = ""
    INVITED = "invited"
    EARLIER = "earlier"  # It has played while the server was open to all.
    EXPELLED = "expelled"


@dataclass(frozen=True)
class Account:
    id: int
    name: str
    guest: bool
    settings: dict[str, Any]
    muted: frozenset[int]
    packs: tuple[str, ...] = ()  # the names of those it has uploaded
    is_empty: bool = False  # When it was read, it held nothing but its name and settings.
    membership: Membership = Membership.NONE

    @property
    def is_admitted(self) -> bool:
        return self.membership in (Membership.INVITED, Membership.EARLIER)


@dataclass(eq=False)
class Member:
    """A member is a person or a connected bot who plays or watches at a table.

    It is the part of the hub's `Client` that a table needs, and has no I/O.
    """

    account: Account
    is_bot: bool = False
    table: str = ""  # its code; none in the lobby
    group: str = ""  # the code of the group whose tables it may come to; none for the public ones
    pace: float = DEFAULT_PACE
    hurried: bool = False
    is_excused: bool = False  # The server has failed it since its last move.
    has_gone_silent: bool = False  # Its line went dead some time ago, with no hanging up.
    owes_answer: bool = False  # Its group has put it a question, which comes before its move.

    @property
    def name(self) -> str:
        return self.account.name

    def end_excuse(self) -> None:
        """Notes that the member's link works again, so that lateness counts once more."""
        self.is_excused = False

    def new_seat(self, name: str) -> SavedSeat:
        """Returns a seat that this member holds under that name."""
        return SavedSeat(name, self.account.id, REMOTE if self.is_bot else "")
