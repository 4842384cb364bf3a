"""A visit in the process that holds its socket."""

from collections.abc import Callable
from time import monotonic

from alea.errors import AleaError
from alea.protocol import (
    Daily,
    Ended,
    Event,
    Goodbye,
    Join,
    Left,
    LeftEvent,
    Lessons,
    Lobby,
    Refusal,
    Refused,
    Request,
    Said,
    Seated,
    SignOut,
    Standings,
    Training,
    Welcome,
    encode,
)
from alea_server.gateway.channel import Channel
from alea_server.gateway.commands import parse
from alea_server.gateway.connection import Connection, Visit
from alea_server.gateway.log import log_event
from alea_server.gateway.turnstile import Turnstile
from alea_server.port import HubLink, InGroup, LeadingGroup, LeftGroup
from alea_server.words import codes


class LocalVisit(Visit):
    """A local visit is the link between the hub's `Client` and the app that the visitor uses.

    It reads each event that it passes on. So it knows where the visitor is, and can tell them how
    to come back.
    """

    def __init__(
        self,
        connection: Connection,
        channel: Channel,
        on_change: Callable[[Visit], None],
        lobby_readers: Turnstile,
    ) -> None:
        super().__init__(connection)
        self.channel = channel
        self._on_change = on_change
        self._lobby_readers = lobby_readers
        self.speaks_json = False
        self._link: HubLink | None = None
        self._is_opening = False
        self._comes_by_private_code = False
        self._guest_code = ""
        self._is_by_invitation = False  # so a guest who loses their code is locked out
        self._has_seat = False
        self._way_to_group = ""
        self._is_in_class = False
        self._leads_group = False
        self._is_signing_out = False

    def read_command(self) -> tuple[str, Request | None]:
        """Returns the mode that the client wants and can show, and its first request."""
        channel = self.channel
        if channel.speaks_protocol:
            return "protocol", None
        if channel.address:
            return "pages", None
        mode, opening = parse(channel.command)
        self._comes_by_private_code = _signs_in(opening)
        if channel.is_browser and self.connection.key and self._comes_by_private_code:
            # Anybody can send a link, and any site can open one with no click.
            raise AleaError(
                "that link would join this browser's account with another. "
                "If the code is your own, choose Join in the lobby and type it."
            )
        if mode == "screen" and (not channel.has_pty or channel.environment["TERM"] == "dumb"):
            channel.write_text("This is plain mode. For the screens, use ssh -t in a terminal.\n")
            return "plain", opening
        return mode, opening

    def refuse(self, reason: str) -> None:
        """Turns the client away, with a reason that quotes nothing that it typed."""
        self._log("refused", key=self.connection.key, reason=reason)
        self.end(reason)

    def end_for_mistake(self, words: str, cause: str) -> None:
        """Ends the visit with words that may quote a private code. The log gets only `cause`."""
        if self.channel.is_open:
            if not self._link:
                self._log("refused", key=self.connection.key, reason=cause)
            self.channel.end_reason = cause
            self.end(words)

    def attach(self, link: HubLink, is_opening: bool) -> None:
        """Links the visit to the hub. While `is_opening`, a refusal of its command ends it."""
        self._link = link
        self._is_opening = is_opening

    def excuse(self) -> None:
        if self._link:
            self._link.excuse()

    def send(self, request: Request) -> None:
        if isinstance(request, SignOut):
            self._is_signing_out = True
        if self._link:
            self._link.send(request)

    async def receive(self) -> Event:
        """Returns the hub's next event, after noting what it says of where the visitor is."""
        if self.mode == "games":
            await self.channel.drained()  # A pager may take its time over a long file.
        event = await self._link.receive() if self._link else Goodbye()
        if not self.table and isinstance(event, Lobby | Said):  # They come to hundreds at once.
            await self._lobby_readers.go_through(self)
        before = self.name, self.table
        self._follow(event)
        if before != (self.name, self.table):
            self._on_change(self)
        return event if self._link else Goodbye()

    def _follow(self, event: Event) -> None:
        """Updates the visitor's place and their way back to it, or ends the visit."""
        match event:
            case Welcome():
                self._welcome(event)
            case Seated():
                self.table = event.table.code
                self._is_opening = False
                if event.mine:
                    self._has_seat = True
                way = f"{'join' if event.mine else 'watch'} {self.table}"
                self.channel.note_way_back(self._way_to_group or way)
            case InGroup() | LeadingGroup():
                self._way_to_group = f"join {event.code}"
                self._is_opening = False
                self._is_in_class = True
                self._leads_group = isinstance(event, LeadingGroup)
                self.channel.note_way_back(self._way_to_group)
                self.channel.heard_at = monotonic()  # Its leader may just watch, for an hour.
            case Standings(is_inside=True) if not self._is_in_class:
                # Join would make a player of a host or an onlooker.
                verb = "watch" if event.own_row is None else "join"
                self._way_to_group = f"{verb} {event.code}"
                self._is_opening = False
                self.channel.note_way_back(self._way_to_group)
                self.channel.heard_at = monotonic()  # It may be on a wall, for an evening.
            case LeftGroup() | LeftEvent():
                self._is_in_class = False
                self._way_to_group = ""
                self.channel.note_way_back("")
            case Daily() | Training() | Lessons() if self._is_opening:
                self._is_opening = False  # The hub does not hear when they leave that page.
                self.channel.note_way_back("")
            case Left():
                self.table = ""
                self.channel.note_way_back(self._way_to_group)
            case Ended():
                self._has_seat = False
            case Refused(code=Refusal.NOT_NOW) if self._is_opening and self.channel.is_browser:
                self._is_opening = False  # It is back after the game's end, and gets the lobby.
                self.channel.note_way_back("")
            case Refused() if self._is_opening:
                self.end_for_mistake(f"alea: {event.reason}", event.code)
            case Refused() if not self.name:  # The hub's Goodbye follows, with the same words.
                self.channel.end_reason = event.code
            case Refused():
                self._is_signing_out = False
            case Goodbye() if self._is_signing_out:
                # The next person comes to the same group, but its leader needs the lobby's Join.
                self.channel.note_way_back("" if self._leads_group else self._way_to_group)
                self.channel.has_signed_out = True
                self.end(event.reason, status=0)
            case Goodbye():
                if self._is_in_class:  # The member is removed, or the group deleted.
                    self._has_seat = False
                self.end(event.reason)

    def _welcome(self, welcome: Welcome) -> None:
        """Takes the visitor's name. The first Welcome is logged as their arrival."""
        is_first = not self.name
        self.name = welcome.name
        self._guest_code = welcome.guest_code
        self._is_by_invitation = welcome.invitation_only
        if is_first:
            self._log("arrived", key=self.connection.key, mode=self.mode)
            self._print_way_back()
        elif self._is_opening:  # The code was an account's, and is used up.
            self._is_opening = False
            self.channel.note_way_back("")

    def _print_way_back(self) -> None:
        """Tells a guest how to return, before the screens start: a drop brings no last word."""
        has_other_code = self._comes_by_private_code and not self._is_by_invitation
        if self.mode != "screen" or has_other_code:
            return
        if self._guest_code:
            self.channel.write_text(f"If your link drops, come back with:\n{self._way_back}\n")

    @property
    def _way_back(self) -> str:
        """Returns the line that a guest types to come back to their account."""
        verb = "plain join" if self.mode == "plain" else "join"
        return self.channel.line_for(f"{verb} {self._guest_code}")

    def end(self, reason: str = "", status: int = 1) -> None:
        """Ends the visit, and logs the reason.

        If that may quote the client, use `end_for_mistake`.
        """
        channel = self.channel
        if not channel.is_open:
            return
        channel.end_reason = channel.end_reason or reason or "quit"
        self.connection.end_cause = self.connection.end_cause or reason
        if channel.speaks_protocol:
            channel.final_bytes = encode(Goodbye(reason), self.speaks_json)
            channel.finish("", status)
            return
        lines = [reason]
        is_in_event = self._way_to_group and not self._is_in_class
        if self._guest_code and (self._has_seat or is_in_event):
            lines.append(f"To come back to your seat: {self._way_back}")
        elif self._guest_code and self._is_by_invitation and self.mode in ("screen", "plain"):
            lines.append(f"As a guest, you get in again only with: {self._way_back}")
        channel.finish("\n".join(filter(None, lines)), status)

    def close(self) -> None:
        """Closes the link to the hub, and logs the departure."""
        link = self._link
        self._link = None
        if link:
            if self.channel.has_gone_silent:
                link.note_silence()
            link.close()
            seconds = round(monotonic() - self.since)
            self._log("left", seconds=seconds, reason=self.channel.end_reason or "dropped")

    def _log(self, event: str, **facts: object) -> None:
        if not self.connection.is_self_check:
            log_event(event, name=self.name, address=self.connection.address, **facts)


def _signs_in(opening: Request | None) -> bool:
    """Says whether a first request joins by an account's private code."""
    return isinstance(opening, Join) and len(codes.normal(opening.code)) == codes.PRIVATE_CODE
