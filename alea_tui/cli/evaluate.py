"""`alea evaluate`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import nullcontext
from typing import TYPE_CHECKING

import click

from alea.games import new_game
from alea_tui.cli.arguments import (
    game_options,
    move_time_option,
    start_time_option,
    unconfined_flag,
)
from alea_tui.cli.output import say, wait_for_strategy

if TYPE_CHECKING:
    from alea_ai.exact.evaluation import Evaluation

_SHOWN = 5  # positions


@click.command()
@click.argument("game")
@click.argument("bot")
@click.option("--vs", "rival", default="table", metavar="BOT", help="Its rival [table].")
@game_options
@click.option(
    "--by-lead", is_flag=True, help="In Tributum: the bots mind the lead, not the scores."
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@move_time_option
@start_time_option
@unconfined_flag
def evaluate(
    game: str,
    bot: str,
    rival: str,
    options: dict[str, str],
    by_lead: bool,
    as_json: bool,
    move_time: float | None,
    start_time: float | None,
    unconfined: bool,
) -> None:
    """Work out a bot's exact chance of winning.

    For Centurion, Romanoff and Tributum for two, and bots whose moves depend on the position alone.
    """
    import msgspec
    from rich.console import Console
    from rich.progress import Progress

    from alea_ai.exact.evaluation import Match
    from alea_ai.external.limits import BotLimits

    rules = new_game(game, 2, options)
    limits = BotLimits.checked(move_time, start_time, trace=False, unconfined=unconfined)
    match = Match(rules, bot, rival, by_lead, limits)
    wait_for_strategy(rules)
    console = Console(stderr=True)
    bar = Progress(console=console, transient=True)
    task = bar.add_task("Asking in every position", total=1)
    with bar if console.is_terminal else nullcontext():
        evaluation = match.evaluate(lambda done: bar.update(task, completed=done))
    if as_json:
        click.echo(msgspec.json.encode(evaluation))
    else:
        say([f"{rules.title}, {rules.goal}", *_lines(evaluation)])


def _lines(evaluation: Evaluation) -> Iterator[str]:
    first, second = evaluation.seats
    yield f"{evaluation.bot} wins {evaluation.share:.4%} against {evaluation.vs}."
    yield f"It wins {first:.4%} in seat 1, and {second:.4%} in seat 2."
    if evaluation.unresolved:
        yield f"Games too rare to follow make up {evaluation.unresolved:.4%}, counted as ties."
    yield f"Against perfect play, its choices give away {evaluation.loss:.4f} wins a game."
    if evaluation.positions:
        yield "\nWhere it loses most"
    for position in evaluation.positions[:_SHOWN]:
        yield f"  {position.description}"
        yield (
            f"    It chose {position.move}, not {position.best}: {position.cost:.1%} of a win,"
            f" once in {1 / position.frequency:,.0f} games."
        )
