"""Which page shows which place. A text, a list or a form needs no line here."""

from pkgutil import resolve_name

from alea_tui.places.navigator import Navigator
from alea_tui.places.place import Place
from alea_tui.screens.page import AnyPage

# By the names of the places' classes. Each is imported when first shown, for a quick start.
_PAGES = {
    "Place": "page:PlacePage",
    "ListPlace": "list_page:ListPage",
    "Form": "form_page:FormPage",
    "CoursePlace": "training.course:CoursePage",
    "DailyPlace": "training.daily:DailyPage",
    "EventPlace": "event:EventPage",
    "GameListPlace": "games:GameListPage",
    "HomePlace": "home:HomePage",
    "LeaderboardPlace": "lobby.leaderboards:LeaderboardPage",
    "LessonPlace": "training.course:LessonPage",
    "LobbyPlace": "lobby.lobby:LobbyPage",
    "MissedPlace": "missed:MissedPage",
    "PastPlace": "games:PastPage",
    "ProgressPlace": "training.progress:ProgressPage",
    "PupilPlace": "classroom.pupil:PupilPage",
    "PuzzlePlace": "training.puzzle:PuzzlePage",
    "QrCodePlace": "qr_code:QrCodePage",
    "ReportPlace": "classroom.report:ReportPage",
    "ReviewPlace": "review:ReviewPage",
    "RoundQuestionPlace": "table.round_question:RoundQuestionPage",
    "RulesPlace": "rules:RulesPage",
    "TablePlace": "table.page:TablePage",
    "TeacherPlace": "classroom.teacher:TeacherPage",
    "WaitingPlace": "lobby.waiting:WaitingPage",
}


def page_for(navigator: Navigator, place: Place) -> AnyPage:
    """Makes the page of the place's own class, or else that of its nearest base class."""
    name = next(kind.__name__ for kind in type(place).__mro__ if kind.__name__ in _PAGES)
    page: AnyPage = resolve_name(f"{__package__}.{_PAGES[name]}")(navigator, place)
    return page
