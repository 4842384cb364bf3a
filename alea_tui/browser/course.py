"""The pages of the courses and of their lessons."""

from alea.numerals import roman
from alea_tui.browser.page import AnyPage, ListPage
from alea_tui.browser.puzzles import PositionPage
from alea_tui.places.course.courses import CoursePlace, CoursesPlace
from alea_tui.places.course.lessons import LessonPlace
from alea_tui.places.place import Place


class CoursesPage(ListPage[CoursesPlace]):
    template = "courses.html"


class CoursePage(ListPage[CoursePlace]):
    template = "course.html"
    roman = staticmethod(roman)


class LessonPage(PositionPage[LessonPlace]):
    template = "lesson.html"

    @property
    def posed(self) -> object:
        return self.place.number, bool(self._posed), self.place.page, self.place.legal


PAGES: dict[type[Place], type[AnyPage]] = {
    CoursePlace: CoursePage,
    CoursesPlace: CoursesPage,
    LessonPlace: LessonPage,
}
