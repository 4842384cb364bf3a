"""The one prompt that is open at a table, to a member or to a bot of the table's own."""

import secrets
from dataclasses import dataclass
from itertools import count
from math import inf

from alea.protocol import Act, Prompt, Refusal
from alea_server.errors import RefusalError
from alea_server.table.effects import AskBot, Effect, Tell
from alea_server.table.member import Member
from alea_server.table.moves import MoveLog
from alea_server.table.saved_table import SavedTable
from alea_server.table.seating import Seating

FORCED_PAUSE = 0.6  # of the pace: there is less to follow in a move that is the only one


@dataclass
class _OpenPrompt:
    prompt: Prompt
    member: Member | None  # None for the table's own bot
    since: float
    bot_move: str = ""  # chosen, and waiting for the pace


class Prompts:
    def __init__(self, saved: SavedTable, log: MoveLog, seating: Seating) -> None:
        self._saved = saved
        self._log = log
        self._seating = seating
        self._open: _OpenPrompt | None = None
        prefix = secrets.token_hex(4)  # No id from before a restart is valid after it.
        self._ids = (f"{prefix}-{number}" for number in count(1))

    def ask(self, now: float, newcomers: set[Member], is_bots_turn: bool) -> list[Effect]:
        """Opens a prompt for the player or bot to move, unless they have one already.

        With `is_bots_turn`, a stand-in is asked in place of the seat's player.
        """
        log = self._log
        seating = self._seating
        game = log.game
        state = log.state
        seat = log.state.to_move
        member = None if is_bots_turn else seating.member_to_move(seat)
        bot = self._saved.config.bots[-1] if is_bots_turn else seating.bot_to_move(seat)
        if not (member or bot):
            self.withdraw()
            return []
        if self._open and self._open.member is member and member not in newcomers:
            return []
        prompt = Prompt(
            next(self._ids),
            game.name,
            dict(game.options),
            seat,
            game.legal(state),
            game.view(state),
            seating.clock.start(now, seat) if member else None,
        )
        self._open = _OpenPrompt(prompt, member, now)
        if member:
            for seated in seating.present.values():
                seated.hurried = False
            return [Tell(member, [prompt])]
        seed = self._saved.config.seed
        own_seed = None if seed is None else f"{seed}/{len(log.moves)}"
        return [AskBot(bot, self._saved.seats[seat].name, prompt, state, own_seed)]

    def withdraw(self) -> None:
        """Closes the open prompt, so that a late answer to it is stale."""
        self._open = None

    def check(self, member: Member, act: Act) -> None:
        """Raises RefusalError unless this is a legal answer to the member's open prompt."""
        if self._open is None or self._open.prompt.id != act.prompt:
            raise RefusalError(Refusal.STALE, "That prompt is no longer open.")
        if self._open.member is not member:
            raise RefusalError(Refusal.OUT_OF_TURN, "It is not your move.")
        if act.move not in self._open.prompt.legal:
            refusal = self._log.game.refusal(self._log.state, act.move)
            raise RefusalError(Refusal.ILLEGAL, f"{refusal}.")

    def hear_bot(self, prompt: str, move: str) -> None:
        """Keeps a bot's move for later, unless its prompt has been withdrawn."""
        if self._open and self._open.prompt.id == prompt:
            self._open.bot_move = move

    @property
    def bot_move(self) -> str:
        return self._open.bot_move if self._open else ""

    def bot_deadline(self, now: float) -> float:
        """Returns the time at which the move that a bot has chosen is to be made."""
        if not self._open or not self._open.bot_move:
            return inf
        part = FORCED_PAUSE if len(self._open.prompt.legal) == 1 else 1
        return self._open.since + part * self._seating.pace(now)
