"""Performs a table's effects: the only place where it meets the store, its bots and the clock."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine, Sequence
from math import inf
from sqlite3 import Connection
from typing import Concatenate, ParamSpec, cast

from alea.protocol import Event, Notice, Rated, Seated, TableInfo
from alea.text import listed
from alea_server import clock
from alea_server.config import HubConfig
from alea_server.errors import StoreError
from alea_server.hub.client import Client
from alea_server.hub.tables import matches
from alea_server.hub.tables.bots import TableBots
from alea_server.hub.tables.chat import TableChat
from alea_server.hub.tables.packs import PackOfGroup, pack_for
from alea_server.store import Store, answers, games, ladder_games, missed, uptime
from alea_server.store.owner import Owner
from alea_server.table.effects import AskBot, Effect, FetchQuestions, Save, Tell, WakeAt
from alea_server.table.machine import Table
from alea_server.table.saved_table import SavedTable

_SHORTEST_SLEEP = 1  # In seconds. A smaller gap between the two clocks is only their jitter.
_LONGEST_LAG = 1

P = ParamSpec("P")
OnChange = Callable[[Table, TableInfo], None]  # with how the table was before


class TableRunner:
    def __init__(
        self,
        table: Table,
        store: Store,
        config: HubConfig,
        chat: TableChat,
        on_change: OnChange,
        pack_of_group: PackOfGroup,
    ) -> None:
        self._pack_of_group = pack_of_group
        self._chat = chat
        self.table = table
        self._store = store
        self._config = config
        self._on_change = on_change
        self.rematching = asyncio.Lock()
        self._bots = TableBots(table.game, config.policy)
        self._lock = asyncio.Lock()
        self._epoch = clock.now() - clock.steady()
        self._timer: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def clients(self) -> list[Client]:
        return cast("list[Client]", self.table.seating.members)

    @property
    def host(self) -> Client | None:
        return cast("Client | None", self.table.seating.host)

    @property
    def has_clock_of_days(self) -> bool:
        """Says whether a clock of days is running. Then a day may pass without a save."""
        return self.table.info.turn is not None and not self.table.info.paused

    def _now(self) -> float:
        """Returns the seconds since 1970, less any that the machine has slept under this table."""
        return self._epoch + clock.steady()

    def _note_sleep(self) -> None:
        """Tells the clock if the machine has slept, and excuses the players for that time."""
        turn_clock = self.table.seating.clock
        seconds = clock.now() - self._now() - turn_clock.slept
        if abs(seconds) > _SHORTEST_SLEEP:
            turn_clock.note_sleep(seconds)
            self._excuse_everybody()

    def _excuse_everybody(self) -> None:
        for client in self.clients:
            client.excuse()

    async def say(self, client: Client, text: str) -> None:
        async with self._lock:
            await self._chat.say(self.table, client, text)

    async def run(
        self,
        step: Callable[Concatenate[Table, float, P], list[Effect]],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Calls a method of the table and performs all that follows, before any other is called."""
        async with self._lock:
            before = self.table.info
            self._note_sleep()
            effects = deque(step(self.table, self._now(), *args, **kwargs))
            while effects:
                try:
                    effects += await self._perform(effects.popleft())
                except StoreError as error:
                    effects += self.table.show(self._now(), str(error))
            if self.table.info != before or self.table.saved.config.group:
                self._on_change(self.table, before)

    async def _perform(self, effect: Effect) -> list[Effect]:
        """Performs one effect, and returns the further effects that follow from it."""
        match effect:
            case FetchQuestions(learner):
                seen = await self._store.run(answers.seen_by, learner)
                pack, fault = await pack_for(
                    self.table.saved.config, self._store, self._config, self._pack_of_group
                )
                return self.table.put_question(self._now(), pack, seen, fault)
            case Save():
                news = await self._store.run(_save, effect, self._store.owner)
                effects = self.table.show(self._now())
                if news:
                    effects += [Tell(client, news) for client in self.clients]
                return effects
            case Tell(member, events):
                await self._tell(cast(Client, member), events)
            case AskBot():
                self._start(self._ask_bot(effect))
            case WakeAt(when):
                self._set_timer(when)
        return []

    async def _tell(self, client: Client, events: Sequence[Event]) -> None:
        """Delivers events to a client, and then the chat so far if it has just sat down."""
        has_sat_down = False
        for event in events:
            client.deliver(event)
            if isinstance(event, Seated) and event.mine:
                has_sat_down = True
        if has_sat_down and not self.table.saved.config.is_anonymous:
            await self._chat.catch_up(self.table, client)

    async def _ask_bot(self, ask: AskBot) -> None:
        move, complaint = await self._bots.choose(ask)
        if complaint:
            await self.run(Table.announce, complaint)
        await self.run(Table.hear_bot, ask.prompt.id, move)

    def _set_timer(self, when: float) -> None:
        """Replaces the table's one timer. Infinity sets none."""
        if self._timer:
            self._timer.cancel()
        if when < inf:
            self._timer = asyncio.get_running_loop().call_later(
                when - self._now(), self._on_timer, max(when, self._now())
            )

    def _on_timer(self, when: float) -> None:
        """Wakes the table. If the timer is very late, the players are excused first."""
        if self._now() - when > _LONGEST_LAG:  # The hub has stood still, so nobody could move.
            self._excuse_everybody()
        self._start(self._wake())

    async def _wake(self) -> None:
        """Wakes the table, after checking that the store works if a clock of days runs."""
        if self.has_clock_of_days:  # It must not run out while nothing can be saved.
            try:
                await self._store.run(uptime.note)
            except StoreError:
                await self.run(Table.follow_outage, uptime.NOTE_SECONDS)
        await self.run(Table.wake)

    def _start(self, work: Coroutine[None, None, None]) -> None:
        """Runs work in a task that `close` cancels."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def close(self) -> None:
        async with self._lock:
            self._set_timer(inf)
            for task in self._tasks:
                task.cancel()
            await self._bots.close(self.table.log.state, self.table.saved.result.winners)


def _save(db: Connection, save: Save, owner: Owner) -> list[Event]:
    """Stores a table's change, and returns the news that only the store has, such as ratings."""
    saved = save.saved
    notices = _check_ladder(db, saved) if save.starts else []
    answers.add_seen(db, save.seen)
    answers.add_for_table(db, saved, save.replies)
    missed.note_lateness(db, saved, save.late)
    if save.plays_on:
        games.play_on(db, saved, save.first, save.moves)
        return []
    rated = games.save(db, saved, save.first, save.moves)
    if saved.config.match and save.first == 0:  # Only a game that is written whole has a result.
        matches.lay_next_table(db, saved.code, owner)
    if saved.progress.status == "over":
        missed.note_end(db, saved, {*save.absent, *save.late}, rated)
        notices += _explain_unrated(saved, rated)
    return [*notices, *rated]


def _check_ladder(db: Connection, saved: SavedTable) -> list[Notice]:
    """Takes a starting game off the ladder if its player has another there, and says so.

    That is decided in one transaction with the start, or two games could both get on.
    """
    other = saved.suits_ladder and ladder_games.other_than(db, saved)
    if not other:
        return []
    saved.progress.ladder = False
    return [Notice(f"Off the ladder, until you finish or resign your saved game {other}.")]


def _explain_unrated(saved: SavedTable, rated: list[Rated]) -> list[Notice]:
    """Returns a notice if a rated game has left some player's rating as it was."""
    counted = {new.seat for new in rated}
    names = [holder.name for seat, holder in enumerate(saved.seats) if seat not in counted]
    if not (saved.progress.rated and names):
        return []
    causes = "a rival who gave up early, is new, or has been met five times today"
    return [Notice(f"No rating changes for {listed(names)}: nothing counts against {causes}.")]
