"""`alea odds`."""

import click

from alea.games import new_game
from alea_tui.cli.arguments import game_name, game_options, seat_count
from alea_tui.cli.output import columns, say


@click.command()
@game_name
@game_options
@seat_count
def odds(game: str, options: dict[str, str], seats: int) -> None:
    """Show a game's tables of odds and pay-offs."""
    from alea_ai.games import brain_for

    for number, chart in enumerate(brain_for(new_game(game, seats, options)).charts()):
        gap = [""] if number else []
        say([*gap, chart.title, *columns([chart.columns, *chart.rows])])
