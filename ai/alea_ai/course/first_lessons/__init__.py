"""Each game's first lesson: a short scripted game, which the learner wins from the first seat."""

from importlib import import_module

from alea_ai.course.lesson import FirstLesson


def first_lesson(game_name: str) -> FirstLesson:
    lesson: FirstLesson = import_module(f"{__name__}.{game_name.replace('-', '_')}").LESSON
    return lesson
