"""The lobby's list: everything that a player could sit down to."""

from collections.abc import Sequence
from typing import NamedTuple

from alea.client.phrases import free_seats, players, standing, terms, title
from alea.protocol import SavedGame, TableInfo
from alea_tui.kit.grid import Pane, fit
from alea_tui.kit.theme import Ink

_SAVED_ON_TOP = 3
_SECOND_COLUMN = 14
_VERBS = {"Continue": Ink.GOLD, "Join": Ink.GOOD, "Watch": Ink.MUTED}


class Offer(NamedTuple):
    verb: str
    action: str  # also its identity, while the list changes under the cursor
    table: TableInfo | None = None
    detail: str = ""


_ALWAYS = (
    Offer("Quick play", "quick", detail="whoever is waiting, or a bot"),
    Offer("New table", "new", detail="your game, your options"),
)


def offers(saved: Sequence[SavedGame], tables: Sequence[TableInfo]) -> list[Offer]:
    mine = [Offer("Continue", f"join({g.table.code!r})", g.table, standing(g)) for g in saved]
    codes = {game.table.code for game in saved}
    public = [_public(table) for table in tables if table.code not in codes]
    return [*mine[:_SAVED_ON_TOP], *_ALWAYS, *public, *mine[_SAVED_ON_TOP:]]


def _public(table: TableInfo) -> Offer:
    verb = "Join" if table.status == "open" and free_seats(table) else "Watch"
    return Offer(verb, f"{verb.lower()}({table.code!r})", table)


def paint_offer(row: Pane, offer: Offer, chosen: bool) -> None:
    row.on_click(offer.action)
    if chosen:
        row.write(0, 0, "▸", Ink.GOLD)
    ink = Ink.CHOSEN if chosen else _VERBS.get(offer.verb, Ink.STRONG)
    row.write(1, 0, f" {offer.verb} ", ink)
    table, row = offer.table, row.part(_SECOND_COLUMN, 0)
    if table is None:
        row.write(0, 0, fit(offer.detail, row.width), Ink.MUTED)
        return
    x = row.write(0, 0, f"{title(table):<12} ")
    if table.status == "open":
        free = free_seats(table)
        x = row.spans(
            x, 0, ("●" * (len(table.seats) - free), Ink.GOOD), ("○" * free + " ", Ink.MUTED)
        )
    row.write(x, 0, fit(offer.detail or ", ".join(players(table)), row.width - x), Ink.MUTED)


def small_print(table: TableInfo) -> str:
    """What the row has no room for."""
    watching = [f"{table.watchers} watching"] if table.watchers else []
    return " · ".join((table.code, *terms(table), *watching))
