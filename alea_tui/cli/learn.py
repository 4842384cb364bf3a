"""`alea learn`."""

import click

from alea.games import find_game
from alea.protocol import AskLessons
from alea_tui.cli.arguments import ascii_flag, plain_flag
from alea_tui.cli.play import run_locally


@click.command()
@click.argument("game", nargs=-1, metavar="[GAME]")
@plain_flag
@ascii_flag
def learn(game: tuple[str, ...], plain: bool, ascii: bool) -> None:
    """Learn a game by playing, and then how to play it well."""
    name = find_game(" ".join(game)).name if game else ""
    run_locally(AskLessons(name), plain=plain, ascii=ascii)
