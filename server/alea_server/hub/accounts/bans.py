"""Who is kept out: keys by fingerprint, and addresses or whole networks."""

import re
from contextlib import suppress
from ipaddress import ip_network
from math import inf
from typing import Self

from alea_server import clock
from alea_server.limits import host_of, origin
from alea_server.port import Visitor
from alea_server.store import Store, bans
from alea_server.store.bans import Ban
from alea_server.words import names
from alea_server.words.times import moment

_FINGERPRINT = re.compile(r"(SHA256|WEB):[A-Za-z0-9+/]{43}")


def ban_target(text: str) -> str | None:
    """Returns a fingerprint, address or network in its one spelling, or None for other text."""
    if _FINGERPRINT.fullmatch(text):
        return text
    with suppress(ValueError):
        return str(ip_network(text, strict=False)) if "/" in text else origin(text)
    return None


class Bans:
    """The bans are held in memory as well as stored, so that a new connection costs no disk."""

    def __init__(self, store: Store, stored: list[Ban]) -> None:
        self._store = store
        self._index(stored)

    @classmethod
    async def load(cls, store: Store) -> Self:
        return cls(store, await store.run(bans.read_all))

    def _index(self, stored: list[Ban]) -> None:
        """Replaces the bans in memory. Of two on one target, the later counts."""
        self._bans = {ban.target: ban for ban in stored}
        self._networks = {ip_network(t): t for t in self._bans if _is_network(t)}

    @property
    def in_force(self) -> list[Ban]:
        return [ban for ban in self._bans.values() if not _has_ended(ban)]

    def on_name(self, name: str) -> list[Ban]:
        """Returns the bans that are listed under this name, whoever has it now."""
        skeleton = names.skeleton(name)
        return [ban for ban in self.in_force if ban.name and names.skeleton(ban.name) == skeleton]

    def notice(self, address: str, key: str | None = None) -> str:
        """Returns what to tell a banned address or key, or "" if it is welcome."""
        host = host_of(address)
        around = (target for network, target in self._networks.items() if host in network)
        found = (self._bans[target] for target in (key, str(host), *around) if target in self._bans)
        longest = max(found, key=lambda ban: ban.ends or inf, default=None)
        if longest is None or _has_ended(longest):
            return ""
        reason = f": {longest.reason}" if longest.reason else "."
        return f"You are banned from this server{until(longest.ends)}{reason}"

    def covers(self, visitor: Visitor) -> bool:
        """Says whether a visitor's key or address is banned."""
        first_address, _, _ = visitor.address.partition("/")  # An IPv6 visitor's is a network.
        return bool(self.notice(first_address, visitor.key))

    async def add(self, new: list[Ban]) -> None:
        await self._store.run(bans.add, new)
        self._index([*self._bans.values(), *new])

    async def remove(self, lifted: list[Ban]) -> None:
        await self._store.run(bans.remove, lifted)
        await self._store.erase_deleted()
        self._index([ban for ban in self._bans.values() if ban not in lifted])

    async def sweep(self) -> None:
        """Forgets the bans that have ended, and so their names and addresses."""
        if ended := [ban for ban in self._bans.values() if _has_ended(ban)]:
            await self.remove(ended)


def until(ends: float | None) -> str:
    """Returns " until" and the time at which a ban ends, or "" if it never does."""
    return "" if ends is None else f" until {moment(ends)}"


def _has_ended(ban: Ban) -> bool:
    return ban.ends is not None and ban.ends <= clock.now()


def _is_network(target: str) -> bool:
    return "/" in target and not _FINGERPRINT.fullmatch(target)
