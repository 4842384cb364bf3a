"""A live table, and the one path that every move takes:

    Act -> checked -> rules -> store -> Moved -> every seat and watcher

Whatever changes a table does so inside `changing()`, which then stores the change, shows it,
and asks for the next move.
"""

from __future__ import annotations

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from itertools import count
from time import monotonic
from typing import NamedTuple

from msgspec.structs import replace

from alea.dice import Dice
from alea.game import BELL, CHANCE, OVER, State
from alea.protocol import Act, Changed, Ended, Event, Moved, Prompt, Refusal, Seated, TableInfo
from alea_server.config import HubConfig
from alea_server.connection import Connection
from alea_server.errors import RefusalError, StoreError
from alea_server.store import Store, games
from alea_server.store.saved_table import Sheet
from alea_server.table.bots import BotPlayer, Bots
from alea_server.table.clocks import Alarm, Stopwatch
from alea_server.table.quizmaster import Quizmaster
from alea_server.table.seating import Seating

log = logging.getLogger("alea")

RETRY_SECONDS = 1.0
_RUN, _PROMPTS = secrets.token_hex(4), count(1)  # Ids differ from one process to the next, too.

Player = Connection | BotPlayer


class _Asking(NamedTuple):
    player: Player
    prompt: Prompt


class Table:
    def __init__(
        self,
        sheet: Sheet,
        moves: Sequence[str],
        store: Store,
        config: HubConfig,
        on_change: Callable[[], None],
    ) -> None:
        self.sheet, self.store, self.config = sheet, store, config
        self.game = sheet.new_game()
        self.state: State
        self.seating = Seating(self)
        self.bots = Bots(self)
        self.quiz = Quizmaster(self)
        self.paused_by_referee = False
        self.rematch_code = ""
        self.trouble = ""  # why the latest change could not be stored
        self._on_change = on_change
        self._lock = asyncio.Lock()
        self._alarm = Alarm(self._wake)
        self._stopwatch = Stopwatch(sheet.course.played)
        self._asking: _Asking | None = None
        self._stored = list(moves)
        self._on_show: list[Event] = []
        self._set_moves(moves)
        self._rewritten = False
        self.info = sheet.info()

    # A move

    async def act(self, player: Player, act: Act) -> None:
        async with self.changing():
            self._check(player, act)
            self.play(*self.quiz.judge(act))

    def _check(self, player: Player, act: Act) -> None:
        if self._asking is None or self._asking.prompt.id != act.prompt:
            raise RefusalError(Refusal.STALE, "That prompt is no longer open.")
        if self._asking.player is not player:
            raise RefusalError(Refusal.OUT_OF_TURN, "It is not your move.")
        if act.move not in self._asking.prompt.legal:
            raise RefusalError(Refusal.ILLEGAL, f"{self.game.refusal(self.state, act.move)}.")

    def play(self, *moves: str) -> None:
        """Makes moves, and then throws whatever dice they call for."""
        for move in moves:
            self._make(move)
        while self.state.to_move == CHANCE and not self.is_thrown_by_hand(self.state):
            self._make(self._dice.throw(self.game.odds(self.state)))

    def _make(self, move: str) -> None:
        self.state = self.game.play(self.state, move)
        self.moves.append(move)
        self._asking = None
        self.seating.stop_clock()

    def is_thrown_by_hand(self, state: object) -> bool:
        return self.sheet.terms.manual_dice and not self.game.topic(state)

    def take_back(self, kept: int) -> None:
        """Forgets all but the first `kept` moves."""
        self._set_moves(self.moves[:kept])
        self._asking, self._rewritten = None, True

    def _set_moves(self, moves: Sequence[str]) -> None:
        self.moves, self.state, thrown = list(moves), self.game.start(), 0
        for move in moves:
            thrown += self.state.to_move == CHANCE
            self.state = self.game.play(self.state, move)
        self._dice = Dice(self.sheet.terms.seed, thrown)

    # What follows every change

    @asynccontextmanager
    async def changing(self) -> AsyncIterator[None]:
        async with self._lock:
            yield
            self._keep_time()
            await self._store()
            self._show()
            self._ask()
            self._set_alarm()

    def _keep_time(self) -> None:
        self.seating.keep_time()
        self.quiz.keep_time()
        if self._until_bell() == 0 and self.game.allows(self.state, BELL):
            self.play(BELL)

    async def _store(self) -> None:
        sheet, course = self.sheet, self.sheet.course
        if self.info.status == "over" and not self._rewritten:
            return
        if course.status != "open":
            course.status = "over" if self.state.to_move == OVER else "playing"
        course.played = self._stopwatch.seconds
        course.scores, course.winners = self.state.scores, self.game.winners(self.state)
        # A finished game is written again whole, so that it takes one row and not hundreds.
        first = 0 if self._rewritten or course.status == "over" else len(self._stored)
        try:
            await self.quiz.prepare()
            await self.store.run(games.save, sheet, first, self.moves[first:])
        except StoreError as error:
            if not self.trouble:
                log.error("table %s cannot be stored: %s", sheet.code, error)
            self.trouble = f"The game cannot be saved: {error}. Play goes on as soon as it can."
        else:
            self.trouble = ""

    def _show(self) -> None:
        """Tells everybody what is new. A move that is not stored is not shown."""
        news: list[Event] = []
        all_again = self._rewritten and not self.trouble
        if not self.trouble:
            if moves := tuple(self.moves[len(self._stored) :]):
                news.append(Moved(len(self._stored), moves))
            self._stored[0 if all_again else len(self._stored) :] = (
                self.moves if all_again else moves
            )
            showing = self.quiz.on_show
            news += [event for event in showing if not any(event is old for old in self._on_show)]
            self._on_show, self._rewritten = showing, False
        before, self.info = self.info, self._describe()
        self._stopwatch.run(self.is_running)
        if self.info != before:
            news.append(Changed(self.info, self._stopwatch.seconds))
            self._on_change()
        over = self.info.status == "over"
        ended = [Ended(self.state.scores, self.game.winners(self.state))] if over else []
        if before.status != "over":
            news += ended
        newcomers, notices = self.seating.take_news()
        for member in self.seating.members:
            whole = all_again or member in newcomers
            for event in [self._seated(member), *self._on_show, *ended] if whole else news:
                member.deliver(event)
            for notice in notices:
                member.deliver(notice)
        if self._asking and self._asking.player in newcomers:
            self._asking = None

    def _seated(self, member: Connection) -> Seated:
        mine = self.seating.seats_of(member)
        return Seated(self.info, mine, tuple(self._stored), self._stopwatch.seconds)

    def _describe(self) -> TableInfo:
        info = self.sheet.info()
        status = self.info.status if self.trouble else info.status
        paused = self.trouble
        if status == "playing" and self.paused_by_referee:
            paused = paused or "The referee has paused the game."
        most = self.config.limits.moves_per_game
        if status == "playing" and len(self.moves) >= most and not self.config.local:
            paused = paused or f"A game on this server stops at {most:,} moves."
        if status == "playing" and not self.seating.active:
            paused = paused or "The game waits for a player to return."
        return self.seating.describe(replace(info, status=status, paused=paused))

    @property
    def is_running(self) -> bool:
        return self.info.status == "playing" and not self.info.paused

    def _ask(self) -> None:
        """Sees that the right player, and nobody else, has an open prompt."""
        seat = self.state.to_move
        player = self._player(seat) if self.is_running and not self.quiz.is_being_read else None
        if self._asking and self._asking.player is player:
            return
        self._asking = None
        self.bots.stop_thinking()
        if not self.is_running:
            self.seating.stop_clock()
        if player is not None:
            seconds = self.seating.start_clock(seat) if isinstance(player, Connection) else None
            game, state = self.game, self.state
            prompt = Prompt(
                f"{_RUN}-{next(_PROMPTS)}",
                game.name,
                dict(game.options),
                seat,
                game.legal(state),
                game.view(state),
                seconds,
            )
            self._asking = _Asking(player, prompt)
            player.deliver(prompt)

    def _player(self, seat: int) -> Player | None:
        if seat == CHANCE:
            return next(iter(self.seating.active.values()))
        if self.seating.is_played_by_bot(seat):
            return self.bots.at(seat)
        return self.seating.active.get(seat)

    # Time

    def _until_bell(self) -> float | None:
        if self.sheet.course.last_round:
            return 0
        if not self.game.seconds_to_bell or not self.is_running:
            return None
        return max(0, self.game.seconds_to_bell - self._stopwatch.seconds)

    def _set_alarm(self) -> None:
        times = [*self.seating.deadlines, *self.quiz.deadlines]
        if until_bell := self._until_bell():
            times.append(monotonic() + until_bell)
        if self.trouble:
            times.append(monotonic() + RETRY_SECONDS)
        self._alarm.set(min(times, default=None))

    async def _wake(self) -> None:
        async with self.changing():
            pass

    async def close(self) -> None:
        async with self._lock:
            self._asking = None
            self._alarm.cancel()
            await self.bots.close()
