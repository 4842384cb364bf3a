"""The challenges that wait for an answer. None has a table until it is accepted."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple


class StoredChallenge(NamedTuple):
    id: int
    sender: int
    sender_name: str
    sender_is_guest: bool
    invited: int
    invited_name: str
    invited_is_guest: bool
    opening: bytes  # an Open, as JSON
    is_live: bool
    expires: float
    is_declined: bool
    is_hidden: bool  # Its sender is muted, and sees it wait like any other.

    @property
    def awaits_answer(self) -> bool:
        return not (self.is_declined or self.is_hidden)


def read_all(db: Connection) -> list[StoredChallenge]:
    """Returns every challenge, the oldest first."""
    rows = db.execute(
        "SELECT challenges.id, sender, one.name, one.guest_hash IS NOT NULL,"
        " invited, other.name, other.guest_hash IS NOT NULL,"
        " opening, is_live, expires, is_declined, is_hidden FROM challenges"
        " JOIN accounts one ON one.id = sender JOIN accounts other ON other.id = invited"
        " ORDER BY challenges.id"
    )
    return [StoredChallenge(*row) for row in rows]


def add(
    db: Connection, sender: int, invited: int, opening: bytes, is_live: bool, expires: float
) -> None:
    """Stores a challenge, in place of any from that sender to that player."""
    db.execute(
        "REPLACE INTO challenges (sender, invited, opening, is_live, expires)"
        " SELECT one.id, other.id, ?, ?, ? FROM accounts one, accounts other"
        " WHERE one.id = ? AND other.id = ?",
        (opening, is_live, expires, sender, invited),
    )
    hide_muted(db, invited)


def hide_muted(db: Connection, invited: int) -> None:
    """Hides from a player, for good, the challenges of those whom they have muted."""
    db.execute(
        "UPDATE challenges SET is_hidden = 1 WHERE invited = :invited"
        " AND sender IN (SELECT muted FROM mutes WHERE account = :invited)",
        {"invited": invited},
    )


def decline(db: Connection, challenge: int) -> None:
    db.execute("UPDATE challenges SET is_declined = 1 WHERE id = ?", (challenge,))


def delete(db: Connection, ids: Iterable[int]) -> None:
    db.executemany("DELETE FROM challenges WHERE id = ?", [(one,) for one in ids])


def delete_sent_by(db: Connection, senders: Iterable[int]) -> None:
    db.executemany("DELETE FROM challenges WHERE sender = ?", [(one,) for one in senders])


def merge(db: Connection, gone: int, kept: int) -> None:
    """Gives one account's challenges to another, once its mutes have moved."""
    for column in ("sender", "invited"):
        db.execute(f"UPDATE OR IGNORE challenges SET {column} = ? WHERE {column} = ?", (kept, gone))
    db.execute("DELETE FROM challenges WHERE sender = ? AND invited = ?", (kept, kept))
    rivals = db.execute("SELECT invited FROM challenges WHERE sender = ?", (kept,)).fetchall()
    for (invited,) in [(kept,), *rivals]:
        hide_muted(db, invited)
