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
from alea_server.hub.training.trends import trend_of
from alea_server.store import Store, dailies, decks

TrainingRequest = p.AskDaily | p.AskPuzzle | p.Solve | p.AskTraining
OpenMarks = dict[date, tuple[bool, ...]]  # an account's, for each open five, the oldest first

LATE_SECONDS = 3600  # Whoever is at the five at midnight may finish them.
ROUND_SECONDS = 5  # between two looks for changes that no answer at this hub has made


class Trainer:
    """The trainer knows which five each account is at, and tells it when its marks change."""

    def __init__(self, store: Store, config: HubConfig) -> None:
        self._store = store
        self._config = config
        self._followers: dict[Client, OpenMarks] = {}  # with the marks that each last heard of
        self._posed: set[tuple[int, date]] = set()  # the accounts that have seen each open five

    async def answer(self, client: Client, request: TrainingRequest) -> p.Event:
        """Answers a request about training. The coach is imported only for those that need it."""
        store = self._store
        account = client.account.id
        now = clock.now()
        match request:
            case p.AskDaily():
                return await self._daily(client, request.date, now)
            case p.AskTraining(grade=False):
                return await store.run(_training, account, now)
        await asyncio.to_thread(_import_the_coach)
        from alea_server.hub.training import daily, deck, grading

        match request:
            case p.AskPuzzle(date=""):
                return await deck.pose_due(store, account, now)
            case p.AskPuzzle():
                day = _open_day(request.date, now)
                self._posed.add((account, day))
                return await daily.pose_daily(store, account, day)
            case p.Solve(date=""):
                return await store.run(deck.solve_due, account, request, now)
            case p.Solve():
                day = _open_day(request.date, now)
                is_home = self._config.policy.shares_one_account
                solution = await daily.solve_daily(store, account, day, request, now, is_home)
                await self._tell_of_changes([c for c in self._followers if c.account.id == account])
                return solution
        await grading.grade_a_game(store, account, now)
        return await store.run(_training, account, now)

    async def _daily(self, client: Client, asked: str, now: float) -> p.Daily:
        """Returns the client's daily five, and from now on tells it of changes to them."""
        account = client.account.id
        marks = await self._store.run(_open_marks, account, now)
        self._followers[client] = marks
        day = _open_day(asked, now) if asked else self._day_reached(account, marks)
        return await self._store.run(_daily, account, day, now, self._config.daily)

    def _day_reached(self, account: int, open_marks: OpenMarks) -> date:
        """Returns the date of today's five, or yesterday's if the account is in their middle."""
        for day, marks in open_marks.items():
            has_begun = bool(marks) or (account, day) in self._posed
            if has_begun and len(marks) < p.DAILY_PUZZLES:
                return day
        return max(open_marks)

    async def keep_checking(self) -> None:
        """Notices midnight, the end of its hour, linked accounts and another window at home."""
        while True:
            await asyncio.sleep(ROUND_SECONDS)
            open_days = _open_days(clock.now())
            self._posed = {(account, day) for account, day in self._posed if day in open_days}
            if self._followers:
                await self._tell_of_changes(list(self._followers))

    async def _tell_of_changes(self, clients: list[Client]) -> None:
        """Sends DailyChanged to each of these clients whose marks are not as it last heard."""
        accounts = [client.account.id for client in clients]
        now = clock.now()
        with suppress(StoreError):  # The next round tries again.
            found = await self._store.run(lambda db: [_open_marks(db, a, now) for a in accounts])
            for client, marks in zip(clients, found, strict=True):
                if client in self._followers and self._followers[client] != marks:
                    self._followers[client] = marks
                    client.deliver(p.DailyChanged())

    def forget(self, client: Client) -> None:
        self._followers.pop(client, None)


def _import_the_coach() -> None:
    """Imports the modules that need NumPy. That is slow, so it is done on a thread."""
    for name in ("daily", "deck", "grading"):
        import_module(f"{__package__}.{name}")


def _open_days(now: float) -> list[date]:
    """Returns the dates whose five can be played: today, and yesterday just after midnight."""
    return sorted({dailies.date_at(now - LATE_SECONDS), dailies.date_at(now)})


def _open_day(asked: str, now: float) -> date:
    """Parses a date. Raises RefusalError unless its five can be played now."""
    for day in _open_days(now):
        if asked == day.isoformat():
            return day
    raise RefusalError(p.Refusal.NOT_NOW, "Only today's five are open: go back, and begin them.")


def _open_marks(db: Connection, account: int, now: float) -> OpenMarks:
    return {day: dailies.marks_of(db, account, day) for day in _open_days(now)}


def _daily(db: Connection, account: int, day: date, now: float, invite: str) -> p.Daily:
    """Returns an account's marks, streak and place on the board for a day's five."""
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
    graded = {game: decks.latest_grades(db, account, game) for game in GAMES}
    trends = tuple(trend_of(game, grades) for game, grades in graded.items() if grades)
    return p.Training(*decks.counts(db, account, now), len(decks.ungraded(db, account)), trends)
