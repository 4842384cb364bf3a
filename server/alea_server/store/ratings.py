"""An Elo rating for each game. docs/ladder.md gives the rules, and the reasons for them."""

from sqlite3 import Connection
from typing import NamedTuple

from alea import ladder
from alea.protocol import DAY, Rank, Rated
from alea_server import clock
from alea_server.table.saved_table import SavedTable

LEADERS = 20
PROVISIONAL_GAMES = 5
CHOICES_OF_A_CONTEST = 10  # Beating somebody who gave up sooner shows nothing.
MEETINGS_A_DAY = 5

_ONE = "account = ? AND game = ? AND bot = ?"


class Player(NamedTuple):
    """A player is an account at one game, in person or as a bot."""

    account: int
    game: str
    bot: bool


class Rating(NamedTuple):
    points: int = ladder.FIRST_RATING
    games: int = 0

    @property
    def step(self) -> int:
        """Returns the points between a loss and a win: 100 at first, and 16 in the long run."""
        return max(16, round(700 / (self.games + 7)))

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES

    def expected(self, rival: int) -> float:
        """Returns Elo's expected score against a rival with so many points."""
        return 1 / (1 + 10 ** ((rival - self.points) / 400))


def rate(db: Connection, saved: SavedTable) -> list[Rated]:
    """Moves the ratings of a game that has just ended, and returns the new ones."""
    players = _players(db, saved)
    before = {seat: _rating(db, player) for seat, player in players.items()}
    rated = []
    for seat, player in players.items():
        surprises = [
            _score(saved, seat, rival) - before[seat].expected(points)
            for rival, points in _rivals(db, saved, seat, players, before).items()
        ]
        if surprises:
            change = round(before[seat].step * sum(surprises) / len(surprises))
            rating = _add_game(db, player, change, listed=not _gave_up(saved, seat))
            rated.append(Rated(seat, rating, change))
    return rated


def _rivals(
    db: Connection,
    saved: SavedTable,
    seat: int,
    players: dict[int, Player],
    before: dict[int, Rating],
) -> dict[int, int]:
    """Returns the seats against which the game counts for this one, with their ratings."""
    own = players[seat]
    if saved.progress.ladder:
        return {1 - seat: ladder.rungs(own.game)[ladder.level_at(saved.info())]}
    # A rated game counts for its people, and a standard one with a client's bot for that bot.
    may_count = saved.config.rated and not saved.config.practice
    is_fair = own.bot and may_count and ladder.is_standard(saved.new_game())
    if not (saved.progress.rated or is_fair):
        return {}

    def counts(rival: int) -> bool:
        """Says whether the result against this rival moves the seat's rating."""
        if own.account == players[rival].account:
            return False
        if _gave_up(saved, seat):
            return _score(saved, seat, rival) == 0
        if _gave_up(saved, rival) and saved.progress.choices.get(rival, 0) < CHOICES_OF_A_CONTEST:
            return False
        is_known = before[seat].is_provisional or not before[rival].is_provisional
        return is_known and _meetings(db, own, players[rival]) <= MEETINGS_A_DAY

    return {rival: before[rival].points for rival in players if counts(rival)}


def _score(saved: SavedTable, seat: int, rival: int) -> float:
    """Returns 1 if the seat placed above the rival, 0.5 for a tie, and 0 otherwise."""
    own = saved.result.place(seat)
    other = saved.result.place(rival)
    return 0.5 if own == other else float(own < other)


def _gave_up(saved: SavedTable, seat: int) -> bool:
    """Says whether the seat resigned or forfeited, or left a stand-in to lose for it."""
    winners, forfeits = saved.result
    return seat in forfeits or (saved.seats[seat].covered and seat not in winners)


def _meetings(db: Connection, player: Player, rival: Player) -> int:
    """Returns how many games the two have finished together in the last 24 hours."""
    # The + keeps SQLite from going through all of the rival's games for each of the player's.
    row = db.execute(
        "SELECT count(*) FROM seats own CROSS JOIN seats other USING (code)"
        " WHERE own.account = ? AND own.finished = 1 AND own.updated > ? AND +other.account = ?",
        (player.account, clock.now() - DAY, rival.account),
    ).fetchone()
    return int(row[0])


# The rows


def _players(db: Connection, saved: SavedTable) -> dict[int, Player]:
    """Returns the players by seat. An account may have been deleted since it sat down."""
    rows = db.execute(
        "SELECT seat, account, bot FROM seats WHERE code = ? AND account", (saved.code,)
    )
    return {seat: Player(account, saved.config.game, bool(bot)) for seat, account, bot in rows}


def _rating(db: Connection, player: Player) -> Rating:
    row = db.execute(f"SELECT rating, games FROM ratings WHERE {_ONE}", player).fetchone()
    return Rating(*row) if row else Rating()


def _add_game(db: Connection, player: Player, points: int, *, listed: bool) -> int:
    """Counts a game, and returns the new rating. Whoever is once `listed` stays on the board."""
    db.execute(
        "INSERT OR IGNORE INTO ratings VALUES (?, ?, ?, ?, 0, 0)", (*player, ladder.FIRST_RATING)
    )
    db.execute(
        "UPDATE ratings SET rating = rating + ?, games = games + 1, listed = listed OR ?"
        f" WHERE {_ONE}",
        (points, listed, *player),
    )
    return _rating(db, player).points


def games_of(db: Connection, player: Player) -> int:
    return _rating(db, player).games


def merge(db: Connection, gone: int, kept: int) -> None:
    """Merges two accounts' ratings. The one from more games stands, or else the kept account's."""
    db.execute(
        "DELETE FROM ratings AS own WHERE account = :kept AND games < (SELECT games FROM ratings"
        " WHERE account = :gone AND game = own.game AND bot = own.bot)",
        {"gone": gone, "kept": kept},
    )
    db.execute("UPDATE OR IGNORE ratings SET account = ? WHERE account = ?", (kept, gone))


def ratings_of(db: Connection, account: int, bot: bool = False) -> dict[str, Rating]:
    rows = db.execute(
        "SELECT game, rating, games FROM ratings WHERE account = ? AND bot = ?", (account, bot)
    )
    return {game: Rating(points, games) for game, points, games in rows}


def leaders(db: Connection, game: str, bots: bool = False) -> tuple[Rank, ...]:
    rows = db.execute(
        "SELECT name, rating, games FROM ratings JOIN accounts ON id = account"
        " WHERE game = ? AND bot = ? AND listed ORDER BY rating DESC LIMIT ?",
        (game, bots, LEADERS),
    )
    return tuple(Rank(*row) for row in rows)
