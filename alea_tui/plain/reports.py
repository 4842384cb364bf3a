"""What `ssh HOST top`, `ssh HOST turns` and `ssh HOST games` print."""

from datetime import UTC, datetime

from alea.client.turns import your_turns
from alea_tui.client.history import OwnGames, record_text, unfinished_games
from alea_tui.client.session import Session
from alea_tui.places.leaderboards import LeaderboardPlace
from alea_tui.plain.console import Console


async def write_top(session: Session, console: Console) -> None:
    boards = LeaderboardPlace(session)
    await boards.load()
    console.write("".join(f"{line}\n" for line in boards.sentences()))


async def write_turns(session: Session, console: Console) -> None:
    """docs/formats.md gives the format, which scripts rely on."""
    for saved in your_turns(await unfinished_games(session)):
        table = saved.table
        due = f"{datetime.fromtimestamp(table.due, UTC):%Y-%m-%dT%H:%M:%SZ}"
        rivals = [who.label for seat, who in enumerate(table.seats) if seat != table.turn]
        console.write("\t".join((table.code, table.game, due, *rivals)) + "\n")


async def write_games(session: Session, console: Console) -> None:
    """Writes every game of the caller, finished or not, as a file that `alea replay` reads."""
    # A game that ends meanwhile moves from one list to the other, and must come only once.
    codes = {
        saved.table.code: None
        for finished in (False, True)
        async for saved in OwnGames(session, finished)
        if saved.table.status != "open"
    }
    for code in codes:
        console.write(f"# Table {code}\n{await record_text(session, code)}\n")
    if not codes:
        console.write("# You have no games here yet. They are kept by your SSH key.\n")
