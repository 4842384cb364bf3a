"""Which quiz items each player has met. At one keyboard, an account has several players."""

from sqlite3 import Connection


def items(db: Connection, account: int, player: str) -> list[str]:
    """Oldest first."""
    rows = db.execute(
        "SELECT item FROM met WHERE account = ? AND player = ? ORDER BY rowid", (account, player)
    )
    return [item for (item,) in rows]


def add(db: Connection, players: list[tuple[int, str]], item: str) -> None:
    db.executemany(
        "REPLACE INTO met SELECT id, ?, ? FROM accounts WHERE id = ?",
        [(player, item, account) for account, player in players],
    )
