"""What `ssh HOST top`, `ssh HOST turns` and `ssh HOST games` print."""

from collections.abc import Iterator
from datetime import UTC, datetime

from alea.client.ladder import BoardRow, board
from alea.client.turns import your_turns
from alea.games import GAMES
from alea.protocol import AskRecord, AskTop, RecordText, Top
from alea.text import counted
from alea_tui.client.history import OwnGames, unfinished_games
from alea_tui.client.session import Session
from alea_tui.plain.console import Console


async def write_top(session: Session, console: Console) -> None:
    console.write("".join(f"{line}\n" for line in top_lines(await session.ask(AskTop(), Top))))


def top_lines(top: Top) -> Iterator[str]:
    for name, game in GAMES.items():
        yield f"{game.title}:"
        yield from map(_line, board(top, name))
        if top.bots.get(name):
            yield f"{game.title}, for bots:"
            yield from map(_line, board(top, name, bots=True))


def _line(row: BoardRow) -> str:
    if row.games is None:
        return f"  The {row.name} bot, rated {row.rating}"
    place = f"{row.place}. " if row.place else ""
    return f"  {place}{row.name}, rated {row.rating} after {counted(row.games, 'game')}"


async def write_turns(session: Session, console: Console) -> None:
    """docs/formats.md gives the format, which scripts rely on."""
    for saved in your_turns(await unfinished_games(session)):
        table = saved.table
        due = f"{datetime.fromtimestamp(table.due, UTC):%Y-%m-%dT%H:%M:%SZ}"
        rivals = [who.label for seat, who in enumerate(table.seats) if seat != table.turn]
        console.write("\t".join((table.code, table.game, due, *rivals)) + "\n")


async def write_games(session: Session, console: Console) -> None:
    """Every game of the caller, finished or not, as a file that `alea replay` reads."""
    # A game that ends meanwhile moves from one list to the other, and must come only once.
    codes = {
        saved.table.code: None
        for finished in (False, True)
        async for saved in OwnGames(session, finished)
        if saved.table.status != "open"
    }
    for code in codes:
        record = await session.ask(AskRecord(code), RecordText)
        console.write(f"# Table {code}\n{record.text}\n")
    if not codes:
        console.write("# You have no games here yet. They are kept by your SSH key.\n")
