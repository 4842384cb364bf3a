"""Opens classes, and says what a client may ask for while it is in one."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from sqlite3 import Connection

from msgspec.structs import replace

from alea import protocol as p
from alea.games import find_game
from alea.options import Value
from alea.protocol import Refusal
from alea.protocol.classes import MAX_GENTLE_SECONDS, MAX_MINUTES
from alea.quiz import Pack
from alea.quiz.numerals import SIZES
from alea.text import clean, quoted
from alea_server.config import HubConfig
from alea_server.errors import RefusalError
from alea_server.hub.client import Client
from alea_server.hub.events.classes.classroom import CLASS_IS_OVER, Classroom, Order, check_teacher
from alea_server.hub.events.rooms import Rooms
from alea_server.hub.tables import history
from alea_server.hub.tables.packs import choose_pack, find_pack
from alea_server.hub.tables.tables import Tables
from alea_server.store import Store, answers, classes
from alea_server.table.opening import new_table
from alea_server.words import codes

ClassRequest = p.OpenClass | p.AskClasses | p.AskReport
# In a class these mean what they mean anywhere. All else is the class's own, or is refused.
_SAME_IN_A_CLASS = (
    p.Proceed,
    p.SetPace,
    p.Hurry,
    p.Remember,
    p.Leave,
    p.Join,
    p.Watch,
    p.AskReturnCode,
    p.SignOut,
    p.AskLessons,
    p.FinishLesson,
)
_ONLY_INSIDE = (
    p.Enrol,
    p.AnswerRound,
    p.RenamePupil,
    p.RemovePupil,
    p.PlayFor,
    p.Admit,
    p.EndClass,
    p.DeleteClass,
    p.LeaveClass,
)


class Classrooms:
    def __init__(self, store: Store, config: HubConfig, tables: Tables, rooms: Rooms) -> None:
        self._store = store
        self._config = config
        self._tables = tables
        self._rooms = rooms
        self._choosing_packs = asyncio.Lock()  # No class opens while a pack is changing.

    @asynccontextmanager
    async def holding_all(self, teacher: int) -> AsyncIterator[dict[str, Classroom]]:
        """Yields a teacher's rooms by their codes, locked, so that nothing is marked meanwhile."""
        async with self._choosing_packs, AsyncExitStack() as stack:
            rooms = {}
            for code in await self._store.run(classes.taught_by, teacher):
                room = await stack.enter_async_context(self._rooms.holding(code))
                await stack.enter_async_context(room.lock)
                if isinstance(room, Classroom) and await self._rooms.exists(code):
                    rooms[code] = room
            yield rooms

    async def load(self, code: str) -> classes.SavedClass:
        async with self._rooms.holding_a(Classroom, code) as room:
            return await room.load()

    async def pack_of(self, code: str) -> Pack | None:
        """Returns the pack that a class has now, or None if there is no such class.

        Raises RefusalError if the pack is gone. The class is then paused, and asks nothing else.
        """
        if saved := await self._store.run(classes.find, code):
            return await find_pack(saved.lesson.table.quiz, self._store, self._config)
        return None

    async def farewell_for(self, client: Client) -> str:
        """Returns the goodbye for an arriving pupil whose class is gone, or else ""."""
        account = client.account.id
        if code := client.group_wanted:
            is_deleted = await self._store.run(classes.was_deleted, code, account)
            return CLASS_IS_OVER if is_deleted else ""
        if client.group or client.visitor.code:
            return ""
        if client.visitor.is_program:  # It can name its next class only after the welcome.
            return ""
        is_pupil = await self._store.run(classes.is_kept_from_lobby, account)
        return f"{CLASS_IS_OVER} To join another, use its link or code." if is_pupil else ""

    # Requests

    def is_for_class(self, client: Client, request: p.Request) -> bool:
        """Says whether `handle` is to take this request, in place of the hub."""
        if client.group and not isinstance(self._rooms.of(client), Classroom):
            return isinstance(request, p.AskClasses | p.AskReport)
        if isinstance(request, (ClassRequest, *_ONLY_INSIDE)):
            return True
        return bool(client.group) and not isinstance(request, _SAME_IN_A_CLASS)

    async def handle(self, client: Client, request: p.Request) -> p.Event | None:
        """Carries out a request about a class, and returns the answer if it has one."""
        match request:
            case p.AskReport():
                code = codes.normal(request.code)
                is_local = self._config.policy.shares_one_account
                report = await self._store.run(_report, client.account.id, code, is_local)
                await self._rooms.note_use(code)
                return report
            case p.AskClasses():
                days = self._config.policy.limits.class_days
                taught = await self._store.run(classes.summaries, client.account.id, days)
                return p.Classes(taught, days)
            case p.OpenClass() if not client.group:
                async with self._choosing_packs:
                    code = await self._create(client, request)
                await self._rooms.enter(client, code)
                return None
            case _ if not client.group:
                raise RefusalError(Refusal.NOT_NOW, "You are not in a class.")
        async with self._rooms.holding_a(Classroom, client.group) as room:
            match request:
                case _ if isinstance(request, Order):
                    await room.obey(client, request)
                case p.Act():
                    await room.move(client, request)
                case p.Enrol():
                    await room.enrol(client, request.name)
                case p.AnswerRound():
                    return await room.mark(client, request)
                case p.AskStandings() if codes.normal(request.code) == room.code:
                    return await room.standings_for(client)
                case p.DeleteClass():
                    check_teacher(await room.load(), client.account.id)
                    await self._rooms.delete(room, client.account.id)
                case p.LeaveClass():
                    check_teacher(await room.load(), client.account.id)
                    await self._rooms.exit(client)
                    await room.send_to_lobby(client, p.LeftClass())
                case _:
                    raise RefusalError(Refusal.FORBIDDEN, "That cannot be done in a class.")
        return None

    async def _create(self, client: Client, request: p.OpenClass) -> str:
        """Stores a new class with this client as its teacher, and returns its code."""
        policy = self._config.policy
        self._rooms.check_may_host(client, "a class")
        _check_terms(request)
        teacher = client.account.id
        address = client.visitor.address
        quiz = ""
        if request.quiz:
            quiz = await choose_pack(request.quiz, teacher, self._store, self._config)
        template = p.Open(
            request.game,
            _options_of(request),
            request.seats,
            private=True,
            quiz=quiz,
            rated=False,
        )
        config = new_table(template, client, policy).config
        config = replace(
            config, allows_claims=False, keeps_answers=True, gentle_seconds=request.gentle_seconds
        )
        seed = secrets.randbits(60)
        lesson = classes.Lesson(config, request.seats, request.each_round, request.numerals, seed)
        lesson.pack_name = request.quiz
        lesson.name = clean(request.name, p.MAX_TITLE)
        lesson.minutes = request.minutes
        return await self._store.run(classes.create, teacher, address, lesson, policy.limits)

    async def follow_code(self, client: Client, request: p.Join | p.Watch, code: str) -> None:
        """Follows a code typed in a class. A teacher may watch, and a pupil go to their table."""
        if isinstance(request, p.Watch):
            check_teacher(await self.load(client.group), client.account.id)
            await self._tables.watch(client, code)
        elif len(code) == codes.GROUP_CODE:
            await self._rooms.enter(client, code)
        elif code == client.table:
            await self._rooms.enter(client, client.group)
        else:
            raise RefusalError(Refusal.FORBIDDEN, "In a class, you are dealt to a table.")


def _check_terms(request: p.OpenClass) -> None:
    """Raises RefusalError if a number or the name of a new class is out of bounds."""
    if request.numerals and request.numerals not in SIZES:
        problem = f"Numerals go up to a number from {SIZES[0]} to {SIZES[-1]}."
    elif not 0 <= request.minutes <= MAX_MINUTES:
        problem = f"A class plays for up to {MAX_MINUTES} minutes, or for 0, which is no limit."
    elif not 0 <= request.gentle_seconds <= MAX_GENTLE_SECONDS:
        problem = f"The gentle clock gives up to {MAX_GENTLE_SECONDS} seconds, or 0 for no clock."
    elif len(request.name) > p.MAX_TITLE:
        problem = f"A class's name has {p.MAX_TITLE} characters at most."
    else:
        return
    raise RefusalError(Refusal.INVALID, problem)


def _options_of(request: p.OpenClass) -> dict[str, Value]:
    """Returns the game's options. The class's minutes take the place of the game's default ones."""
    has_own_minutes = any(option.name == "minutes" for option in find_game(request.game).declared)
    if request.minutes and has_own_minutes:
        return {"minutes": 0, **request.options}
    return request.options


def _report(db: Connection, account: int, code: str, is_local: bool) -> p.Report:
    """Returns the answers of a class that this account teaches or, at home, of its own game."""
    if is_local:
        return answers.of_game(db, history.own_game(db, account, code)[0])
    saved = classes.find(db, code)
    if saved is None or saved.teacher != account:
        raise RefusalError(Refusal.NO_TABLE, f"You teach no class with the code {quoted(code)}.")
    return answers.of_class(db, code, saved.lesson.table.game)
