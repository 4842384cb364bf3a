"""The day's result: the score, the streak, three lines for a friend, and the board."""

from msgspec.structs import replace

from alea.client import training as words
from alea.protocol import Daily, DailyChanged, DailyRank
from alea.text import counted
from alea_tui.client.session import News, Session
from alea_tui.client.training import daily_of
from alea_tui.games.art import BIG, SMALL, draw_die
from alea_tui.kit.grid import Pane, fit, wrap
from alea_tui.kit.keys import Key
from alea_tui.kit.layout import centred, paragraph
from alea_tui.kit.theme import Ink
from alea_tui.screens.base import SessionPage
from alea_tui.screens.training.progress import ProgressPage
from alea_tui.screens.training.puzzle import PuzzlePage

_WIDTH = 64
_NUMERALS = ("I", "II", "III", "IV", "V")
_PRAISE = ("Errare humanum est.", "Errare humanum est.", "Perge!", "Bene!", "Optime!", "Perfecte!")


class DailyPage(SessionPage):
    """Until all five are answered, it has the puzzles' page on top of it.

    It keeps to the date that the hub first gave it, until the player asks for a newer five.
    """

    heading = "The daily five"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._daily = Daily("")
        self._has_closed = False

    @property
    def corner(self) -> str:
        return self._daily.date

    def on_screen_resume(self) -> None:
        self.work(self._load)

    def follow(self, news: News) -> None:
        if isinstance(news, DailyChanged) and self.is_active:
            self.work(self._load)

    async def _load(self) -> None:
        daily = await daily_of(self.session, self._daily.date)
        self._daily, self._has_closed = daily or replace(self._daily, late=True), daily is None
        if daily and self.is_active and not words.is_finished(daily):
            self.open(PuzzlePage(self.session, daily, if_left=self.close))

    def _begin_todays(self) -> None:
        self._daily, self._has_closed = Daily(""), False
        self.work(self._load)

    def keys(self) -> list[Key]:
        is_finished = words.is_finished(self._daily)
        return [
            # Enter led here, and a second tap of it should not pass the result by.
            Key("d", "Today's five", self._begin_todays, when=self._daily.late),
            Key("c", "Copy", self._copy, when=is_finished),
            Key("m", "Train", lambda: self.open(ProgressPage(self.session)), when=is_finished),
            self.back_key,
        ]

    def _copy(self) -> None:
        self.app.copy_to_clipboard("\n".join(words.lines_to_share(self._daily)))
        self.tell("Copied, if your terminal allows it. If not, hold Shift and select the lines.")

    def paint(self, pane: Pane) -> None:
        if not words.is_finished(daily := self._daily):
            if self._has_closed:
                centred(pane, f"The five of {daily.date} have closed. {words.TODAYS_ARE_OPEN}")
            return
        airy, has_board = pane.height >= 21, not self.state.welcome.local
        size = BIG if airy and pane.width >= 60 else SMALL
        board = _height_of_board(daily, min(pane.width, _WIDTH)) if has_board else 0
        rows = size.height + (9 if airy else 7)
        pane = pane.middle(_WIDTH, min(pane.height, rows + board))
        step = size.width + 2
        left = (pane.width - step * len(_NUMERALS) + step - size.width) // 2
        for n, right in enumerate(daily.marks):
            ink = Ink.GOLD_DIE if right else Ink.BUST_DIE
            draw_die(pane, left + n * step, 0, _NUMERALS[n], size, ink)
        y = size.height + airy
        pane.centre(
            y, (f"{words.score(daily)}. ", Ink.STRONG), (_PRAISE[sum(daily.marks)], Ink.GOLD)
        )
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
        whose = daily.date if self._has_closed else words.whose(daily)
        inside = pane.frame(f"{whose} board: {counted(daily.finishers, 'player')}")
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
