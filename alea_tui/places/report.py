"""What was asked and answered, by pupil and by question."""

import asyncio
from functools import partial
from time import time

from alea.client.keeping import class_is_kept, kept_for
from alea.client.report import SHEETS, Marks, by_pupil, by_question
from alea.protocol import Answer, AskReport, Pupil, Report, Teaching
from alea.text import listed
from alea_tui.client.files import save_report
from alea_tui.client.session import News, Session
from alea_tui.places.actions import Action, Effect, FollowLink, GoTo, Tell, Tone
from alea_tui.places.place import ListPlace, Row, Words

_BY_PUPIL = 0  # the first tab
_SECONDS_BETWEEN_LOADS = 2  # while answers keep coming
NO_ANSWERS = "Nobody has answered a question yet."


class ReportPlace(ListPlace[Marks]):
    tabs = ("By pupil", "By question")
    about_lines = 4
    address = "report"

    def __init__(self, session: Session, code: str) -> None:
        super().__init__(session)
        self._code = code
        self._report = Report(code, (), ())
        self._loaded_for: tuple[Pupil, ...] = ()  # the class as it was at the latest load
        self._is_keeping_up = False

    @property
    def heading(self) -> str:
        return f"Report {self.tabs[self.tab].lower()}"

    @property
    def total(self) -> Marks:
        return Marks("Everybody", list(self._report.answers))

    @property
    def corner(self) -> str:
        total = self.total
        return f"{total.right} of {len(total.answers)} right" if total.answers else ""

    @property
    def is_by_pupil(self) -> bool:
        return self.tab == _BY_PUPIL

    @property
    def how_long_kept(self) -> str:
        return class_is_kept(self._keep_days, time())

    @property
    def _keep_days(self) -> float:
        classroom = self.state.classroom
        return classroom.keep_days if isinstance(classroom, Teaching) else 0

    @property
    def _pupils(self) -> tuple[Pupil, ...]:
        classroom = self.state.classroom
        return classroom.pupils if isinstance(classroom, Teaching) else ()

    def follow(self, news: News) -> Effect:
        if self._is_keeping_up or self._pupils == self._loaded_for:
            return None
        self._is_keeping_up = True
        return self._keep_up

    async def _keep_up(self) -> None:
        """Loads the report again for as long as the pupils or their marks keep changing."""
        try:
            while self._pupils != self._loaded_for:
                await self.load()
                self.show_progress()
                await asyncio.sleep(_SECONDS_BETWEEN_LOADS)
        finally:
            self._is_keeping_up = False

    async def load(self) -> None:
        self._loaded_for = self._pupils
        self._report = await self.session.ask(AskReport(self._code), Report)
        self.when_empty = NO_ANSWERS
        self.show_tab(self.tab)

    def show_tab(self, tab: int) -> None:
        super().show_tab(tab)
        counted = by_pupil(self._report) if self.is_by_pupil else by_question(self._report)
        self.items = counted if self._report.answers else ()

    def id_of(self, marks: Marks) -> str:
        return f"{self.tab} {marks.title} {marks.answers[0].answer if marks.answers else ''}"

    def row(self, marks: Marks) -> Row:
        return Row(
            Words(marks.title),
            _describe(marks),
            marks=(marks.right, len(marks.answers)),
            caption=Words(kept_for(self._keep_days, time())),
            about=" ".join(words.text for words in self.mistakes(marks, self.is_by_pupil)),
        )

    @staticmethod
    def mistakes(marks: Marks, is_of_pupil: bool) -> list[Words]:
        """Lists every wrong answer of a pupil, or to a question, under its game and day."""
        lines = [] if is_of_pupil else [Words(f"{marks.title} {marks.answers[0].answer}.")]
        for occasion, answers in marks.wrong_by_occasion.items():
            if occasion:
                lines.append(Words(f"{occasion}:", Tone.ACCENT))
            lines += (Words(_mistake(each) if is_of_pupil else _miss(each)) for each in answers)
        return lines or [Words("Nothing missed." if marks.answers else "No answers yet.")]

    def sentences(self) -> list[str]:
        if not self._report.answers:
            return [self.when_empty]
        sentences = []
        for pupil in by_pupil(self._report):
            mistakes = self.mistakes(pupil, is_of_pupil=True) if pupil.wrong else []
            sentences += [_describe(pupil), *(f"  {words.text}" for words in mistakes)]
        sentences += map(_describe, by_question(self._report))
        if self.state.welcome.local:
            return [*sentences, "For CSV, type report save."]
        sentences += map(self._way_to_sheet, SHEETS)
        if kept := self.how_long_kept:
            sentences.append(kept)
        return sentences

    def actions(self) -> list[Action]:
        sheet = "pupils" if self.is_by_pupil else "questions"
        is_local = self.state.welcome.local
        save = self._save_every_sheet if is_local else partial(self._fetch, sheet)
        return [
            Action("save", "Save as CSV", "w", save),
            Action("answers", "All answers", "a", partial(self._fetch, "answers"), not is_local),
        ]

    async def _save_every_sheet(self) -> Effect:
        await self.load()  # The player may have been quicker than the first load.
        if not self._report.answers:
            return Tell(NO_ANSWERS)
        paths = await asyncio.to_thread(save_report, self._report)
        return Tell(f"Saved {listed(path.name for path in paths)} in {paths[0].parent}")

    def _fetch(self, sheet: str) -> Effect:
        if self.session.input == "buttons":
            link = FollowLink(f"/report/{self._code}/{sheet}.csv")
            return [link, Tell(f"Downloading {self._code}-{sheet}.csv")]
        return Tell(self._way_to_sheet(sheet))

    def _way_to_sheet(self, sheet: str) -> str:
        welcome = self.state.welcome
        if welcome.in_browser:
            return f"For a spreadsheet, open {welcome.link}/report/{self._code}/{sheet}.csv"
        ssh = welcome.export.removesuffix(" games") or "ssh HOST"
        return f"For a spreadsheet, type: {ssh} report {self._code} {sheet} > {sheet}.csv"


def report_action(code: str, key: str, enabled: bool, is_choice: bool = False) -> Action:
    return Action(
        "report",
        "Report",
        key,
        GoTo(ReportPlace, code),
        enabled,
        is_choice=is_choice,
        help="the answers to the quiz, by player and by question",
        takes="[save]",
    )


def _describe(marks: Marks) -> str:
    return f"{marks.title}: {marks.right} of {len(marks.answers)} right."


def _mistake(answer: Answer) -> str:
    return f"{answer.question} {answer.answer}, not {answer.given or 'a pass'}."


def _miss(answer: Answer) -> str:
    return f"Missed by {answer.name} ({answer.given or 'a pass'})."
