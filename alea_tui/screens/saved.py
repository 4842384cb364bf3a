"""Lists of a player's games, and the screen for those that are not finished."""

from time import time

from textual.binding import Binding

from alea.client.phrases import standing
from alea.games import GAMES
from alea.protocol import AskGames, Discard, Event, Games, Join, Refused, SavedGame
from alea.text import counted
from alea_tui.kit.grid import Pane, Span, fit, span_width, text_width
from alea_tui.kit.layout import Window, centred, clamp, paragraph, scroll_bar
from alea_tui.kit.theme import Ink
from alea_tui.screens.page import Page, moving_keys

_UNITS = (("year", 365 * 86400), ("day", 86400), ("hour", 3600), ("minute", 60))


def age(game: SavedGame) -> str:
    seconds = time() - game.updated
    for unit, length in _UNITS:
        if seconds >= length:
            return f"{counted(int(seconds // length), unit)} ago"
    return "just now"


class GameList(Page):
    """The latest game first. The hub sends them a page at a time, as the cursor needs them."""

    BINDINGS = [*moving_keys(10)]
    finished: bool
    nothing: str

    def __init__(self) -> None:
        super().__init__()
        self.games: list[SavedGame] = []
        self.cursor = 0
        self._window = Window()
        self._more = False
        self._loaded = False

    @property
    def game(self) -> SavedGame:
        return self.games[self.cursor]

    @property
    def aside(self) -> str:
        return f"{self.cursor + 1} of {len(self.games)}{'+' * self._more}" if self.games else ""

    def on_mount(self) -> None:
        self.alea.link.send(AskGames(self.finished))

    def hear(self, event: Event) -> None:
        super().hear(event)
        if isinstance(event, Games) and event.finished == self.finished:
            self.games[event.skip :] = event.games
            self._more, self._loaded = event.more, True
            self.cursor = clamp(self.cursor, len(self.games))
        self.redraw()

    def move(self, rows: int) -> None:
        self.cursor = clamp(self.cursor + rows, len(self.games))
        if self._more and self.cursor >= len(self.games) - 2:
            self._more = False
            self.alea.link.send(AskGames(self.finished, len(self.games)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.games) or action == "back"

    def action_choose(self, index: int) -> None:
        """A click points at a game, and a second one opens it."""
        if index == self.cursor:
            self.action_open()
        self.action_move(index - self.cursor)

    def action_open(self) -> None:
        raise NotImplementedError

    def remarks(self, game: SavedGame, wide: bool) -> list[Span]:
        """What stands at the right of a game's row."""
        raise NotImplementedError

    def paint_list(self, pane: Pane) -> None:
        inside = pane.frame()
        if self._loaded and not self.games:
            centred(inside, self.nothing)
        shown = self._window.rows(self.cursor, len(self.games), inside.height)
        for y, index in enumerate(shown):
            game, chosen = self.games[index], index == self.cursor
            line = inside.part(0, y, height=1)
            line.on_click(f"choose({index})")
            title = f" {GAMES[game.table.game].title:12}"
            marker = ("▸" if chosen else " ", Ink.GOLD)
            x = line.spans(0, 0, marker, (title, Ink.CHOSEN if chosen else Ink.STRONG)) + 1
            wide = line.width >= 70
            remarks = self.remarks(game, wide)
            room, scores = line.width - x - span_width(*remarks) - 1, standing(game)
            if not wide or text_width(scores) > room:  # Half a score would read as another.
                scores = " : ".join(map(str, game.scores))
            line.write(x, 0, fit(scores, room))
            line.right(0, *remarks)
        scroll_bar(pane, shown, len(self.games))


class SavedScreen(GameList):
    heading = "Saved games"
    finished = False
    nothing = "No game is waiting. One that you leave is kept here."
    BINDINGS = [
        Binding("enter,c,space", "open", "Continue"),
        Binding("d,delete", "doubt", "Discard"),
        Binding("y", "discard", "Yes, discard it"),
        Binding("n", "keep", "No, keep it"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._doubted = ""  # the code of the game that the player is being asked about

    def hear(self, event: Event) -> None:
        super().hear(event)
        if isinstance(event, Games):
            self._doubted = ""
        elif isinstance(event, Refused) and event.code in ("busy", "no_table"):
            self.alea.link.send(AskGames(self.finished))  # Another window has been at work.

    def move(self, rows: int) -> None:
        self._doubted = ""
        super().move(rows)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("discard", "keep"):
            return bool(self._doubted)
        if action in ("open", "doubt") and self._doubted:
            return False
        return super().check_action(action, parameters)

    def action_open(self) -> None:
        self.alea.sit(Join(self.game.table.code))

    def action_doubt(self) -> None:
        self._doubted = self.game.table.code
        self.redraw()

    def action_keep(self) -> None:
        self.action_move(0)

    def action_discard(self) -> None:
        self.alea.link.send(Discard(self._doubted))
        self.action_keep()

    def remarks(self, game: SavedGame, wide: bool) -> list[Span]:
        if game.busy:
            return [("open in another window" if wide else "in use", Ink.BAD)]
        return [(age(game), Ink.MUTED)] if wide else []

    def paint(self, pane: Pane) -> None:
        self.paint_list(pane.part(0, 0, height=pane.height - 2))
        below = pane.part(2, pane.height - 2, pane.width - 4)
        if self._doubted:
            title = GAMES[self.game.table.game].title
            paragraph(below, f"Discard this game of {title} for good?", Ink.BAD)
        elif self.games:
            when = "Open in another window" if self.game.busy else f"Saved {age(self.game)}"
            players = ", ".join(seat.label for seat in self.game.table.seats)
            paragraph(below, f"{when}. {players}.", Ink.MUTED)
