"""The errors that the server's layers raise to one another."""

from alea.errors import AleaError
from alea.protocol import Refusal


class RefusalError(AleaError):
    """A request is refused, and has changed nothing. The client gets this as Refused."""

    def __init__(self, code: Refusal, reason: str) -> None:
        super().__init__(reason)
        self.code = code


class StoreError(AleaError):
    """The database cannot be used just now. Nothing was changed."""
