"""Takes the requests about the daily five and the deck. Those that need no coach end here."""

import asyncio
from contextlib import suppress
from datetime import date
from importlib import import_module
from sqlite3 import Connection

from alea import protocol as p
from alea.games import GAMES
from alea_server import clock
from alea_server.config import HubConfig
from alea_server.errors import RefusalError, StoreError
from alea_server.hub.client import Client
from alea_server.store import Store, dailies, decks

TrainingRequest = p.AskDaily | p.AskPuzzle | p.Solve | p.AskTraining
OpenMarks = dict[date, tuple[bool, ...]]  # an account's, for each open five, the oldest first

LATE_SECONDS = 3600  # Whoever is at the five at midnight may finish them.
ROUND_SECONDS = 5  # between two looks for changes that no answer at this hub has made


class Trainer:
    """It knows which five each account is at, and tells its clients when their marks change."""

    def __init__(self, store: Store, config: HubConfig) -> None:
        self._store, self._config = store, config
        self._followers: dict[Client, OpenMarks] = {}  # with the marks that each last heard of
        self._posed: set[tuple[int, date]] = set()  # the accounts that have seen each open five

    async def answer(self, client: Client, request: TrainingRequest) -> p.Event:
        store, account, now = self._store, client.account.id, clock.now()
        match request:
            case p.AskDaily():
                return await self._daily(client, request.date, now)
            case p.AskTraining(grade=False):
                return await store.run(_training, account, now)
        await asyncio.to_thread(import_module, f"{__package__}.puzzles")
        from alea_server.hub.training import puzzles

        match request:
            case p.AskPuzzle(date=""):
                return await store.run(puzzles.pose_due, account, now)
            case p.AskPuzzle():
                day = _open_day(request.date, now)
                self._posed.add((account, day))
                return await puzzles.pose_daily(store, account, day)
            case p.Solve(date=""):
                return await store.run(puzzles.solve_due, account, request, now)
            case p.Solve():
                day, is_home = _open_day(request.date, now), self._config.policy.shares_one_account
                solution = await puzzles.solve_daily(store, account, day, request, now, is_home)
                await self._tell_of_changes([c for c in self._followers if c.account.id == account])
                return solution
        await puzzles.grade_a_game(store, account, now)
        return await store.run(_training, account, now)

    async def _daily(self, client: Client, asked: str, now: float) -> p.Daily:
        account = client.account.id
        marks = self._followers[client] = await self._store.run(_open_marks, account, now)
        day = _open_day(asked, now) if asked else self._day_reached(account, marks)
        return await self._store.run(_daily, account, day, now, self._config.daily)

    def _day_reached(self, account: int, open_marks: OpenMarks) -> date:
        """An account is at today's five, unless it is in the middle of yesterday's."""
        for day, marks in open_marks.items():
            has_begun = bool(marks) or (account, day) in self._posed
            if has_begun and len(marks) < p.DAILY_PUZZLES:
                return day
        return max(open_marks)

    async def keep_looking(self) -> None:
        """Notices midnight, the end of its hour, linked accounts and another window at home."""
        while True:
            await asyncio.sleep(ROUND_SECONDS)
            open_days = _open_days(clock.now())
            self._posed = {(account, day) for account, day in self._posed if day in open_days}
            if self._followers:
                await self._tell_of_changes(list(self._followers))

    async def _tell_of_changes(self, clients: list[Client]) -> None:
        accounts, now = [client.account.id for client in clients], clock.now()
        with suppress(StoreError):  # The next round tries again.
            found = await self._store.run(lambda db: [_open_marks(db, a, now) for a in accounts])
            for client, marks in zip(clients, found, strict=True):
                if client in self._followers and self._followers[client] != marks:
                    self._followers[client] = marks
                    client.deliver(p.DailyChanged())

    def forget(self, client: Client) -> None:
        self._followers.pop(client, None)


def _open_days(now: float) -> list[date]:
    return sorted({dailies.date_at(now - LATE_SECONDS), dailies.date_at(now)})


def _open_day(asked: str, now: float) -> date:
    for day in _open_days(now):
        if asked == day.isoformat():
            return day
    raise RefusalError(p.Refusal.NOT_NOW, "Only today's five are open: go back, and begin them.")


def _open_marks(db: Connection, account: int, now: float) -> OpenMarks:
    return {day: dailies.marks_of(db, account, day) for day in _open_days(now)}


def _daily(db: Connection, account: int, day: date, now: float, invite: str) -> p.Daily:
    return p.Daily(
        day.isoformat(),
        dailies.marks_of(db, account, day),
        dailies.streak(db, account, day),
        *dailies.board(db, account, day),
        invite,
        late=day < dailies.date_at(now),
        unranked=dailies.why_unranked(db, account, day),
    )


def _training(db: Connection, account: int, now: float) -> p.Training:
    trends = tuple(filter(None, (decks.trend(db, account, game) for game in GAMES)))
    return p.Training(*decks.counts(db, account, now), len(decks.ungraded(db, account)), trends)
