"""The events that are not classes: each one's programme, its players, and how far it is."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Literal, NamedTuple

import msgspec

from alea.protocol import DAY_CLOCKS, EventSummary
from alea.protocol.tables import Status
from alea_server.config import Limits
from alea_server.store import events, games, results, uptime
from alea_server.store.owner import Owner
from alea_server.table.saved_table import SavedTable, TableConfig
from alea_server.words import names

MOST_LISTED = 100

Presence = Literal["entered", "left", "removed"]


class Deal(msgspec.Struct, frozen=True):
    evening: int
    is_final: bool


class Programme(msgspec.Struct):
    """A programme says what an event plays, and how far it is. Its fields are stored as JSON."""

    name: str
    configs: tuple[TableConfig, ...]  # The rounds take them in turn.
    rounds: int
    seats: int
    has_final: bool
    status: Status = "open"
    evening: int = 1
    round: int = 0  # of this evening
    tables: tuple[str, ...] = ()  # the codes of the latest round's
    deals: tuple[Deal, ...] = ()  # every round of every evening

    @property
    def clock(self) -> int:
        return self.configs[0].clock

    @property
    def is_league(self) -> bool:
        return self.clock in DAY_CLOCKS

    @property
    def is_to_deal_itself(self) -> bool:
        """Says whether this is a league between two rounds. Only its first waits for the host."""
        return self.is_league and self.status == "open" and self.round > 0

    @property
    def is_last_round(self) -> bool:
        return self.round == (self.rounds + 1 if self.has_final else self.rounds)


class SavedPlayer(NamedTuple):
    id: int
    account: int | None  # None once it is deleted
    name: str  # the account's
    presence: Presence


@dataclass(frozen=True)
class SavedEvent:
    code: str
    host: int
    host_name: str
    programme: Programme
    players: dict[int, SavedPlayer]  # by account, with those who were removed
    listed: tuple[SavedPlayer, ...]  # those whom the standings show
    tables: list[SavedTable]  # of the latest round
    counts: results.Counts

    @property
    def unfinished(self) -> list[SavedTable]:
        return [table for table in self.tables if table.progress.status != "over"]


def create(db: Connection, host: int, address: str, programme: Programme, limits: Limits) -> str:
    """Stores a new event and returns its code. Raises RefusalError at a limit on events."""
    code = events.create(db, host, address, limits, is_class=False)
    configs = tuple(msgspec.structs.replace(each, group=code) for each in programme.configs)
    events.save(db, code, msgspec.structs.replace(programme, configs=configs))
    return code


def find(db: Connection, code: str) -> SavedEvent | None:
    """Returns an event with its players and its latest tables, or None."""
    row = db.execute(
        "SELECT host, name, programme FROM events JOIN accounts ON id = host"
        " WHERE code = ? AND NOT is_class",
        (code,),
    ).fetchone()
    if row is None:
        return None
    host, host_name, stored = row
    programme = msgspec.json.decode(stored, type=Programme)
    rows = db.execute(
        "SELECT entrants.id, account, ifnull(accounts.name, ?), presence FROM entrants"
        " LEFT JOIN accounts ON accounts.id = account WHERE event_code = ? ORDER BY entrants.id",
        (names.DELETED, code),
    )
    everybody = [SavedPlayer(*player) for player in rows]
    return SavedEvent(
        code,
        host,
        host_name,
        programme,
        {player.account: player for player in everybody if player.account},
        tuple(player for player in everybody if player.presence != "removed"),
        [saved for table in programme.tables if (saved := games.find(db, table))],
        results.count(db, code),
    )


def enter(db: Connection, code: str, accounts: Iterable[int]) -> None:
    """Makes these accounts players, or brings back those who had left."""
    for account in accounts:
        db.execute(
            "INSERT INTO entrants (event_code, account, name) VALUES (?, ?, '')"
            " ON CONFLICT (event_code, account) DO UPDATE SET presence = 'entered'"
            " WHERE presence = 'left'",
            (code, account),
        )


def note_presence(db: Connection, player: int, presence: Presence) -> None:
    db.execute("UPDATE entrants SET presence = ? WHERE id = ?", (presence, player))


def start_round(
    db: Connection, code: str, programme: Programme, tables: Sequence[SavedTable], owner: Owner
) -> None:
    events.add_round(db, code, tables, owner)
    programme.tables = tuple(table.code for table in tables)
    events.save(db, code, programme)


def end_round(db: Connection, code: str, programme: Programme) -> list[str]:
    """Saves the programme, deletes the games that are unfinished, and returns their codes."""
    stopped = [table.code for table in events.unfinished_tables(db, code)]
    for table in stopped:
        games.delete(db, table)
    events.save(db, code, programme)
    return stopped


def reopen(db: Connection, code: str, programme: Programme, newcomers: Iterable[int]) -> None:
    """Saves the next evening's programme. Of the earlier games, only the results are kept."""
    db.execute(
        "DELETE FROM games WHERE group_code = ? AND NOT EXISTS"
        " (SELECT 1 FROM results WHERE game_code = games.code AND grade IS NULL)",
        (code,),
    )
    enter(db, code, newcomers)
    events.save(db, code, programme)


def with_round_done(db: Connection) -> list[str]:
    """Returns the events that are past a round but not over, and have no game under way."""
    rows = db.execute(
        "SELECT code, programme FROM events WHERE NOT is_class AND deals AND NOT EXISTS"
        " (SELECT 1 FROM games WHERE group_code = events.code AND NOT finished)"
        " AND json_extract(CAST(programme AS TEXT), '$.status') != 'over'"
    )
    found = ((code, msgspec.json.decode(stored, type=Programme)) for code, stored in rows)
    return [code for code, each in found if each.status == "playing" or each.is_to_deal_itself]


def of_seat(db: Connection, account: int, table: str) -> str:
    """Returns the event at whose unfinished table the account has a seat, or ""."""
    row = db.execute(
        "SELECT events.code FROM seats JOIN games USING (code)"
        " JOIN events ON events.code = group_code"
        " WHERE seats.code = ? AND account = ? AND NOT games.finished AND NOT is_class",
        (table, account),
    ).fetchone()
    return row[0] if row else ""


def summaries(db: Connection, account: int, keep_days: float) -> tuple[EventSummary, ...]:
    """Returns the events that an account hosts or has entered, the latest changed first."""
    rows = db.execute(
        "SELECT code, programme, host, used,"
        " (SELECT count(*) FROM entrants WHERE event_code = code AND presence != 'removed')"
        " FROM events WHERE NOT is_class AND (host = :id OR code IN"
        "  (SELECT event_code FROM entrants WHERE account = :id AND presence != 'removed'))"
        " ORDER BY updated DESC LIMIT :most",
        {"id": account, "most": MOST_LISTED},
    )
    found = []
    for code, stored, host, used, players in rows.fetchall():
        programme = msgspec.json.decode(stored, type=Programme)
        summary = EventSummary(
            code,
            programme.name,
            programme.status,
            programme.round,
            programme.rounds,
            players,
            is_host=host == account,
            expires=uptime.expiry(db, used, keep_days),
        )
        found.append(summary)
    return tuple(found)


def merge(db: Connection, gone: int, kept: int) -> None:
    """Makes one player of two accounts that have entered the same event.

    Of a round that both have played, only the kept account's game counts.
    """
    rows = db.execute(
        "SELECT old.id, old.presence, new.id FROM entrants AS old"
        " JOIN entrants AS new USING (event_code) JOIN events ON code = event_code"
        " WHERE old.account = ? AND new.account = ? AND NOT is_class",
        (gone, kept),
    )
    for old, presence, new in rows.fetchall():
        db.execute(
            "UPDATE results SET entrant = :new WHERE entrant = :old"
            " AND deal NOT IN (SELECT deal FROM results WHERE entrant = :new)",
            {"old": old, "new": new},
        )
        if presence == "removed":
            note_presence(db, new, "removed")
        db.execute("DELETE FROM entrants WHERE id = ?", (old,))
