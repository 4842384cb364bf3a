"""`alea evaluate`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from alea.games import new_game
from alea.text import clean
from alea_tui.cli.arguments import (
    game_options,
    memory_option,
    move_time_option,
    skip_broken_flag,
    start_time_option,
    unconfined_flag,
)
from alea_tui.cli.output import columns, say, wait_for_strategy
from alea_tui.cli.tournament import INTERRUPTED, WITHDRAWN, signals_as_ctrl_c, tell_of_hand_ins

if TYPE_CHECKING:
    from alea_ai.exact.evaluation import Evaluation
    from alea_ai.tournament.marking import Marks

_SHOWN = 5  # positions


@click.command()
@click.argument("game")
@click.argument("bot", metavar="BOT_FOLDER_OR_ZIP")
@click.option("--vs", "rival", default="table", metavar="BOT", help="Its rival [table].")
@game_options
@click.option(
    "--by-lead", is_flag=True, help="In Tributum: the bots mind the lead, not the scores."
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@skip_broken_flag
@move_time_option
@start_time_option
@click.option(
    "--entry-time",
    type=click.FloatRange(0, min_open=True),
    metavar="SECONDS",
    help="The time for each entry of a folder [600].",
)
@memory_option
@unconfined_flag
def evaluate(
    game: str,
    bot: str,
    rival: str,
    options: dict[str, str],
    by_lead: bool,
    as_json: bool,
    skip_broken: bool,
    move_time: float | None,
    start_time: float | None,
    entry_time: float | None,
    memory: int | None,
    unconfined: bool,
) -> int:
    """Work out a bot's exact chance of winning, or that of each in a class's folder or zip.

    For Centurion, Romanoff and Tributum for two, and bots whose moves depend on the position alone.
    """
    import msgspec

    from alea_ai.exact.evaluation import Match
    from alea_ai.external.limits import BotLimits
    from alea_ai.tournament.entries import is_folder_or_zip
    from alea_ai.tournament.marking import Marking

    rules = new_game(game, 2, options)
    limits = BotLimits.checked(move_time, start_time, False, None, memory, unconfined)
    outcome: Evaluation | Marks
    if is_folder_or_zip(bot):
        marking = Marking(rules, Path(bot), rival, by_lead, limits, entry_time)
        tell_of_hand_ins(marking.left_out, marking.submissions)
        marking.check(skip_broken)
        wait_for_strategy(rules)
        with signals_as_ctrl_c(), suppress(KeyboardInterrupt), _bar() as show:
            marking.evaluate(show)
        outcome = marking.marks()
        lines, code = _table(outcome), _exit_code(outcome, skip_broken)
    elif entry_time is not None:
        raise click.UsageError("--entry-time is for a folder or a zip, not for one bot")
    else:
        match = Match(rules, bot, rival, by_lead, limits)
        wait_for_strategy(rules)
        with _bar() as show:
            outcome = match.evaluate(lambda done: show(bot, done))
        lines, code = _lines(outcome), 0
    if as_json:
        click.echo(msgspec.json.encode(outcome))
    else:
        say([f"{rules.title}, {rules.goal}", *lines])
    return code


@contextmanager
def _bar() -> Iterator[Callable[[str, float], None]]:
    """Yields a function that shows, in a terminal, who is being asked and how much is done."""
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    console = Console(stderr=True)
    bar = Progress(console=console, transient=True)
    task = bar.add_task("Asking in every position", total=1)

    def show(name: str, done: float) -> None:
        words = f"Asking {escape(clean(name, 30))} in every position"
        bar.update(task, description=words, completed=done)

    with bar if console.is_terminal else nullcontext():
        yield show


def _exit_code(marks: Marks, skip_broken: bool) -> int:
    if marks.interrupted:
        return INTERRUPTED
    if not marks.evaluations:
        return 1
    return WITHDRAWN if marks.failed and not skip_broken else 0


def _table(marks: Marks) -> Iterator[str]:
    from alea_tui.cli.standings.words import SKIPPED

    if marks.evaluations:
        yield f"Each bot's exact chance of winning against {clean(marks.vs, 200)}\n"
        rows = [("Bot", "Share", "Seat 1", "Seat 2", "Wins lost")]
        for each in marks.evaluations:
            first, second = each.seats
            shares = f"{each.share:.4%}", f"{first:.4%}", f"{second:.4%}"
            rows.append((clean(each.bot, 200), *shares, f"{each.loss:.4f}"))
        yield from columns(rows)
    if unresolved := max((each.unresolved for each in marks.evaluations), default=0):
        yield f"\nGames too rare to follow make up at most {unresolved:.4%}, counted as ties."
    for heading, reasons in (("Not evaluated", marks.failed), (SKIPPED, marks.skipped)):
        if reasons:
            yield f"\n{heading}"
        for name, why in reasons.items():
            yield f"  {clean(name, 200)}: {clean(why, 600)}"
    if marks.interrupted:
        yield "\nStopped before every entry was evaluated."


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
