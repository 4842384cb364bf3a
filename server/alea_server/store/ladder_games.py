"""Unfinished ladder games: one for each player and ladder, so that nobody picks which count."""

from sqlite3 import Connection

from alea_server import clock
from alea_server.store import ratings
from alea_server.store.ratings import Player
from alea_server.table.saved_table import SavedTable


def _unfinished(db: Connection, account: int) -> list[tuple[Player, str]]:
    """Returns an account's unfinished ladder games, each as its player and its code."""
    rows = db.execute(
        "SELECT game, bot, code FROM seats JOIN games USING (code)"
        " WHERE account = ? AND seats.finished = 0 AND json_extract(progress, '$.ladder')",
        (account,),
    )
    return [(Player(account, game, bool(bot)), code) for game, bot, code in rows]


def other_than(db: Connection, saved: SavedTable) -> str:
    """Returns the code of the game that this one's player has on the same ladder, if any."""
    for seat in saved.seats:
        if seat.account:
            own = Player(seat.account, saved.config.game, bool(seat.bot))
            for player, code in _unfinished(db, seat.account):
                if player == own and code != saved.code:
                    return code
    return ""


def settle_merge(db: Connection, gone: int, kept: int) -> list[str]:
    """Takes off the ladder, and returns, the games begun with a rating that is to be dropped."""
    unfinished = dict(_unfinished(db, gone) + _unfinished(db, kept))
    taken_off = []
    for player, code in unfinished.items():
        other = player._replace(account=gone if player.account == kept else kept)
        own_games = ratings.games_of(db, player)
        other_games = ratings.games_of(db, other)
        has_a_rival = other_games > 0 or other in unfinished
        loses_a_tie = own_games == other_games and player.account == gone and has_a_rival
        if own_games < other_games or loses_a_tie:
            off = "UPDATE games SET progress = json_set(progress, '$.ladder', json('false'))"
            # It could not expire until now, so its week begins here.
            db.execute(f"{off}, updated = ? WHERE code = ?", (clock.now(), code))
            taken_off.append(code)
    return taken_off
