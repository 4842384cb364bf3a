"""The waiting room of a table that has not started."""

from alea import protocol as p
from alea.client import matches
from alea.client.counting import what_will_count
from alea.client.phrases import (
    NO_NEED_TO_WAIT,
    changed_options,
    clock_words,
    free_seats,
    invitation,
    is_host,
    sentence,
    table_link,
)
from alea.client.table_view import TableView
from alea.protocol import SavedGame, TableInfo
from alea.text import listed
from alea_tui.client.history import unfinished_games
from alea_tui.client.session import News, Session
from alea_tui.places.account import guest_code_action, rename_action
from alea_tui.places.actions import Action, Confirm, Copy, Effect, GoTo, RingBell, Tell, Tone
from alea_tui.places.invitation import table_address
from alea_tui.places.people import chat_action
from alea_tui.places.place import Place, Words
from alea_tui.places.rules import rules_action, show_rules


class WaitingPlace(Place):
    def __init__(self, session: Session, view: TableView) -> None:
        super().__init__(session)
        self.view = view
        self.address = table_address(self.state, view)
        self._missing = _count_missing(view.table)
        self._saved: list[SavedGame] = []

    @property
    def heading(self) -> str:
        return f"{self.view.game.title} · {self.view.game.goal}"

    @property
    def corner(self) -> str:
        return "for friends" if self.view.table.private else "open to anybody"

    @property
    def is_host(self) -> bool:
        return bool(self.view.mine) and is_host(self.state.welcome, self.view.table)

    @property
    def invitation(self) -> str:
        return invitation(self.state.welcome, self.view.table)

    @property
    def link(self) -> str:
        return table_link(self.state.welcome, self.view.table)

    def seat_facts(self, index: int) -> str:
        table = self.view.table
        seat = table.seats[index]
        facts = {
            "you": index in self.view.mine,
            "host": bool(seat.name) and seat.name == table.host,
            "away": seat.away and index not in table.invited,
            "invited": index in table.invited,
        }
        return ", ".join(fact for fact, holds in facts.items() if holds)

    def how_it_starts(self, host: str) -> str:
        """Takes the host's name as the front end has room to show it."""
        table = self.view.table
        if not self.is_host:
            return "It starts when full" if table.is_correspondence else f"{host} will start"
        if free_seats(table) or table.invited:
            return "Start gives empty seats to bots"
        return "Start when you are ready" if self.session.input == "buttons" else "Press s to start"

    def paragraphs(self) -> list[Words]:
        """Says who is missing, and then gives the terms, the weightiest first."""
        table = self.view.table
        news = [Words(text, Tone.ACCENT) for text in who_is_missing(table)]
        match = matches.agreement(table), matches.so_far(table)
        news += [Words(text, Tone.STRONG) for text in match if text]
        return news if self.state.welcome.local else [*news, *map(Words, self._terms())]

    def _terms(self) -> list[str]:
        table = self.view.table
        clock = clock_words(table.clock) if table.clock else "no clock"
        if table.rated_clock:
            clock = "no clock unless rated among people"
        rules = sentence(", ".join((clock, *changed_options(table))))
        return [who_may_come(table), *what_will_count(table, self._saved), rules]

    def actions(self) -> list[Action]:
        game, is_rematch = self.view.game, self.view.table.rematch
        copy = Copy(self.link or self.invitation)
        return [
            Action(
                "start",
                "Start now, with bots in the free seats",
                "s" if is_rematch else "s enter",  # Enter might be meant for the place before.
                self._start,
                enabled=self.is_host,
                short="Start anyway" if is_rematch else "Start",
                help="begin, with bots in the free seats",
                why_not="only the host can start",
            ),
            chat_action(self.state),
            Action(
                "copy",
                "Copy link" if self.link else "Copy line",
                "y",
                copy,
                enabled=bool(self.invitation),
                help="the invitation, for a friend",
            ),
            qr_code_action(self.link),
            rename_action(self.session, "Your name", enabled=self.state.welcome.in_browser),
            guest_code_action(self.state),
            rules_action(show_rules(type(game)), game.name),
            Action(
                "leave",
                "Leave the table",
                "q escape",
                self.close,
                short="Leave",
                help="get up from the table",
            ),
        ]

    def _start(self) -> Effect:
        table = self.view.table
        if not (matches.is_between_games(table) and table.invited):
            return p.Start()
        missing = listed(table.seats[seat].name for seat in table.invited)
        return Confirm(
            f"Start without {missing}? They are then out of the match.",
            p.Start(),
            yes="Start with a bot",
            no="Wait",
            declined="you wait on",
        )

    def close(self) -> Effect:
        return p.Leave()

    async def load(self) -> None:
        if self.view.mine:
            self._saved = await unfinished_games(self.session)

    def arrive(self) -> Effect:
        may_go = self.view.table.is_correspondence and self.view.mine
        return [Tell(NO_NEED_TO_WAIT) if may_go else None, self.load]

    def follow(self, news: News) -> Effect:
        before, self._missing = self._missing, _count_missing(self.view.table)
        has_somebody_come = isinstance(news, p.Changed) and self._missing < before
        return RingBell() if has_somebody_come and self.state.settings.bell else None


class QrCodePlace(Place):
    heading = "Scan to join"
    address = "qr"

    def __init__(self, session: Session, link: str) -> None:
        super().__init__(session)
        self.link = link

    def paragraphs(self) -> list[Words]:
        return [Words(f"The link is {self.link}")]


def qr_code_action(link: str) -> Action:
    help = "the link that a QR code would hold"
    return Action("qr", "QR code", "k", GoTo(QrCodePlace, link), bool(link), help=help)


def _count_missing(table: TableInfo) -> int:
    if table.is_correspondence:
        return free_seats(table)
    return sum(seat.away or not seat.name for seat in table.seats)


def who_may_come(table: TableInfo) -> str:
    if table.private:
        return "Only for those who have the code."
    if table.rematch or table.is_correspondence:  # Quick play passes these by.
        return "Open to anybody: it is listed."
    return "Open to anybody: it is listed, and quick play sits here."


def who_is_missing(table: TableInfo) -> list[str]:
    """Says whom a table waits for, and what a start without them would mean."""
    if table.is_correspondence:
        return []
    sentences = []
    if table.rematch and (table.invited or not matches.is_between_games(table)):
        invited = listed(table.seats[seat].name for seat in table.invited)
        what = "next game" if matches.is_between_games(table) else "rematch"
        sentences.append(f"The {what} waits for {invited or 'its players'}.")
    away = [who.name for n, who in enumerate(table.seats) if who.away and n not in table.invited]
    if table.host in away:
        sentences.append(f"{table.host} is away, and stays the host: nobody else can start.")
    if others := [name for name in away if name != table.host]:
        who = f"{others[0]} is" if len(others) == 1 else f"{listed(others)} are"
        cost = ", but a start without them is not rated" if table.to_be_rated else ""
        kept = "their seat is" if len(others) == 1 else "their seats are"
        sentences.append(f"{who} away: {kept} kept{cost}.")
    return sentences
