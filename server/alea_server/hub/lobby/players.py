"""What one player may know of another. This runs on the store's thread."""

from collections import Counter
from sqlite3 import Connection

from alea.games import GAMES
from alea.protocol import Player, PlayerRating, RecentGame
from alea.protocol.players import Outcome
from alea_server.store import games, ratings
from alea_server.table.member import Account
from alea_server.table.saved_table import SavedTable

RECENT_GAMES = 10
UNNAMED_RIVAL = "a friend"

# For a query on the seats `own`: a person's finished games, without practice and groups.
_PLAYED = (
    "own.account = ? AND own.finished = 1 AND own.bot = '' AND group_code IS NULL"
    " AND NOT ifnull(json_extract(config, '$.given'), 0)"
)


def describe(db: Connection, asker: Account, player: Account, is_here: bool) -> Player:
    rated = ratings.ratings_of(db, player.id)
    record = _record(db, asker.id, player.id)
    return Player(
        player.name,
        guest=player.guest,
        is_here=is_here,
        is_muted=player.id in asker.muted,
        ratings=tuple(PlayerRating(game, *rated[game]) for game in GAMES if game in rated),
        recent=tuple(_recent(db, player.id, asker.id)),
        won=record["won"],
        tied=record["tied"],
        lost=record["lost"],
    )


def _is_first_seat(row: str) -> str:
    """Returns SQL by which a game counts once, though linked accounts have two seats in it."""
    return (
        f"NOT EXISTS (SELECT 1 FROM seats WHERE code = {row}.code"
        f" AND +account = {row}.account AND bot = '' AND seat < {row}.seat)"
    )


def _recent(db: Connection, account: int, asker: int) -> list[RecentGame]:
    rows = db.execute(
        "SELECT code, seat, share FROM seats own CROSS JOIN games USING (code)"
        f" WHERE {_PLAYED} AND {_is_first_seat('own')} ORDER BY own.updated DESC LIMIT ?",
        (account, RECENT_GAMES),
    )
    recent = []
    for code, seat, share in rows.fetchall():
        if saved := games.find(db, code):
            rivals = _rivals(saved, seat, asker)
            outcome: Outcome = "won" if share == 1 else "tied" if share else "lost"
            recent.append(RecentGame(saved.config.game, saved.updated, outcome, rivals))
    return recent


def _rivals(saved: SavedTable, seat: int, asker: int) -> tuple[str, ...]:
    """Names the others at a table. Only its own players learn which people sat at a private one."""
    is_secret = saved.config.private and not saved.seats_of(asker)
    return tuple(
        UNNAMED_RIVAL if is_secret and not saved.seats[number].has_own_bot else shown.label
        for number, shown in enumerate(saved.info().seats)
        if number != seat
    )


def _record(db: Connection, account: int, rival: int) -> Counter[Outcome]:
    """Counts an account's results against a rival. A game that neither has won is a tie."""
    if account == rival:
        return Counter()
    # The + keeps SQLite from going through all of the rival's games for each of the player's.
    rows = db.execute(
        "SELECT CASE WHEN own.share > other.share THEN 'won'"
        " WHEN own.share < other.share THEN 'lost' ELSE 'tied' END, count(*)"
        " FROM seats own CROSS JOIN seats other USING (code) CROSS JOIN games USING (code)"
        f" WHERE {_PLAYED} AND +other.account = ? AND other.bot = ''"
        f" AND {_is_first_seat('own')} AND {_is_first_seat('other')} GROUP BY 1",
        (account, rival),
    )
    return Counter(dict(rows))
