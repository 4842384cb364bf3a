"""What the gateway runs for a client: the screens, plain mode or a report."""

from contextlib import closing

from alea.client.report import SHEETS, as_csv
from alea.protocol import Link, Open, Report, Request
from alea_tui.app import AleaApp
from alea_tui.client.session import Session
from alea_tui.hosts.channel import Channel
from alea_tui.hosts.remote.buttons import ButtonFeed
from alea_tui.hosts.remote.console import ChannelConsole
from alea_tui.hosts.remote.repaint_queue import RepaintQueue
from alea_tui.hosts.remote.shared_process import run_app
from alea_tui.kit.keys import keys_are_buttons
from alea_tui.kit.terminal import Terminal
from alea_tui.plain import run_plain, write_games, write_top, write_turns


class RemoteHost:
    """Runs the app for each client of a server. Use it inside `many_apps`."""

    def __init__(self) -> None:
        self._repaints = RepaintQueue()

    def lateness(self) -> float:
        return self._repaints.lateness()

    async def run(self, mode: str, link: Link, channel: Channel, opening: Request | None) -> None:
        async with Session(link) as session:
            with closing(ChannelConsole(channel)) as console:
                match mode:
                    case "screen":
                        if await self._run_screens(session, channel, opening):
                            await run_plain(session, console)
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
                    case _ if opening and mode in SHEETS:
                        # A file is UTF-8, whatever the terminal.
                        channel.write(as_csv(await session.ask(opening, Report), mode).encode())

    async def _run_screens(
        self, session: Session, channel: Channel, opening: Request | None
    ) -> bool:
        """Runs the screens, and returns whether the player wants to go on in plain mode."""
        buttons = ButtonFeed(channel)

        def make_app(terminal: Terminal) -> AleaApp:
            keys_are_buttons.set("TOUCH" in channel.environment)
            app = AleaApp(session, terminal=terminal, opening=opening)
            app.follow_link = buttons.follow_link
            return app

        feed = buttons.update if session.state.welcome.in_browser else None
        return (await run_app(make_app, channel, self._repaints, feed)).wants_plain
