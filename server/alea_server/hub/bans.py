"""Who is kept out: keys by fingerprint, and addresses or whole networks."""

import re
from contextlib import suppress
from ipaddress import ip_network
from typing import Self

from alea_server.addresses import host_of, origin
from alea_server.store import Store, bans

_FINGERPRINT = re.compile(r"(SHA256|WEB):[A-Za-z0-9+/]{43}")


def ban_target(text: str) -> str | None:
    """The one spelling of a fingerprint, an address or a network; None for anything else."""
    if _FINGERPRINT.fullmatch(text):
        return text
    with suppress(ValueError):
        return str(ip_network(text, strict=False)) if "/" in text else origin(text)
    return None


class Bans:
    """Held in memory too, so that a new connection costs no disk."""

    def __init__(self, store: Store, reasons: dict[str, str]) -> None:
        self._store = store
        self._adopt(reasons)

    @classmethod
    async def load(cls, store: Store) -> Self:
        return cls(store, await store.run(bans.reasons))

    def _adopt(self, reasons: dict[str, str]) -> None:
        self.reasons = reasons
        self._networks = {ip_network(target): target for target in reasons if _is_network(target)}

    def notice(self, address: str, key: str | None = None) -> str:
        """What to tell this client, or nothing if it is welcome."""
        host = host_of(address)
        around = (target for network, target in self._networks.items() if host in network)
        for target in (key, str(host), *around):
            if target in self.reasons:
                reason = self.reasons[target]
                return f"You are banned from this server{f': {reason}' if reason else '.'}"
        return ""

    async def add(self, target: str, reason: str) -> None:
        await self._store.run(bans.add, target, reason)
        self._adopt(self.reasons | {target: reason})

    async def remove(self, target: str) -> None:
        await self._store.run(bans.remove, target)
        self._adopt({other: why for other, why in self.reasons.items() if other != target})


def _is_network(target: str) -> bool:
    return "/" in target and not _FINGERPRINT.fullmatch(target)
