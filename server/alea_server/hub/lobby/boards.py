"""The leaderboards, as one client sees them. This runs on the store's thread."""

from sqlite3 import Connection

from msgspec.structs import replace

from alea.games import GAMES
from alea.ladder import rungs
from alea.protocol import Rank, Top
from alea_server.store import accounts, ratings
from alea_server.table.member import Member


def top(db: Connection, asker: Member) -> Top:
    """Returns every game's leaders and rungs, and the asker's own ratings."""
    stored_name = accounts.get(db, asker.account.id).name  # At a local hub it is not the asker's.

    def board(game: str, bots: bool) -> tuple[Rank, ...]:
        ranks = ratings.leaders(db, game, bots)
        return tuple(replace(r, name=asker.name) if r.name == stored_name else r for r in ranks)

    own = ratings.ratings_of(db, asker.account.id, asker.is_bot)
    return Top(
        boards={game: board(game, bots=False) for game in GAMES},
        bots={game: board(game, bots=True) for game in GAMES},
        rungs={game: rungs(game) for game in GAMES},
        own={game: Rank(asker.name, *rating) for game, rating in own.items()},
    )
