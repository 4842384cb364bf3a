"""Lists of a player's games, and above the past ones their results and their accuracy."""

from collections.abc import Iterator
from typing import Any, TypeVar

from alea.games import GAMES
from alea_tui.kit.graph import paint_columns
from alea_tui.kit.grid import Pane, fit, span_width, text_width
from alea_tui.kit.layout import centred
from alea_tui.kit.theme import Ink
from alea_tui.places.games import GameListPlace, PastPlace
from alea_tui.places.place import Row
from alea_tui.screens.list_page import ListPage
from alea_tui.screens.page import span_of

G = TypeVar("G", bound=GameListPlace)


class GameListPage(ListPage[G]):
    """Lines the games' scores up, and never cuts one: half a score would read as another."""

    wide = 74

    @property
    def corner(self) -> str:
        more = "+" if self.place.has_more else ""
        return f"{self.listing.index + 1} of {len(self.listing)}{more}" if self.listing else ""

    def lines(self, frame: Pane, inside: Pane) -> Iterator[tuple[Pane, Any, bool]]:
        return self.listing.rows(inside, frame)

    def paint_row(self, line: Pane, row: Row, is_chosen: bool, is_wide: bool) -> None:
        x = line.write(1, 0, f" {row.title.text:12}", Ink.CHOSEN if is_chosen else Ink.STRONG) + 1
        remarks = self.remarks(row, is_wide)
        room = line.width - x - span_width(*remarks) - 1
        (scores,) = row.details
        text, _ = span_of(scores, is_wide and text_width(scores.text) <= room)
        if len(text) > room:
            text = text.replace(" ", "")
        line.write(x, 0, fit(text, room))
        line.right(0, *remarks)

    def remarks(self, row: Row, is_wide: bool) -> list[tuple[str, Ink]]:
        first, *others = (span_of(words, is_wide) for words in row.remarks)
        return [first, *((f"  {text}", ink) for text, ink in others if text)]


class PastPage(GameListPage[PastPlace]):
    def remarks(self, row: Row, is_wide: bool) -> list[tuple[str, Ink]]:
        """Returns the game's age, outcome and accuracy, padded to stand in columns."""
        age, outcome, accuracy = (span_of(words, is_wide) for words in row.remarks)
        return [
            (f"{age[0]}  " if is_wide else "", age[1]),
            (outcome[0].ljust(4), outcome[1]),
            (accuracy[0].rjust(10 if is_wide else 5), accuracy[1]),
        ]

    def paint_place(self, pane: Pane) -> None:
        if pane.width >= 78 and pane.height >= 18:
            top = len(GAMES) + 3
            self._paint_tallies(pane.part(0, 0, 40, top).frame("Your results"))
            self._paint_trend(pane.part(40, 0, height=top).frame("Your accuracy"))
        else:
            top = 2
            self._paint_in_brief(pane)
        self.paint_list(pane.part(0, top))
        if self.listing:
            pane.part(0, top, pane.width - 1).right(0, (" accuracy ", Ink.MUTED))

    def _paint_in_brief(self, pane: Pane) -> None:
        played = sum(tally.played for tally in self.place.tallies)
        won = sum(tally.won for tally in self.place.tallies)
        if played:
            pane.write(1, 0, f"Played {played}, won {won / played:.0%}.")
        if trend := self.place.trend_words():
            words = f"Accuracy: {trend}." if pane.width >= 48 else f"{trend}."
            pane.line(1, 1, (words, Ink.MUTED))

    def _paint_tallies(self, pane: Pane) -> None:
        rated = any(tally.rating is not None for tally in self.place.tallies)
        pane.right(0, (f"played   won{'  rating' if rated else ''}", Ink.MUTED))
        tallies = {tally.game: tally for tally in self.place.tallies if tally.played}
        for y, (name, game) in enumerate(GAMES.items(), 1):
            tally = tallies.get(name)
            pane.write(0, y, game.title, Ink.TEXT if tally else Ink.MUTED)
            if tally:
                rating = f"{tally.rating or '':>8}" if rated else ""
                pane.right(y, (f"{tally.played}{tally.won / tally.played:6.0%}{rating}", Ink.TEXT))

    def _paint_trend(self, pane: Pane) -> None:
        if not (trend := self.place.trend()):
            centred(pane, "How well you chose, game by game, appears here.")
            return
        graph = pane.part(0, 0, height=pane.height - 1)
        step = min(4, graph.width // len(trend))
        for index, accuracy in enumerate(trend):
            ink = Ink.GOLD if index == len(trend) - 1 else Ink.MUTED
            paint_columns(graph.part(index * step, 0), [accuracy] * (step - 1), ink)
        pane.write(0, pane.height - 1, self.place.trend_words())
