"""What every way in hands its clients to: it admits each, and sees the visit through."""

import asyncio
import logging
import re
from contextvars import Context
from time import monotonic
from typing import Protocol

from alea.client.private_codes import looks_private
from alea.errors import AleaError
from alea.protocol import Join, Link, Request
from alea_server.gateway.admission import AdmissionPort
from alea_server.gateway.channel import Channel
from alea_server.gateway.commands import help_text
from alea_server.gateway.config import ServerLimits
from alea_server.gateway.connection import Connection
from alea_server.gateway.load import Load
from alea_server.gateway.local_visit import LocalVisit
from alea_server.gateway.log import logging_errors
from alea_server.gateway.turn_protocol import carry_protocol
from alea_server.gateway.turnstile import Turnstile
from alea_server.limits import origin
from alea_server.port import FAULT, HubPort, Visitor

log = logging.getLogger("alea")

_SECONDS_TO_LEAVE = 2
_SECONDS_BETWEEN_IDLE_CHECKS = 10
_LOBBY_READERS_AT_A_TIME = 16
_ORDINARY_NAME = "player"  # for `ssh CODE@HOST`, since names are public


class AppHost(Protocol):
    """An app host draws for the clients. The server knows nothing more of it."""

    async def run(self, mode: str, link: Link, channel: Channel, opening: Request | None) -> None:
        """Runs "screen", "pages", "plain" or a report, beginning with a request if there is one."""

    def lateness(self) -> float:
        """Returns the seconds by which the drawing is behind."""

    def web_files(self) -> dict[str, bytes]:
        """Returns the files of the pages by name. `page.html` is what every address serves."""

    def is_address(self, path: str) -> bool:
        """Says whether the pages have a place at this path."""


class Gateway:
    """A way in calls `connect` and `disconnect` for a connection, and `begin` for each session."""

    def __init__(
        self, hub: HubPort, admission: AdmissionPort, limits: ServerLimits, apps: AppHost
    ) -> None:
        self.hub = hub
        self.admission = admission
        self.limits = limits
        self.apps = apps
        self.load = Load(limits)
        self.visits: set[LocalVisit] = set()  # in this process
        self.is_stopping = False  # so pages that are sent away should try to come back
        self._connections: set[Connection] = set()
        self._hosting: set[asyncio.Task[None]] = set()
        self._lobby_readers = Turnstile(_LOBBY_READERS_AT_A_TIME)
        self._chores = asyncio.gather(self._watch_load(), self._end_idle_visits())

    async def _watch_load(self) -> None:
        with logging_errors("watching the load"):
            await self.load.watch(self.apps.lateness, self._notify_all)

    def _notify_all(self) -> None:
        for visit in self.visits:
            visit.channel.notify_change()

    async def _end_idle_visits(self) -> None:
        """Keeps ending the visits in which nothing has been typed for too long."""
        minutes = self.limits.idle_minutes
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_IDLE_CHECKS)
            with logging_errors("ending idle visits"):
                for visit in [v for v in self.visits if v.channel.idle_seconds > 60 * minutes]:
                    visit.end(f"Nothing was typed for {minutes:g} minutes. Goodbye.")

    async def connect(self, connection: Connection) -> str:
        """Counts a new connection in and returns "", or returns why it is refused."""
        self._connections.add(connection)
        return await self.admission.connect(connection)

    def disconnect(self, connection: Connection) -> None:
        self._connections.discard(connection)
        self.admission.disconnect(connection)

    def begin(self, connection: Connection, channel: Channel) -> None:
        """Starts a visit for a new session on a connection, in a task of its own."""
        connection.sessions += 1
        visit = LocalVisit(connection, channel, self.admission.update, self._lobby_readers)
        self.visits.add(visit)
        task = asyncio.create_task(self._host(visit), context=Context())
        self._hosting.add(task)
        task.add_done_callback(self._hosting.discard)
        channel.on_close = lambda: self._forget(visit)

    def _forget(self, visit: LocalVisit) -> None:
        self.visits.discard(visit)
        self.admission.leave(visit)
        visit.close()

    async def _host(self, visit: LocalVisit) -> None:
        """Serves a visit, and ends it with fitting last words however that turns out."""
        try:
            await self._serve(visit)
        except AleaError as error:
            visit.end_for_mistake(f"alea: {error}", type(error).__name__)
        except Exception as error:
            log.exception("the %s of %s failed", visit.mode, visit.name or visit.connection.address)
            visit.connection.end_cause = repr(error)
            visit.excuse()
            visit.end(f"{FAULT} Your game is saved.", 70)
        else:
            visit.end(status=0)

    async def _serve(self, visit: LocalVisit) -> None:
        """Admits a visit, reads its command, links it to the hub, and runs what it asks for."""
        channel = visit.channel
        connection = visit.connection
        if channel.is_open and (reason := await self.admission.admit(visit)):
            visit.refuse(reason)
        if not channel.is_open:
            return
        try:
            visit.mode, opening = visit.read_command()
        except AleaError as error:
            visit.end_for_mistake(f"alea: {error}", "bad_command")
            return
        self.admission.update(visit)
        if visit.mode == "help":
            channel.write_text(help_text(channel.line_for))
            return
        code = opening.code if isinstance(opening, Join) else _code_in(channel.address)
        if await self._is_shed(connection, code):
            visit.refuse("The server is too busy for new players: try again in a minute.")
        if not channel.is_open:
            return
        name = _ORDINARY_NAME if looks_private(connection.name) else connection.name
        visitor = Visitor(
            name,
            connection.key,
            origin(connection.address),
            channel.is_browser,
            code,
            connection.is_self_check,
            channel.speaks_protocol,
        )
        visit.attach(self.hub.connect(visitor), is_opening=opening is not None)
        if channel.speaks_protocol:
            await carry_protocol(visit)
        else:
            await self.apps.run(visit.mode, visit, channel, opening)

    async def _is_shed(self, connection: Connection, code: str) -> bool:
        """Says whether an overloaded server turns this one away.

        It never does a returning player.
        """
        if not self.load.sheds_newcomers or connection.is_self_check:
            return False
        return not await self.hub.is_returning(connection.key, code)

    async def close(self, reason: str) -> None:
        """Restores every terminal, and says goodbye."""
        self._chores.cancel()
        self.is_stopping = True
        for visit in list(self.visits):
            visit.end(reason)
        # Clients hang up once they have read their last word. The rest are hung up on.
        deadline = monotonic() + _SECONDS_TO_LEAVE
        while (
            any(connection.sessions for connection in self._connections) and monotonic() < deadline
        ):
            await asyncio.sleep(0.02)
        for connection in list(self._connections):
            connection.hang_up(reason)
        if self._hosting:
            await asyncio.wait(self._hosting, timeout=_SECONDS_TO_LEAVE)
        await asyncio.gather(self._chores, return_exceptions=True)


def _code_in(address: str) -> str:
    """Returns the code in an address such as /join/CODE, or "" if it has none."""
    found = re.match(r"/join/([\w-]+)", address)
    return found[1] if found else ""
