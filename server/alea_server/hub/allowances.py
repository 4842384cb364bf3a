"""How much a client may ask for: requests in a second, and stored moves in a day."""

from alea import protocol as p
from alea.protocol import DAY, Refusal
from alea_server.config import Limits
from alea_server.errors import RefusalError
from alea_server.hub.client import Client
from alea_server.limits import Buckets
from alea_server.table.opening import MAX_PRACTICE_MOVES

MOVES_PER_TABLE = 100  # An empty game takes about as much room as so many of a player's moves.
MOVES_PER_CHAT_LINE = 10
_USED_UP = "played all that this server stores in a day: open the next table in a few minutes."

HEAVY_COST = 20  # in ordinary requests
_GIVEN_MOVES_IN_A_REQUEST = 4  # So practice fills the disk no faster than play does.
# These replay a game, read a whole board, or make news for a whole table or the lobby.
_HEAVY = (
    p.OpenClass,
    p.OpenEvent,
    p.AskStandings,
    p.AskEvents,
    p.RemoveEntrant,
    p.ReopenEvent,
    p.EndEvent,
    p.AskReport,
    p.RenamePupil,
    p.QuickPlay,
    p.Join,
    p.Watch,
    p.AskTable,
    p.Rematch,
    p.Rename,
    p.AskDaily,
    p.AskPuzzle,
    p.Stay,
    p.Challenge,
    p.AskPlayer,
    p.ChallengePlayer,
    p.AcceptChallenge,
    p.DeclineChallenge,
    p.WithdrawChallenge,
)


def cost_of(request: p.Request) -> int:
    """Returns how many ordinary requests this one counts as, against the client's rate."""
    match request:
        case p.Open(moves=moves):
            return HEAVY_COST + len(moves[:MAX_PRACTICE_MOVES]) // _GIVEN_MOVES_IN_A_REQUEST
        case p.AskTraining(grade=True):
            return HEAVY_COST
    return HEAVY_COST if isinstance(request, _HEAVY) else 1


class MoveAllowance:
    """This counts the moves that each player and address add to the store in a day.

    Only a new table is ever refused, so that a game under way can always be finished.
    """

    def __init__(self, limits: Limits) -> None:
        self._players = Buckets(limits.moves_per_day, DAY)
        self._addresses = Buckets(limits.moves_per_day_per_address, DAY)  # Accounts are free.

    def check(self, client: Client) -> None:
        """Raises RefusalError if the client's account or address has used up its day's moves."""
        if self._players[client.account.id].tokens < 1:
            raise RefusalError(Refusal.LIMIT, f"You have {_USED_UP}")
        if self._addresses[client.visitor.address].tokens < 1:
            raise RefusalError(Refusal.LIMIT, f"Your address has {_USED_UP}")

    def spend(self, client: Client, moves: int) -> None:
        self._players[client.account.id].borrow(moves)
        self._addresses[client.visitor.address].borrow(moves)
