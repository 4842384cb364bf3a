"""Games played and won, counted as they end, so that no question has to read them all."""

from sqlite3 import Connection

_ADD = (
    "ON CONFLICT (account, game) DO UPDATE"
    " SET played = played + excluded.played, won = won + excluded.won"
)


def count(db: Connection, code: str, sign: int) -> None:
    """Adds a finished game to its players' tallies, or takes it off if `sign` is -1.

    Practice, a group's game and a game with several people at one keyboard count for nobody.
    """
    db.execute(
        "INSERT INTO tallies SELECT account, game, :sign, :sign * share FROM games JOIN"
        " (SELECT account, share FROM seats WHERE code = :code AND finished AND account"
        "  AND bot = '' GROUP BY account HAVING count(*) = 1)"
        " WHERE code = :code AND group_code IS NULL"
        f" AND NOT ifnull(json_extract(config, '$.given'), 0) {_ADD}",
        {"code": code, "sign": sign},
    )


def merge(db: Connection, gone: int, kept: int) -> None:
    query = f"INSERT INTO tallies SELECT ?, game, played, won FROM tallies WHERE account = ? {_ADD}"
    db.execute(query, (kept, gone))


def of(db: Connection, account: int) -> dict[str, tuple[int, float]]:
    rows = db.execute("SELECT game, played, won FROM tallies WHERE account = ?", (account,))
    return {game: (played, won) for game, played, won in rows}
