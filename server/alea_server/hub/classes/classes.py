"""The ways into and out of a class, and what a client may ask for while it is in one."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from sqlite3 import Connection

from msgspec.structs import replace

from alea import protocol as p
from alea.errors import AleaError
from alea.protocol import DAY, Refusal
from alea.quiz import Pack
from alea.quiz.numerals import SIZES
from alea.text import counted, quoted
from alea_server.config import HubConfig
from alea_server.errors import RefusalError, StoreError
from alea_server.hub.classes.classroom import Classroom, Order, check_teacher
from alea_server.hub.client import Client
from alea_server.hub.lobby.lobby import LiveLobby
from alea_server.hub.tables import history
from alea_server.hub.tables.packs import choose_pack, find_pack
from alea_server.hub.tables.tables import Tables
from alea_server.store import Store, answers, classes
from alea_server.table.opening import new_table
from alea_server.words import codes

log = logging.getLogger("alea")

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
)
_ONLY_INSIDE = (
    p.Enrol,
    p.AnswerRound,
    p.RenamePupil,
    p.RemovePupil,
    p.Admit,
    p.EndClass,
    p.DeleteClass,
    p.LeaveClass,
)


class Classrooms:
    def __init__(self, store: Store, config: HubConfig, lobby: LiveLobby, tables: Tables) -> None:
        self._store = store
        self._config = config
        self._lobby = lobby
        self._tables = tables
        self._rooms: dict[str, Classroom] = {}
        self._users: list[str] = []  # a room's code, for each request that is using it
        self._choosing_packs = asyncio.Lock()  # No class opens while a pack is changing.

    @asynccontextmanager
    async def _room(self, code: str) -> AsyncIterator[Classroom]:
        """Yields a class's room. It stays in memory while it has members or a request uses it."""
        if code not in self._rooms:
            self._rooms[code] = Classroom(code, self._store, self._config, self._tables)
        self._users.append(code)
        try:
            yield self._rooms[code]
        finally:
            self._users.remove(code)
            if code not in self._users and not self._rooms[code].members:
                self._rooms.pop(code).close()

    @asynccontextmanager
    async def holding_all(self, teacher: int) -> AsyncIterator[dict[str, Classroom]]:
        """Yields a teacher's rooms by their codes, locked, so that nothing is marked meanwhile."""
        async with self._choosing_packs, AsyncExitStack() as stack:
            rooms = {}
            for code in await self._store.run(classes.taught_by, teacher):
                room = await stack.enter_async_context(self._room(code))
                await stack.enter_async_context(room.lock)
                if await self._store.run(classes.exists, code):
                    rooms[code] = room
            yield rooms

    async def load(self, code: str) -> classes.SavedClass:
        async with self._room(code) as room:
            return await room.load()

    def touch(self, code: str) -> None:
        """Has a class's members shown its latest state soon, if it has any."""
        if code in self._rooms:
            self._rooms[code].touch()

    @property
    def in_use(self) -> frozenset[str]:
        return frozenset(self._rooms)

    def has_member_at(self, code: str, address: str) -> bool:
        members = self._rooms[code].members if code in self._rooms else ()
        return any(member.visitor.address == address for member in members)

    async def exists(self, code: str) -> bool:
        return await self._store.run(classes.exists, code)

    async def has_place(self, account: int, code: str) -> bool:
        """Says whether the account is the teacher or a pupil of the class with this code."""
        saved = await self._store.run(classes.find, code)
        return bool(saved and (account == saved.teacher or saved.pupil_with(account)))

    async def pack_of(self, code: str) -> Pack | None:
        """Returns the pack that a class has now, or None if there is no such class.

        Raises RefusalError if the pack is gone. The class is then paused, and asks nothing else.
        """
        if saved := await self._store.run(classes.find, code):
            return await find_pack(saved.lesson.table.quiz, self._store, self._config)
        return None

    async def note_use(self, code: str) -> None:
        """Starts anew the time for which the class is kept, if the store allows."""
        with suppress(StoreError):  # A full disk must not keep anybody from a report.
            await self._store.run(classes.note_use, code)

    # Requests

    def is_for_class(self, client: Client, request: p.Request) -> bool:
        """Says whether `handle` is to take this request, in place of the hub."""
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
                await self.note_use(code)
                return report
            case p.AskClasses():
                days = self._config.policy.limits.class_days
                taught = await self._store.run(classes.summaries, client.account.id, days)
                return p.Classes(taught, days)
            case p.OpenClass() if not client.group:
                async with self._choosing_packs:
                    code = await self._create(client, request)
                await self.enter(client, code)
                return None
            case _ if not client.group:
                raise RefusalError(Refusal.NOT_NOW, "You are not in a class.")
        async with self._room(client.group) as room:
            match request:
                case _ if isinstance(request, Order):
                    await room.obey(client, request)
                case p.Act():
                    await room.move(client, request)
                case p.Enrol():
                    await room.enrol(client, request.name)
                case p.AnswerRound():
                    return await room.mark(client, request)
                case p.DeleteClass():
                    check_teacher(await room.load(), client.account.id)
                    async with room.changing():
                        await self._store.run(classes.delete, room.code)
                    await self._store.erase_deleted()
                    await self.close_deleted(room.code, client.account.id)
                case p.LeaveClass():
                    check_teacher(await room.load(), client.account.id)
                    await self.exit(client)
                    await self._send_to_lobby(client)
                case _:
                    raise RefusalError(Refusal.FORBIDDEN, "That cannot be done in a class.")
        return None

    async def _create(self, client: Client, request: p.OpenClass) -> str:
        """Stores a new class with this client as its teacher, and returns its code."""
        policy = self._config.policy
        if not policy.has_lobby:
            raise RefusalError(Refusal.FORBIDDEN, "A class needs a server: run alea serve.")
        if client.account.guest:
            problem = "A guest could not get back to a class: come by browser, or with an SSH key."
            raise RefusalError(Refusal.FORBIDDEN, problem)
        if request.numerals and request.numerals not in SIZES:
            problem = f"Numerals go up to a number from {SIZES[0]} to {SIZES[-1]}."
            raise RefusalError(Refusal.INVALID, problem)
        teacher = client.account.id
        address = client.visitor.address
        quiz = ""
        if request.quiz:
            quiz = await choose_pack(request.quiz, teacher, self._store, self._config)
        template = p.Open(
            request.game,
            request.options,
            request.seats,
            private=True,
            quiz=quiz,
            rated=False,
        )
        config = new_table(template, client, policy).config
        config = replace(config, allows_claims=False, keeps_answers=True)
        seed = secrets.randbits(60)
        lesson = classes.Lesson(config, request.seats, request.each_round, request.numerals, seed)
        lesson.pack_name = request.quiz
        return await self._store.run(classes.create, teacher, address, lesson, policy.limits)

    # Coming and going

    async def enter_if_any(self, client: Client, code: str = "") -> None:
        """Enters the class with this code, or else the one whose lesson the client is in.

        If there is none, or it refuses, the client stays where it is.
        """
        if self._config.policy.has_lobby and not client.is_bot:
            with suppress(AleaError):
                if code := code or await self._store.run(classes.attended_by, client.account.id):
                    await self.enter(client, code)

    async def enter(self, client: Client, code: str) -> None:
        """Moves a client from wherever it is into a class, and to its table there."""
        if client.is_bot:
            raise RefusalError(Refusal.FORBIDDEN, "A class is for people.")
        async with self._room(code) as room:
            await room.load()  # A refusal should leave the client where it is.
            await self.note_use(code)
            if client.group != code:
                await self.exit(client)
                await self._leave_table(client)
            async with room.changing() as saved:
                client.group = code
                room.members[client] = None
                client.group_wanted = ""
                self._lobby.touch()
                await room.seat(saved, client)

    async def follow_code(self, client: Client, request: p.Join | p.Watch, code: str) -> None:
        """Follows a code typed in a class. A teacher may watch, and a pupil go to their table."""
        if isinstance(request, p.Watch):
            check_teacher(await self.load(client.group), client.account.id)
            await self._tables.watch(client, code)
        elif len(code) == codes.GROUP_CODE:
            await self.enter(client, code)
        elif code == client.table:
            await self.enter(client, client.group)
        else:
            raise RefusalError(Refusal.FORBIDDEN, "In a class, you are dealt to a table.")

    async def exit(self, client: Client) -> None:
        """Takes a client out of its class's room. It keeps its place in the class."""
        if client.group:
            async with self._room(client.group) as room, room.lock:
                room.members.pop(client, None)
                room.touch()
                if not room.members:
                    await self.note_use(room.code)

    async def _leave_table(self, client: Client) -> None:
        if client.table:
            await self._tables.leave(client, on_purpose=True)
            client.deliver(p.Left())

    async def _send_to_lobby(self, client: Client, reason: str = "") -> None:
        await self._leave_table(client)
        client.group = ""
        client.deliver(p.LeftClass(reason))
        self._lobby.show(client)

    # The end of a class

    async def clear_unused(self) -> None:
        """Deletes and logs the classes that nobody has used for as long as they are kept."""
        seconds = self._config.policy.limits.class_days * DAY
        cleared = await self._store.run(classes.clear_unused, seconds, self.in_use)
        for code, teacher, pupils in cleared:
            log.info("expired class %s of %s, with %s", code, teacher, counted(pupils, "pupil"))

    async def close_deleted(self, code: str, teacher: int) -> None:
        """Sends everybody away from a class that the store has deleted."""
        async with self._room(code) as room, room.lock:
            await room.clear_tables()
            while room.members:
                client, _ = room.members.popitem()
                if client.account.id == teacher:
                    await self._send_to_lobby(client, "The class is deleted.")
                else:
                    client.close("The class is over. Vale!")


def _report(db: Connection, account: int, code: str, is_local: bool) -> p.Report:
    """Returns the answers of a class that this account teaches or, at home, of its own game."""
    if is_local:
        return answers.of_game(db, history.own_game(db, account, code)[0])
    if code not in classes.taught_by(db, account):
        raise RefusalError(Refusal.NO_TABLE, f"You teach no class with the code {quoted(code)}.")
    return answers.of_class(db, code)
