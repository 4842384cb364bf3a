"""The ways into and out of an event or a class, and its end."""

import logging
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

from alea.errors import AleaError
from alea.protocol import DAY, LeftEvent, Refusal
from alea.text import counted
from alea_server.config import HubConfig
from alea_server.errors import RefusalError, StoreError
from alea_server.hub.client import Client
from alea_server.hub.events.classes.classroom import Classroom
from alea_server.hub.events.event_room import EventRoom
from alea_server.hub.events.rankings import Rankings
from alea_server.hub.events.room import Room, no_such_code
from alea_server.hub.lobby.lobby import LiveLobby
from alea_server.hub.tables.tables import Tables
from alea_server.store import Store, classes, events

log = logging.getLogger("alea")

_NO_BOTS = "Events and classes are for people."

Kind = TypeVar("Kind", bound=Room[Any])


class Rooms:
    def __init__(self, store: Store, config: HubConfig, lobby: LiveLobby, tables: Tables) -> None:
        self._store = store
        self._config = config
        self._lobby = lobby
        self._tables = tables
        self._rooms: dict[str, Room[Any]] = {}
        self._holds: Counter[str] = Counter()
        self._rankings = Rankings(store)

    @asynccontextmanager
    async def holding(self, code: str) -> AsyncIterator[Room[Any]]:
        """Yields a code's room. It stays in memory while it has members or a request uses it."""
        if code not in self._rooms:
            is_class = await self._store.run(events.is_class, code)
            parts = code, self._store, self._config, self._lobby, self._tables
            room = Classroom(*parts) if is_class else EventRoom(*parts, self._rankings)
            self._rooms.setdefault(code, room)  # Another request may have been quicker.
        self._holds[code] += 1
        try:
            yield self._rooms[code]
        finally:
            self._holds[code] -= 1
            if not self._holds[code]:
                del self._holds[code]
                if not self._rooms[code].members:
                    self._rooms.pop(code).close()

    @asynccontextmanager
    async def holding_a(self, kind: type[Kind], code: str) -> AsyncIterator[Kind]:
        """Yields a code's room. Raises RefusalError if it is of the other kind."""
        async with self.holding(code) as room:
            if not isinstance(room, kind):
                raise no_such_code(code)
            yield room

    def of(self, client: Client) -> Room[Any] | None:
        return self._rooms.get(client.group)

    def check_may_host(self, client: Client, kind: str) -> None:
        """Raises RefusalError unless the client may open this kind, such as "a class"."""
        if not self._config.policy.has_lobby:
            problem = f"{kind.capitalize()} needs a server: run alea serve."
        elif client.is_bot:
            problem = _NO_BOTS
        elif client.account.guest:
            problem = f"A guest could not get back to {kind}: come by browser, or with an SSH key."
        else:
            return
        raise RefusalError(Refusal.FORBIDDEN, problem)

    def touch(self, code: str) -> None:
        """Has a room's members shown its latest state soon, if it has any."""
        if code in self._rooms:
            self._rooms[code].touch()

    def touch_all(self) -> None:
        for room in self._rooms.values():
            room.touch()

    @property
    def in_use(self) -> frozenset[str]:
        return frozenset(self._rooms)

    def has_member_at(self, code: str, address: str) -> bool:
        members = self._rooms[code].members if code in self._rooms else ()
        return any(member.visitor.address == address for member in members)

    async def exists(self, code: str) -> bool:
        return await self._store.run(events.exists, code)

    async def note_use(self, code: str) -> None:
        """Starts anew the time for which the event is kept, if the store allows."""
        with suppress(StoreError):  # A full disk must not keep anybody from a report.
            await self._store.run(events.note_use, code)

    # Coming and going

    async def enter_if_any(self, client: Client, code: str = "") -> None:
        """Enters the class with this code, or else the one whose lesson the client is in.

        If there is none, or it refuses, the client stays where it is.
        """
        if self._config.policy.has_lobby and not client.is_bot:
            with suppress(AleaError):
                if code := code or await self._store.run(classes.attended_by, client.account.id):
                    if await self._is_event(code):  # Its Join or its Watch is yet to come.
                        client.group_wanted = ""
                    else:
                        await self.enter(client, code)

    async def _is_event(self, code: str) -> bool:
        return await self.exists(code) and not await self._store.run(events.is_class, code)

    async def enter(self, client: Client, code: str, *, looks_on: bool = False) -> None:
        """Moves a client from wherever it is into a room, and to its table there."""
        if client.is_bot:
            raise RefusalError(Refusal.FORBIDDEN, _NO_BOTS)
        async with self.holding(code) as room:
            if client.group or client.table:  # A refusal should leave the client where it is.
                room.check_entry(await room.load(), client, looks_on)
            if isinstance(room, EventRoom) and isinstance(self.of(client), Classroom):
                raise RefusalError(Refusal.FORBIDDEN, "An event cannot be entered from a class.")
            await self.note_use(code)
            if client.group != code:
                await self._leave_for_another(client)
            async with room.changing() as saved:
                room.check_entry(saved, client, looks_on)
                admitted = await room.admit(saved, client, looks_on)
                if looks_on:
                    room.onlookers.add(client)
                else:
                    room.onlookers.discard(client)
                client.group = code
                room.members[client] = None
                client.group_wanted = ""
                self._lobby.touch()
                await room.seat(admitted, client)

    async def enter_again(self, client: Client) -> None:
        """Has a member come in anew, as the account that it has just become."""
        async with self.holding(client.group) as room:
            await self.enter(client, room.code, looks_on=client in room.onlookers)

    async def _leave_for_another(self, client: Client) -> None:
        was_in_event = isinstance(self.of(client), EventRoom)
        await self.exit(client)
        await self._tables.leave_and_tell(client)
        if was_in_event:
            client.group = ""
            client.deliver(LeftEvent())

    async def exit(self, client: Client) -> None:
        """Takes a client out of its room. It keeps its place among the entrants."""
        if client.group:
            async with self.holding(client.group) as room, room.lock:
                room.forget(client)
                room.touch()
                if not room.members:
                    await self.note_use(room.code)

    # The end

    async def clear_unused(self) -> None:
        """Deletes and logs the events that nobody has used for as long as they are kept."""
        seconds = self._config.policy.limits.class_days * DAY
        for gone in await self._store.run(events.clear_unused, seconds, self.in_use):
            kind, entrant = ("class", "pupil") if gone.is_class else ("event", "player")
            entrants = counted(gone.entrants, entrant)
            log.info("expired %s %s of %s, with %s", kind, gone.code, gone.host, entrants)

    async def delete(self, room: Room[Any], host: int) -> None:
        async with room.changing():
            await self._store.run(events.delete, room.code)
        await self._store.erase_deleted()
        await self.close_deleted(room.code, host)

    async def close_deleted(self, code: str, host: int) -> None:
        """Sends everybody away from an event that the store has deleted."""
        async with self.holding(code) as room, room.lock:
            for table in self._tables.of_group(code):
                await self._tables.drop(table.saved.code)
            while room.members:
                client, _ = room.members.popitem()
                await room.send_away(client, host)
