"""`alea tournament`."""

from __future__ import annotations

import json
import os
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from alea.errors import AleaError
from alea_tui.cli.arguments import game_options, move_time_option, start_time_option

if TYPE_CHECKING:
    from alea_ai.tournament.report import Report
    from alea_ai.tournament.results import Results
    from alea_ai.tournament.run import Tournament

_FILE = click.Path(dir_okay=False, writable=True, path_type=Path)
_CLOCKS = {"move_time": "--move-time", "start_time": "--start-time"}
_FOR_REPLAY = ("options", "trace", *_CLOCKS)


@click.command()
@click.argument("game")
@click.argument("bots", nargs=-1, required=True, metavar="BOT BOT...")
@game_options
@click.option("--games", type=int, metavar="N", help="Games in all, in whole rotations [1000].")
@click.option("--seats", type=int, metavar="N", help="Seats at each table, 2 to 6 [2].")
@click.option("--seed", type=int, metavar="N", help="Fix the games, whatever --jobs is.")
@click.option("--jobs", type=int, metavar="N", help="Processes that play [one for each core].")
@click.option("--gauntlet", is_flag=True, help="The first bot plays every game.")
@click.option("--sequential", is_flag=True, help="Stop a two-bot match once the answer is known.")
@click.option("--no-adjust", is_flag=True, help="Leave the luck in, and look for no mistakes.")
@click.option("--records", type=_FILE, help="Write every game to this file.")
@click.option("--mistakes", type=_FILE, help="Write the worst mistakes, for `alea advise`.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as one JSON object.")
@click.option("--csv", "as_csv", is_flag=True, help="Print the standings as CSV.")
@click.option("--replay", type=int, metavar="SEED", help="Print one game, with a bot in each seat.")
@move_time_option
@start_time_option
@click.option("--trace", is_flag=True, help="Show your bot's messages and prints; uses one job.")
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
def tournament(
    game: str,
    bots: tuple[str, ...],
    no_adjust: bool,
    mistakes: Path | None,
    as_json: bool,
    as_csv: bool,
    replay: int | None,
    **given: Any,
) -> int:
    """Rank bots by headless play; `alea bots` lists them."""
    import msgspec

    from alea.records import write_record
    from alea_ai.tournament.output import OutputFile
    from alea_ai.tournament.run import Tournament, play_game
    from alea_tui.cli import standings

    settings = {key: value for key, value in given.items() if value is not None}
    if as_json and as_csv:
        raise click.UsageError("--json and --csv both print the result: choose one")
    if replay is not None:
        if as_json or as_csv or mistakes or "records" in settings:
            raise click.UsageError("--replay prints one record: pipe it to `alea replay - --json`")
        if settings.get("seats", len(bots)) != len(bots):
            raise click.UsageError("--replay needs a bot for each seat, in the record's order")
        wanted = {key: settings[key] for key in _FOR_REPLAY if key in settings}
        click.echo(write_record(play_game(game, bots, replay, **wanted)), nl=False)
        return 0

    contest = Tournament(game, bots, adjust=not no_adjust, **settings)
    _check_files(contest, settings.get("records"), mistakes)
    flags = [f"{flag}={settings[key]:g}" for key, flag in _CLOCKS.items() if key in settings]

    def show(report: Report) -> None:
        if as_json:
            click.echo(json.dumps(msgspec.to_builtins(report)))
        elif as_csv:
            click.echo(standings.as_csv(report), nl=False)
        else:
            standings.print_report(report, flags)
            if not mistakes and any(standing.mistakes for standing in report.standings):
                click.echo("\n--mistakes FILE saves the worst for `alea advise FILE`.", err=True)

    try:
        _play(contest, quiet=settings["trace"])
        report = contest.report()
        if mistakes and report.games:
            with closing(OutputFile(mistakes)) as file:
                file.write(standings.mistakes_as_records(report))
    except AleaError:
        if contest.results.games:  # Hours of play are not lost to a full disk or a dead worker.
            show(contest.report())
        raise
    show(report)
    return 130 if report.interrupted else 0


def _check_files(contest: Tournament, records: Path | None, mistakes: Path | None) -> None:
    """Before the games, which may take hours."""
    if mistakes and not contest.plan.adjust:
        raise AleaError(
            "--mistakes needs a solved game and no --no-adjust;"
            " otherwise write --records FILE and grade them with `alea review FILE`"
        )
    if mistakes and records and mistakes.resolve() == records.resolve():
        raise AleaError("--records and --mistakes need a file each")
    for path in filter(None, (records, mistakes)):
        if not path.parent.is_dir():
            raise AleaError(f"cannot write {path}: there is no folder {path.parent}")
        if not path.exists() and not os.access(path.parent, os.W_OK):
            raise AleaError(f"cannot write {path}: its folder is read-only")


def _play(contest: Tournament, quiet: bool) -> None:
    """Until the end, or Ctrl+C."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    console = Console(stderr=True)
    columns = ("{task.description}", BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
    hidden = quiet or not console.is_terminal
    bar = Progress(*columns, console=console, transient=True, refresh_per_second=5, disable=hidden)
    solve_task = bar.add_task("Solving the game, once", total=1, visible=False)
    play_task = bar.add_task("Playing", total=contest.deals * contest.plan.seats)

    def solving(part: float) -> None:
        bar.update(solve_task, completed=part, visible=True)
        bar.update(play_task, visible=False)

    def playing(results: Results) -> None:
        faults = f", {results.faults:,} forfeited" if results.faults else ""
        words = f"{results.games:,} games{faults}"
        bar.update(solve_task, visible=False)
        bar.update(play_task, completed=results.games, description=words, visible=True)

    with suppress(KeyboardInterrupt), bar:
        contest.play(solving, playing)
