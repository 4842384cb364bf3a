"""How much of a client's allowance each request uses."""

from alea import protocol as p
from alea_server.table.opening import MAX_PRACTICE_MOVES

HEAVY_COST = 20  # in ordinary requests
_GIVEN_MOVES_IN_A_REQUEST = 4  # So practice fills the disk no faster than play does.
# These replay a game, read a whole board, or make news for a whole table or the lobby.
_HEAVY = (
    p.OpenClass,
    p.AskReport,
    p.RenamePupil,
    p.QuickPlay,
    p.Join,
    p.Watch,
    p.Rematch,
    p.Rename,
    p.AskDaily,
    p.AskPuzzle,
    p.Stay,
    p.Challenge,
)


def cost_of(request: p.Request) -> int:
    match request:
        case p.Open(moves=moves):
            return HEAVY_COST + len(moves[:MAX_PRACTICE_MOVES]) // _GIVEN_MOVES_IN_A_REQUEST
        case p.AskTraining(grade=True):
            return HEAVY_COST
    return HEAVY_COST if isinstance(request, _HEAVY) else 1
