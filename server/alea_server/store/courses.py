"""The lessons of the games' courses that each account has finished."""

from sqlite3 import Connection


def finish(db: Connection, account: int, game: str, lesson: str) -> None:
    db.execute(
        "INSERT OR IGNORE INTO finished_lessons SELECT id, ?, ? FROM accounts WHERE id = ?",
        (game, lesson, account),
    )


def finished(db: Connection, account: int, game: str) -> tuple[str, ...]:
    query = "SELECT lesson FROM finished_lessons WHERE account = ? AND game = ? ORDER BY lesson"
    return tuple(lesson for (lesson,) in db.execute(query, (account, game)))
