"""The row at the top of the home screen and of the lobby: today's five, and what is due."""

from alea.client import training as words
from alea.protocol import AskDaily, AskTraining, Daily, DailyChanged, Request, Training
from alea_tui.client.session import News, Session
from alea_tui.kit.grid import Pane, span_width
from alea_tui.kit.keys import Key, key_cap, keys_are_buttons
from alea_tui.kit.theme import Ink
from alea_tui.screens.base import SessionPage
from alea_tui.screens.training.marks import mark_spans


def training_page(session: Session, opening: Request, at_once: bool = False) -> SessionPage:
    """The pages are imported late, which keeps the first screen quick."""
    from alea_tui.screens.training.daily import DailyPage
    from alea_tui.screens.training.progress import ProgressPage

    return DailyPage(session) if isinstance(opening, AskDaily) else ProgressPage(session, at_once)


class Banner:
    def __init__(self, page: SessionPage) -> None:
        self._page = page
        self._daily, self._training = Daily(""), Training()

    async def load(self) -> None:
        self._daily = await self._page.session.ask(AskDaily(), Daily)
        self._training = await self._page.session.ask(AskTraining(), Training)

    def follow(self, news: News) -> None:
        """A page that is under another loads its banner when it is back on show."""
        if isinstance(news, DailyChanged) and self._page.is_active:
            self._page.work(self.load)

    def keys(self) -> list[Key]:
        page = self._page
        # The row itself shows these keys, but is too low for a finger.
        daily, train = ("Daily", "Train") if keys_are_buttons.get() else (None, None)
        return [
            Key("d", daily, lambda: page.open(training_page(page.session, AskDaily()))),
            Key("m", train, lambda: page.open(training_page(page.session, AskTraining()))),
        ]

    def paint(self, line: Pane) -> None:
        daily, training, wide = self._daily, self._training, line.width >= 70
        if training.due:
            due = f" {training.due} due" if wide else f" {training.due}"
        else:
            due = " new" if training.ungraded else ""
        right = [key_cap("m", line.grid.ascii), (" Train", Ink.STRONG), (due, Ink.GOLD)]
        title = f" {words.title(daily)} " if wide else " Daily five "
        left = [key_cap("d", line.grid.ascii), (title, Ink.STRONG)]
        left += mark_spans(daily.marks, " " if wide else "")
        if wide:
            about = words.streak(daily) if daily.streak else "find the best moves"
            left.append((f"  {about}", Ink.MUTED))
        line.part(0, 0, line.line(0, 0, *left), 1).on_click("d")
        line.part(line.right(0, *right), 0, span_width(*right), 1).on_click("m")
