"""`alea learn`."""

import click

from alea.protocol import AskLessons
from alea_ai.course.syllabus import game_and_lesson
from alea_tui.cli.arguments import ascii_flag, plain_flag
from alea_tui.cli.play import run_locally


@click.command()
@click.argument("words", nargs=-1, metavar="[GAME] [LESSON]")
@plain_flag
@ascii_flag
def learn(words: tuple[str, ...], plain: bool, ascii: bool) -> None:
    """Learn a game by playing, and then how to play it well."""
    run_locally(AskLessons(*game_and_lesson(" ".join(words))), plain=plain, ascii=ascii)
