"""A rating for each game, by the Plackett-Luce model."""

from sqlite3 import Connection

from alea.protocol import Rank
from alea_server.table.saved_table import SavedTable

LEADERS = 20


def rate(db: Connection, saved: SavedTable) -> None:
    """Winners come first, then the others who stayed, and last whoever walked out first."""
    from openskill.models import PlackettLuce

    game, model = saved.config.game, PlackettLuce()
    places = {
        holder.account: (2, -holder.left_at)
        if holder.left_at
        else (seat not in saved.progress.winners, 0)
        for seat, holder in enumerate(saved.seats)
        if db.execute("SELECT 1 FROM accounts WHERE id = ?", (holder.account,)).fetchone()
    }
    order = sorted(set(places.values()))
    if len(places) < 2 or (len(order) == 1 and not saved.progress.winners):
        return
    known = "SELECT mu, sigma FROM ratings WHERE account = ? AND game = ?"
    teams = [[model.rating(*db.execute(known, (who, game)).fetchone() or ())] for who in places]
    rated = model.rate(teams, ranks=[order.index(place) for place in places.values()])
    for account, (new,) in zip(places, rated, strict=True):
        # The cautious estimate, so that one lucky game does not top the board. It starts at 1000.
        shown = round(1000 + 40 * new.ordinal())
        db.execute(
            "INSERT INTO ratings VALUES (?, ?, ?, ?, ?, 1) ON CONFLICT (account, game) DO UPDATE"
            " SET mu = excluded.mu, sigma = excluded.sigma, rating = excluded.rating,"
            " games = games + 1",
            (account, game, new.mu, new.sigma, shown),
        )


def ratings_of(db: Connection, account: int) -> dict[str, int]:
    return dict(db.execute("SELECT game, rating FROM ratings WHERE account = ?", (account,)))


def leaders(db: Connection, game: str) -> tuple[Rank, ...]:
    rows = db.execute(
        "SELECT name, rating, games FROM ratings JOIN accounts ON id = account"
        " WHERE game = ? ORDER BY rating DESC LIMIT ?",
        (game, LEADERS),
    )
    return tuple(Rank(*row) for row in rows)
