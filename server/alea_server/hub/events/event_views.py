"""An event's standings, as everybody sees them and as one person does."""

from collections.abc import Container

from msgspec.structs import replace

from alea import protocol as p
from alea_server.hub.events.standings import Ranking
from alea_server.store.programmes import SavedEvent
from alea_server.table.saved_table import SavedTable


class EventView:
    """A view is made once for all who are to see the event, whose copies share its rows."""

    def __init__(
        self,
        saved: SavedEvent,
        ranking: Ranking,
        here: Container[int],
        keep_days: float,
        final_waits: bool,
    ) -> None:
        """`here` has the ids of the players who would be dealt a table now."""
        programme = saved.programme
        is_over = programme.status == "over"
        self._saved = saved
        self._row_of = {row.id: number for number, row in enumerate(ranking.rows)}
        self._table_of = {
            seat.account: table.code for table in saved.unfinished for seat in table.seats
        }
        self._standings = p.Standings(
            saved.code,
            programme.status,
            tuple(replace(row, is_here=row.id in here) for row in ranking.rows),
            programme.name,
            saved.host_name,
            tuple(config.game for config in programme.configs),
            programme.round,
            programme.rounds,
            programme.has_final,
            programme.seats,
            programme.clock,
            programme.evening,
            tuple(map(_table, saved.tables)),
            best_play=ranking.best_play if is_over else "",
            worst_luck=ranking.worst_luck if is_over else "",
            is_grading=saved.counts.ungraded > 0,
            final_waits=final_waits,
            keep_days=keep_days,
        )

    def seen_by(self, account: int, *, is_inside: bool, looks_on: bool) -> p.Standings:
        player = None if looks_on else self._saved.players.get(account)
        return replace(
            self._standings,
            is_inside=is_inside,
            is_host=account == self._saved.host,
            own_row=self._row_of.get(player.id) if player else None,
            own_table=self._table_of.get(account, "") if player else "",
        )


def _table(table: SavedTable) -> p.EventTable:
    names = tuple(seat.label for seat in table.info().seats)
    scores = table.progress.scores or (0,) * len(names)
    return p.EventTable(table.code, names, scores, table.progress.winners)
