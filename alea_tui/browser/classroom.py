"""A class's pages: the teacher's, with its wall and its report, and a pupil's."""

from collections.abc import Iterable
from time import monotonic

from alea.client.private_codes import looks_private
from alea.games import GAMES
from alea.protocol import Teaching
from alea_tui.browser.page import AnyPage, ListPage, Page, answer
from alea_tui.client.session import News
from alea_tui.places.actions import Effect
from alea_tui.places.classroom.cards import Card, cards_of
from alea_tui.places.classroom.classes import ClassesPlace
from alea_tui.places.classroom.pupil import PupilPlace
from alea_tui.places.classroom.teacher import TeacherPlace
from alea_tui.places.classroom.waits import SLOW_SECONDS, Wait
from alea_tui.places.navigator import Navigator
from alea_tui.places.place import Place
from alea_tui.places.podium import points_figure
from alea_tui.places.report import ReportPlace


class ClassesPage(ListPage[ClassesPlace]):
    template = "classroom/classes.html"


class TeacherPage(ListPage[TeacherPlace]):
    """It shows either the wall, with the code, the leaders or the podium, or every table."""

    template = "classroom/teacher.html"
    slow_seconds = SLOW_SECONDS
    points_figure = staticmethod(points_figure)

    def __init__(self, navigator: Navigator, place: TeacherPlace) -> None:
        super().__init__(navigator, place)
        self._teaching = place.teaching  # as of the latest news that the page has had
        self._wants_wall = True

    @property
    def shows_wall(self) -> bool:
        return self._wants_wall or not self.place.teaching.tables

    @property
    def cards(self) -> list[Card]:
        return cards_of(self.place.teaching)

    def holds_up(self, wait: Wait) -> bool:
        return wait.holds_up(monotonic())

    @property
    def game_title(self) -> str:
        return GAMES[self.place.teaching.game].title

    @property
    def moment(self) -> object:
        teaching = self.place.teaching
        return teaching.status, teaching.paused, self.shows_wall

    def follow(self, news: News) -> Iterable[str]:
        if not isinstance(news, Teaching):
            return super().follow(news)
        before, self._teaching = self._teaching, news
        if news.status != before.status:
            self._wants_wall = True
        known = {pupil.id for pupil in before.pupils}
        return [f"{pupil.name} has joined." for pupil in news.pupils if pupil.id not in known]

    def on_show(self, side: str, text: str | None) -> None:
        self._wants_wall = side == "wall"


class ReportPage(ListPage[ReportPlace]):
    template = "classroom/report.html"


class PupilPage(Page[PupilPlace]):
    template = "classroom/pupil.html"
    codes_typed = 0  # Each brings a new field, since a private code must not stay on show.

    @property
    def moment(self) -> object:
        return self.place.needs_name, self.place.attending.status

    def on_name(self, argument: str, text: str | None) -> Effect:
        if not (self.place.needs_name and text):
            return None
        if looks_private(text):
            self.codes_typed += 1
        return answer(self.place.name_question, text)


PAGES: dict[type[Place], type[AnyPage]] = {
    ClassesPlace: ClassesPage,
    PupilPlace: PupilPage,
    ReportPlace: ReportPage,
    TeacherPlace: TeacherPage,
}
