"""The hub's real database, on a disk that can fill, and what each commit has changed in it."""

import asyncio
import json
import sqlite3

from tests.simulation.model.stored import Commit, StoredGame, StoredSeat

# The tables that are watched, each with the column that names what a row belongs to.
_WATCHED = {
    "games": "code",
    "seats": "code",
    "moves": "code",
    "accounts": "id",
    "ratings": "account",
    "events": "code",
}


class Disk:
    def __init__(self, on_commit):
        self.on_commit = on_commit
        self.is_full = False
        self.db = None

    def connect(self, path, **options):
        self.db = sqlite3.connect(path, factory=_Database, **options)
        self.db.disk = self
        return self.db

    def account_called(self, name):
        return self.db.execute("SELECT id FROM accounts WHERE name = ?", (name,)).fetchone()[0]

    def has_line(self, code, text):
        lines = "SELECT code, text FROM chat UNION ALL SELECT code, text FROM event_chat"
        query = f"SELECT 1 FROM ({lines}) WHERE code = ? AND text = ?"
        return bool(self.db.execute(query, (code, text)).fetchone())


class _Database(sqlite3.Connection):
    """The store commits by leaving a `with` block."""

    touched = None  # (table, name), in the order of their first change

    def __enter__(self):
        self.changes_before = self.total_changes
        return self

    def __exit__(self, kind, error, traceback):
        touched, self.touched = self.touched, {}
        if not error and self.disk.is_full and self.total_changes > self.changes_before:
            self.rollback()
            full = sqlite3.OperationalError("database or disk is full")
            full.sqlite_errorcode = sqlite3.SQLITE_FULL
            raise full
        super().__exit__(kind, error, traceback)
        if touched is None:  # The first commit has made the tables.
            self._watch()
        elif touched and not error:
            # This runs before anybody hears of the commit.
            asyncio.get_running_loop().call_soon(self.disk.on_commit, self._read(touched))

    def _watch(self):
        self.executescript("PRAGMA synchronous = OFF; PRAGMA locking_mode = EXCLUSIVE")
        self.create_function("touch", 2, lambda *row: self.touched.setdefault(row))
        for table, column in _WATCHED.items():
            for change, row in (("INSERT", "new"), ("UPDATE", "old"), ("DELETE", "old")):
                self.execute(
                    f"CREATE TEMP TRIGGER {table}_{change} AFTER {change} ON {table}"
                    f" BEGIN SELECT touch('{table}', {row}.{column}); END"
                )

    def _read(self, touched):
        commit = Commit()
        for table, name in touched:
            if table == "accounts":
                query = "SELECT guest_hash IS NOT NULL FROM accounts WHERE id = ?"
                commit.guests[name] = self._value(query, name)
            elif table == "events":
                query = "SELECT host FROM events WHERE code = ? AND "
                commit.teachers[name] = self._value(f"{query} is_class", name)
                commit.hosts[name] = self._value(f"{query} NOT is_class", name)
            elif table == "ratings":
                rows = self.execute("SELECT account, game, bot, rating, games FROM ratings")
                commit.ratings = {row[:3]: row[3:] for row in rows}
            elif name not in commit.games:
                commit.games[name] = self._game(name)
        return commit

    def _value(self, query, name):
        row = self.execute(query, (name,)).fetchone()
        return row[0] if row else None

    def _game(self, code):
        row = self.execute("SELECT config, progress FROM games WHERE code = ?", (code,)).fetchone()
        if row is None:
            return None
        config, progress = map(json.loads, row)
        match = config["match"] or {"first_to": 0, "games": []}
        seats = "SELECT account, bot, covered, name FROM seats WHERE code = ? ORDER BY seat"
        moves = "SELECT moves FROM moves WHERE code = ? ORDER BY first"
        return StoredGame(
            code=code,
            game=config["game"],
            options=config["options"],
            clock=config["clock"],
            given=config["given"],
            class_code="" if config["own_names"] else config["group"],
            event_code=config["group"] if config["own_names"] else "",
            has_own_quiz=bool(config["quiz"]),
            may_be_rated=config["rated"],
            is_private=config["private"],
            seats=[StoredSeat(*seat) for seat in self.execute(seats, (code,))],
            moves=" ".join(some for (some,) in self.execute(moves, (code,))).split(),
            status=progress["status"],
            is_rated=progress["rated"],
            is_on_ladder=progress["ladder"],
            invited=progress["invited"],
            stand_ins=progress["stand_ins"],
            forfeits=tuple(progress["forfeits"]),
            scores=tuple(progress["scores"]),
            winners=tuple(progress["winners"]),
            follows=config["follows"],
            first_to=match["first_to"],
            games_in_turn=[name for name, _ in match["games"]],
        )
