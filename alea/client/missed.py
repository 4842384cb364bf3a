"""What has happened at a player's tables in their absence, in words."""

from collections.abc import Iterator

from alea.client.phrases import new_rating, rivals, standing, title
from alea.protocol import MissedGame, Rated, SavedGame
from alea.results import Result

HEADING = "News of your games"


def headline(missed: MissedGame) -> str:
    table = missed.game.table
    against = rivals(table, missed.game.mine)
    return f"{title(table)}{f' against {against}' if against else ''}, table {table.code}"


def what_happened(missed: MissedGame) -> Iterator[str]:
    """Gives sentences on all but the chat."""
    game = missed.game
    if missed.late:
        yield f"Your clock ran out{_cost_of_lateness(game)}."
    if game.table.status == "over":
        names = [seat.label for seat in game.table.seats]
        yield f"The game is over. {Result(game.winners, game.table.forfeits).sentence(names)}"
        yield f"The score: {standing(game)}."
    if missed.rating is not None:
        yield new_rating(Rated(game.mine[0], missed.rating, missed.change))


def _cost_of_lateness(game: SavedGame) -> str:
    table = game.table
    if not set(game.mine).isdisjoint(table.forfeits):
        return ", and you have forfeited"
    if table.status == "over":
        return ", and a bot played on for you"
    kept = ". A bot keeps your seat until you go back"
    others = (who for seat, who in enumerate(table.seats) if seat not in game.mine)
    if any(not who.bot for who in others):
        return f"{kept}, and till then a rival may claim your forfeit"
    return f"{kept}, and the game still counts on the ladder" if table.ladder else kept
