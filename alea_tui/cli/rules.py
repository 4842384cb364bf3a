"""`alea rules`."""

import os
import shutil
import sys

import click

from alea.games import GAMES, find_game
from alea.manual import overview_text, plain_text, rules_text
from alea_tui.kit.ascii import to_ascii
from alea_tui.kit.terminal import Terminal

WIDEST = 88


@click.command()
@click.argument("game", nargs=-1, metavar="[GAME]")
def rules(game: tuple[str, ...]) -> None:
    """Show a game's rules and options, or list the games."""
    text = rules_text(find_game(" ".join(game))) if game else _list_of_games()
    terminal = Terminal.from_environment(os.environ)
    width = min(shutil.get_terminal_size().columns, WIDEST) if sys.stdout.isatty() else 80
    if sys.stdout.isatty() and not terminal.ascii and terminal.colours != "none":
        from rich.console import Console
        from rich.markdown import Markdown

        Console(width=width).print(Markdown(text))
    else:
        text = plain_text(text, max(width, 20))
        click.echo(to_ascii(text) if terminal.ascii else text, nl=False)


def _list_of_games() -> str:
    return f"{overview_text()}\n\nFor the rules of one, type `alea rules {next(iter(GAMES))}`."
