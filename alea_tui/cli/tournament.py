"""`alea tournament`."""

from __future__ import annotations

import json
import os
import signal
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from alea.errors import AleaError
from alea.text import clean, listed
from alea_tui.cli.arguments import (
    game_options,
    memory_option,
    move_time_option,
    skip_broken_flag,
    start_time_option,
    unconfined_flag,
)
from alea_tui.cli.long_wait import LongWait

if TYPE_CHECKING:
    from alea_ai.external.hand_ins.files import LeftOut
    from alea_ai.external.hand_ins.submission import Submission
    from alea_ai.tournament.competition import Competition
    from alea_ai.tournament.results import Results

WITHDRAWN, INTERRUPTED = 3, 130  # exit codes

_FILE = click.Path(dir_okay=False, writable=True, allow_dash=True, path_type=Path)
_LIMITS = {
    "move_time": "--move-time",
    "start_time": "--start-time",
    "game_time": "--game-time",
    "memory": "--memory",
}
_FOR_REPLAY = ("options", "trace", "unconfined", *_LIMITS)


@click.command()
@click.argument("game", metavar="GAME[,GAME...]")
@click.argument("bots", nargs=-1, required=True, metavar="BOT_FOLDER_OR_ZIP...")
@game_options
@click.option("--games", type=int, metavar="N", help="Games in all, in whole rotations [1000].")
@click.option("--seats", type=int, metavar="N", help="Seats at each table, 2 to 6 [2].")
@click.option("--seed", type=int, metavar="N", help="Fix the games, whatever --jobs is.")
@click.option("--jobs", type=int, metavar="N", help="Processes that play [one for each core].")
@click.option("--gauntlet", is_flag=True, help="The first bot plays every game.")
@click.option("--same-dice", is_flag=True, help="All bots meet the same dice, as in a sweep.")
@click.option("--sequential", is_flag=True, help="Stop a two-bot match once the answer is known.")
@click.option("--no-adjust", is_flag=True, help="Leave the luck in, and look for no mistakes.")
@click.option("--records", type=_FILE, help="Write every game to this file.")
@click.option("--mistakes", type=_FILE, help="Write the worst mistakes, for `alea advise`.")
@click.option("--html", type=_FILE, help="Write the report as one web page.")
@click.option("--resume", type=_FILE, help="Keep the progress in this file, and go on from it.")
@skip_broken_flag
@click.option("--json", "as_json", is_flag=True, help="Print the report as one JSON object.")
@click.option("--csv", "as_csv", is_flag=True, help="Print the standings as CSV.")
@click.option("--replay", type=int, metavar="SEED", help="Print one game, with a bot in each seat.")
@move_time_option
@start_time_option
@click.option(
    "--game-time", type=float, metavar="SECONDS", help="An entry's time for a game [120]."
)
@memory_option
@unconfined_flag
@click.option("--trace", is_flag=True, help="Show your bot's messages and prints; uses one job.")
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
def tournament(
    game: str,
    bots: tuple[str, ...],
    no_adjust: bool,
    mistakes: Path | None,
    html: Path | None,
    as_json: bool,
    as_csv: bool,
    replay: int | None,
    **given: Any,
) -> int:
    """Rank bots by headless play; `alea bots` lists them. A folder or zip enters a whole class."""
    import msgspec

    from alea.records import write_record
    from alea_ai.tournament.competition import Competition
    from alea_ai.tournament.output import (
        PAGE_START,
        RECORDS_START,
        STANDARD_OUTPUT,
        OutputFile,
        check_replaceable,
    )
    from alea_ai.tournament.run import play_game
    from alea_tui.cli import standings

    settings = {key: value for key, value in given.items() if value is not None}
    files = {
        "--records": given["records"],
        "--mistakes": mistakes,
        "--html": html,
        "--resume": given["resume"],
    }
    printed = [flag for flag, path in files.items() if path == STANDARD_OUTPUT]
    if "--resume" in printed:
        raise click.UsageError("--resume needs the name of a file")
    formats = [flag for flag, is_given in (("--json", as_json), ("--csv", as_csv)) if is_given]
    on_standard_output = printed + formats
    if len(on_standard_output) > 1:
        raise click.UsageError(f"{listed(on_standard_output)} cannot share the output: choose one")
    if mistakes and no_adjust:
        raise click.UsageError("--no-adjust looks for no mistakes: leave out it or --mistakes")
    if replay is not None:
        if as_json or as_csv or any(files.values()):
            raise click.UsageError("--replay prints one record: pipe it to `alea replay - --json`")
        if settings.get("seats", len(bots)) != len(bots):
            raise click.UsageError("--replay needs a bot for each seat, in the record's order")
        wanted = {key: settings[key] for key in _FOR_REPLAY if key in settings}
        click.echo(write_record(play_game(game, bots, replay, **wanted)), nl=False)
        return 0

    _check_files([path for path in files.values() if path and path != STANDARD_OUTPUT])
    if mistakes:
        check_replaceable(mistakes, RECORDS_START)
    if html:
        check_replaceable(html, PAGE_START)
    competition = Competition(
        game, bots, adjust=not no_adjust, review=bool(mistakes or html), **settings
    )
    flags = [f"{flag}={settings[key]:g}" for key, flag in _LIMITS.items() if key in settings]
    if settings["unconfined"]:
        flags.append("--unconfined")
    tell_of_hand_ins(competition.left_out, competition.tournaments[0].plan.submissions.values())

    def write(path: Path, text: str) -> None:
        with closing(OutputFile(path)) as file:
            file.write(text)

    def write_results() -> None:
        outcome = competition.report()
        try:  # The files come first, for a terminal that has hung up takes no more.
            if html and outcome.games:
                write(html, standings.as_html(outcome))
            if mistakes and outcome.games:
                write(mistakes, standings.mistakes_as_records(outcome))
        finally:
            if as_json:
                click.echo(json.dumps(msgspec.to_builtins(outcome)))
            elif as_csv:
                click.echo(standings.as_csv(outcome), nl=False)
            else:
                standings.print_report(outcome, flags, stderr=bool(printed))

    with signals_as_ctrl_c():
        try:
            _play(competition, quiet=settings["trace"])
        except (AleaError, OSError):
            if competition.games:  # Hours of play are not lost to a full disk or a dead worker.
                write_results()
            raise
        write_results()
    if not (as_json or as_csv or mistakes or html) and competition.has_mistakes:
        click.echo("\n--mistakes FILE saves the worst for `alea advise FILE`.", err=True)
    if as_csv:
        for name, why in competition.skipped.items():
            click.echo(clean(f"alea: skipped {name}: {why}", 800), err=True)
    return _exit_code(competition, settings["skip_broken"])


def tell_of_hand_ins(left_out: LeftOut, submissions: Iterable[Submission]) -> None:
    """Says on standard error what was left out of a folder, and who gets its loose files."""
    from alea_ai.tournament.entries import borrowed_lines, left_out_lines

    for line in left_out_lines(left_out):
        click.echo(f"alea: left out {line}", err=True)
    for line in borrowed_lines(submissions):
        click.echo(f"alea: a copy of {line}", err=True)


def _exit_code(competition: Competition, skips_broken: bool) -> int:
    """Returns the exit code, and prints a line for each game from which a bot was withdrawn."""
    if not all(each.progress.is_finished for each in competition.tournaments):
        return INTERRUPTED
    code = 0
    for each in competition.tournaments:
        if withdrawn := each.progress.results.withdrawals():
            names = listed(clean(each.plan.names[bot], 200) for bot in sorted(withdrawn))
            said = f"alea: withdrawn from {each.game.title}: {names}"
            if not each.plan.lineups_without(withdrawn):
                code = 1
                said += ", which leaves no contest"
            elif code == 0 and not skips_broken:
                code = WITHDRAWN
            click.echo(said, err=True)
    return code


@contextmanager
def signals_as_ctrl_c() -> Iterator[None]:
    """Raises KeyboardInterrupt for SIGTERM or SIGHUP, so that the results so far are kept."""

    def stop(*_: object) -> None:
        for number in heard:  # A closing terminal sends more than one.
            signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    is_main = threading.current_thread() is threading.main_thread()
    # Under nohup, a hang-up stays ignored.
    heard = [n for n in numbers if is_main and signal.getsignal(n) == signal.SIG_DFL]
    for number in heard:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in heard:
            signal.signal(number, signal.SIG_DFL)


def _check_files(paths: list[Path]) -> None:
    """Raises AleaError for a file that cannot be written, before games that may take hours."""
    if len({path.resolve() for path in paths}) < len(paths):
        raise AleaError("--records, --mistakes, --html and --resume need a file each")
    for path in paths:
        if not path.parent.is_dir():
            raise AleaError(f"cannot write {path}: there is no folder {path.parent}")
        if not path.exists() and not os.access(path.parent, os.W_OK):
            raise AleaError(f"cannot write {path}: its folder is read-only")


def _play(competition: Competition, quiet: bool) -> None:
    """Checks the bots and plays, with a progress bar, until the end or Ctrl+C."""
    from rich.console import Console
    from rich.progress import BarColumn, TaskProgressColumn, TimeRemainingColumn

    from alea_tui.cli.tournament_bar import TournamentBar

    console = Console(stderr=True)
    columns = ("{task.description}", BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
    hidden = quiet or not console.is_terminal
    bar = TournamentBar(
        *columns, console=console, transient=True, refresh_per_second=5, disable=hidden
    )
    solve_task = bar.add_task("Solving the game, once", total=1, visible=False)
    play_task = bar.add_task("Checking the bots", total=None)
    wait = LongWait(competition)

    def solving(part: float) -> None:
        bar.update(solve_task, completed=part, visible=True)
        bar.update(play_task, visible=False)

    def playing(_: Results) -> None:
        faults = sum(each.progress.results.faults for each in competition.tournaments)
        words = f"{competition.games:,} games"
        if faults:
            words += f", {faults:,} forfeited"
        done = sum(each.progress.deals for each in competition.tournaments)
        if not hidden:
            bar.slow_bots = [bot for each in competition.tournaments for bot in each.slow_bots()]
        bar.update(solve_task, visible=False)
        bar.update(play_task, completed=done, description=words, visible=True)
        if not quiet and (warning := wait.warning(done)):
            console.print(warning, highlight=False, soft_wrap=True)

    with suppress(KeyboardInterrupt), bar:
        competition.check()
        total = sum(each.deals for each in competition.tournaments)
        bar.update(play_task, description="Playing", total=total)
        competition.play(solving, playing)
