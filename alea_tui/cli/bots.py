"""`alea bots`."""

import click

from alea_tui.cli.output import columns, say


@click.command()
def bots() -> None:
    """List the bots."""
    from alea_ai.bots import BUILT_IN, EXTERNAL

    say(columns([("Bot", "Plays"), *BUILT_IN.items(), *EXTERNAL.items()]))
    say(["", "NAME=BOT names one, and py:FILE:NAME,KEY=VALUE gives yours a parameter."])
    say(["Play one with `alea play GAME --vs BOT`; rank some with `alea tournament`."])
