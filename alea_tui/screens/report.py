"""What was asked and answered, by pupil and by question."""

import asyncio
from time import time

from alea.client.keeping import kept_for
from alea.client.report import NO_ANSWERS, Marks, by_pupil, by_question
from alea.protocol import AskReport, Report, Teaching
from alea_tui.client.report_files import save_report, way_to_report
from alea_tui.client.session import Session
from alea_tui.kit.grid import Pane, fit
from alea_tui.kit.keys import Key, moving_keys
from alea_tui.kit.layout import centred, paragraph
from alea_tui.kit.listing import Listing
from alea_tui.kit.page import Page
from alea_tui.kit.theme import Ink
from alea_tui.screens.base import SessionPage

_DETAIL_ROWS = 4
_BAR = 10
_NARROW = 50


class ReportPage(SessionPage):
    def __init__(self, session: Session, code: str) -> None:
        super().__init__(session)
        self._code, self._sheet = code, "pupils"
        self._report: Report | None = None
        self._rows: Listing[Marks] = Listing()

    @property
    def heading(self) -> str:
        return "Report by pupil" if self._sheet == "pupils" else "Report by question"

    @property
    def corner(self) -> str:
        answers = self._report.answers if self._report else ()
        return f"{sum(a.right for a in answers)} of {len(answers)} right" if answers else ""

    def on_mount(self) -> None:
        self.work(self._load)

    async def _load(self) -> None:
        self._report = await self.session.ask(AskReport(self._code), Report)
        self._show(self._sheet)

    def _show(self, sheet: str) -> None:
        if self._report:
            self._sheet = sheet
            self._rows = Listing((by_pupil if sheet == "pupils" else by_question)(self._report))

    def keys(self) -> list[Key]:
        other = "questions" if self._sheet == "pupils" else "pupils"
        is_local = self.state.welcome.local
        return [
            *moving_keys(self._rows.move, 12),
            Key("t tab left right", f"By {other[:-1]}", lambda: self._show(other)),
            Key("w", "Save as CSV", lambda: self.work(self._save, self._sheet)),
            Key("a", "All answers", lambda: self.work(self._save, "answers"), when=not is_local),
            self.back_key,
        ]

    async def _save(self, sheet: str) -> None:
        welcome = self.state.welcome
        if welcome.local and self._report:
            self.tell(await asyncio.to_thread(save_report, self._report))
        elif welcome.in_browser:
            self.post_message(Page.LinkWanted(f"/report/{self._code}/{sheet}.csv"))
            self.tell(f"Downloading {self._code}-{sheet}.csv")
        elif not welcome.local:
            self.tell(way_to_report(welcome, self._code, sheet))

    def paint(self, pane: Pane) -> None:
        if not (self._report and self._report.answers):
            centred(pane, NO_ANSWERS if self._report else "")
            return
        frame = pane.part(0, 0, height=pane.height - _DETAIL_ROWS)
        inside = frame.part(1, 1, frame.width - 3, frame.frame().height)
        for row, marks, chosen in self._rows.rows(inside, frame):
            filled = round(_BAR * marks.share)
            bar = [("━" * filled, Ink.GOOD), ("·" * (_BAR - filled), Ink.FAINT)]
            count = (f"{marks.right:>3}/{len(marks.answers):<3}", Ink.TEXT)
            spans = [count, *bar] if row.width > _NARROW else [count]
            x = row.spans(1, 0, *spans)
            title = fit(marks.title, row.width - x - 3)
            row.write(x + 1, 0, f" {title} ", Ink.CHOSEN if chosen else Ink.TEXT)
        teaching = self.state.classroom
        if isinstance(teaching, Teaching) and (kept := kept_for(teaching.keep_days, time())):
            frame.write(2, frame.height - 1, f" {kept} ", Ink.MUTED)
        paragraph(pane.part(2, frame.height, pane.width - 4), self._detail(), Ink.MUTED)

    def _detail(self) -> str:
        marks = self._rows.item
        if self._sheet == "pupils":
            missed = (f"{a.question} {a.answer}, not {a.given or 'a pass'}." for a in marks.wrong)
            return " ".join(missed) or "Nothing missed."
        missed = (f"{a.name} ({a.given})" if a.given else a.name for a in marks.wrong)
        who = f" Missed by {', '.join(missed)}." if marks.wrong else ""
        return f"{marks.title} {marks.answers[0].answer}.{who}"
