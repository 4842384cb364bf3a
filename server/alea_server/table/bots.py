"""Bots at a live table. Like anybody else, they get a Prompt and answer with an Act."""

from __future__ import annotations

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from threading import Lock
from time import monotonic
from typing import TYPE_CHECKING

from alea.errors import AleaError
from alea.game import OVER, AnyGame, State
from alea.protocol import DEFAULT_PACE, REMOTE, Act, Prompt, Refusal
from alea.text import clean
from alea_ai.bot import Bot
from alea_ai.bots import is_external, make_bot, needs_strategy
from alea_server.config import HubConfig
from alea_server.errors import RefusalError

if TYPE_CHECKING:
    from alea_server.table import Table

log = logging.getLogger("alea")

MAX_PACE = 5.0
MAX_SHARED_PACE = 2.0  # so that nobody can make the others wait
FORCED_PAUSE = 0.6  # of the pace: there is less to follow in a move that is the only one
WARM_UP_AFTER = 0.5  # seconds
STAND_IN = "ev"  # for a bot that failed

# Threads of their own, so that no long review can hold up a move.
_threads = ThreadPoolExecutor(4, "bot")


def _make(spec: str, game: AnyGame, rng: Random, config: HubConfig) -> Bot:
    """The hub's only way to a bot, so that the name checked is the very name used."""
    if is_external(spec) and not config.local:
        problem = "On a server you cannot run a py: or exec: bot; `alea connect` seats one."
        raise RefusalError(Refusal.FORBIDDEN, problem)
    return make_bot(spec, game, rng, wait=False)


async def check_bot(spec: str, game: AnyGame, config: HubConfig) -> None:
    """Raises AleaError unless there is such a bot. Has its strategy fetched or built, too."""

    def try_out() -> None:
        _make(spec, game, Random(), config).close()

    if needs_strategy(spec):  # These play every game, and the first screen need not wait for NumPy.
        asyncio.get_running_loop().call_later(WARM_UP_AFTER, _threads.submit, try_out)
    else:
        await asyncio.wrap_future(_threads.submit(try_out))


class BotPlayer:
    def __init__(self, bots: Bots, spec: str, game: AnyGame, config: HubConfig) -> None:
        self._bots, self._game, self._config = bots, game, config
        self.spec = spec
        self._rng = Random()
        self._bot: Bot | None = None
        self._busy = Lock()  # A withdrawn prompt may still be on a thread.

    def deliver(self, prompt: Prompt) -> None:
        self._bots.think(self, prompt)

    def choose(self, state: State, seed: str | None) -> str:
        with self._busy:
            if seed is not None:
                self._rng.seed(seed)
            self._bot = self._bot or _make(self.spec, self._game, self._rng, self._config)
            move = self._bot.choose(state)
            if move not in self._game.legal(state):
                raise self._game.refusal(state, move)
            return move

    def dismiss(self, state: State) -> None:
        with self._busy:
            if self._bot:
                if state.to_move == OVER:
                    with suppress(AleaError):
                        self._bot.end(state)
                self._bot.close()
            self._bot = None


class Bots:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._players: dict[int, BotPlayer] = {}
        self._thinking: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._wishes_changed = asyncio.Event()

    def at(self, seat: int) -> BotPlayer:
        """The seat's own bot or, for an absent player's seat, one of the table's level."""
        if seat not in self._players:
            sheet = self._table.sheet
            own = sheet.chairs[seat].bot
            spec = sheet.terms.bots[-1] if own in ("", REMOTE) else own
            self._players[seat] = BotPlayer(self, spec, self._table.game, self._table.config)
        return self._players[seat]

    def think(self, player: BotPlayer, prompt: Prompt) -> None:
        self._thinking = asyncio.create_task(self._answer(player, prompt, self._table.state))
        self._tasks.add(self._thinking)
        self._thinking.add_done_callback(self._tasks.discard)

    def stop_thinking(self) -> None:
        if self._thinking:
            self._thinking.cancel()
        self._thinking = None

    async def _answer(self, player: BotPlayer, prompt: Prompt, state: State) -> None:
        began, forced = monotonic(), len(prompt.legal) == 1
        if forced and not is_external(player.spec):
            move, complaint = prompt.legal[0], ""
        else:
            move, complaint = await self._choose(player, prompt, state)
        await self._pause(began, FORCED_PAUSE if forced else 1)
        self._thinking = None  # From here on it is the table's work, which must not be cut short.
        if complaint:
            self._table.seating.announce(complaint)
        with suppress(RefusalError):
            await self._table.act(player, Act(prompt.id, move))

    async def _choose(self, player: BotPlayer, prompt: Prompt, state: State) -> tuple[str, str]:
        """A move, whatever goes wrong, and what did."""
        table, seed = self._table, self._table.sheet.terms.seed
        luck = None if seed is None else f"{seed}/{len(table.moves)}"
        try:
            return await asyncio.wrap_future(_threads.submit(player.choose, state, luck)), ""
        except Exception as error:
            if not isinstance(error, AleaError):
                log.exception("bot %s failed at table %s", player.spec, table.sheet.code)
            if player.spec == STAND_IN:
                return prompt.legal[-1], ""
            name, cause = table.sheet.chairs[prompt.seat].name, clean(str(error), 200)
        await asyncio.wrap_future(_threads.submit(player.dismiss, state))
        player.spec = STAND_IN
        move, _ = await self._choose(player, prompt, state)
        return move, f"The bot that played {name} failed ({cause}); {STAND_IN} plays on."

    async def _pause(self, began: float, part: float) -> None:
        while (left := began + part * self._pace() - monotonic()) > 0:
            self._wishes_changed.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(left):
                    await self._wishes_changed.wait()

    def _pace(self) -> float:
        seating = self._table.seating
        people = {client for client in seating.active.values() if not client.is_bot}
        if not people:
            return DEFAULT_PACE if seating.watchers else 0
        if seating.is_overdue or all(person.hurried for person in people):
            return 0
        slowest = max(person.pace for person in people)
        return slowest if len(people) == 1 else min(slowest, MAX_SHARED_PACE)

    def reconsider_pace(self) -> None:
        self._wishes_changed.set()

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        for player in self._players.values():
            if is_external(player.spec):
                await asyncio.wrap_future(_threads.submit(player.dismiss, self._table.state))
