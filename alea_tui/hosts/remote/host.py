"""What the gateway runs for a client: the screens, plain mode or a report."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Protocol

from alea.client.report import SHEETS, as_csv
from alea.client.standings_sheet import standings_csv
from alea.protocol import Link, Open, Report, Request, Standings
from alea_tui.app import AleaApp
from alea_tui.browser.site import web_files
from alea_tui.browser.visit import BrowserVisit
from alea_tui.client.session import Session
from alea_tui.hosts.channel import Channel
from alea_tui.hosts.remote.console import ChannelConsole
from alea_tui.hosts.remote.repaint_queue import Patience, PendingRepaints, RepaintQueue
from alea_tui.hosts.remote.shared_process import run_app
from alea_tui.kit.terminal import Terminal
from alea_tui.places.addresses import is_address, leads_to_group
from alea_tui.places.events.entrance import way_into_group
from alea_tui.plain import run_plain, write_games, write_top, write_turns


class RemoteChannel(Channel, Protocol):
    address: str  # the path at which a browser has opened the pages


class RemoteHost:
    """Runs the app for each client of a server. Use it inside `many_apps`."""

    web_files = staticmethod(web_files)
    is_address = staticmethod(is_address)

    def __init__(self) -> None:
        self._repaints = RepaintQueue()

    def lateness(self) -> float:
        return self._repaints.lateness()

    async def run(
        self, mode: str, link: Link, channel: RemoteChannel, opening: Request | None
    ) -> None:
        async with Session(link) as session:
            if leads_to_group(opening) and mode != "pages":
                await session.welcomed()
                if not (session.state.classroom or session.state.event):
                    opening = await way_into_group(session, opening.code)
                    await session.ask(opening)  # A refusal ends the visit, short of the lobby.
            with closing(ChannelConsole(channel)) as console:
                match mode:
                    case "screen":
                        if await self._run_screens(session, channel, opening):
                            await run_plain(session, console)
                    case "pages":
                        await self._run_pages(session, channel)
                    case "plain":
                        await run_plain(
                            session, console, opening, one_game=isinstance(opening, Open)
                        )
                    case "turns":
                        await write_turns(session, console)
                    case "games":
                        await write_games(session, console)
                    case "top":
                        await write_top(session, console)
                    case "standings" if opening:
                        channel.write(standings_csv(await session.ask(opening, Standings)).encode())
                    case _ if opening and mode in SHEETS:
                        # A file is UTF-8, whatever the terminal.
                        channel.write(as_csv(await session.ask(opening, Report), mode).encode())

    async def _run_screens(
        self, session: Session, channel: Channel, opening: Request | None
    ) -> bool:
        """Runs the screens, and returns whether the player wants to go on in plain mode."""

        def make_app(terminal: Terminal) -> AleaApp:
            return AleaApp(session, terminal=terminal, opening=opening)

        return (await run_app(make_app, channel, self._repaints)).wants_plain

    async def _run_pages(self, session: Session, channel: RemoteChannel) -> None:
        """Its renderings take turns with the terminals' repaints."""
        pending = PendingRepaints()

        def schedule(render: Callable[[], None], is_at_table: bool) -> None:
            patience = Patience.TABLE if is_at_table else Patience.ELSEWHERE
            self._repaints.order(pending, render, patience)

        try:
            visit = BrowserVisit(session, channel, schedule)
            await visit.run(channel.address, partial(self._repaints.make_way, pending))
        finally:
            self._repaints.leave(pending)
