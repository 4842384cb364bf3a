"""A game's lessons as a learner sees them listed: the first, and one for each rule of thumb."""

from functools import cache
from typing import NamedTuple

from alea.errors import AleaError
from alea.games import GAMES, find_game
from alea.text import listed, quoted
from alea_ai.course import rules_of_thumb, worth_of
from alea_ai.course.lesson import Worth

FIRST = "how-to-play"  # the name of every game's first lesson


class Lesson(NamedTuple):
    name: str
    title: str
    says: str
    worth: Worth | None = None
    small_print: str = ""


@cache
def lessons_of(game_name: str) -> tuple[Lesson, ...]:
    """The first call for a game reads the disk, so an event loop makes it in a thread."""
    first = Lesson(FIRST, "How to play", "Learn the rules by playing, one move at a time.")
    others = (
        Lesson(rule.name, rule.title, rule.says, worth_of(game_name, rule.name), rule.small_print)
        for rule in rules_of_thumb(game_name)
    )
    return first, *others


def how_to_reach(game_name: str, lesson_name: str, program: str = "") -> str:
    """Names a lesson, and the command that opens it."""
    command = f"{program} learn {game_name} {lesson_name}".lstrip()
    return f"Lesson: {find_lesson(game_name, lesson_name).title}. Type {command}"


def find_lesson(game_name: str, text: str) -> Lesson:
    """Returns the lesson that has this name or number. Raises AleaError if there is none."""
    lessons = lessons_of(game_name)
    for number, lesson in enumerate(lessons, 1):
        if text.lower() in (lesson.name, str(number)):
            return lesson
    names = listed([lesson.name for lesson in lessons], "or")
    raise AleaError(f"{GAMES[game_name].title} has no lesson {quoted(text)}: choose {names}")


def game_and_lesson(text: str) -> tuple[str, str]:
    """Reads a game and then a lesson, and returns their names. Either may be left out.

    Raises AleaError. A game's title may be two words.
    """
    try:
        return find_game(text).name if text else "", ""
    except AleaError:
        title, _, lesson = text.rpartition(" ")
    game = find_game(title or text).name
    return game, find_lesson(game, lesson).name
