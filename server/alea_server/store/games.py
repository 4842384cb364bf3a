"""Games: a saved table and a list of moves each."""

from collections.abc import Sequence
from sqlite3 import Connection

import msgspec

from alea.protocol import DAY_CLOCKS, Rated, Refusal, TableInfo
from alea_server import clock
from alea_server.errors import RefusalError, StoreError
from alea_server.store import missed, ratings, results, tallies, uptime
from alea_server.store.commits import lock_for_writing
from alea_server.store.owner import Owner
from alea_server.table.saved_table import Progress, SavedSeat, SavedTable, TableConfig

# For a query on seats. A class's games are in nobody's past, so its names can go with it.
OUTSIDE_CLASSES = (
    "NOT EXISTS (SELECT 1 FROM games AS own JOIN events ON events.code = own.group_code"
    " WHERE own.code = seats.code AND is_class)"
)
# For a query on games: see Progress.is_staked.
IS_STAKED = (
    "ifnull(json_extract(progress, '$.ladder') AND json_extract(progress, '$.choices') != '{}', 0)"
)
_DELETED = "it has been deleted"


def create(db: Connection, saved: SavedTable, owner: Owner, moves: Sequence[str] = ()) -> bool:
    """Stores a new game for this owner. Returns False if its code is taken."""
    row = (saved.code, saved.config.game, _json(saved.config), owner.token)
    insert = (
        "INSERT OR IGNORE INTO games (code, game, config, owner, progress, finished, updated)"
        " VALUES (?, ?, ?, ?, '', 0, 0)"
    )
    if not db.execute(insert, row).rowcount:
        return False
    save(db, saved, first=0, moves=moves)
    return True


def save(db: Connection, saved: SavedTable, first: int, moves: Sequence[str]) -> list[Rated]:
    """Stores the table, and the moves from number `first` on in place of any that were there.

    A finished game is counted and rated, and the new ratings are returned.
    """
    code = saved.code
    if first == 0:  # The referee may be taking back the last move of a finished game.
        tallies.count(db, code, -1)
    save_seats(db, saved)
    db.execute("DELETE FROM moves WHERE code = ? AND first >= ?", (code, first))
    if moves:
        db.execute("INSERT INTO moves VALUES (?, ?, ?)", (code, first, " ".join(moves)))
    if saved.progress.status != "over":
        return []
    tallies.count(db, code, +1)
    if saved.config.group:
        results.record(db, saved)
    return ratings.rate(db, saved)


def play_on(db: Connection, saved: SavedTable, first: int, moves: Sequence[str]) -> None:
    """Adds moves to a game that is still under way, and whose seats are as they were stored."""
    progress = saved.progress
    updated = db.execute(
        "UPDATE games SET progress = ?, updated = ?, due = ? WHERE code = ?",
        (_json(progress), clock.now(), progress.due or None, saved.code),
    )
    if not updated.rowcount:
        raise StoreError(_DELETED)
    db.execute("INSERT INTO moves VALUES (?, ?, ?)", (saved.code, first, " ".join(moves)))


def end_by_forfeit(db: Connection, saved: SavedTable, seats: Sequence[int]) -> None:
    """Ends a game that nobody is at. Its players are told when they next come."""
    for seat in seats:
        saved.forfeit(seat)
    game = saved.new_game()
    moves = moves_of(db, saved.code)
    progress = saved.progress
    progress.status = "over"
    progress.turn = None
    progress.due = 0
    saved.take_score(game, game.replay(moves))
    missed.note_end(db, saved, range(game.seats), save(db, saved, first=0, moves=moves))


def save_seats(db: Connection, saved: SavedTable) -> None:
    """Stores the seats and the progress, and leaves the moves as they are."""
    code = saved.code
    config = saved.config
    progress = saved.progress
    now = clock.now()
    finished = progress.status == "over"
    listed = progress.status == "open" and config.clock in DAY_CLOCKS and not config.private
    updated = db.execute(
        "UPDATE games SET progress = ?, finished = ?, updated = ?, due = ?, listed = ?"
        " WHERE code = ?",
        (_json(progress), finished, now, progress.due or None, listed, code),
    )
    if not updated.rowcount:
        raise StoreError(_DELETED)
    for seat, holder in enumerate(saved.seats):
        share = 1 / len(progress.winners) if seat in progress.winners else 0
        db.execute(
            "REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                code,
                seat,
                _account_at(db, saved, seat),
                holder.name,
                holder.bot,
                holder.covered,
                holder.left_at,
                share,
                finished,
                now,
                holder.wins,
            ),
        )


def _account_at(db: Connection, saved: SavedTable, seat: int) -> int | None:
    """Returns the account to store for a seat.

    The table may not have heard yet that its own was deleted or merged. Then the stored one stands.
    """
    account = saved.seats[seat].account
    if account is None or db.execute("SELECT 1 FROM accounts WHERE id = ?", (account,)).fetchone():
        return account
    if saved.progress.status == "open":  # Its players may have moved up since it was stored.
        return None
    query = "SELECT account FROM seats WHERE code = ? AND seat = ?"
    row = db.execute(query, (saved.code, seat)).fetchone()
    return row[0] if row else None


def find(db: Connection, code: str) -> SavedTable | None:
    """Returns a stored table with its seats, or None if no game has the code."""
    row = db.execute(
        "SELECT config, progress, updated FROM games WHERE code = ?", (code,)
    ).fetchone()
    if row is None:
        return None
    rows = db.execute(
        "SELECT name, account, bot, covered, left_at, wins FROM seats WHERE code = ? ORDER BY seat",
        (code,),
    )
    seats = [
        SavedSeat(name, who, bot, bool(covered), left, wins)
        for name, who, bot, covered, left, wins in rows
    ]
    config = msgspec.json.decode(row[0], type=TableConfig)
    return SavedTable(code, config, seats, msgspec.json.decode(row[1], type=Progress), row[2])


def following(db: Connection, code: str) -> list[SavedTable]:
    """Returns the rematches of a finished game, or the game that comes next in its match."""
    query = "SELECT code FROM games WHERE json_extract(config, '$.follows') = ?"
    return [saved for (each,) in db.execute(query, (code,)).fetchall() if (saved := find(db, each))]


def open_rematch_of(db: Connection, old: SavedTable) -> SavedTable | None:
    """Returns the rematch of a finished game, if one waits for its players."""
    return next((new for new in following(db, old.code) if new.progress.status == "open"), None)


def moves_of(db: Connection, code: str) -> list[str]:
    rows = db.execute("SELECT moves FROM moves WHERE code = ? ORDER BY first", (code,))
    return [move for (moves,) in rows for move in moves.split()]


def claim(db: Connection, code: str, owner: Owner) -> tuple[SavedTable, list[str]] | None:
    """Returns an unfinished game and its moves, which from now on only this process plays."""
    lock_for_writing(db)
    saved = find(db, code)
    if saved is None:
        return None
    if saved.progress.status == "over":
        raise RefusalError(Refusal.NOT_NOW, "That game is over.")
    if is_busy(db, code, owner):
        raise RefusalError(
            Refusal.BUSY, "That game is open in another window. Close it there first."
        )
    db.execute("UPDATE games SET owner = ? WHERE code = ?", (owner.token, code))
    return saved, moves_of(db, code)


def release(db: Connection, code: str) -> None:
    """Lets any process claim the game again."""
    db.execute("UPDATE games SET owner = NULL WHERE code = ?", (code,))


def is_busy(db: Connection, code: str, owner: Owner) -> bool:
    """Says whether another running process has claimed the game."""
    row = db.execute("SELECT owner FROM games WHERE code = ?", (code,)).fetchone()
    return row is not None and owner.is_another(row[0])


def delete(db: Connection, code: str) -> None:
    db.execute("DELETE FROM games WHERE code = ?", (code,))


def codes_of(db: Connection, account: int, finished: bool, skip: int, most: int) -> list[str]:
    """Returns the codes of an account's games outside classes, the latest first."""
    # A move leaves the seats as they are, so their time is the game's only once that is over.
    updated = "updated" if finished else "(SELECT updated FROM games WHERE code = seats.code)"
    rows = db.execute(
        f"SELECT DISTINCT {updated} AS latest, code FROM seats WHERE account = ? AND finished = ?"
        f" AND {OUTSIDE_CLASSES} ORDER BY latest DESC, code DESC LIMIT ? OFFSET ?",
        (account, finished, most, skip),
    )
    return [code for _, code in rows]


def awaited_by(db: Connection, account: int) -> list[str]:
    """Returns the codes of the tables yet to start at which an account has a seat."""
    rows = db.execute(
        "SELECT DISTINCT code FROM seats JOIN games USING (code) WHERE account = ?"
        " AND seats.finished = 0 AND json_extract(progress, '$.status') = 'open'",
        (account,),
    )
    return [code for (code,) in rows]


def due(db: Connection, now: float, most: int) -> list[str]:
    """Returns the codes of the games by correspondence whose bot or clock is due."""
    rows = db.execute("SELECT code FROM games WHERE due <= ? ORDER BY due LIMIT ?", (now, most))
    return [code for (code,) in rows]


def has_deadline(db: Connection, code: str) -> bool:
    return bool(db.execute("SELECT 1 FROM games WHERE code = ? AND due", (code,)).fetchone())


def invitations(db: Connection, most: int) -> list[TableInfo]:
    """Returns the latest public tables by correspondence that have yet to start."""
    rows = db.execute("SELECT code FROM games WHERE listed ORDER BY updated DESC LIMIT ?", (most,))
    return [saved.info() for (code,) in rows.fetchall() if (saved := find(db, code))]


def expiry(db: Connection, saved: SavedTable, days: float) -> float:
    """Returns when `clear_abandoned` takes the game, or 0 for never."""
    progress = saved.progress
    if progress.status == "over" or progress.due or progress.is_staked or saved.config.group:
        return 0
    return uptime.expiry(db, saved.updated, days)


def clear_abandoned(db: Connection, seconds: float, live: frozenset[str]) -> list[SavedTable]:
    """Deletes and returns games that nobody came back to, or ends them if somebody forfeited."""
    rows = db.execute(
        "SELECT code, updated FROM games WHERE NOT finished AND updated < ? AND due IS NULL"
        f" AND group_code IS NULL AND NOT {IS_STAKED}",
        (clock.now() - seconds,),
    )
    abandoned = [
        saved
        for code, updated in rows.fetchall()
        if code not in live and uptime.since(db, updated) > seconds and (saved := find(db, code))
    ]
    for saved in abandoned:
        walked_out = saved.walked_out if saved.progress.rated else ()
        if walked_out or saved.progress.forfeits:
            end_by_forfeit(db, saved, walked_out)
        else:
            delete(db, saved.code)
    return abandoned


def _json(value: msgspec.Struct) -> str:
    return msgspec.json.encode(value).decode()
