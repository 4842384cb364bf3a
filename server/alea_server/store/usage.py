"""What each account stores."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from alea_server.store.damage import connect

# SQLite counts a text's length in characters, which are bytes in nearly all of these.
_USAGE = """
    WITH
    game_sizes AS (
        SELECT account, count(*) AS number, sum(
            length(config) + length(progress)
            + (SELECT total(length(moves.moves)) FROM moves WHERE moves.code = games.code)
        ) AS size
        FROM (SELECT DISTINCT code, account FROM seats WHERE account IS NOT NULL)
        JOIN games USING (code) GROUP BY account
    ),
    pack_sizes AS (
        SELECT account, count(*) AS number, sum(length(content)) AS size
        FROM packs GROUP BY account
    ),
    class_sizes AS (
        SELECT host AS account, count(*) AS number, sum(length(programme) + (
            SELECT total(length(question) + length(answer) + length(given))
            FROM entrants JOIN answers ON pupil = entrants.id WHERE event_code = events.code
        )) AS size
        FROM events GROUP BY host
    ),
    puzzle_sizes AS (
        SELECT account, count(*) AS number,
            sum(length(position || memory || solution || record || mistake)) AS size
        FROM puzzles GROUP BY account
    )
    SELECT
        id,
        name,
        EXISTS (SELECT 1 FROM keys WHERE account = id AND fingerprint NOT LIKE 'WEB:%'),
        EXISTS (SELECT 1 FROM keys WHERE account = id AND fingerprint LIKE 'WEB:%'),
        seen,
        ifnull(game_sizes.number, 0),
        ifnull(pack_sizes.number, 0),
        ifnull(class_sizes.number, 0),
        ifnull(puzzle_sizes.number, 0),
        CAST(
            ifnull(game_sizes.size, 0) + ifnull(pack_sizes.size, 0)
            + ifnull(class_sizes.size, 0) + ifnull(puzzle_sizes.size, 0) AS INTEGER
        ) AS whole_size
    FROM accounts
    LEFT JOIN game_sizes ON game_sizes.account = id
    LEFT JOIN pack_sizes ON pack_sizes.account = id
    LEFT JOIN class_sizes ON class_sizes.account = id
    LEFT JOIN puzzle_sizes ON puzzle_sizes.account = id
    ORDER BY whole_size DESC, name
"""


class Usage(NamedTuple):
    account_id: int
    name: str
    has_ssh_key: bool
    has_browser: bool
    seen: float
    games: int
    packs: int
    classes: int
    puzzles: int
    size: int  # in bytes, without indexes; a shared game counts for each of its players


def read_usage(database: Path) -> list[Usage]:
    """Returns each account's usage, the largest first, by a connection that no move waits for."""
    with closing(connect(database, "mode=ro")) as db:
        return [Usage(*row) for row in db.execute(_USAGE)]
