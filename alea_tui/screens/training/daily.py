"""The day's result: the score, the streak, three lines for a friend, and the board."""

from alea.client import training as words
from alea.protocol import Daily, DailyRank
from alea_tui.games.art import BIG, SMALL, draw_die
from alea_tui.kit.grid import Pane, fit, wrap
from alea_tui.kit.layout import centred, paragraph
from alea_tui.kit.theme import Ink
from alea_tui.places.training import DailyPlace
from alea_tui.screens.page import PlacePage

_WIDTH = 64


class DailyPage(PlacePage[DailyPlace]):
    def paint_place(self, pane: Pane) -> None:
        daily = self.place.daily
        if not self.place.is_finished:
            if self.place.has_closed:
                centred(pane, self.place.closed_notice)
            return
        airy, has_board = pane.height >= 21, not self.state.welcome.local
        size = BIG if airy and pane.width >= 60 else SMALL
        board = _height_of_board(daily, min(pane.width, _WIDTH)) if has_board else 0
        rows = size.height + (9 if airy else 7)
        pane = pane.middle(_WIDTH, min(pane.height, rows + board))
        step = size.width + 2
        left = (pane.width - step * len(words.NUMERALS) + step - size.width) // 2
        for n, right in enumerate(daily.marks):
            ink = Ink.GOLD_DIE if right else Ink.BUST_DIE
            draw_die(pane, left + n * step, 0, words.NUMERALS[n], size, ink)
        y = size.height + airy
        pane.centre(y, (f"{words.score(daily)}. ", Ink.STRONG), (self.place.praise, Ink.GOLD))
        if daily.late:
            again = f" {words.TODAYS_ARE_OPEN}"
        else:
            again = f" {words.NEW_DAY}" if pane.width >= 60 else " More at 00:00 UTC."
        pane.centre(y + 1, (f"{words.streak(daily)}.", Ink.TEXT), (again, Ink.MUTED))
        if airy:
            y += 1
            pane.centre(y + 2, ("To copy to a friend:", Ink.MUTED))
        # No frame and nothing beside them, so that they can be selected.
        for row, line in enumerate(words.lines_to_share(daily), y + 3):
            pane.centre(row, (line, Ink.TEXT))
        if has_board and pane.height >= y + 10:
            self._paint_board(pane.part(0, y + 7), daily)

    def _paint_board(self, pane: Pane, daily: Daily) -> None:
        inside = pane.frame(self.place.board_title)
        if daily.unranked:
            why = words.WHY_UNRANKED[daily.unranked]
            inside = inside.part(0, paragraph(inside, why, Ink.MUTED))
        ranks = list(enumerate(daily.board, 1))[: inside.height]
        for y, (place, rank) in enumerate(ranks):
            _paint_rank(inside.part(0, y), place, rank, place == daily.place)
        if daily.place > len(ranks):
            pane.write(2, pane.height - 1, f" You are number {daily.place} ", Ink.GOLD)


def _height_of_board(daily: Daily, width: int) -> int:
    """The frame takes two rows, and four columns with its margins."""
    why = wrap(words.WHY_UNRANKED[daily.unranked], width - 4) if daily.unranked else []
    return len(why) + len(daily.board) + 2


def _paint_rank(line: Pane, place: int, rank: DailyRank, is_mine: bool) -> None:
    lost = f"{100 * rank.lost:5.1f} given away" if line.width >= 50 else f"{-100 * rank.lost:6.1f}"
    lost = lost if rank.lost else " " * len(lost)
    end = line.right(0, (f"{rank.score} of 5 ", Ink.STRONG), (lost, Ink.MUTED))
    name = fit(rank.name, end - 5), Ink.GOLD if is_mine else Ink.TEXT
    line.spans(0, 0, (f"{place:>2}{'▸' if is_mine else ' '} ", Ink.MUTED), name)
