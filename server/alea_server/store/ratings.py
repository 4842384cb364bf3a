"""An Elo rating for each game. docs/ladder.md gives the rules, and the reasons for them."""

from sqlite3 import Connection
from typing import NamedTuple

from alea import ladder
from alea.protocol import DAY, REMOTE, Rank, Rated
from alea_server import clock
from alea_server.table.saved_table import SavedTable

LEADERS = 20
PROVISIONAL_GAMES = 5
CHOICES_OF_A_CONTEST = 10  # Beating somebody who gave up sooner shows nothing.
MEETINGS_A_DAY = 5

_ONE = "account = ? AND game = ? AND bot = ?"


class Player(NamedTuple):
    """An account at one game, in person or as a bot."""

    account: int
    game: str
    bot: bool


class Rating(NamedTuple):
    points: int = ladder.FIRST_RATING
    games: int = 0

    @property
    def step(self) -> int:
        """The points between a loss and a win: 100 at first, and 16 in the long run."""
        return max(16, round(700 / (self.games + 7)))

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES

    def expected(self, rival: int) -> float:
        return 1 / (1 + 10 ** ((rival - self.points) / 400))


def follow(db: Connection, saved: SavedTable) -> list[Rated]:
    """Does what a table's latest change means for ratings. At the end, gives the new ones."""
    progress = saved.progress
    if progress.status != "over":
        if progress.is_staked:
            _stake(db, saved)
        return []
    rated = _end_ladder_game(db, saved) if progress.ladder else _end_meeting(db, saved)
    db.execute("DELETE FROM stakes WHERE code = ?", (saved.code,))
    return rated


# Against a rung


def _stake(db: Connection, saved: SavedTable) -> None:
    """Books the game as lost, once, so that no way of leaving it unfinished can be a way up."""
    if db.execute("INSERT OR IGNORE INTO stakes (code) VALUES (?)", (saved.code,)).rowcount:
        for player in _players(db, saved).values():
            if _rating(db, player).games:
                _book_loss(db, saved, player)


def _book_loss(db: Connection, saved: SavedTable, player: Player) -> None:
    rating, rung = _rating(db, player), ladder.rungs(player.game)[ladder.level_at(saved.info())]
    loss = round(rating.step * rating.expected(rung))
    _change(db, player, -loss, games=1, listed=False)
    db.execute(
        "REPLACE INTO stakes VALUES (?, ?, ?, ?)", (saved.code, player.account, loss, rating.step)
    )


def has_lapsed(db: Connection, saved: SavedTable) -> bool:
    """Whether a ladder game was begun without the rating that its player has now.

    It cannot count, or a newcomer could begin many games and finish only those that go well.
    """
    other = "SELECT 1 FROM stakes WHERE code = ? AND account IS NOT ?"
    return any(
        _rating(db, player).games and db.execute(other, (saved.code, player.account)).fetchone()
        for player in _players(db, saved).values()
    )


def _end_ladder_game(db: Connection, saved: SavedTable) -> list[Rated]:
    """A newcomer had nothing to stake, so only the first game that they finish counts."""
    _stake(db, saved)
    winners = saved.progress.winners
    staked = "SELECT loss, step FROM stakes WHERE code = ? AND account = ?"
    for seat, player in _players(db, saved).items():
        if not _rating(db, player).games:
            _book_loss(db, saved, player)
        if stake := db.execute(staked, (saved.code, player.account)).fetchone():
            loss, step = stake
            gain = round(step / len(winners)) if seat in winners else 0
            return [Rated(seat, _change(db, player, gain, games=0, listed=True), gain - loss)]
    return []


# Among clients


def _end_meeting(db: Connection, saved: SavedTable) -> list[Rated]:
    """A rated game counts for its people, and a standard one with a client's bot for that bot."""
    has_bot = any(seat.bot == REMOTE for seat in saved.seats)
    is_fair = has_bot and not saved.config.practice and ladder.is_standard(saved.new_game())
    if not (saved.progress.rated or is_fair):
        return []
    players = _players(db, saved)
    before = {seat: _rating(db, player) for seat, player in players.items()}

    def counts(seat: int, rival: int) -> bool:
        own, other = players[seat], players[rival]
        if own.account == other.account or not (own.bot or saved.progress.rated):
            return False
        if _gave_up(saved, seat):
            return _score(saved, seat, rival) == 0
        if _gave_up(saved, rival) and saved.progress.choices.get(rival, 0) < CHOICES_OF_A_CONTEST:
            return False
        is_known = before[seat].is_provisional or not before[rival].is_provisional
        return is_known and _meetings(db, own, other) <= MEETINGS_A_DAY

    rated = []
    for seat, player in players.items():
        surprises = [
            _score(saved, seat, rival) - before[seat].expected(before[rival].points)
            for rival in players
            if counts(seat, rival)
        ]
        if surprises:
            change = round(before[seat].step * sum(surprises) / len(surprises))
            listed = not _gave_up(saved, seat)
            rated.append(Rated(seat, _change(db, player, change, games=1, listed=listed), change))
    return rated


def _score(saved: SavedTable, seat: int, rival: int) -> float:
    own, other = saved.result.place(seat), saved.result.place(rival)
    return 0.5 if own == other else float(own < other)


def _gave_up(saved: SavedTable, seat: int) -> bool:
    """An unrated game has no forfeits, but a stand-in may have lost it."""
    winners, forfeits = saved.result
    return seat in forfeits or (saved.seats[seat].covered and seat not in winners)


def _meetings(db: Connection, player: Player, rival: Player) -> int:
    """The games that they have finished together in the last 24 hours."""
    # The + keeps SQLite from going through all of the rival's games for each of the player's.
    row = db.execute(
        "SELECT count(*) FROM seats own CROSS JOIN seats other USING (code)"
        " WHERE own.account = ? AND own.finished = 1 AND own.updated > ? AND +other.account = ?",
        (player.account, clock.now() - DAY, rival.account),
    ).fetchone()
    return int(row[0])


# The rows


def _players(db: Connection, saved: SavedTable) -> dict[int, Player]:
    """By seat. An account may have been deleted since it sat down."""
    rows = db.execute(
        "SELECT seat, account, bot FROM seats WHERE code = ? AND account", (saved.code,)
    )
    return {seat: Player(account, saved.config.game, bool(bot)) for seat, account, bot in rows}


def _rating(db: Connection, player: Player) -> Rating:
    row = db.execute(f"SELECT rating, games FROM ratings WHERE {_ONE}", player).fetchone()
    return Rating(*row or ())


def _change(db: Connection, player: Player, points: int, *, games: int, listed: bool) -> int:
    """Gives the new rating. Whoever is once `listed` stays on the board."""
    db.execute(
        "INSERT OR IGNORE INTO ratings VALUES (?, ?, ?, ?, 0, 0)", (*player, ladder.FIRST_RATING)
    )
    db.execute(
        "UPDATE ratings SET rating = rating + ?, games = games + ?, listed = listed OR ?"
        f" WHERE {_ONE}",
        (points, games, listed, *player),
    )
    return _rating(db, player).points


def merge(db: Connection, gone: int, kept: int) -> None:
    """Of two ratings at one game, the kept account's stands. A stake goes with its rating."""
    db.execute(
        "UPDATE stakes SET account = :kept WHERE account = :gone AND NOT EXISTS"
        " (SELECT 1 FROM games JOIN seats USING (code) JOIN ratings USING (game)"
        "  WHERE code = stakes.code AND seats.account = :gone"
        "  AND ratings.account = :kept AND ratings.bot = (seats.bot != ''))",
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
