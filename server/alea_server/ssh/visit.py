"""One stay of one client, from its command to the last word."""

from time import monotonic

from alea.protocol import (
    Ended,
    Event,
    Goodbye,
    Left,
    Link,
    Refused,
    Request,
    Seated,
    Welcome,
    encode,
)
from alea_server.ops.log import note
from alea_server.ssh.channel import Channel
from alea_server.ssh.commands import parse, ssh_line
from alea_server.ssh.login import Login


class Visit:
    """It is the client's Link too, and reads along, so that it can have the last word."""

    def __init__(self, login: Login, channel: Channel, destination: str) -> None:
        self.login, self.channel = login, channel
        self.since = monotonic()
        self.mode = ""
        self.name = ""
        self.table = ""
        self.speaks_json = False
        self._destination = destination
        self._link: Link | None = None
        self._is_opening = False
        self._guest_code = ""
        self._has_seat = False

    def wish(self) -> tuple[str, Request | None]:
        """The mode that the client wants and can show, and what it asks for first."""
        channel = self.channel
        if channel.subsystem:
            return "protocol", None
        mode, opening = parse(channel.command)
        if mode == "screen" and (not channel.has_pty or channel.environment["TERM"] == "dumb"):
            channel.write_text("This is plain mode. For the screens, use ssh -t in a terminal.\n")
            return "plain", opening
        return mode, opening

    def refuse(self, reason: str) -> None:
        note("refused", address=self.login.address, key=self.login.key, reason=reason)
        self.end(reason)

    def attach(self, link: Link, is_opening: bool) -> None:
        """While `is_opening`, a refusal answers the command that was typed, and ends the visit."""
        self._link, self._is_opening = link, is_opening

    def send(self, request: Request) -> None:
        if self._link:
            self._link.send(request)

    async def receive(self) -> Event:
        if self.mode == "games":
            await self.channel.drained()  # A pager may take its time over a long file.
        event = await self._link.receive() if self._link else Goodbye()
        match event:
            case Welcome():
                self._welcome(event)
            case Seated():
                self.table, self._is_opening = event.table.code, False
                self._has_seat |= bool(event.mine)
            case Left():
                self.table = ""
            case Ended():
                self._has_seat = False
            case Refused() if self._is_opening:
                self.end(f"alea: {event.reason}")
            case Goodbye():
                self.end(event.reason)
        return event if self._link else Goodbye()

    def _welcome(self, welcome: Welcome) -> None:
        if self.name:
            self._is_opening = False  # The code was an account's.
        else:
            login = self.login
            note("arrived", name=welcome.name, address=login.address, key=login.key, mode=self.mode)
        self.name, self._guest_code = welcome.name, welcome.guest_code

    def end(self, reason: str = "", status: int = 1) -> None:
        if not self.channel.is_open:
            return
        self.channel.last_word = reason or "quit"  # for the log, which must not get a guest's code
        if self.channel.subsystem:
            self.channel.parting = encode(Goodbye(reason), self.speaks_json)
            self.channel.finish("", status)
            return
        lines = [reason]
        if self._guest_code and self._has_seat:
            flag, verb = ("", "plain join") if self.mode == "plain" else ("-t", "join")
            way_back = ssh_line(self._destination, flag, f"{verb} {self._guest_code}")
            lines.append(f"To come back to your seat: {way_back}")
        self.channel.finish("\n".join(filter(None, lines)), status)

    def close(self) -> None:
        link, self._link = self._link, None
        if link:
            link.close()
            note(
                "left",
                name=self.name,
                address=self.login.address,
                seconds=round(monotonic() - self.since),
                reason=self.channel.last_word or "dropped",
            )
