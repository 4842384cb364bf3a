"""Keeps which lessons each account has finished. The lessons themselves need no hub."""

import asyncio
from sqlite3 import Connection

from alea import protocol as p
from alea.games import GAMES, find_game
from alea_ai.course.syllabus import find_lesson
from alea_server.store import Store, courses

CourseRequest = p.AskLessons | p.FinishLesson


async def answer(store: Store, account: int, request: CourseRequest) -> p.Lessons:
    """Raises AleaError for a game or a lesson that does not exist."""
    if isinstance(request, p.FinishLesson):
        game = find_game(request.game).name
        lesson = await asyncio.to_thread(find_lesson, game, request.lesson)
        await store.run(courses.finish, account, game, lesson.name)
    games = [find_game(request.game).name] if request.game else list(GAMES)
    return await store.run(_lessons, account, games)


def _lessons(db: Connection, account: int, games: list[str]) -> p.Lessons:
    return p.Lessons({game: courses.finished(db, account, game) for game in games})
