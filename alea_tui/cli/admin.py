"""`alea admin`."""

import sys
import warnings
from pathlib import Path

import click

from alea.paths import data_dir
from alea.text import quoted


@click.group()
def admin() -> None:
    """Look after the server that runs with this ALEA_HOME."""
    warnings.filterwarnings("ignore", module="asyncssh")  # as in `alea serve`


def _order(name: str, *words: str) -> None:
    """Sends a command to the running server, and prints the answer."""
    from alea_server.admin.socket import send_order

    click.echo(send_order(data_dir(), name, *words))


def _order_at_any_time(name: str, *words: str) -> None:
    """Sends a command to the running server, or else carries it out on the server's files."""
    from alea_server.admin.club import obey_while_stopped
    from alea_server.admin.socket import NoServerError

    try:
        _order(name, *words)
    except NoServerError:
        click.echo(obey_while_stopped(data_dir(), name, *words))


@admin.command()
def status() -> None:
    """Show the version, uptime, visitors, load, disk, and last backup and check."""
    _order("status")


@admin.command()
@click.option("--first", type=click.IntRange(1), default=20, metavar="N", help="List so many [20].")
@click.option("--all", "lists_all", is_flag=True, help="List every account.")
def accounts(first: int, lists_all: bool) -> None:
    """List the accounts and what each stores, the largest first.

    A game that several people played counts for each of them.
    """
    _order("accounts", "" if lists_all else str(first))


@admin.command()
def players() -> None:
    """List who is connected."""
    _order("players")


@admin.command()
def tables() -> None:
    """List the tables that somebody is at."""
    _order("tables")


@admin.command()
@click.argument("text", nargs=-1, required=True)
def announce(text: tuple[str, ...]) -> None:
    """Show a line to everybody."""
    _order("announce", " ".join(text))


@admin.command()
@click.argument("name")
@click.argument("reason", nargs=-1)
def kick(name: str, reason: tuple[str, ...]) -> None:
    """Disconnect a player, who may come back."""
    _order("kick", name, " ".join(reason))


@admin.command()
@click.argument("whom")
@click.argument("reason", nargs=-1)
@click.option("--for", "length", metavar="TIME", help="End it after 30m, 12h or 7d, say [never].")
def ban(whom: str, reason: tuple[str, ...], length: str | None) -> None:
    """Keep out a player, a key, an address or a network.

    A player's name stands for all their keys, and a guest's for their address. Their lines are
    taken out of the chat.
    """
    if length is None:
        _order("ban", whom, " ".join(reason))
    else:
        _order("ban", whom, " ".join(reason), length)


@admin.command()
@click.argument("whom")
def unban(whom: str) -> None:
    """Lift a ban, by the name, key or address that `bans` shows."""
    _order("unban", whom)


@admin.command()
def bans() -> None:
    """List the bans, each with its name, date and end."""
    _order("bans")


@admin.command()
@click.argument("note", nargs=-1)
@click.option(
    "--uses", type=click.IntRange(1, 1000), default=1, metavar="N", help="Admit so many people [1]."
)
@click.option("--for", "length", default="7d", metavar="TIME", help="End it after 12h, say [7d].")
def invite(note: tuple[str, ...], uses: int, length: str) -> None:
    """Make an invitation to a server that has invitation_only = true.

    Its code is shown only now. The NOTE, such as whom it is for, is for your own list.
    """
    _order_at_any_time("invite", " ".join(note), str(uses), length)


@admin.command()
def invitations() -> None:
    """List the invitations, each with its number, uses and end."""
    _order_at_any_time("invitations")


@admin.command()
@click.argument("number", type=click.IntRange(1, 10**9))
def revoke(number: int) -> None:
    """End an invitation, by the number that `invitations` shows."""
    _order_at_any_time("revoke", str(number))


@admin.command()
def members() -> None:
    """List the accounts that are admitted or expelled."""
    _order_at_any_time("members")


@admin.command()
@click.argument("name")
def admit(name: str) -> None:
    """Make an account a member, as if it had been invited."""
    _order_at_any_time("admit", name)


@admin.command()
@click.argument("name", required=False)
@click.option("--earlier", is_flag=True, help="Expel all who were neither invited nor admitted.")
def expel(name: str | None, earlier: bool) -> None:
    """Take back an account's admission. It keeps its games."""
    if earlier == (name is not None):
        raise click.UsageError("give either a player's name or --earlier")
    if name is None:
        _order_at_any_time("expel_earlier")
    else:
        _order_at_any_time("expel", name)


@admin.command()
@click.argument("name")
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Change a player's name."""
    _order("rename", name, new_name)


@admin.command()
@click.argument("name")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def delete(name: str, yes: bool) -> None:
    """Delete an account, with its keys and ratings.

    Its games go too. Those that it shared with other people stay, without its name.
    """
    if not yes and not (sys.stdin and sys.stdin.isatty()):
        raise click.UsageError("deleting an account cannot be undone: add --yes to go ahead")
    if yes or click.confirm(f"Delete {quoted(name)} for good?", abort=True, err=True):
        _order("delete", name)


@admin.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--keep",
    type=click.IntRange(1, 1000),
    default=7,
    metavar="N",
    help="How many backups stay in the folder, with this one [7].",
)
def backup(folder: Path, keep: int) -> None:
    """Copy the database and the host key to a folder, and check them.

    The server may be running or not. Earlier backups get their time added to their names.
    """
    from alea_server.admin.backups import back_up

    back_up(data_dir(), folder, keep)
    click.echo(f"Backed up to {folder}.")


@admin.command()
@click.argument("source", metavar="BACKUP", type=click.Path(path_type=Path))
def restore(source: Path) -> None:
    """Check a backup, and put it in place of a stopped server's files.

    BACKUP is a folder, for its latest backup, or an older server.db.TIME in it. The files that it
    replaces are kept.
    """
    from alea_server.admin import backups
    from alea_server.words.times import moment

    replaced = backups.restore(source, data_dir())
    file = backups.latest_in(source) if source.is_dir() else source
    click.echo(f"Restored {file}, of {moment(file.stat().st_mtime)}, to {data_dir()}.")
    if replaced:
        click.echo(f"What it replaced is in {replaced}.")
