"""The lobby's list: everything that a player could sit down to."""

from collections.abc import Sequence
from dataclasses import dataclass
from time import time

from alea.client.phrases import (
    forfeited,
    free_seats,
    players,
    resident,
    rivals,
    standing,
    terms,
    title,
    vacancies,
)
from alea.client.turns import time_left, whose_turn, your_turns
from alea.protocol import (
    Challenge,
    Join,
    Lobby,
    QuickPlay,
    Request,
    Resident,
    SavedGame,
    TableInfo,
    Watch,
)
from alea_tui.kit.grid import Pane, fit
from alea_tui.kit.shared import shared
from alea_tui.kit.theme import Ink

_SAVED_ON_TOP = 3
_SECOND_COLUMN = 13
_VERBS = {
    "Your turn": Ink.BAD,
    "Rematch": Ink.GOLD,
    "Continue": Ink.GOLD,
    "Join": Ink.GOOD,
    "Challenge": Ink.GOOD,
    "Watch": Ink.MUTED,
}


@dataclass(frozen=True, eq=False, slots=True)
class TableRow:
    """Hashed by identity, which is quick. Those who have one Lobby event have the same rows."""

    verb: str
    request: Request | None  # None for the row that opens the form
    table: TableInfo | None = None
    detail: str = ""


_ALWAYS = (
    TableRow("Quick play", QuickPlay(), detail="whoever is waiting, or a bot"),
    TableRow("New table", None, detail="your game, your options"),
)


class _PublicRows:
    """Keeps those of the latest event, which comes to all its readers in turn."""

    def __init__(self) -> None:
        self._lobby: Lobby | None = None
        self._rows: list[TableRow] = []

    def of(self, lobby: Lobby) -> list[TableRow]:
        if lobby is not self._lobby:
            self._lobby = lobby
            self._rows = [*map(_public, lobby.tables), *map(_challenge, lobby.residents)]
        return self._rows


_public_rows = _PublicRows()


def table_rows(saved: Sequence[SavedGame], lobby: Lobby | None) -> list[TableRow]:
    turns = your_turns(saved)
    rematches = [game for game in saved if game.table.rematch]
    urgent = [*map(_rematch, rematches), *map(_your_turn, turns)]
    mine = [
        TableRow("Continue", Join(g.table.code), g.table, _detail(g))
        for g in saved
        if g not in turns and g not in rematches
    ]
    codes = {game.table.code for game in saved}
    public = _public_rows.of(lobby) if lobby else []
    if codes:
        public = [row for row in public if not (row.table and row.table.code in codes)]
    return [*urgent, *mine[:_SAVED_ON_TOP], *_ALWAYS, *public, *mine[_SAVED_ON_TOP:]]


def _rematch(saved: SavedGame) -> TableRow:
    table, against = saved.table, rivals(saved.table, saved.mine)
    detail = against or vacancies(table)
    return TableRow("Rematch", Join(table.code), table, detail)


def _your_turn(saved: SavedGame) -> TableRow:
    table = saved.table
    detail = f"{rivals(table, saved.mine)}, {time_left(table.due - time())}"
    return TableRow("Your turn", Join(table.code), table, detail)


def _detail(saved: SavedGame) -> str:
    if saved.table.status == "open":
        return vacancies(saved.table)
    if saved.table.practice:
        return f"practice: {standing(saved)}"
    return forfeited(saved.table) or whose_turn(saved, time()) or standing(saved)


def _public(table: TableInfo) -> TableRow:
    if table.status == "open" and free_seats(table):
        return TableRow("Join", Join(table.code), table)
    return TableRow("Watch", Watch(table.code), table)


def _challenge(bot: Resident) -> TableRow:
    return TableRow("Challenge", Challenge(bot.name, bot.game), detail=resident(bot))


@shared
def paint_row(line: Pane, row: TableRow, chosen: bool) -> None:
    ink = Ink.CHOSEN if chosen else _VERBS.get(row.verb, Ink.STRONG)
    line.write(0, 0, f" {row.verb} ", ink)
    table, line = row.table, line.part(_SECOND_COLUMN, 0)
    if table is None:
        line.write(0, 0, fit(row.detail, line.width), Ink.MUTED)
        return
    x = line.write(0, 0, f"{title(table):<12} ")
    if table.status == "open" and row.verb != "Rematch":
        free = free_seats(table)
        x = line.spans(
            x, 0, ("●" * (len(table.seats) - free), Ink.GOOD), ("○" * free + " ", Ink.MUTED)
        )
    line.write(x, 0, fit(row.detail or ", ".join(players(table)), line.width - x), Ink.MUTED)


def small_print(table: TableInfo) -> str:
    """What the row has no room for."""
    watching = [f"{table.watchers} watching"] if table.watchers else []
    left = [] if table.turn is None else [time_left(table.due - time())]
    return " · ".join((table.code, *left, *terms(table), *watching))
