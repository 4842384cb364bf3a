"""The list of the six courses, and the list of one course's lessons."""

import asyncio

from alea import protocol as p
from alea.games import GAMES, find_game
from alea_ai.course.syllabus import Lesson, find_lesson, game_and_lesson, lessons_of
from alea_tui.client.session import Session
from alea_tui.places.actions import Action, Effect, ForRow, GoTo, Tone
from alea_tui.places.course.lessons import game_action, go_to_lesson
from alea_tui.places.course.words import worth_in_short, worth_sentence
from alea_tui.places.place import ListPlace, Row, Words
from alea_tui.places.six_games import GameType, SixGamesPlace

LEARN_KEY = "u"


def show_course(game: GameType) -> GoTo:
    return GoTo(CoursePlace, game)


def way_to_learn(game: str = "", lesson: str = "") -> GoTo:
    """Leads to the courses, to one game's, or by way of that to one of its lessons."""
    return GoTo(CoursePlace, find_game(game), lesson) if game else GoTo(CoursesPlace)


def learn_action(effect: Effect = None) -> Action:
    """The action's key has `effect`, or else asks which game, as its command does."""
    return Action(
        "learn",
        "Learn to play",
        LEARN_KEY,
        effect or GoTo(CoursesPlace),
        short="Learn",
        help="short lessons: a game's rules by playing, and then how to play it well",
        takes="[GAME] [LESSON]",
        typed=GoTo(CoursesPlace),
    )


def course_action(game: GameType) -> Action:
    help = f"short lessons in {game.title}"
    return Action("learn", "Learn by playing", LEARN_KEY, show_course(game), help=help)


def lesson_action(game_name: str, lesson: Lesson) -> Action:
    """Offers the lesson that would have spared a mistake. Its end leads back."""
    way = go_to_lesson(game_name, lesson.name)
    return Action("lesson", f"Lesson: {lesson.title}", LEARN_KEY, way, short="Lesson")


class CoursesPlace(SixGamesPlace):
    heading = "Learn a game"
    address = "learn"
    about_lines = 2

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._progress: dict[str, tuple[int, int]] = {}  # so many lessons done, of so many

    async def load(self) -> None:
        done = (await self.session.ask(p.AskLessons(), p.Lessons)).done
        for game in GAMES:
            names = {lesson.name for lesson in await asyncio.to_thread(lessons_of, game)}
            self._progress[game] = len(names.intersection(done.get(game, ()))), len(names)

    def come_back(self) -> Effect:
        return self.load

    def row(self, game: GameType) -> Row:
        done, count = marks = self._progress.get(game.name, (0, 0))
        sentence = f"{game.title}: {game.idea}. {done} of {count} lessons done."
        remark = Words(game.length, Tone.MUTED, short="")
        about = f"{game.idea}."
        return Row(Words(game.title, Tone.STRONG), sentence, (), [remark], marks, about=about)

    def actions(self) -> list[Action]:
        help = "the lessons of a game"
        return [Action("open", "Lessons", "enter space", ForRow(show_course), help=help)]

    def typed(self, text: str) -> Effect:
        return way_to_learn(*game_and_lesson(text)) if text else None


class CoursePlace(ListPlace[Lesson]):
    which = "Which lesson?"
    about_lines = 4

    def __init__(self, session: Session, game: GameType, at_once: str = "") -> None:
        """`at_once` names a lesson to go straight on to."""
        super().__init__(session)
        self.game, self.address = game, f"learn/{game.name}"
        self.done: tuple[str, ...] = ()  # the lessons' names
        self._at_once = at_once

    @property
    def heading(self) -> str:
        return f"Learn {self.game.title}"

    @property
    def corner(self) -> str:
        done = sum(lesson.name in self.done for lesson in self.items)
        return f"{done} of {len(self.items)} done" if self.items else ""

    @property
    def next_lesson(self) -> Lesson | None:
        """Returns the first that is not done."""
        return next((lesson for lesson in self.items if lesson.name not in self.done), None)

    async def load(self) -> None:
        name = self.game.name
        lessons = await asyncio.to_thread(lessons_of, name)
        self.done = (await self.session.ask(p.AskLessons(name), p.Lessons)).done.get(name, ())
        self.items = lessons

    def arrive(self) -> Effect:
        return self._load_and_go_on

    async def _load_and_go_on(self) -> Effect:
        await self.load()
        return self.typed("")

    def come_back(self) -> Effect:
        return self.load

    def id_of(self, lesson: Lesson) -> str:
        return lesson.name

    async def find(self, text: str) -> Lesson:
        return find_lesson(self.game.name, text)

    def row(self, lesson: Lesson) -> Row:
        is_done, worth = lesson.name in self.done, worth_sentence(lesson.worth)
        parts = (f"{lesson.title}.", worth, "Done." if is_done else "")
        return Row(
            Words(lesson.title, Tone.STRONG),
            " ".join(filter(None, parts)),
            remarks=[Words(worth_in_short(lesson.worth), Tone.GOOD)],
            about=f"{lesson.says} {worth}".rstrip(),
        )

    def actions(self) -> list[Action]:
        return [
            Action("open", "Begin", "enter space", ForRow(self.begin), help="begin a lesson"),
            game_action(self, self.game, "p"),
        ]

    def begin(self, lesson: Lesson) -> GoTo:
        return go_to_lesson(self.game.name, lesson.name, in_course=True)

    def typed(self, text: str) -> Effect:
        name = text or self._at_once
        return self.begin(find_lesson(self.game.name, name)) if name else None
