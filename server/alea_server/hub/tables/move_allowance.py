"""How many moves a player, and an address, may add to the store in a day."""

from alea.protocol import DAY, Refusal
from alea_server.config import Limits
from alea_server.errors import RefusalError
from alea_server.hub.client import Client
from alea_server.limits.rate import Buckets

MOVES_A_TABLE = 100  # An empty game takes about as much room as so many of a player's moves.
MOVES_A_LINE = 10  # of chat
_USED_UP = "played all that this server stores in a day: open the next table in a few minutes."


class MoveAllowance:
    """Only a new table is ever refused, so that a game under way can always be finished."""

    def __init__(self, limits: Limits) -> None:
        self._players = Buckets(limits.moves_per_day, DAY)
        self._addresses = Buckets(limits.moves_per_day_per_address, DAY)  # Accounts are free.

    def check(self, client: Client) -> None:
        if self._players[client.account.id].tokens < 1:
            raise RefusalError(Refusal.LIMIT, f"You have {_USED_UP}")
        if self._addresses[client.visitor.address].tokens < 1:
            raise RefusalError(Refusal.LIMIT, f"Your address has {_USED_UP}")

    def spend(self, client: Client, moves: int) -> None:
        self._players[client.account.id].borrow(moves)
        self._addresses[client.visitor.address].borrow(moves)
