"""What an operator can have a running server do. Each order answers with the text to print."""

from collections.abc import Iterable
from time import monotonic

from rich.cells import cell_len

from alea.errors import AleaError
from alea.protocol import MAX_CHAT
from alea.text import clean, counted, listed, quoted
from alea_server.addresses import origin
from alea_server.hub.bans import ban_target
from alea_server.hub.hub import Hub
from alea_server.ops.admission import Admission
from alea_server.ops.caller import Presence
from alea_server.ops.log import log_event
from alea_server.store.accounts import keys_of
from alea_server.table.member import Account

_LISTS = ("players", "tables", "bans")
_DEEDS = ("announce", "kick", "ban", "unban", "rename", "delete")


class AdminCommands:
    def __init__(self, hub: Hub, admission: Admission) -> None:
        self._hub, self._admission, self._bans = hub, admission, hub.bans

    async def obey(self, order: str, words: tuple[str, ...]) -> str:
        if order not in _LISTS + _DEEDS:
            raise AleaError(f"the running server knows no {quoted(order)}: restart it")
        answer: str = await getattr(self, order)(*words)
        if order in _DEEDS:
            log_event("admin", order=" ".join((order, *words)).strip(), answer=answer)
        return answer

    async def players(self) -> str:
        rows = (
            (
                visit.name or "-",
                visit.mode,
                visit.table or "-",
                f"{(monotonic() - visit.since) / 60:.0f}",
                visit.caller.address,
                visit.caller.key or "guest",
            )
            for visit in self._admission.visits
        )
        return _columns("NAME MODE TABLE MINUTES ADDRESS KEY", rows) or "Nobody is connected."

    async def tables(self) -> str:
        rows = (
            (
                info.code,
                info.game,
                f"{'paused' if info.paused else info.status}{', private' * info.private}",
                str(info.watchers),
                ", ".join(seat.label or "-" for seat in info.seats),
            )
            for info in self._hub.tables.infos
        )
        return _columns("CODE GAME STATUS WATCHERS SEATS", rows) or "Nobody is at a table."

    async def announce(self, text: str) -> str:
        if not 0 < len(clean(text, 2 * MAX_CHAT)) <= MAX_CHAT:
            raise AleaError(f"an announcement has 1 to {MAX_CHAT} characters")
        self._hub.announce(text)
        return f"Told {counted(len(self._hub.lobby.clients), 'connection')}."

    async def kick(self, name: str, reason: str) -> str:
        account = await self._hub.accounts.named(name)
        if not (visits := self._visits_of(account)):
            raise AleaError(f"{account.name} is not connected")
        reason = clean(reason, MAX_CHAT)
        for visit in visits:
            visit.end(f"The operator has disconnected you{f': {reason}' if reason else '.'}")
        return f"Disconnected {account.name}."

    async def ban(self, whom: str, reason: str) -> str:
        targets = await self._targets(whom)
        for target in targets:
            await self._bans.add(target, clean(reason, MAX_CHAT))
        present = len(self._admission.visits)
        for visit in list(self._admission.visits):
            if banned := self._bans.notice(visit.caller.address, visit.caller.key):
                visit.end(banned)
        ended = counted(present - len(self._admission.visits), "connection")
        return f"Banned {listed(targets)}, which ended {ended}."

    async def unban(self, whom: str) -> str:
        if not (targets := [t for t in await self._targets(whom) if t in self._bans.reasons]):
            raise AleaError(f"{quoted(whom)} is not banned: `alea admin bans` lists who is")
        for target in targets:
            await self._bans.remove(target)
        return f"Lifted the ban on {listed(targets)}."

    async def bans(self) -> str:
        return _columns("BANNED REASON", self._bans.reasons.items()) or "Nobody is banned."

    async def rename(self, name: str, new_name: str) -> str:
        account = await self._hub.accounts.named(name)
        await self._hub.accounts.rename(account, new_name)
        return f"{account.name} is now {(await self._hub.accounts.named(new_name)).name}."

    async def delete(self, name: str) -> str:
        account = await self._hub.accounts.named(name)
        await self._hub.delete_account(account)
        return f"Deleted {account.name}."

    def _visits_of(self, account: Account) -> list[Presence]:
        return [visit for visit in self._admission.visits if visit.name == account.name]

    async def _targets(self, whom: str) -> list[str]:
        """A player's name stands for their keys, and a guest's for their address."""
        if target := ban_target(whom):
            if any(visit.name == whom for visit in self._admission.visits):
                raise AleaError(f"{whom} is a player's name too: rename that player first")
            return [target]
        if set(whom) & set(":/"):
            raise AleaError(f"{quoted(whom)} is no key, address or network: see `admin players`")
        account = await self._hub.accounts.named(whom)
        keys = await self._hub.store.run(keys_of, account.id)
        addresses = sorted({origin(visit.caller.address) for visit in self._visits_of(account)})
        if not keys and not addresses:
            raise AleaError(
                f"{account.name} is a guest who has left: take the address from the log"
            )
        return keys or addresses


def _columns(header: str, rows: Iterable[tuple[str, ...]]) -> str:
    """Empty when there are no rows."""
    if not (body := sorted(rows)):
        return ""
    lines = [tuple(header.split()), *body]
    widths = [max(map(cell_len, column)) + 2 for column in zip(*lines, strict=True)]
    return "\n".join(
        "".join(c + " " * (w - cell_len(c)) for c, w in zip(line, widths, strict=True)).rstrip()
        for line in lines
    )
