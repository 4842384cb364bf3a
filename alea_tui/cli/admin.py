"""`alea admin`."""

import sys
from pathlib import Path

import click

from alea.paths import data_dir
from alea.text import quoted


@click.group()
def admin() -> None:
    """Look after the server that runs with this ALEA_HOME."""


def _order(name: str, *words: str) -> None:
    from alea_server.ops.admin_socket import send_order

    click.echo(send_order(data_dir(), name, *words))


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
def ban(whom: str, reason: tuple[str, ...]) -> None:
    """Keep out a player, a key, an address or a network.

    A player's name stands for all their keys, and a guest's for their address.
    """
    _order("ban", whom, " ".join(reason))


@admin.command()
@click.argument("whom")
def unban(whom: str) -> None:
    """Lift a ban."""
    _order("unban", whom)


@admin.command()
def bans() -> None:
    """List the bans."""
    _order("bans")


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
def backup(folder: Path) -> None:
    """Copy the database and the host key to a folder.

    The server may be running or not. An earlier backup in the folder is replaced.
    """
    from alea_server.ops.files import back_up

    back_up(data_dir(), folder)
    click.echo(f"Backed up to {folder}.")
