"""All that a way in, such as the SSH gateway, knows of the hub.

Only plain values and messages cross it, so that the hub can be in another process.
"""

from dataclasses import dataclass
from typing import Protocol

from alea.protocol import Link


@dataclass(frozen=True)
class Visitor:
    """What the way in knows of a client."""

    name: str
    key: str | None = None  # the hash of a cookie or of a key that has signed; None for a guest
    address: str = ""  # as limits count it: see `addresses.origin`
    in_browser: bool = False


class HubPort(Protocol):
    def connect(self, visitor: Visitor) -> Link:
        """A link on which the first request is to be Hello."""

    async def is_returning(self, key: str | None, code: str) -> bool:
        """Whether a key, or a guest's code, has a seat in an unfinished game."""

    def ban_notice(self, address: str, key: str | None = None) -> str:
        """What to tell a banned client; nothing if it is welcome. Cheap enough for every knock."""
