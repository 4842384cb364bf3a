"""A game's first lesson, which is a scripted game, and the lessons with a rule of thumb."""

import asyncio
from functools import partial

from alea import protocol as p
from alea.game import AnyGame
from alea.games import GAMES
from alea.records import Record
from alea_ai.course import deciding_rule, examples
from alea_ai.course.first_lessons import first_lesson
from alea_ai.course.lesson import FirstLesson
from alea_ai.course.syllabus import FIRST, Lesson, find_lesson, lessons_of
from alea_tui.client import coaching
from alea_tui.client.session import Session
from alea_tui.places.actions import Action, Close, Effect, GoTo, Instead, Tone
from alea_tui.places.chances import WHAT_A_POINT_IS
from alea_tui.places.course.words import worth_sentence
from alea_tui.places.place import Place, Words
from alea_tui.places.position import Posed, PositionPlace
from alea_tui.places.six_games import GameType, quick_game

_NO_CHANCES = "The coach has yet to work out this game's chances."
_RIVAL = "Marcus"  # as the first lessons call him


def go_to_lesson(game_name: str, lesson_name: str, in_course: bool = False) -> GoTo:
    """Leads to a lesson. Its end leads back or, `in_course`, on to the next."""
    kind = FirstLessonPlace if lesson_name == FIRST else RuleLessonPlace
    return GoTo(kind, GAMES[game_name], lesson_name, in_course)


def game_action(place: Place, game: GameType, key: str) -> Action:
    """Begins a game against a bot, unless the player is at a table, a class or an event."""
    state = place.state
    is_free = not (state.view or state.classroom or state.event)
    request = quick_game(state.settings, game)
    return Action("play", "Play a game", key, request, is_free)


def _taught_move(posed: Posed) -> str:
    decided = deciding_rule(posed.record.game, posed.state)
    assert decided, "an example is a position in which its rule decides"
    return decided[1]


def _rule_says(posed: Posed) -> str:
    return f"The rule says “{posed.record.game.label(posed.state, _taught_move(posed))}”."


def _verdict_by_rule(posed: Posed, move: str) -> Words:
    verdict, tone = ("Right", Tone.GOOD) if move == _taught_move(posed) else ("No", Tone.BAD)
    return Words(f"{verdict}. {_rule_says(posed)} {_NO_CHANCES}", tone)


class LessonPlace(PositionPlace):
    """Goes through its pages, and tells the hub when the last one is done."""

    def __init__(self, session: Session, game: GameType, name: str, in_course: bool) -> None:
        super().__init__(session)
        self.game, self.address = game, f"learn/{game.name}/{name}"
        self.lesson = Lesson(name, "", "")  # until it is loaded
        self.number = 0  # in the course, from 1
        self.page = 0
        self._in_course = in_course

    @property
    def heading(self) -> str:
        return self.game.title

    @property
    def series(self) -> str:
        return self.lesson.title

    @property
    def pages(self) -> int:
        raise NotImplementedError

    @property
    def corner(self) -> str:
        return f"{self.page + 1} of {self.pages}" if self.posed else ""

    @property
    def is_finished(self) -> bool:
        raise NotImplementedError

    async def load(self) -> None:
        self.lesson = await asyncio.to_thread(find_lesson, self.game.name, self.lesson.name)
        self.number = lessons_of(self.game.name).index(self.lesson) + 1

    def read_on(self) -> Effect:
        """Turns to the next page, from one that asks for no move."""
        raise NotImplementedError

    def _pose(self, game: AnyGame, moves: tuple[str, ...], seat: int | None = None) -> None:
        """Seats the player against Marcus, under a name that differs from his."""
        name = self.state.welcome.name
        if name.casefold() == _RIVAL.casefold():
            name = "Learner"
        self.posed = Posed.to(name, Record(game, (_RIVAL, _RIVAL), moves), seat)

    def _note_if_finished(self) -> Effect:
        return p.FinishLesson(self.game.name, self.lesson.name) if self.is_finished else None

    def actions(self) -> list[Action]:
        if self.is_finished:
            return [self._way_on()]
        may_read_on = bool(self.number) and not self.legal
        return [Action("next", "Go on", "enter space", self.read_on, may_read_on)]

    def _way_on(self) -> Action:
        later, key = lessons_of(self.game.name)[self.number :], "enter space"
        if self._in_course and later:
            way = go_to_lesson(self.game.name, later[0].name, in_course=True)
            return Action("next", "Next lesson", key, Instead(way))
        game = game_action(self, self.game, key)
        if self._in_course and game.enabled:
            return Action("next", game.label, key, game.effect)
        return Action("next", "Done", key, Close())


class FirstLessonPlace(LessonPlace):
    """Each step of the script is a page, and so is its ending."""

    question = ""
    _script = FirstLesson((), "")
    _slip = ""  # the answer to a move that the script does not have

    @property
    def pages(self) -> int:
        return len(self._script.steps) + 1

    @property
    def is_finished(self) -> bool:
        return bool(self.posed) and self.page == len(self._script.steps)

    async def load(self) -> None:
        self._script = await asyncio.to_thread(first_lesson, self.game.name)
        await super().load()
        self._turn_to(0)

    def _turn_to(self, page: int) -> None:
        moves = [move for step in self._script.steps[:page] for move in step.moves.split()]
        self._pose(self.game(2, self._script.options), tuple(moves), seat=0)
        self.page, self._slip = page, ""

    def guidance(self) -> list[Words]:
        if self.is_finished:
            return [Words(self._script.ending, Tone.GOOD)]
        if not self.posed:
            return []
        says = Words(self._script.steps[self.page].says, Tone.STRONG)
        return [Words(self._slip, Tone.ACCENT), says] if self._slip else [says]

    def answer(self, move: str) -> Effect:
        if not self.posed or move not in self.legal:
            return None
        wanted = self._script.steps[self.page].moves.split()[0]
        if move != wanted:
            label = self.posed.record.game.label(self.posed.state, wanted)
            self._slip = f"In a game you could. Nothing is lost: this time, choose “{label}”."
            return None
        return self._take_step()

    def read_on(self) -> Effect:
        return None if self.legal or self.is_finished else self._take_step()

    def _take_step(self) -> Effect:
        self._turn_to(self.page + 1)
        return self._note_if_finished()


class RuleLessonPlace(LessonPlace):
    """It states its rule before the first page. Each page is a position where the rule decides."""

    _examples: tuple[Record, ...] = ()
    _is_judging = False
    _has_begun = False
    _bare_verdict: Words | None = None  # takes the solution's place while the coach has none

    @property
    def pages(self) -> int:
        return len(self._examples)

    @property
    def is_finished(self) -> bool:
        return self._has_begun and not self.legal and self.page >= self.pages - 1

    @property
    def legal(self) -> tuple[str, ...]:
        return () if self._bare_verdict else super().legal

    async def load(self) -> None:
        self._examples = await asyncio.to_thread(examples, self.game.name, self.lesson.name)
        await super().load()

    def arrive(self) -> Effect:
        return self._load_and_prepare

    async def _load_and_prepare(self) -> None:
        """The strategy is built while the player reads the rule."""
        await self.load()
        self.show_progress()
        if self._examples:
            await coaching.is_prepared(self._examples[0].game)

    def paragraphs(self) -> list[Words]:
        if not self.number:
            return []
        return [
            Words(f"Lesson {self.number}: {self.lesson.title}", Tone.ACCENT),
            Words(self.lesson.says, Tone.STRONG),
            *([Words(self.lesson.small_print)] if self.lesson.small_print else []),
            Words(worth_sentence(self.lesson.worth), Tone.GOOD),
        ]

    @property
    def sequel(self) -> str:
        if not (self.posed and self.solution):
            return ""
        if not self.solution.right:  # A newcomer would take its points for those of the game.
            return WHAT_A_POINT_IS
        return "" if self.solution.move == _taught_move(self.posed) else _rule_says(self.posed)

    @property
    def reminder(self) -> str:
        return self.lesson.says

    def guidance(self) -> list[Words]:
        return [self._bare_verdict] if self._bare_verdict else []

    def answer(self, move: str) -> Effect:
        if not self.posed or move not in self.legal or self._is_judging:
            return None
        self._is_judging = True
        return partial(self._judge, self.posed, move)

    async def _judge(self, posed: Posed, move: str) -> Effect:
        """The rule itself judges until the strategy is built, since a rough estimate could err."""
        try:
            self.solution = await coaching.solution(posed.record.game, posed.state, move)
        finally:
            self._is_judging = False
        if self.solution is None:
            self._bare_verdict = _verdict_by_rule(posed, move)
        return self._note_if_finished()

    def read_on(self) -> Effect:
        if self.legal or self.is_finished:
            return None
        if self._has_begun:
            self.page += 1
        self._has_begun, self.solution, self._bare_verdict = True, None, None
        if self._examples:
            example = self._examples[self.page]
            self._pose(example.game, example.moves)
        return self._note_if_finished()
