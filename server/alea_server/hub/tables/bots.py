"""The bots of a live table, which think on threads."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from threading import Lock

from alea.errors import AleaError
from alea.game import AnyGame, State
from alea.protocol import Refusal
from alea.text import clean
from alea_ai.bot import Bot
from alea_ai.bots import is_external, make_bot, needs_strategy
from alea_server.config import Policy
from alea_server.errors import RefusalError
from alea_server.table.effects import AskBot

log = logging.getLogger("alea")

WARM_UP_AFTER = 0.5  # seconds
STAND_IN = "ev"  # for a bot that failed

# Threads of their own, so that no long review can hold up a move.
_threads = ThreadPoolExecutor(4, "bot")


def _make(spec: str, game: AnyGame, rng: Random, policy: Policy) -> Bot:
    """Makes a bot, if the policy allows it. The hub makes none in any other way."""
    if is_external(spec) and not policy.trusts_players:
        problem = "On a server you cannot run a py: or exec: bot; `alea connect` seats one."
        raise RefusalError(Refusal.FORBIDDEN, problem)
    return make_bot(spec, game, rng, wait=False)


async def check_bot(spec: str, game: AnyGame, policy: Policy) -> None:
    """Raises AleaError unless there is such a bot. Also has its strategy fetched or built."""

    def try_out() -> None:
        _make(spec, game, Random(), policy).close()

    if needs_strategy(spec):  # These play every game, and the first screen need not wait for NumPy.
        asyncio.get_running_loop().call_later(WARM_UP_AFTER, _threads.submit, try_out)
    else:
        await asyncio.wrap_future(_threads.submit(try_out))


class _SeatedBot:
    """A seated bot is made when it is first asked. Its methods block, so run them on a thread."""

    def __init__(self, spec: str, game: AnyGame, policy: Policy) -> None:
        self.spec = spec
        self._game = game
        self._policy = policy
        self._rng = Random()
        self._bot: Bot | None = None
        self._busy = Lock()  # A withdrawn prompt may still be on a thread.

    def choose(self, state: State, seed: str | None) -> str:
        """Returns the bot's move. Raises if the bot fails, or chooses an illegal one."""
        with self._busy:
            if seed is not None:
                self._rng.seed(seed)
            if self._bot is None:
                self._bot = _make(self.spec, self._game, self._rng, self._policy)
                self._bot.begin(None if seed is None else Random(seed).getrandbits(48))
            move = self._bot.choose(state)
            if move not in self._game.legal(state):
                raise self._game.refusal(state, move)
            return move

    def dismiss(self, state: State, winners: tuple[int, ...] = ()) -> None:
        """Closes the bot, after telling it the result if there are winners."""
        with self._busy:
            if self._bot:
                if winners:
                    with suppress(AleaError):
                        self._bot.end(state.scores, winners)
                self._bot.close()
            self._bot = None


class TableBots:
    def __init__(self, game: AnyGame, policy: Policy) -> None:
        self._game = game
        self._policy = policy
        self._seated: dict[int, _SeatedBot] = {}
        self._pending_move: asyncio.Future[str] | None = None

    async def choose(self, ask: AskBot) -> tuple[str, str]:
        """Returns a move, and a notice if the bot failed. The next call cancels this one."""
        if self._pending_move:
            self._pending_move.cancel()
        return await self._choose(ask)

    async def _choose(self, ask: AskBot) -> tuple[str, str]:
        """Asks the seat's bot on a thread. One that fails is replaced by the stand-in."""
        seat = ask.prompt.seat
        legal = ask.prompt.legal
        if seat not in self._seated:
            self._seated[seat] = _SeatedBot(ask.spec, self._game, self._policy)
        bot = self._seated[seat]
        if len(legal) == 1 and not is_external(bot.spec):
            return legal[0], ""
        try:
            self._pending_move = asyncio.wrap_future(
                _threads.submit(bot.choose, ask.state, ask.seed)
            )
            return await self._pending_move, ""
        except Exception as error:
            if not isinstance(error, AleaError):
                log.exception("bot %s failed in %s", bot.spec, self._game.name)
            if bot.spec == STAND_IN:
                return legal[-1], ""
            cause = clean(str(error), 200)
        await asyncio.wrap_future(_threads.submit(bot.dismiss, ask.state))
        bot.spec = STAND_IN
        move, _ = await self._choose(ask)
        return move, f"The bot that played {ask.name} failed ({cause}); {STAND_IN} plays on."

    async def close(self, state: State, winners: tuple[int, ...]) -> None:
        """Tells the authors' bots the result, and ends them."""
        for bot in self._seated.values():
            if is_external(bot.spec):
                await asyncio.wrap_future(_threads.submit(bot.dismiss, state, winners))
