"""Lists of a player's games, and the page for those that are not finished."""

from functools import partial
from time import time

from alea.client.keeping import kept_until
from alea.client.phrases import discard_question, forfeited, players, standing, title
from alea.client.turns import whose_turn
from alea.protocol import Discard, Join, Refusal, Refused, SavedGame
from alea.text import counted
from alea_tui.client.history import OwnGames
from alea_tui.client.session import News, Session
from alea_tui.kit.grid import Pane, Span, fit, span_width, text_width
from alea_tui.kit.keys import Key, moving_keys
from alea_tui.kit.layout import centred, paragraph
from alea_tui.kit.listing import Listing
from alea_tui.kit.theme import Ink
from alea_tui.screens.base import SessionPage

_UNITS = (("year", 365 * 86400), ("day", 86400), ("hour", 3600), ("minute", 60))
_WIDE = 70
_OUTDATING = (Refusal.BUSY, Refusal.NO_TABLE, Refusal.STARTED)


def age(game: SavedGame) -> str:
    seconds = time() - game.updated
    for unit, length in _UNITS:
        if seconds >= length:
            return f"{counted(int(seconds // length), unit)} ago"
    return "just now"


def who_played(game: SavedGame) -> str:
    """Lists the players, after any who have forfeited, which the scores do not show."""
    return "; ".join(filter(None, (forfeited(game.table), ", ".join(players(game.table)))))


def outdates_saved_games(news: News) -> bool:
    """Whether another window, or another player, has been at work on them."""
    return isinstance(news, Refused) and news.code in _OUTDATING


class GameList(SessionPage):
    """The latest game first. They are fetched a page at a time, as the cursor needs them."""

    finished: bool
    nothing: str

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.games: Listing[SavedGame] = Listing(
            identity=lambda game: game.table.code, on_move=self.moved, on_open=self.open_game
        )
        self._fetched: OwnGames | None = None

    @property
    def corner(self) -> str:
        more = "+" if self._fetched and self._fetched.has_more else ""
        return f"{self.games.index + 1} of {len(self.games)}{more}" if self.games else ""

    def open_game(self) -> None:
        raise NotImplementedError

    def remarks(self, game: SavedGame, wide: bool) -> list[Span]:
        """What stands at the right of a game's row."""
        raise NotImplementedError

    def keys(self) -> list[Key]:
        return [*moving_keys(self.games.move, 10), self.back_key]

    async def load(self, fetched: OwnGames | None = None) -> None:
        """The next page of those fetched, or else the first page anew."""
        fetched = fetched or OwnGames(self.session, self.finished)
        await fetched.load_more()
        self._fetched = fetched
        self.games.fill(fetched.loaded)

    def moved(self) -> None:
        if self._fetched and self._fetched.has_more and self.games.index >= len(self.games) - 2:
            self.work(self.load, self._fetched)

    def paint_list(self, pane: Pane) -> None:
        inside = pane.frame()
        if self._fetched and not self.games:
            centred(inside, self.nothing)
        for line, game, chosen in self.games.rows(inside, pane):
            ink, wide = Ink.CHOSEN if chosen else Ink.STRONG, line.width >= _WIDE
            x = line.write(1, 0, f" {title(game.table):12}", ink) + 1
            remarks = self.remarks(game, wide)
            room, scores = line.width - x - span_width(*remarks) - 1, standing(game, levels=True)
            if not wide or text_width(scores) > room:  # Half a score would read as another.
                scores = " : ".join(map(str, game.scores))
            if len(scores) > room:
                scores = scores.replace(" ", "")
            line.write(x, 0, fit(scores, room))
            line.right(0, *remarks)


class SavedPage(GameList):
    heading = "Saved games"
    finished = False
    nothing = "No game is waiting. One that you leave is kept here."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._doubted: SavedGame | None = None  # the game that the player is being asked about

    def on_mount(self) -> None:
        self.work(self.load)

    def follow(self, news: News) -> None:
        if outdates_saved_games(news):
            self.work(self.load)

    def keys(self) -> list[Key]:
        if self._doubted:
            label = "Yes, resign it" if self._doubted.table.staked else "Yes, discard it"
            yes = Key("y", label, partial(self._discard, self._doubted))
            return [yes, Key("n", "No, keep it", self.moved), *super().keys()]
        return [
            Key("enter c space", "Continue", self.open_game, when=bool(self.games)),
            Key("d delete", "Discard", self._doubt, when=bool(self.games)),
            *super().keys(),
        ]

    def moved(self) -> None:
        self._doubted = None
        super().moved()

    def open_game(self) -> None:
        self.session.sit(Join(self.games.item.table.code))

    def _doubt(self) -> None:
        self._doubted = self.games.item

    def _discard(self, game: SavedGame) -> None:
        self._doubted = None
        self.session.send(Discard(game.table.code))
        self.work(self.load)

    def remarks(self, game: SavedGame, wide: bool) -> list[Span]:
        if game.busy:
            return [("open in another window" if wide else "in use", Ink.BAD)]
        if game.table.turn in game.mine:
            return [("your turn", Ink.GOLD)]
        kinds = {
            "forfeit": not set(game.mine).isdisjoint(game.table.forfeits),
            "practice": game.table.practice,
            "rematch": game.table.rematch,
            "ladder": game.table.ladder,
        }
        kind = next((kind for kind, holds in kinds.items() if holds), "")
        return [(kind, Ink.TEXT), (f"  {age(game)}" if wide else "", Ink.MUTED)]

    def paint(self, pane: Pane) -> None:
        top = pane.height - (2 if pane.width >= _WIDE else 3)
        self.paint_list(pane.part(0, 0, height=top))
        below = pane.part(2, top, pane.width - 4)
        if self._doubted:
            paragraph(below, discard_question(self._doubted), Ink.BAD)
        elif self.games:
            game = self.games.item
            when = "Open in another window" if game.busy else f"Saved {age(game)}"
            if turn := whose_turn(game, time()):
                when = f"It is {turn}"
            if kept := kept_until(game.expires, time()):
                when = f"{when}; {kept}"
            paragraph(below, f"{when}. {game.table.code}: {who_played(game)}.", Ink.MUTED)
