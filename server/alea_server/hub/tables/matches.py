"""Leads a match from one game to the next. Each function runs on the store's thread.

The commit that ends a game also stores the next one, whose seats carry the wins so far. Between
games a match is therefore a saved table like any other, to be continued, discarded or expired.
"""

from sqlite3 import Connection

from alea.protocol import Refusal
from alea_server.errors import RefusalError
from alea_server.hub.tables.packs import withhold_upload
from alea_server.store import games
from alea_server.store.owner import Owner
from alea_server.table.opening import next_game_of
from alea_server.table.saved_table import SavedTable
from alea_server.words import codes


def lay_next_table(db: Connection, code: str, owner: Owner) -> None:
    """Stores a match's next game, if the stored game with this code calls for one.

    Any that was stored for a result which the referee has since changed is deleted.
    """
    if later := games.following(db, code):
        if later[0].progress.status != "open":
            return
        games.delete(db, later[0].code)
    old = games.find(db, code)
    if not (old and old.progress.status == "over" and old.match_goes_on):
        return
    if any(seat.account for seat in old.seats):  # Its players' accounts may have been deleted.
        new = next_game_of(old)
        withhold_upload(db, new)
        while not games.create(db, new, owner):
            new.code = codes.table_code()
        games.release(db, new.code)


def latest_game(db: Connection, old: SavedTable) -> SavedTable:
    """Returns the game that a match has come to since this one. Raises RefusalError."""
    while old.progress.status == "over" and old.match_goes_on:
        later = games.following(db, old.code)
        if not later:
            raise RefusalError(Refusal.NO_TABLE, "This match was given up, and has no next game.")
        old = later[0]
    return old


def check_result_may_change(db: Connection, code: str) -> None:
    """Raises RefusalError once a later game has begun, whose score counts this one."""
    if any(later.progress.status != "open" for later in games.following(db, code)):
        raise RefusalError(Refusal.NOT_NOW, "The next game has begun, so this result stands.")
