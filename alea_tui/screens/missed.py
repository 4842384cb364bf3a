"""The page that tells what has happened at a player's tables in their absence."""

from collections.abc import Iterator

from alea.client.missed import HEADING, headline, what_happened
from alea.protocol import AskMissed, Missed, MissedGame
from alea.text import counted
from alea_tui.client.session import Session
from alea_tui.kit.grid import Pane, Span, wrap
from alea_tui.kit.keys import Key, moving_keys
from alea_tui.kit.listing import Scroll, scroll_bar
from alea_tui.kit.theme import Ink
from alea_tui.screens.base import SessionPage

_PAGE = 10
_INDENT = "  "


async def show_missed(page: SessionPage) -> None:
    """Opens any news over the lobby or the home screen. The hub keeps it until it is read."""
    page.state.missed[:] = (await page.session.ask(AskMissed(keep=True), Missed)).games
    if page.state.missed and page.is_active:
        page.open(MissedPage(page.session))


def _gist(missed: MissedGame) -> object:
    return missed.game.table.code, missed.game.table.status, missed.late, missed.said


class MissedPage(SessionPage):
    """It comes unasked, so none of the keys that were meant for another page closes it."""

    heading = HEADING

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._scroll = Scroll()

    @property
    def corner(self) -> str:
        return counted(len(self.state.missed), "game")

    def keys(self) -> list[Key]:
        return [
            *moving_keys(self._scroll.move, _PAGE),
            Key("x", "I have read this", lambda: self.work(self._put_away)),
            Key("space", "Read on", lambda: self._scroll.move(_PAGE)),
            Key("enter escape q", None, lambda: self.tell("Press x once you have read this.")),
        ]

    async def _put_away(self) -> None:
        """What has happened since the page opened takes the place of what was read."""
        read = set(map(_gist, self.state.missed))
        told = (await self.session.ask(AskMissed(), Missed)).games
        self.state.missed[:] = [missed for missed in told if _gist(missed) not in read]
        self._scroll = Scroll()
        if not self.state.missed and self.is_active:
            self.app.pop_screen()

    def close(self) -> None:
        """Only a window that is too small offers this, and it quits as the lobby's does."""
        self.app.exit()

    def paint(self, pane: Pane) -> None:
        inside = pane.frame()
        rows = list(self._rows(inside.width))
        shown = self._scroll.shown(inside, len(rows))
        for y, index in enumerate(shown):
            inside.spans(0, y, rows[index])
        scroll_bar(pane, shown, len(rows), self._scroll.move)

    def _rows(self, width: int) -> Iterator[Span]:
        for number, missed in enumerate(self.state.missed):
            if number:
                yield "", Ink.TEXT
            yield from ((row, Ink.GOLD) for row in wrap(headline(missed), width))
            for text in what_happened(missed):
                yield from ((row, Ink.STRONG) for row in wrap(text, width))
            for line in missed.said:
                # Only a line's first row starts at the margin, so nobody can pose as another.
                first, *rest = wrap(f"{line.name} said: {line.text}", width - len(_INDENT))
                yield first, Ink.TEXT
                yield from ((_INDENT + row, Ink.TEXT) for row in rest)
