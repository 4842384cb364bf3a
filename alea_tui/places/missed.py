"""What has happened at a player's tables in their absence."""

from collections.abc import Iterator

from alea.client.phrases import new_rating, rivals, standing, title
from alea.protocol import AskMissed, Missed, MissedGame, Rated, SavedGame
from alea.results import Result
from alea.text import counted
from alea_tui.client.session import Session
from alea_tui.places.actions import Action, Close, Effect, GoTo, Quit
from alea_tui.places.place import Place


async def look_for_missed(session: Session) -> Effect:
    """Opens the news, if there is any. The hub keeps it until it has been read."""
    session.state.missed[:] = (await session.ask(AskMissed(keep=True), Missed)).games
    return GoTo(MissedPlace) if session.state.missed else None


class MissedPlace(Place):
    """It comes unasked, so none of the keys that were meant for another place closes it."""

    heading = "News of your games"
    _is_putting_away = False

    @property
    def corner(self) -> str:
        return counted(len(self.state.missed), "game")

    async def load(self) -> None:
        """Takes all the news from the hub, for a front end that tells it at once."""
        while (await self.session.ask(AskMissed(), Missed)).games:
            pass  # They come a few at a time, and the state gathers them.
        # The screens may have fetched some of it before, which the hub then kept.
        self.state.missed[:] = {_gist(missed): missed for missed in self.state.missed}.values()

    def arrive(self) -> Effect:
        return None  # `look_for_missed` has fetched the first few.

    def sentences(self) -> list[str]:
        sentences = [f"{self.heading}:"] if self.state.missed else []
        for missed in self.state.missed:
            sentences += [f"{headline(missed)}.", *what_happened(missed), *what_was_said(missed)]
        return sentences

    def actions(self) -> list[Action]:
        return [Action("read", "I have read this", "x", self._put_away)]

    async def _put_away(self) -> Effect:
        """What has happened since the place opened takes the place of what was read."""
        if self._is_putting_away:  # A second tap would take the next few from the hub, unseen.
            return None
        read = set(map(_gist, self.state.missed))
        self._is_putting_away = True
        try:
            told = (await self.session.ask(AskMissed(), Missed)).games
        finally:
            self._is_putting_away = False
        self.state.missed[:] = [missed for missed in told if _gist(missed) not in read]
        return None if self.state.missed else Close()

    def close(self) -> Effect:
        return Quit()


def _gist(missed: MissedGame) -> object:
    return missed.game.table.code, missed.game.table.status, missed.late, missed.said


def what_was_said(missed: MissedGame) -> list[str]:
    return [f"{line.name} said: {line.text}" for line in missed.said]


def headline(missed: MissedGame) -> str:
    table = missed.game.table
    against = rivals(table, missed.game.mine)
    game = f"{title(table)} against {against}" if against else title(table)
    return f"{game}, table {table.code}"


def what_happened(missed: MissedGame) -> Iterator[str]:
    """Yields sentences on all but the chat."""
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
