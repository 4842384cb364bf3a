"""What a link to a table shows to somebody who has no seat there. Only a tap takes one."""

import re

from alea import protocol as p
from alea.client.matches import is_match
from alea.client.phrases import free_seats, sentence, terms, title, vacancies
from alea.client.state import ClientState
from alea.client.table_view import TableView
from alea.errors import AleaError
from alea.games import GAMES
from alea_tui.client.session import News, Session
from alea_tui.places.actions import Action, Close, Effect, Tell, Tone
from alea_tui.places.place import Place, Words
from alea_tui.places.rules import rules_action, show_rules


class NewcomersPlace(Place):
    """A link has led here, and the newcomer may choose a name before joining by its code."""

    def __init__(self, session: Session, code: str) -> None:
        super().__init__(session)
        self._code = code
        self.name = self.state.welcome.name
        self.address = f"join/{code}"

    async def _join(self) -> Effect:
        """A name that is refused takes no seat, so that the newcomer can mend it."""
        if self.name and self.name != self.state.welcome.name:
            await self.session.ask(p.Rename(self.name))
        return p.Join(self._code)


class InvitationPlace(NewcomersPlace):
    def __init__(self, session: Session, table: p.TableInfo) -> None:
        super().__init__(session, table.code)
        self.table = table

    @property
    def heading(self) -> str:
        return f"{title(self.table)}, table {self.table.code}"

    @property
    def has_room(self) -> bool:
        return self.table.status == "open" and free_seats(self.table) > 0

    def paragraphs(self) -> list[Words]:
        table = self.table
        if self.has_room:
            game = f"a match of {title(table)}" if is_match(table) else title(table)
            news = f"{table.host or 'A friend'} invites you to play {game}."
        else:
            news = "This game has begun." if table.status == "playing" else "This table is full."
        facts = [vacancies(table)] if self.has_room else []
        return [
            Words(news, Tone.STRONG),
            Words(f"{GAMES[table.game].idea}."),
            Words(" · ".join((*facts, *terms(table))), Tone.MUTED),
        ]

    def actions(self) -> list[Action]:
        code, game = self.table.code, GAMES[self.table.game]
        return [
            Action("join", "Join", "j", self._join, self.has_room, is_choice=True),
            Action("watch", "Watch", "w", p.Watch(code), is_choice=not self.has_room),
            rules_action(show_rules(game), game.name),
        ]

    async def _look_again(self) -> Effect:
        try:
            self.table = (await self.session.ask(p.AskTable(self.table.code), p.TableNow)).table
        except AleaError as error:
            return [Tell(sentence(str(error)), Tone.BAD), Close()]
        return None

    def follow(self, news: News) -> Effect:
        """A refusal means that the table has filled, begun or gone meanwhile."""
        return self._look_again if isinstance(news, p.Refused) else None


def code_in(text: str) -> str:
    """Returns the code in a pasted link or invitation, or else the text itself."""
    in_links = re.findall(r"\b(?:join|watch)/([\w-]+)", text, re.IGNORECASE)
    in_commands = re.findall(r"\b(?:join|watch) +([\w-]+)", text, re.IGNORECASE)
    found = in_links or in_commands
    return found[-1] if found else text  # An earlier one may be the "me" of "join me".


def event_address(event: p.Standings) -> str:
    """A window in which a playing host only watches must not take their seat on a reload."""
    only_hosts = event.is_host and all(row.name != event.host for row in event.rows)
    is_member = only_hosts or event.own_row is not None
    return f"{'join' if is_member else 'watch'}/{event.code}"


def table_address(state: ClientState, view: TableView) -> str:
    """The tables of a class or an event are reached by its code, the only one that is shown."""
    if state.classroom:
        return f"join/{state.classroom.code}"
    if state.event:
        return event_address(state.event)
    return f"{'join' if view.mine else 'watch'}/{view.table.code}"
