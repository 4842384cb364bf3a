"""The puzzles that the daily five and a player's deck of mistakes consist of."""

import asyncio
from functools import partial

from alea import protocol as p
from alea.client import training as words
from alea.records import read_records
from alea_ai.course import lesson_for
from alea_ai.course.syllabus import Lesson, find_lesson
from alea_tui.client.session import News, RefusedError, Session
from alea_tui.places.actions import Action, Close, Effect, Tell
from alea_tui.places.course.courses import lesson_action
from alea_tui.places.position import Posed, PositionPlace
from alea_tui.places.rules import rules_action, show_rules


async def daily_of(session: Session, date: str) -> p.Daily | None:
    """Returns None if that date's five have closed. With no date, the hub chooses it."""
    try:
        return await session.ask(p.AskDaily(date), p.Daily)
    except RefusedError as error:
        if error.code != p.Refusal.NOT_NOW:
            raise
        return None


def _lesson_for(posed: Posed, solution: p.Solution) -> Lesson | None:
    """The first call for a game reads the disk, so it is made in a thread."""
    game = posed.record.game
    rule = lesson_for(game, posed.state, solution.move, solution.chances)
    return find_lesson(game.name, rule.name) if rule else None


class PuzzlePlace(PositionPlace):
    """Goes through a day's five, or else through the deck, and closes after the last."""

    def __init__(self, session: Session, daily: p.Daily | None) -> None:
        super().__init__(session)
        self.daily, self._date = daily, daily.date if daily else ""
        self.puzzle = p.Puzzle()
        self.lesson: Lesson | None = None  # that would have spared the wrong answer on show
        self._is_waiting = True  # for the hub

    @property
    def heading(self) -> str:
        if self.posed:
            return self.posed.record.game.title
        return "The daily five" if self.daily else "Training"

    @property
    def corner(self) -> str:
        if not self.posed or self.daily:
            return ""
        left = self.puzzle.left
        return f"{left - 1 if self.solution else left} to go"

    @property
    def series(self) -> str:
        return words.title(self.daily) if self.daily else "Training"

    @property
    def sequel(self) -> str:
        return words.sequel(self.solution) if self.solution else ""

    async def pose_next(self) -> Close | None:
        """Fetches the next puzzle, or closes the place if none is left."""
        puzzle = await self.session.ask(p.AskPuzzle(self._date), p.Puzzle)
        if not puzzle.record:
            return Close()
        record = await asyncio.to_thread(lambda: next(read_records(puzzle.record)))
        self.puzzle, self.posed = puzzle, Posed.to(self.state.welcome.name, record)
        self.solution, self.lesson, self._is_waiting = None, None, False
        return None

    async def _go_on(self) -> Close | None:
        """Only the first Next counts, or a second would pose the puzzle again over its answer."""
        if self._is_waiting:
            return None
        self._is_waiting = True
        try:
            return await self.pose_next()
        finally:
            self._is_waiting = False

    def answer(self, move: str) -> Effect:
        """Makes a move on the board. Only the first counts."""
        if not self.posed or self.solution or self._is_waiting:
            return None
        self._is_waiting = True
        return partial(self.solve, move)

    async def solve(self, move: str) -> Effect:
        """Fetches the solution. There is none if another window has answered first."""
        request = p.Solve(self._date, self.puzzle.number, move)
        try:
            solution = await self.session.ask(request, p.Solution)
            if self.posed and not solution.right:
                self.lesson = await asyncio.to_thread(_lesson_for, self.posed, solution)
            self.solution = solution
        except RefusedError as error:
            if error.code != p.Refusal.STALE:
                raise
            return self._skip_answered()
        finally:
            self._is_waiting = False
        return None

    def _skip_answered(self) -> Effect:
        return [Tell(words.ANSWERED_ELSEWHERE), self.pose_next]

    async def _load_marks(self) -> Effect:
        daily = await daily_of(self.session, self._date)
        if daily is None:
            return Close()
        self.daily = daily
        is_unanswered_here = not (self.solution or self._is_waiting)
        if is_unanswered_here and self.posed and self.puzzle.number < len(daily.marks):
            return self._skip_answered()
        return None

    def arrive(self) -> Effect:
        return [self.pose_next, self.come_back]

    def come_back(self) -> Effect:
        return self._load_marks if self.daily else None

    def follow(self, news: News) -> Effect:
        return self.come_back() if isinstance(news, p.DailyChanged) and self.is_on_show else None

    def actions(self) -> list[Action]:
        if not self.posed:
            return []
        game, label = self.posed.record.game, "Next"
        if self.puzzle.left == 1:
            label = "Your score" if self.daily else "Done"
        return [
            Action("next", label, "enter space", self._go_on, self.solution is not None),
            *([lesson_action(game.name, self.lesson)] if self.lesson else []),
            rules_action(show_rules(type(game)), game.name),
        ]

    def close(self) -> Effect:
        """The day's result closes too while five are unfinished, or it would lead straight back."""
        is_done = self.solution and self.puzzle.left == 1
        return Close(2 if self.daily and not is_done else 1)
