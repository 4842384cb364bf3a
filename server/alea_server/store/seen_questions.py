"""Which quiz items each learner has seen."""

from collections.abc import Sequence
from sqlite3 import Connection

from alea_server.table.quiz import Learner


def of(db: Connection, learner: Learner) -> list[str]:
    """Oldest first."""
    rows = db.execute(
        "SELECT item FROM met WHERE account = ? AND player = ? ORDER BY rowid", learner
    )
    return [item for (item,) in rows]


def add(db: Connection, seen: Sequence[tuple[Learner, str]]) -> None:
    for (account, name), item in seen:
        db.execute(
            "REPLACE INTO met SELECT id, ?, ? FROM accounts WHERE id = ?", (name, item, account)
        )
