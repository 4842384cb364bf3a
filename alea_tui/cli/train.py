"""`alea train`."""

import click

from alea.protocol import AskTraining
from alea_tui.cli.play import run_locally


@click.command()
@click.option("--plain", is_flag=True, help="Lines of text, for screen readers and pipes.")
@click.option("--ascii", is_flag=True, help="Draw with ASCII characters only.")
def train(plain: bool, ascii: bool) -> None:
    """Try your own mistakes again, and see your progress."""
    run_locally(AskTraining(), plain=plain, ascii=ascii)
