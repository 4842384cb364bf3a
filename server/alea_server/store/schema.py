"""The database's layout. A release only ever adds a step; `user_version` counts those taken."""

import sqlite3

from alea_server.errors import StoreError
from alea_server.store.commits import lock_for_writing

STEPS = (
    """
    CREATE TABLE accounts (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        skeleton TEXT NOT NULL UNIQUE,
        guest_hash TEXT UNIQUE,
        settings TEXT NOT NULL DEFAULT '{}',
        seen REAL NOT NULL
    );
    CREATE INDEX guests ON accounts (seen) WHERE guest_hash IS NOT NULL;
    CREATE TABLE keys (
        fingerprint TEXT PRIMARY KEY,
        account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE
    );
    CREATE INDEX keys_by_account ON keys (account);
    CREATE TABLE mutes (
        account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        muted INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        PRIMARY KEY (account, muted)
    );
    CREATE INDEX mutes_by_muted ON mutes (muted);
    CREATE TABLE bans (target TEXT PRIMARY KEY, reason TEXT NOT NULL, at REAL NOT NULL);
    CREATE TABLE games (
        code TEXT PRIMARY KEY,
        game TEXT NOT NULL,
        terms TEXT NOT NULL,
        course TEXT NOT NULL,
        finished INTEGER NOT NULL,
        updated REAL NOT NULL,
        owner TEXT
    );
    CREATE INDEX unfinished ON games (updated) WHERE NOT finished;
    CREATE TABLE seats (
        code TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        account INTEGER REFERENCES accounts ON DELETE SET NULL,
        name TEXT NOT NULL,
        bot TEXT NOT NULL,
        covered INTEGER NOT NULL,
        left_at REAL NOT NULL,
        share REAL NOT NULL,
        finished INTEGER NOT NULL,
        updated REAL NOT NULL,
        PRIMARY KEY (code, seat)
    ) WITHOUT ROWID;
    CREATE INDEX history ON seats (account, finished, updated) WHERE account IS NOT NULL;
    CREATE TABLE moves (
        code TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        first INTEGER NOT NULL,
        moves TEXT NOT NULL,
        PRIMARY KEY (code, first)
    );
    CREATE TABLE ratings (
        account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        game TEXT NOT NULL,
        mu REAL NOT NULL,
        sigma REAL NOT NULL,
        rating INTEGER NOT NULL,
        games INTEGER NOT NULL,
        PRIMARY KEY (account, game)
    );
    CREATE INDEX leaders ON ratings (game, rating);
    CREATE TABLE tallies (
        account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        game TEXT NOT NULL,
        played INTEGER NOT NULL,
        won REAL NOT NULL,
        PRIMARY KEY (account, game)
    );
    CREATE TABLE met (
        account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        player TEXT NOT NULL,
        item TEXT NOT NULL,
        UNIQUE (account, player, item)
    )
    """,
    """
    ALTER TABLE games ADD COLUMN due REAL;
    CREATE INDEX due ON games (due) WHERE due IS NOT NULL;
    ALTER TABLE games ADD COLUMN listed INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX invitations ON games (updated) WHERE listed
    """,
    """
    CREATE TABLE dailies (
        account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        day INTEGER NOT NULL,
        marks TEXT NOT NULL,
        score INTEGER NOT NULL,
        lost REAL NOT NULL,
        began REAL NOT NULL,
        PRIMARY KEY (account, day)
    ) WITHOUT ROWID;
    CREATE INDEX dailies_by_day ON dailies (day);
    CREATE TABLE puzzles (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        position TEXT NOT NULL,
        due REAL NOT NULL,
        memory TEXT NOT NULL,
        solution TEXT NOT NULL,
        record TEXT NOT NULL,
        UNIQUE (account, position)
    );
    CREATE TABLE grades (
        account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        code TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        game TEXT NOT NULL,
        ended REAL NOT NULL,
        lost REAL NOT NULL,
        choices INTEGER NOT NULL,
        habits TEXT NOT NULL,
        PRIMARY KEY (account, code)
    );
    CREATE INDEX grades_by_code ON grades (code)
    """,
    # The ladder. Ratings become Elo from the number that was shown. No key's last visit is known.
    """
    ALTER TABLE ratings RENAME TO old_ratings;
    CREATE TABLE ratings (
        account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        game TEXT NOT NULL,
        bot INTEGER NOT NULL,
        rating INTEGER NOT NULL,
        games INTEGER NOT NULL,
        listed INTEGER NOT NULL,
        PRIMARY KEY (account, game, bot)
    );
    INSERT INTO ratings SELECT account, game, 0, rating, games, 1 FROM old_ratings;
    DROP TABLE old_ratings;
    CREATE INDEX leaders ON ratings (game, bot, rating) WHERE listed;
    CREATE TABLE stakes (
        code TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        account INTEGER REFERENCES accounts ON DELETE SET NULL,
        loss INTEGER,
        step INTEGER
    );
    CREATE INDEX stakes_by_account ON stakes (account);
    ALTER TABLE accounts ADD COLUMN lapsed INTEGER NOT NULL DEFAULT 0;
    UPDATE accounts SET seen = strftime('%s') WHERE guest_hash IS NULL;
    CREATE INDEX names_held ON accounts (seen) WHERE guest_hash IS NULL AND NOT lapsed;
    INSERT INTO tallies SELECT account, game, -1, -share FROM games JOIN (
        SELECT code, account, min(seat), share FROM seats WHERE finished AND account AND bot = ''
        GROUP BY code, account HAVING count(*) > 1
    ) USING (code) WHERE true
    ON CONFLICT (account, game) DO UPDATE SET played = played - 1, won = won + excluded.won
    """,
    """
    CREATE TABLE packs (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        name TEXT NOT NULL,
        content BLOB NOT NULL
    );
    CREATE INDEX packs_by_account ON packs (account, name)
    """,
    """
    CREATE TABLE classes (
        code TEXT PRIMARY KEY,
        teacher INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        address TEXT NOT NULL,
        lesson BLOB NOT NULL,
        updated REAL NOT NULL
    );
    CREATE INDEX classes_by_teacher ON classes (teacher);
    ALTER TABLE games ADD COLUMN class_code TEXT REFERENCES classes ON DELETE CASCADE;
    CREATE INDEX games_by_class ON games (class_code) WHERE class_code IS NOT NULL;
    CREATE TABLE pupils (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        class_code TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        account INTEGER REFERENCES accounts ON DELETE SET NULL,
        name TEXT NOT NULL,
        table_code TEXT REFERENCES games ON DELETE SET NULL,
        round INTEGER NOT NULL DEFAULT 0,
        UNIQUE (class_code, account)
    );
    CREATE INDEX pupils_by_account ON pupils (account);
    CREATE INDEX pupils_by_table ON pupils (table_code);
    CREATE TABLE answers (
        id INTEGER PRIMARY KEY,
        pupil INTEGER REFERENCES pupils ON DELETE CASCADE,
        game TEXT REFERENCES games ON DELETE CASCADE,
        after INTEGER,
        seat INTEGER,
        round INTEGER NOT NULL,
        question TEXT NOT NULL,
        answer TEXT NOT NULL,
        given TEXT NOT NULL,
        is_right INTEGER NOT NULL,
        UNIQUE (game, after)
    );
    CREATE INDEX answers_by_pupil ON answers (pupil, is_right)
    """,
    "ALTER TABLE packs ADD COLUMN address TEXT NOT NULL DEFAULT ''",
    """
    ALTER TABLE accounts ADD COLUMN spans INTEGER NOT NULL DEFAULT 1;
    DROP INDEX names_held;
    CREATE INDEX names_held ON accounts (seen, spans) WHERE guest_hash IS NULL AND NOT lapsed
    """,
    """
    CREATE TABLE runs (began REAL NOT NULL, ended REAL NOT NULL);
    CREATE INDEX runs_by_end ON runs (ended);
    INSERT INTO runs SELECT updated, updated FROM games ORDER BY updated DESC LIMIT 1;
    ALTER TABLE classes ADD COLUMN used REAL NOT NULL DEFAULT 0;
    UPDATE classes SET used = updated;
    ALTER TABLE packs ADD COLUMN uploaded REAL NOT NULL DEFAULT 0;
    ALTER TABLE bans ADD COLUMN name TEXT NOT NULL DEFAULT '';
    ALTER TABLE bans ADD COLUMN ends REAL
    """,
    "ALTER TABLE accounts ADD COLUMN created REAL NOT NULL DEFAULT 0",
    """
    ALTER TABLE dailies ADD COLUMN ranked INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE dailies ADD COLUMN finished INTEGER;
    UPDATE dailies SET finished = day WHERE length(marks) = 5
    """,
    # A ladder game's loss is no longer booked in advance, and one game stays on each ladder. A
    # forfeit in an unfinished game used to be undone by a return, and is now still to be claimed.
    """
    CREATE TEMP VIEW ladder_games AS
        SELECT code, game, account, bot != '' AS is_bot, games.updated AS updated,
            json_extract(course, '$.ladder') AS ladder
        FROM games JOIN seats USING (code) WHERE NOT games.finished AND account;
    CREATE TEMP TABLE refunds AS
        SELECT stakes.account, game, is_bot, sum(loss) AS points, count(*) AS stakes
        FROM stakes JOIN ladder_games USING (code, account) GROUP BY 1, 2, 3;
    UPDATE ratings SET (rating, games) = (
        SELECT rating + points, games - stakes FROM refunds
        WHERE (account, game, is_bot) = (ratings.account, ratings.game, ratings.bot)
    ) WHERE (account, game, bot) IN (SELECT account, game, is_bot FROM refunds);
    CREATE TEMP TABLE extra_games AS SELECT code FROM (
        SELECT code, row_number() OVER (
            PARTITION BY account, game, is_bot
            ORDER BY code IN (SELECT code FROM stakes WHERE account) DESC, updated DESC
        ) AS place FROM ladder_games WHERE ladder
    ) WHERE place > 1;
    UPDATE games SET course = json_set(course, '$.ladder', json('false'))
        WHERE code IN extra_games;
    UPDATE games SET course = json_set(course, '$.forfeits', json('[]')) WHERE NOT finished;
    DROP TABLE refunds;
    DROP TABLE extra_games;
    DROP VIEW ladder_games;
    DROP TABLE stakes;
    CREATE TABLE chat (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        code TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        name TEXT NOT NULL,
        text TEXT NOT NULL
    );
    CREATE INDEX chat_by_game ON chat (code);
    CREATE INDEX chat_by_account ON chat (account);
    CREATE TABLE missed (
        code TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        late INTEGER NOT NULL DEFAULT 0,
        rating INTEGER,
        change INTEGER NOT NULL DEFAULT 0,
        first_line INTEGER,
        UNIQUE (account, code)
    );
    CREATE INDEX missed_by_game ON missed (code)
    """,
    # The columns get the code's names. A class's tables get as values what its code used to imply.
    """
    ALTER TABLE games RENAME COLUMN terms TO config;
    ALTER TABLE games RENAME COLUMN course TO progress;
    ALTER TABLE games RENAME COLUMN class_code TO group_code;
    UPDATE games SET config = json_set(
        json_remove(config, '$.class_code'),
        '$.group', group_code, '$.allows_claims', json('false'), '$.keeps_answers', json('true')
    ) WHERE group_code IS NOT NULL;
    UPDATE games SET progress = json_set(
        json_remove(progress, '$.held'), '$.hold_reason', 'The teacher has paused the class.'
    ) WHERE group_code IS NOT NULL AND json_extract(progress, '$.held');
    UPDATE classes SET lesson = CAST(json_set(
        json_remove(CAST(lesson AS TEXT), '$.table.class_code'),
        '$.table.group', code,
        '$.table.allows_claims', json('false'),
        '$.table.keeps_answers', json('true')
    ) AS BLOB)
    """,
    # A class becomes one kind of event.
    """
    ALTER TABLE classes RENAME TO events;
    ALTER TABLE events RENAME COLUMN teacher TO host;
    ALTER TABLE events RENAME COLUMN lesson TO programme;
    ALTER TABLE events ADD COLUMN is_class INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE events ADD COLUMN deals INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE pupils RENAME TO entrants;
    ALTER TABLE entrants RENAME COLUMN class_code TO event_code;
    ALTER TABLE entrants ADD COLUMN presence TEXT NOT NULL DEFAULT 'entered';
    CREATE TABLE results (
        entrant INTEGER NOT NULL REFERENCES entrants ON DELETE CASCADE,
        game_code TEXT NOT NULL,
        deal INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        won INTEGER NOT NULL,
        winners INTEGER NOT NULL,
        grade BLOB,
        PRIMARY KEY (entrant, deal, game_code)
    ) WITHOUT ROWID;
    CREATE INDEX ungraded ON results (game_code) WHERE grade IS NULL;
    CREATE TABLE event_chat (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        code TEXT NOT NULL REFERENCES events ON DELETE CASCADE,
        account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        name TEXT NOT NULL,
        text TEXT NOT NULL
    );
    CREATE INDEX event_chat_by_event ON event_chat (code);
    CREATE INDEX event_chat_by_account ON event_chat (account)
    """,
    """
    CREATE TABLE challenges (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        sender INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        invited INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        opening BLOB NOT NULL,
        is_live INTEGER NOT NULL,
        expires REAL NOT NULL,
        is_declined INTEGER NOT NULL DEFAULT 0,
        is_hidden INTEGER NOT NULL DEFAULT 0,
        UNIQUE (sender, invited)
    );
    CREATE INDEX challenges_by_invited ON challenges (invited)
    """,
    # Answers get their game and time, and the classes so far get the gentle clock.
    """
    ALTER TABLE answers ADD COLUMN deal INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE answers ADD COLUMN at REAL NOT NULL DEFAULT 0;
    UPDATE games SET config = json_set(config, '$.gentle_seconds', 45)
    WHERE group_code IN (SELECT code FROM events WHERE is_class);
    UPDATE events SET
        deals = ifnull(json_extract(CAST(programme AS TEXT), '$.games'), 0),
        programme = CAST(json_set(CAST(programme AS TEXT), '$.table.gentle_seconds', 45) AS BLOB)
    WHERE is_class
    """,
    """
    CREATE TABLE club_invitations (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        hash TEXT NOT NULL UNIQUE,
        note TEXT NOT NULL,
        uses INTEGER NOT NULL,
        used INTEGER NOT NULL DEFAULT 0,
        ends REAL NOT NULL
    );
    CREATE TABLE entrance (ssh_line TEXT NOT NULL, link TEXT NOT NULL);
    ALTER TABLE accounts ADD COLUMN membership TEXT NOT NULL DEFAULT '';
    ALTER TABLE accounts ADD COLUMN invitation INTEGER
    """,
    # A seat carries its player's wins from one game of a match to the next.
    """
    ALTER TABLE seats ADD COLUMN wins INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX games_by_earlier_game ON games (json_extract(config, '$.follows'))
    """,
    """
    ALTER TABLE accounts ADD COLUMN last_class TEXT;
    ALTER TABLE accounts ADD COLUMN last_lesson REAL;
    UPDATE accounts SET (last_class, last_lesson) = (
        SELECT code, updated FROM entrants JOIN events ON code = event_code
        WHERE account = accounts.id AND is_class ORDER BY entrants.id DESC LIMIT 1
    )
    """,
    # A deck keeps each mistake beside the position that it asks. Stored estimates are out of date.
    """
    ALTER TABLE puzzles ADD COLUMN mistake TEXT NOT NULL DEFAULT '';
    ALTER TABLE puzzles ADD COLUMN played TEXT NOT NULL DEFAULT '';
    ALTER TABLE puzzles ADD COLUMN is_ready INTEGER NOT NULL DEFAULT 0;
    UPDATE puzzles SET mistake = record, is_ready = json_extract(solution, '$.exact');
    ALTER TABLE grades ADD COLUMN occasions TEXT NOT NULL DEFAULT '[]'
    """,
    """
    CREATE TABLE finished_lessons (
        account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        game TEXT NOT NULL,
        lesson TEXT NOT NULL,
        PRIMARY KEY (account, game, lesson)
    )
    """,
)


def migrate(db: sqlite3.Connection) -> None:
    """Takes the steps that the database lacks. Raises StoreError if a newer Alea wrote it."""
    if version_of(db) == len(STEPS):
        return
    lock_for_writing(db)  # Another process may be doing the same.
    version = version_of(db)
    if version > len(STEPS):
        raise StoreError("it was written by a newer Alea: upgrade this one")
    for step in STEPS[version:]:
        for statement in step.split(";"):
            db.execute(statement)
    db.execute(f"PRAGMA user_version = {len(STEPS)}")


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])
