"""`alea connect`."""

from contextlib import closing
from functools import partial

import click

from alea.errors import AleaError
from alea.games import GAMES, new_game
from alea.text import clean
from alea_tui.cli.arguments import game_options, move_time_option, start_time_option


@click.command()
@click.argument("host")
@click.argument("bot")
@click.option("--join", "code", metavar="CODE", help="Sit at this table.")
@click.option("--game", metavar="GAME", help="Open a table, and start when it is full.")
@click.option("--stay", is_flag=True, help="Stay in the lobby, and take challenges at --game.")
@game_options
@click.option("--seats", type=int, metavar="N", help="The seats of that table [2].")
@click.option("--vs", "rivals", multiple=True, metavar="BOT", help="Start at once against this.")
@click.option("--invitation", default="", metavar="CODE", help="Get into a club's server, once.")
@click.option("-p", "--port", type=click.IntRange(1, 65535), metavar="N", help="The server's port.")
@click.option(
    "--ssh", default="ssh", envvar="ALEA_SSH", metavar="COMMAND", help="Run this in place of ssh."
)
@move_time_option
@start_time_option
@click.option("--trace", is_flag=True, help="Show the messages, and what your bot prints.")
def connect(
    host: str,
    bot: str,
    code: str | None,
    game: str | None,
    stay: bool,
    options: dict[str, str],
    seats: int | None,
    rivals: tuple[str, ...],
    invitation: str,
    port: int | None,
    ssh: str,
    move_time: float | None,
    start_time: float | None,
    trace: bool,
) -> None:
    """Seat a bot from this machine at a server's table.

    With neither --join nor --game, it takes the first free seat at a public table. After a drop,
    the same command takes the seat back. It ends with the game, and prints the record.
    With --stay it plays whoever challenges it, and reconnects by itself, until you stop it.
    """
    import asyncio

    from alea.ladder import usual_options
    from alea.protocol import Join, Open
    from alea.records import Record, write_record
    from alea_ai.external.faults import ForfeitError
    from alea_ai.external.limits import BotLimits
    from alea_ai.specs import split_name
    from alea_tui.connect.guest_pass import GuestPass
    from alea_tui.connect.remote_bot import RemoteBot, check_bot
    from alea_tui.connect.resident import ResidentBot, keep_returning
    from alea_tui.connect.ssh_link import open_ssh_link, ssh_command

    if code is not None and game:
        raise click.UsageError("--join sits at a table and --game opens one: choose one")
    if not game and (options or rivals or seats is not None):
        raise click.UsageError("-o, --seats and --vs describe a new table, so they need --game")
    if stay and not game:
        raise click.UsageError("--stay needs the bot's game, as in --stay --game centurion")
    if stay and (options or rivals or seats is not None):
        raise click.UsageError("--stay plays the usual game: leave out -o, --seats and --vs")
    command = ssh_command(host, port, ssh, split_name(bot)[0])
    limits = BotLimits.checked(move_time, start_time, trace)
    seats = max(2, 1 + len(rivals)) if seats is None else seats
    rules = new_game(game or next(iter(GAMES)), seats, options)
    if stay:
        rules = new_game(rules.name, seats, usual_options(type(rules)))
    check_bot(bot, rules, limits)
    seat_request: Join | Open | None = None if code is None else Join(code)
    if game:
        seat_request = Open(rules.name, dict(rules.options), seats, rivals, start=bool(rivals))

    def say(line: str) -> None:
        click.echo(clean(line, 300), err=True)

    def keep(record: Record) -> None:
        click.echo(write_record(record), nl=stay)

    async def play(guest_pass: GuestPass) -> None:
        async with open_ssh_link(command, trace) as link:
            remote = RemoteBot(link, guest_pass, bot, limits, say, invitation)
            keep(await remote.play(seat_request))

    async def stay_in_lobby(guest_pass: GuestPass) -> None:
        seat = partial(
            ResidentBot,
            guest_pass=guest_pass,
            spec=bot,
            limits=limits,
            say=say,
            invitation=invitation,
        )
        await keep_returning(partial(open_ssh_link, command, trace), seat, rules, keep, say)

    whose = f"{command} {bot} stays for {rules.name}" if stay else f"{command} {bot}"
    with closing(GuestPass(whose)) as guest_pass:
        try:
            asyncio.run(stay_in_lobby(guest_pass) if stay else play(guest_pass))
        except ForfeitError as fault:
            click.echo(fault.errors, err=True, nl=bool(fault.errors))
            raise AleaError(f"{fault}; the same command takes the seat back") from None
