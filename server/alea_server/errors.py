from alea.errors import AleaError
from alea.protocol import Refusal


class RefusalError(AleaError):
    """Raised before a request has changed anything. The client gets it as Refused."""

    def __init__(self, code: Refusal, reason: str) -> None:
        super().__init__(reason)
        self.code = code


class StoreError(AleaError):
    """The database cannot be used just now. Nothing was changed."""
