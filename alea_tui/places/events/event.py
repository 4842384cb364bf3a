"""An event: its standings, the tables of its round, and the host's orders."""

from alea import protocol as p
from alea.client.phrases import sentence
from alea.errors import AleaError
from alea.games import GAMES
from alea.text import counted, quoted
from alea_tui.client.session import News, Session
from alea_tui.places.account import guest_code_action, rename_action
from alea_tui.places.actions import (
    Action,
    Close,
    Confirm,
    Copy,
    Effect,
    FollowLink,
    ForRow,
    Tell,
)
from alea_tui.places.events import words
from alea_tui.places.invitation import event_address
from alea_tui.places.people import chat_action
from alea_tui.places.place import ListPlace, Row, Words
from alea_tui.places.rules import rules_action, show_rules
from alea_tui.places.waiting import qr_code_action

LEADERS = 10  # the rows that are shown or read out before the others are asked for


class EventPlace(ListPlace[p.Standing]):
    """It is the current place between games, and can be opened over one of the event's tables."""

    which = "Which player?"
    when_empty = "Nobody has joined yet."

    def __init__(self, session: Session, last_table: p.TableInfo | None = None) -> None:
        """`last_table` is the one that the player has come from this moment."""
        super().__init__(session)
        assert self.state.event, "the client is in no event"
        self.lies_over_table = self.state.view is not None
        # A round has just been dealt, and the seat is on its way.
        self.awaits_table = bool(
            last_table and self.state.event.own_table not in ("", last_table.code)
        )
        self._take(self.state.event)

    def _take(self, event: p.Standings) -> None:
        self.event, self.items = event, event.rows
        self.address = "standings" if self.lies_over_table else event_address(event)
        self._tables = {name: table for table in event.tables for name in table.names}

    def follow(self, news: News) -> Effect:
        if isinstance(news, p.Standings) and (event := self.state.event):
            self.awaits_table = bool(event.own_table) and event.round != self.event.round
            self._take(event)
        return Tell(sentence(news.reason)) if isinstance(news, p.Left) and news.reason else None

    # What it shows

    @property
    def heading(self) -> str:
        return words.event_title(self.event)

    @property
    def corner(self) -> str:
        return words.progress(self.event)

    @property
    def attendance(self) -> str:
        count = counted(len(self.items), "player")
        away = sum(not row.is_here for row in self.items)
        return f"{count}, {away} away" if away else count

    @property
    def link(self) -> str:
        """Returns the link that leads to the event. A server may have none."""
        site = self.state.welcome.link
        return f"{site}/join/{self.event.code}" if site else ""

    @property
    def invitation(self) -> str:
        invite = self.state.welcome.invite
        return f"{invite.rstrip()} {self.event.code}" if invite else ""

    def table_of(self, row: p.Standing) -> p.EventTable | None:
        return self._tables.get(row.name)

    def id_of(self, row: p.Standing) -> str:
        return f"#{row.id}"  # A name may be a number.

    def row(self, row: p.Standing) -> Row:
        return Row(Words(row.name), words.standing_sentence(row))

    async def find(self, text: str) -> p.Standing:
        for row in self.items:
            if row.name.casefold() == text.casefold():
                return row
        raise AleaError(f"no player here is called {quoted(text)}")

    def sentences(self) -> list[str]:
        """Reads out the leaders and the reader's own row."""
        rows = list(self.items[:LEADERS])
        if (own := words.own_standing(self.event)) and own not in rows:
            rows.append(own)
        summary = f"{self.heading}, {self.corner}: {self.attendance}."
        return [summary, *map(words.standing_sentence, rows)]

    def ways_in(self) -> list[str]:
        code = f"The code is {self.event.code}."
        ways = list(filter(None, (self.link, self.invitation)))
        return [f"{code} Players join with:", *ways] if ways else [code]

    # What can be done

    def actions(self) -> list[Action]:
        event = self.event
        game = GAMES[event.games[max(event.round - 1, 0) % len(event.games)]]
        copy = Copy(self.link or self.invitation or event.code)
        return [
            *self._playing_actions(),
            *(self._orders() if event.is_host else ()),
            chat_action(self.state),
            Action("copy", "Copy link" if self.link else "Copy line", "y", copy, short="Copy"),
            qr_code_action(self.link),
            Action("csv", "Download as CSV", "v", self._download, short="CSV"),
            rename_action(self.session, "Your name", enabled=self.state.welcome.in_browser),
            guest_code_action(self.state),
            rules_action(show_rules(game), game.name),
            *self._ways_out(),
        ]

    def _playing_actions(self) -> list[Action]:
        event, own = self.event, words.own_standing(self.event)
        is_free = not self.lies_over_table
        may_enter = is_free and event.status != "over" and not (own and own.is_here)
        watch = ForRow(self._watch, lambda row: row.name in self._tables)
        return [
            Action(
                "table",
                "Go to your table",
                "t",
                p.Join(event.own_table),
                enabled=is_free and bool(event.own_table),
                short="My table",
                is_choice=True,
            ),
            Action(
                "join",
                "Play too" if event.is_host else "Join",
                "j",
                p.Join(event.code),
                enabled=may_enter,
                is_choice=not (event.is_host or event.own_table),
                help="enter the event as a player",
            ),
            Action(
                "watch",
                "Watch",
                "w enter",
                watch,
                enabled=is_free and not event.own_table and bool(event.tables),
                help="look on at a player's table",
                takes="[NAME]",
            ),
        ]

    def _watch(self, row: p.Standing) -> Effect:
        return p.Watch(self._tables[row.name].code)

    def _orders(self) -> list[Action]:
        event, status = self.event, self.event.status

        def confirm(warning: str, order: p.Request, yes: str) -> Confirm:
            def still_stands() -> bool:
                return (self.event.round, self.event.status) == (event.round, status)

            return Confirm(warning, order, yes=yes, still_stands=still_stands)

        start = f"Start {words.round_name(event, event.round + 1)}"
        unfinished = "Unfinished games stop, and earn nobody a point."
        stop = confirm(unfinished, p.EndRound(), "End the round")
        warning = "No more rounds are played, and the podium is shown."
        if status == "playing":
            warning += f" {unfinished}"
        finish = confirm(warning, p.EndEvent(), "End the event")
        warning = "Another evening begins. The points are carried on, and the games are deleted."
        reopen = confirm(warning, p.ReopenEvent(), "Open again")
        warning = "This deletes the event for everybody, with its standings and its chat."
        delete = Confirm(warning, p.DeleteEvent(), yes="Delete the event", is_grave=True)
        remove = ForRow(_remove, lambda row: row.name != event.host)
        can_start = status == "open" and not event.final_waits
        has_others = any(map(remove.suits, self.items))
        return [
            Action("start", start, "s", p.Start(), can_start, is_choice=True),
            Action("stop", stop.yes, "z", stop, status == "playing", short="End round"),
            Action("end", finish.yes, "f", finish, status != "over", short="End event"),
            Action("reopen", reopen.yes, "o", reopen, status == "over"),
            Action(
                "remove", "Remove a player", "x", remove, has_others, short="Remove", takes="[NAME]"
            ),
            Action("delete", delete.yes, "d", delete, short="Delete"),
        ]

    def _download(self) -> Effect:
        code, welcome = self.event.code, self.state.welcome
        path = f"/standings/{code}.csv"
        if self.session.input == "buttons":
            return FollowLink(path)
        if welcome.in_browser:
            return Tell(f"For a spreadsheet, open {welcome.link}{path}")
        ssh = welcome.export.removesuffix(" games") or "ssh HOST"
        return Tell(f"For a spreadsheet, type: {ssh} standings {code} > {code}.csv")

    def _ways_out(self) -> list[Action]:
        if self.lies_over_table:
            return []
        own = words.own_standing(self.event)
        is_dealt_in = own is not None and own.is_here and self.event.status != "over"
        warning = "You keep your points, and get no table until you join again."
        withdraw = Confirm(warning, p.LeaveEvent(), yes="Leave the event", no="Stay")
        is_league = words.is_league(self.event)
        leave = withdraw if is_dealt_in and not is_league else self.close
        return [
            Action("withdraw", "Leave the league", "!", withdraw, is_dealt_in and is_league),
            Action("leave", "Back to the lobby", "q escape", leave, short="Leave"),
        ]

    def close(self) -> Effect:
        return Close() if self.lies_over_table else p.LeaveEvent(for_good=False)


def _remove(row: p.Standing) -> Effect:
    warning = f"Remove {row.name}? They cannot enter this event again."
    return Confirm(warning, p.RemoveEntrant(row.id), yes="Remove", is_grave=True)
