"""`alea` and `alea play`: a hub in this process, with one client at it."""

from contextlib import closing
from pathlib import Path

import click

from alea.game import ANSWER
from alea.games import find_game
from alea.paths import data_dir
from alea.protocol import (
    DEFAULT_BOT,
    MAX_FIRST_TO,
    MAX_FURTHER_GAMES,
    MAX_NAME,
    Join,
    Link,
    Open,
    Request,
)
from alea.quiz.layout import Layout
from alea.text import clean, quoted
from alea_tui.cli.arguments import ascii_flag, game_options, plain_flag
from alea_tui.cli.quiz_flags import NAMES, layout_flags


def _check_names(
    ctx: click.Context, param: click.Parameter, given: str | tuple[str, ...] | None
) -> object:
    names = [given] if isinstance(given, str) else given or ()
    for name in names:
        if not 0 < len(clean(name, MAX_NAME + 2)) <= MAX_NAME:
            problem = f"takes a name of 1 to {MAX_NAME} characters, not {quoted(name)}"
            raise click.UsageError(f"{param.opts[0]} {problem}")
    return given


@click.command()
@click.argument("game", nargs=-1, metavar="GAME")
@click.option(
    "--vs", "bots", multiple=True, metavar="BOT", help=f"An opponent ({DEFAULT_BOT}); repeatable."
)
@click.option(
    "--with",
    "friends",
    multiple=True,
    metavar="NAME",
    callback=_check_names,
    help="Another person at this keyboard; repeatable.",
)
@click.option("--name", metavar="NAME", callback=_check_names, help="Your name in this game.")
@game_options
@click.option(
    "--first-to",
    type=click.IntRange(1, MAX_FIRST_TO),
    metavar="N",
    help="Play a match, until somebody has N wins.",
)
@click.option(
    "--then", multiple=True, metavar="GAME", help="A further game of the match; repeatable."
)
@click.option("--seed", type=int, metavar="N", help="The same seed throws the same dice.")
@click.option(
    "--dice",
    type=click.Choice(["auto", "manual"], case_sensitive=False),
    help="With manual, you throw real dice and type what fell.",
)
@click.option("--quiz", metavar="FILE", help="Your own questions: a CSV file or a workbook.")
@layout_flags
@click.option("--record", metavar="FILE", help="On leaving, add the games played to this file.")
@click.option("--continue", "resume", is_flag=True, help="Pick up the latest saved game (of GAME).")
@plain_flag
@ascii_flag
def play(
    game: tuple[str, ...],
    bots: tuple[str, ...],
    friends: tuple[str, ...],
    name: str | None,
    options: dict[str, str],
    first_to: int | None,
    then: tuple[str, ...],
    seed: int | None,
    dice: str | None,
    quiz: str | None,
    layout: Layout,
    record: str | None,
    resume: bool,
    plain: bool,
    ascii: bool,
) -> None:
    """Sit down to a game at once, in seat 1.

    A game against one level counts on the ladder, but not with -o, --seed, --quiz or real dice.
    """
    sets_up = any((bots, friends, options, first_to, then, dice, quiz, seed is not None))
    seat: Open | str
    if layout != Layout() and not quiz:
        raise click.UsageError(f"{NAMES} are for a --quiz file: name one")
    if resume and sets_up:
        raise click.UsageError(
            "--continue keeps a game's players, options and dice: leave them out"
        )
    if then and not first_to:
        raise click.UsageError("--then names the further games of a match: add --first-to")
    if len(then) > MAX_FURTHER_GAMES:
        raise click.UsageError(f"a match has {MAX_FURTHER_GAMES} further games at most")
    if resume:
        seat = find_game(" ".join(game)).name if game else ""
    elif not game:
        raise click.UsageError("name a game, as in `alea play centurion`; `alea rules` lists them")
    else:
        bots = bots or (() if friends else (DEFAULT_BOT,))
        rules = find_game(" ".join(game))(1 + len(friends) + len(bots), options)
        further = [find_game(each) for each in then]
        if quiz and not any(ANSWER in each.verbs for each in (type(rules), *further)):
            raise click.UsageError(f"{rules.title} asks no questions: leave out --quiz")
        if quiz:
            from alea_tui.cli.quiz import playable

            quiz = str(playable(Path(quiz), layout))
        seat = Open(
            rules.name,
            dict(rules.options),
            seats=rules.seats,
            bots=bots,
            start=True,
            quiz=quiz or "",
            first_to=first_to or 0,
            then=tuple(each.name for each in further),
            friends=friends,
            seed=seed,
            manual_dice=dice == "manual",
        )
    run_locally(
        seat, name=name, record=None if record is None else Path(record), plain=plain, ascii=ascii
    )


def open_home(plain: bool, ascii: bool) -> None:
    run_locally(None, plain=plain, ascii=ascii)


def run_locally(
    seat: Request | str | None,
    *,
    name: str | None = None,
    record: Path | None = None,
    plain: bool = False,
    ascii: bool = False,
) -> None:
    """Runs a hub and one client in this process, and exits with the client's code.

    `seat` is the first request, or the name of a game to continue ("" for any), or None for the
    home screen.
    """
    import asyncio

    from alea_server.config import LOCAL, HubConfig
    from alea_server.hub.hub import open_hub
    from alea_server.port import Visitor
    from alea_tui.client.history import latest_saved
    from alea_tui.client.session import Session
    from alea_tui.hosts.local.host import LocalHost

    if record:
        from alea_tui.hosts.local.record_collection import add_records, check_can_add

        check_can_add(record)
    host = LocalHost(plain=plain, ascii=ascii)
    visitor = Visitor(name or host.name, key="local")

    async def join_latest_saved(link: Link, game: str) -> Join:
        with closing(link):
            async with Session(link) as session:
                return await latest_saved(session, game)

    async def visit() -> int:
        async with open_hub(data_dir() / "games.db", HubConfig(LOCAL)) as hub:
            if isinstance(seat, str):
                request: Request | None = await join_latest_saved(hub.connect(visitor), seat)
            else:
                request = seat
            try:
                return await host.run(hub.connect(visitor), request)
            finally:
                if record:
                    records = [view.record for view in host.tables.values()]
                    continued = [host.tables[code].record for code in host.continued]
                    await asyncio.to_thread(add_records, record, records, continued)
                if failure := hub.backups.failure:  # There is no log at home.
                    click.echo(f"alea: your games have no backup of today: {failure}", err=True)

    raise click.exceptions.Exit(asyncio.run(visit()))
