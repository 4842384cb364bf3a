"""`alea train`."""

import click

from alea.protocol import AskTraining
from alea_tui.cli.arguments import ascii_flag, plain_flag
from alea_tui.cli.play import run_locally


@click.command()
@plain_flag
@ascii_flag
def train(plain: bool, ascii: bool) -> None:
    """Try your own mistakes again, and see your progress."""
    run_locally(AskTraining(), plain=plain, ascii=ascii)
