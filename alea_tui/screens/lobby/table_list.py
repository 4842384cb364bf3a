"""The lobby's list: everything that a player could sit down to."""

from collections.abc import Sequence
from time import time
from typing import NamedTuple

from alea.client.phrases import free_seats, players, resident, standing, terms, title, vacancies
from alea.client.turns import time_left, whose_turn, your_turns
from alea.protocol import Challenge, Join, Lobby, QuickPlay, Request, SavedGame, TableInfo, Watch
from alea_tui.kit.grid import Pane, fit
from alea_tui.kit.theme import Ink

_SAVED_ON_TOP = 3
_SECOND_COLUMN = 14
_VERBS = {
    "Your turn": Ink.BAD,
    "Continue": Ink.GOLD,
    "Join": Ink.GOOD,
    "Challenge": Ink.GOOD,
    "Watch": Ink.MUTED,
}


class TableRow(NamedTuple):
    verb: str
    request: Request | None  # None for the row that opens the form
    table: TableInfo | None = None
    detail: str = ""


_ALWAYS = (
    TableRow("Quick play", QuickPlay(), detail="whoever is waiting, or a bot"),
    TableRow("New table", None, detail="your game, your options"),
)


def table_rows(saved: Sequence[SavedGame], lobby: Lobby | None) -> list[TableRow]:
    turns = your_turns(saved)
    urgent = [
        TableRow("Your turn", Join(g.table.code), g.table, time_left(g.table.due - time()))
        for g in turns
    ]
    mine = [
        TableRow("Continue", Join(g.table.code), g.table, _detail(g))
        for g in saved
        if g not in turns
    ]
    codes = {game.table.code for game in saved}
    tables, bots = (lobby.tables, lobby.residents) if lobby else ((), ())
    public = [_public(table) for table in tables if table.code not in codes]
    public += [TableRow("Challenge", Challenge(b.name, b.game), detail=resident(b)) for b in bots]
    return [*urgent, *mine[:_SAVED_ON_TOP], *_ALWAYS, *public, *mine[_SAVED_ON_TOP:]]


def _detail(saved: SavedGame) -> str:
    if saved.table.status == "open":
        return vacancies(saved.table)
    return whose_turn(saved, time()) or standing(saved)


def _public(table: TableInfo) -> TableRow:
    if table.status == "open" and free_seats(table):
        return TableRow("Join", Join(table.code), table)
    return TableRow("Watch", Watch(table.code), table)


def paint_row(line: Pane, row: TableRow, chosen: bool) -> None:
    ink = Ink.CHOSEN if chosen else _VERBS.get(row.verb, Ink.STRONG)
    line.write(1, 0, f" {row.verb} ", ink)
    table, line = row.table, line.part(_SECOND_COLUMN, 0)
    if table is None:
        line.write(0, 0, fit(row.detail, line.width), Ink.MUTED)
        return
    x = line.write(0, 0, f"{title(table):<12} ")
    if table.status == "open":
        free = free_seats(table)
        x = line.spans(
            x, 0, ("●" * (len(table.seats) - free), Ink.GOOD), ("○" * free + " ", Ink.MUTED)
        )
    line.write(x, 0, fit(row.detail or ", ".join(players(table)), line.width - x), Ink.MUTED)


def small_print(table: TableInfo) -> str:
    """What the row has no room for."""
    watching = [f"{table.watchers} watching"] if table.watchers else []
    return " · ".join((table.code, *terms(table), *watching))
