"""What the gateway runs for a client: the screens, plain mode or a report."""

from functools import partial

from alea.protocol import Link, Open, Request
from alea_tui.app import AleaApp
from alea_tui.client.session import Session
from alea_tui.hosts.channel import Channel
from alea_tui.hosts.driver import run_app
from alea_tui.hosts.remote.console import ChannelConsole
from alea_tui.hosts.remote.repaint_queue import RepaintQueue
from alea_tui.plain import run_plain, write_games, write_top


class RemoteHost:
    """Use it inside `many_apps`."""

    def __init__(self) -> None:
        self._repaints = RepaintQueue()

    def lateness(self) -> float:
        return self._repaints.lateness()

    async def run(self, mode: str, link: Link, channel: Channel, opening: Request | None) -> None:
        match mode:
            case "screen":
                async with Session(link) as session:
                    app = partial(AleaApp, session, opening=opening)
                    await run_app(lambda terminal: app(terminal=terminal), channel, self._repaints)
            case "plain":
                one_game = isinstance(opening, Open)
                async with Session(link) as session:
                    await run_plain(session, ChannelConsole(channel), opening, one_game=one_game)
            case "games":
                async with Session(link) as session:
                    await write_games(session, ChannelConsole(channel))
            case "top":
                async with Session(link) as session:
                    await write_top(session, ChannelConsole(channel))
