"""The day's result: the score, the streak, three lines for a friend, and the board."""

from alea.client import training as words
from alea.protocol import AskDaily, Daily, DailyRank
from alea.text import counted
from alea_tui.client.session import Session
from alea_tui.games.art import BIG, SMALL, draw_die
from alea_tui.kit.grid import Pane, fit
from alea_tui.kit.keys import Key
from alea_tui.kit.layout import paragraph
from alea_tui.kit.theme import Ink
from alea_tui.screens.base import SessionPage
from alea_tui.screens.training.progress import ProgressPage
from alea_tui.screens.training.puzzle import PuzzlePage

_NUMERALS = ("I", "II", "III", "IV", "V")
_PRAISE = ("Errare humanum est.", "Errare humanum est.", "Perge!", "Bene!", "Optime!", "Perfecte!")


class DailyPage(SessionPage):
    """Until all five are answered, it has the puzzles' page on top of it."""

    heading = "The daily five"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._daily = Daily("")

    @property
    def corner(self) -> str:
        return self._daily.date

    def on_screen_resume(self) -> None:
        self.work(self._load)

    async def _load(self) -> None:
        self._daily = await self.session.ask(AskDaily(self._daily.date), Daily)
        if self.is_active and not words.is_finished(self._daily):
            self.open(PuzzlePage(self.session, self._daily, if_left=self.close))

    def keys(self) -> list[Key]:
        is_finished = words.is_finished(self._daily)
        return [
            Key("c", "Copy", self._copy, when=is_finished),
            Key("m", "Train", lambda: self.open(ProgressPage(self.session)), when=is_finished),
            self.back_key,
        ]

    def _copy(self) -> None:
        self.app.copy_to_clipboard("\n".join(words.lines_to_share(self._daily)))
        self.tell("Copied, if your terminal allows it. If not, hold Shift and select the lines.")

    def paint(self, pane: Pane) -> None:
        if not words.is_finished(daily := self._daily):
            return
        airy, has_board = pane.height >= 21, not self.state.welcome.local
        size = BIG if airy and pane.width >= 60 else SMALL
        board = (len(daily.board) + 2 + 2 * (not daily.place)) * has_board
        rows = size.height + 7 + 2 * airy
        pane = pane.middle(64, min(pane.height, rows + board))
        step = size.width + 2
        left = (pane.width - step * len(_NUMERALS) + step - size.width) // 2
        for n, right in enumerate(daily.marks):
            ink = Ink.GOLD_DIE if right else Ink.BUST_DIE
            draw_die(pane, left + n * step, 0, _NUMERALS[n], size, ink)
        y = size.height + airy
        pane.centre(
            y, (f"{words.score(daily)}. ", Ink.STRONG), (_PRAISE[sum(daily.marks)], Ink.GOLD)
        )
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
        inside = pane.frame(f"Today's board: {counted(daily.finishers, 'player')}")
        if not daily.place:
            inside = inside.part(0, paragraph(inside, words.GUESTS_UNRANKED, Ink.MUTED))
        ranks = list(enumerate(daily.board, 1))[: inside.height]
        for y, (place, rank) in enumerate(ranks):
            _paint_rank(inside.part(0, y), place, rank, place == daily.place)
        if daily.place > len(ranks):
            pane.write(2, pane.height - 1, f" You are number {daily.place} ", Ink.GOLD)


def _paint_rank(line: Pane, place: int, rank: DailyRank, is_mine: bool) -> None:
    lost = f"{100 * rank.lost:5.1f} given away" if line.width >= 50 else f"{-100 * rank.lost:6.1f}"
    lost = lost if rank.lost else " " * len(lost)
    end = line.right(0, (f"{rank.score} of 5 ", Ink.STRONG), (lost, Ink.MUTED))
    name = fit(rank.name, end - 5), Ink.GOLD if is_mine else Ink.TEXT
    line.spans(0, 0, (f"{place:>2}{'▸' if is_mine else ' '} ", Ink.MUTED), name)
