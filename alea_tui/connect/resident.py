"""A bot that stays at a server: it takes challenges at one game, and comes back after a drop."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from time import monotonic

from alea import protocol as p
from alea.errors import AleaError
from alea.game import AnyGame
from alea.ladder import LEVELS
from alea.records import Record
from alea.text import clean
from alea_tui.client.history import OwnGames
from alea_tui.client.session import GoodbyeError, RefusedError
from alea_tui.connect.remote_bot import RemoteBot, has_bot_seat
from alea_tui.connect.ssh_link import LinkLostError

FIRST_PAUSE, LONGEST_PAUSE = 1.0, 60.0  # seconds
PLACING_GAMES = LEVELS * 3  # which give a new bot its place on the ladder


class ResidentBot(RemoteBot):
    """A bot that takes challenges for as long as one connection lasts."""

    has_arrived = False

    async def stay(self, game: AnyGame, keep: Callable[[Record], None]) -> None:
        """Plays whoever comes, until an error ends it. Each finished game goes to `keep`."""
        async with self._session as session:
            await self._use_pass()
            self._pass.write(self._state.welcome.guest_code)
            top = await session.ask(p.AskTop(), p.Top)
            if not top.rungs:
                raise AleaError("this server is too old for --stay: leave it out, for one game")
            await session.ask(p.Stay(game.name))
            self.has_arrived = True
            self._say(f"{self._state.welcome.name} stays for challenges at {game.title}.")
            own = top.own.get(game.name)
            games_played = own.games if own else 0
            placing = list(PLACING_GAMES[games_played:])
            await self._resume(game)
            while True:
                view = self._state.view
                if view and view.table.status == "playing" and not view.is_over:
                    keep(await self._play_at(view))
                elif view and not self._has_company(view.table, view.mine):
                    await session.ask(p.Leave())
                    await self._resume(game)
                elif placing and not view:
                    bots = (placing.pop(0),)
                    await session.ask(
                        p.Open(game.name, dict(game.options), bots=bots, start=True, private=True)
                    )
                else:
                    await session.news()

    @staticmethod
    def _has_company(table: p.TableInfo, mine: tuple[int, ...]) -> bool:
        """Returns whether somebody is there who may want a rematch."""
        others = (seat for number, seat in enumerate(table.seats) if number not in mine)
        return any(seat.name and not seat.bot and not seat.away for seat in others)

    async def _resume(self, game: AnyGame) -> None:
        """Goes back to its own unfinished game, if it has one and is at no table."""

        def is_own(saved: p.SavedGame) -> bool:
            table = saved.table
            return has_bot_seat(saved) and (table.game, table.status) == (game.name, "playing")

        unfinished = OwnGames(self._session, finished=False)
        if not self._state.view and (own := await unfinished.find(is_own)):
            await self._session.ask(p.Join(own.table.code))


async def keep_returning(
    open_link: Callable[[], AbstractAsyncContextManager[p.Link]],
    resident_on: Callable[[p.Link], ResidentBot],
    game: AnyGame,
    keep: Callable[[Record], None],
    say: Callable[[str], None],
) -> None:
    """Keeps a bot at the server, connecting again after each drop.

    It pauses longer after each short visit. If the bot has never got in, it raises the error, since
    the address is then wrong.
    """
    pause, has_arrived = FIRST_PAUSE, False
    while True:
        began = monotonic()
        async with open_link() as link:
            resident = resident_on(link)
            try:
                await resident.stay(game, keep)
            except (LinkLostError, GoodbyeError, RefusedError) as error:
                has_arrived |= resident.has_arrived
                if not has_arrived:
                    raise
                cause = "no connection" if isinstance(error, LinkLostError) else str(error)
        if monotonic() - began > LONGEST_PAUSE:
            pause = FIRST_PAUSE
        say(f"Away from the server ({clean(cause, 200)}). Trying again in {pause:g} s.")
        await asyncio.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE)
