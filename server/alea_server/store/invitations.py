"""The operator's invitations, and which accounts are admitted. Of a code, only a hash is kept."""

from sqlite3 import Connection
from typing import NamedTuple

from alea.errors import AleaError
from alea_server import clock
from alea_server.store import accounts
from alea_server.table.member import Account, Membership

MAX_INVITATIONS = 1000


class Invitation(NamedTuple):
    number: int
    note: str
    uses: int
    used: int
    ends: float


class Member(NamedTuple):
    name: str
    membership: str
    invitation: int | None  # its number
    seen: float


class Entrance(NamedTuple):
    """These are the server's addresses, for an invitation that is made while it is stopped."""

    ssh_line: str
    link: str


def add(db: Connection, code: str, note: str, uses: int, ends: float) -> int:
    """Stores an invitation, and returns its number. Raises AleaError if there are too many."""
    clear_lapsed(db)
    if len(read_all(db)) >= MAX_INVITATIONS:
        raise AleaError(f"there are {MAX_INVITATIONS:,} invitations already: revoke some")
    query = "INSERT INTO club_invitations (hash, note, uses, ends) VALUES (?, ?, ?, ?)"
    return db.execute(query, (accounts.hash_of(code), note, uses, ends)).lastrowid or 0


def read_all(db: Connection) -> list[Invitation]:
    """Returns those that have not lapsed, even if they are used up."""
    query = "SELECT id, note, uses, used, ends FROM club_invitations WHERE ends > ? ORDER BY id"
    return [Invitation(*row) for row in db.execute(query, (clock.now(),))]


def exists(db: Connection, code: str) -> bool:
    query = "SELECT 1 FROM club_invitations WHERE hash = ?"
    return bool(db.execute(query, (accounts.hash_of(code),)).fetchone())


def revoke(db: Connection, number: int) -> bool:
    """Deletes an invitation. Returns False if there is none with that number."""
    return bool(db.execute("DELETE FROM club_invitations WHERE id = ?", (number,)).rowcount)


def clear_lapsed(db: Connection) -> None:
    db.execute("DELETE FROM club_invitations WHERE ends <= ?", (clock.now(),))


def spend(db: Connection, code: str) -> int | None:
    """Counts one use of an invitation, and returns its number, or None if it admits nobody."""
    query = "SELECT id FROM club_invitations WHERE hash = ? AND used < uses AND ends > ?"
    row = db.execute(query, (accounts.hash_of(code), clock.now())).fetchone()
    if row is None:
        return None
    db.execute("UPDATE club_invitations SET used = used + 1 WHERE id = ?", row)
    return int(row[0])


def set_membership(
    db: Connection, account: int, membership: Membership, invitation: int | None = None
) -> Account:
    query = "UPDATE accounts SET membership = ?, invitation = ? WHERE id = ?"
    db.execute(query, (membership, invitation, account))
    return accounts.get(db, account)


def admit_earlier(db: Connection) -> int:
    """Admits the accounts that hold something from a time when all could come, and counts them."""
    query = f"UPDATE accounts SET membership = ? WHERE membership = ? AND NOT ({accounts.IS_EMPTY})"
    return db.execute(query, (Membership.EARLIER, Membership.NONE)).rowcount


def expel_earlier(db: Connection) -> list[int]:
    """Expels every account that the operator has neither invited nor admitted, and lists them."""
    uninvited = "membership IN (?, ?)"
    kinds = (Membership.EARLIER, Membership.NONE)
    found = db.execute(f"SELECT id FROM accounts WHERE {uninvited}", kinds).fetchall()
    db.execute(
        f"UPDATE accounts SET membership = ? WHERE {uninvited}", (Membership.EXPELLED, *kinds)
    )
    return [account for (account,) in found]


def read_members(db: Connection) -> list[Member]:
    """Returns the accounts that are admitted, and those that have been expelled."""
    query = "SELECT name, membership, invitation, seen FROM accounts WHERE membership != ?"
    return [Member(*row) for row in db.execute(query, (Membership.NONE,))]


def note_entrance(db: Connection, entrance: Entrance | None) -> None:
    """Stores the addresses of a server that is by invitation. None is for one open to all."""
    if entrance != read_entrance(db):
        db.execute("DELETE FROM entrance")
        if entrance:
            db.execute("INSERT INTO entrance VALUES (?, ?)", entrance)


def read_entrance(db: Connection) -> Entrance | None:
    row = db.execute("SELECT ssh_line, link FROM entrance").fetchone()
    return Entrance(*row) if row else None
