"""All that a way in, such as the SSH gateway, knows of the hub.

Only plain values and messages cross it, so that the hub can be in another process.
"""

from base64 import b64encode
from dataclasses import dataclass
from hashlib import sha256
from typing import Protocol

from alea.protocol import Attending, LeftClass, Link, Teaching
from alea.quiz import Pack

MAX_UNREAD_EVENTS = 5000
TOO_FAR_BEHIND = "This connection fell too far behind. Your seat is kept."
FAULT = "Sorry, that went wrong in Alea itself."

# A class is a group, with a code and tables of its own. These events tell a client that it is
# in one, or has left it. An event tells it by Standings and LeftEvent.
InGroup = Attending
LeadingGroup = Teaching
LeftGroup = LeftClass


@dataclass(frozen=True)
class Visitor:
    """A visitor says who makes a visit.

    It is a plain value, from which the hub makes a `Client`.
    """

    name: str
    key: str | None = None  # the hash of a cookie or of a key that has signed; None for a guest
    address: str = ""  # as limits count it: see `limits.origin`
    in_browser: bool = False
    code: str = ""  # the one that it is about to join
    is_self_check: bool = False  # the server's own session, which needs no invitation
    is_program: bool = False  # It speaks the protocol itself, and has none of our screens.


class HubLink(Link, Protocol):
    def excuse(self) -> None:
        """Says that the server is failing this client, so a drop or lateness forfeits nothing."""

    def note_silence(self) -> None:
        """Says that the link is to close because its line went dead, and not as anybody hung up."""


class HubPort(Protocol):
    """A coroutine that is declared here, and written in the hub, can be called from a worker."""

    def connect(self, visitor: Visitor) -> HubLink:
        """Returns a new link to the hub, on which the first request is to be Hello."""

    async def is_returning(self, key: str | None, code: str) -> bool:
        """Says whether a key or a guest's code has an unfinished game, or the code is a group's."""

    async def packs_of(self, visitor: Visitor) -> tuple[str, ...]:
        """Returns the names of the quiz packs that a visitor with a key has uploaded."""

    async def keep_pack(self, visitor: Visitor, pack: Pack, group: str = "") -> None:
        """Offers a pack for the visitor's tables, and gives it to their group if one is named.

        Raises AleaError, and has then done neither.
        """

    async def remove_pack(self, visitor: Visitor, name: str) -> None: ...

    async def ban_notice(self, address: str, key: str | None) -> str:
        """Returns what to tell a banned client, or "" if it is welcome."""

    async def door_notice(self, key: str | None) -> str:
        """Returns what to tell a key that needs an invitation, or "" if it may come in."""

    async def let_in(self, visitor: Visitor) -> None:
        """Admits a visitor's key by their code. Raises AleaError."""

    async def trouble(self) -> str:
        """Returns why games cannot be saved just now, or "" if they can."""


def browser_key(secret: str) -> str:
    """Returns the fingerprint under which a browser's secret is stored, listed and banned."""
    return "WEB:" + b64encode(sha256(secret.encode()).digest()).decode().rstrip("=")
