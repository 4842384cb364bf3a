"""Clients' bots that stay in the lobby, and the tables to which people call them."""

import asyncio
from contextlib import suppress

from alea.games import find_game
from alea.ladder import usual_options
from alea.protocol import Challenge, Open, Refusal
from alea.text import quoted
from alea_server.errors import RefusalError
from alea_server.hub.client import Client
from alea_server.hub.lobby.lobby import LiveLobby
from alea_server.hub.tables.tables import Tables
from alea_server.words.names import skeleton

CLOCK = 120  # seconds, so that no challenger can keep a bot from the others by sitting still


class Residents:
    def __init__(self, lobby: LiveLobby, tables: Tables) -> None:
        self._lobby = lobby
        self._tables = tables
        self._calling = asyncio.Lock()  # Two who call one bot at once must not both get it.

    def stay(self, client: Client, game: str) -> None:
        """Lists a connected bot in the lobby, to take challenges at a game."""
        if not client.is_bot:
            raise RefusalError(Refusal.FORBIDDEN, "Only a bot can wait for challenges.")
        client.stays_for = find_game(game).name
        self._lobby.touch()

    async def challenge(self, client: Client, request: Challenge) -> None:
        """Opens a table for the client, and starts it against the resident bot that it names."""
        async with self._calling:
            bot = self._free_bot(client, request)
            options = usual_options(find_game(bot.stays_for))
            await self._tables.open(client, Open(bot.stays_for, options, clock=CLOCK))
            await self._tables.join(bot, client.table, start=True)

    def _free_bot(self, client: Client, request: Challenge) -> Client:
        """Returns a resident of that name and game that is not playing. Raises RefusalError."""
        name = skeleton(request.name[:100])
        game = find_game(request.game).name if request.game else ""
        named = [
            bot
            for bot in self._lobby.residents
            if bot is not client and skeleton(bot.name) == name and game in ("", bot.stays_for)
        ]
        if not named:
            raise RefusalError(Refusal.NO_PLAYER, f"No bot called {quoted(request.name)} is here.")
        for bot in named:
            if not bot.table or self._tables.of(bot).table.info.status == "over":
                return bot
        raise RefusalError(Refusal.BUSY, f"{named[0].name} is playing: try again in a moment.")

    async def rematch(self, client: Client) -> None:
        """Asks for a rematch for the client, and for any resident bot at its table."""
        old = self._tables.of(client)
        if not any(other.stays_for for other in old.clients):
            await self._tables.rematch(client)
            return
        async with self._calling:
            await self._tables.rematch(client)
            for bot in [other for other in old.clients if other.stays_for]:
                with suppress(RefusalError):  # The bot's own limits are no fault of the asker.
                    await self._tables.rematch(bot)

    async def is_playing(self, bot: Client) -> bool:
        """Says whether a resident is in a game, once any challenge under way has seated it."""
        async with self._calling:
            return bool(bot.table) and self._tables.of(bot).table.info.status == "playing"
