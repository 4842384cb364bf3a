"""Bots that their authors wrote: `py:FILE:NAME` and `exec:COMMAND`, each in its own process."""

from alea.game import AnyGame
from alea_ai.bots import Bot
from alea_ai.external.pipe import PipeBot


def open_bot(spec: str, game: AnyGame) -> Bot:
    """Starts a bot. Its `choose` blocks and may raise BotFaultError; `close` ends its process."""
    bot = PipeBot(spec, game)
    bot.start()
    return bot
