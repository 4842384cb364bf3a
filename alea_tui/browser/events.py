"""An event's pages: the event itself, and what its link shows to a newcomer."""

from collections.abc import Iterable

from alea.protocol import EventTable, Standing, Standings
from alea_tui.browser.page import AnyPage, ListPage
from alea_tui.browser.waiting import NewcomersPage
from alea_tui.client.session import News
from alea_tui.places.events import words
from alea_tui.places.events.entrance import EventInvitationPlace
from alea_tui.places.events.event import LEADERS, EventPlace
from alea_tui.places.navigator import Navigator
from alea_tui.places.place import Place
from alea_tui.places.podium import points_figure

_ROWS_IN_A_COLUMN = 10
_FIRST_TABLES = 8


class EventPage(ListPage[EventPlace]):
    """Only the host gets every row unasked, since hundreds may have this page."""

    template = "events/event.html"
    words = words
    points_figure = staticmethod(points_figure)

    def __init__(self, navigator: Navigator, place: EventPlace) -> None:
        super().__init__(navigator, place)
        self._shows_all_rows = place.event.is_host
        self._shows_all_tables = False
        self._told = words.what_next(place.event)

    @property
    def leaders(self) -> tuple[Standing, ...]:
        """Returns the first rows, and the reader's own."""
        event = self.place.event
        is_further_down = (event.own_row or 0) >= LEADERS
        own = words.own_standing(event)
        return (*event.rows[:LEADERS], own) if own and is_further_down else event.rows[:LEADERS]

    @property
    def further_columns(self) -> list[tuple[Standing, ...]]:
        rows = self.place.event.rows if self._shows_all_rows else ()
        starts = range(LEADERS, len(rows), _ROWS_IN_A_COLUMN)
        return [rows[start : start + _ROWS_IN_A_COLUMN] for start in starts]

    @property
    def tables(self) -> list[tuple[int, EventTable, str]]:
        """Returns each with its number and the row that Watch goes by, the unfinished first."""
        place = self.place
        rows = {table.code: row for row in place.items if (table := place.table_of(row))}
        numbered = [
            (number, table, place.id_of(rows[table.code]) if table.code in rows else "")
            for number, table in enumerate(place.event.tables, 1)
        ]
        numbered.sort(key=lambda each: bool(each[1].winners))
        return numbered if self._shows_all_tables else numbered[:_FIRST_TABLES]

    @property
    def has_more_rows(self) -> bool:
        return len(self.place.event.rows) > LEADERS and not self._shows_all_rows

    @property
    def has_more_tables(self) -> bool:
        return len(self.place.event.tables) > _FIRST_TABLES and not self._shows_all_tables

    @property
    def moment(self) -> object:
        event = self.place.event
        return event.evening, event.round, event.status

    def follow(self, news: News) -> Iterable[str]:
        if not isinstance(news, Standings):
            return super().follow(news)
        event = self.place.event
        before, self._told = self._told, words.what_next(event)
        return [] if before == self._told else filter(None, (self._told, words.own_place(event)))

    def on_more(self, argument: str, text: str | None) -> None:
        self._shows_all_rows = True

    def on_tables(self, argument: str, text: str | None) -> None:
        self._shows_all_tables = True


class EventInvitationPage(NewcomersPage[EventInvitationPlace]):
    template = "events/invitation.html"


PAGES: dict[type[Place], type[AnyPage]] = {
    EventInvitationPlace: EventInvitationPage,
    EventPlace: EventPage,
}
