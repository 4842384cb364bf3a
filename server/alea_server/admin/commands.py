"""What an operator can have a running server do. Each order answers with the text to print."""

import asyncio
from math import ceil

from alea.errors import AleaError
from alea.protocol import BACKUP_DAYS, DAY, MAX_CHAT
from alea.text import clean, counted, listed, quoted
from alea_server import clock
from alea_server.admin import club, texts
from alea_server.admin.status import read_status
from alea_server.errors import RefusalError
from alea_server.gateway.admission import Admission
from alea_server.gateway.connection import Visit
from alea_server.gateway.log import log_event
from alea_server.hub.accounts.bans import ban_target, until
from alea_server.hub.hub import Hub
from alea_server.limits import origin
from alea_server.store.accounts import keys_of, with_key
from alea_server.store.bans import Ban
from alea_server.store.usage import read_usage
from alea_server.table.member import Account
from alea_server.words.times import moment, read_length

_QUERIES = ("status", "accounts", "players", "tables", "bans")
_ACTIONS = ("announce", "kick", "ban", "unban", "rename", "delete")


class AdminCommands:
    def __init__(self, hub: Hub, admission: Admission) -> None:
        self._hub = hub
        self._admission = admission
        self._bans = hub.bans
        self._club = club.ClubCommands(hub.store, hub.send_away)
        self._started = clock.now()

    async def obey(self, order: str, words: tuple[str, ...]) -> str:
        """Runs the method that an order names, and returns its text. An action is logged too."""
        if order in club.ORDERS:
            return await self._club.obey(order, words)
        if order not in _QUERIES + _ACTIONS:
            raise AleaError(f"the running server knows no {quoted(order)}: restart it")
        answer: str = await getattr(self, order)(*words)
        if order in _ACTIONS:
            log_event("admin", order=" ".join((order, *words)).strip(), answer=answer)
        return answer

    async def status(self) -> str:
        return texts.status(await read_status(self._hub, self._admission, self._started))

    async def accounts(self, most: str = "") -> str:
        usages = await asyncio.to_thread(read_usage, self._hub.store.path)
        online = {client.account.id for client in self._hub.lobby.clients}
        limit = int(most) if most else None
        return await asyncio.to_thread(texts.accounts, usages, online, limit)

    async def players(self) -> str:
        return texts.players(self._admission.visits)

    async def tables(self) -> str:
        return texts.tables(self._hub.tables.infos)

    async def announce(self, text: str) -> str:
        cleaned = clean(text, 2 * MAX_CHAT)
        if not cleaned or len(cleaned) > MAX_CHAT:
            raise AleaError(f"an announcement has 1 to {MAX_CHAT} characters")
        self._hub.announce(text)
        return f"Told {counted(len(self._hub.lobby.clients), 'connection')}."

    async def kick(self, name: str, reason: str) -> str:
        account = await self._hub.accounts.named(name)
        if not (visits := self._visits_of(account)):
            raise AleaError(f"{account.name} is not connected")
        reason = clean(reason, MAX_CHAT)
        ending = f": {reason}" if reason else "."
        for visit in visits:
            visit.end(f"The operator has disconnected you{ending}")
        return f"Disconnected {account.name}."

    async def ban(self, whom: str, reason: str, length: str | None = None) -> str:
        """Bans a player, key, address or network, retracts their chat, and ends their visits."""
        now = clock.now()
        # The end is a whole minute, so that it is just what the player is told.
        ends = None if length is None else 60 * ceil((now + read_length(length)) / 60)
        targets, account = await self._targets(whom)
        name = account.name if account else ""
        reason = clean(reason, MAX_CHAT)
        await self._bans.add([Ban(target, name, reason, now, ends) for target in targets])
        # A guest may have spoken from other addresses, so the account's lines go too.
        await self._hub.retract_banned(account)
        present = len(self._admission.visits)
        for visit in list(self._admission.visits):
            if banned := self._bans.notice(visit.connection.address, visit.connection.key):
                visit.end(banned)
        ended = counted(present - len(self._admission.visits), "connection")
        return f"Banned {listed(targets)}{until(ends)}, which ended {ended}."

    async def unban(self, whom: str) -> str:
        if not (lifted := await self._bans_on(whom)):
            raise AleaError(f"{quoted(whom)} is not banned: `alea admin bans` lists who is")
        await self._bans.remove(lifted)
        return f"Lifted the ban on {listed(ban.target for ban in lifted)}."

    async def _bans_on(self, whom: str) -> list[Ban]:
        """Returns the bans listed under a target or name, or else those on that player's keys."""
        on_target = [ban for ban in self._bans.in_force if ban.target == ban_target(whom)]
        if shown := on_target or self._bans.on_name(whom):
            return shown
        try:
            account = await self._hub.accounts.named(whom)
        except RefusalError:
            return []
        keys = await self._hub.store.run(keys_of, account.id)
        return [ban for ban in self._bans.in_force if ban.target in keys]

    async def bans(self) -> str:
        return texts.bans(self._bans.in_force)

    async def rename(self, name: str, new_name: str) -> str:
        account = await self._hub.accounts.named(name)
        await self._hub.accounts.rename(account, new_name)
        return f"{account.name} is now {(await self._hub.accounts.named(new_name)).name}."

    async def delete(self, name: str) -> str:
        """Deletes a player's account, and says where copies of the name remain."""
        await self._bans.sweep()  # One that has ended may hold the name.
        account = await self._hub.accounts.named(name)
        await self._hub.delete_account(account)
        lines = [
            f"Deleted {account.name}.",
            f"The automatic backups hold the name until {moment(clock.now() + BACKUP_DAYS * DAY)}, "
            "if the server runs each day.",
            "Your own backups, the log and any replaced.TIME folder hold it until you remove them.",
        ]
        if self._bans.on_name(account.name):
            lines.append("A ban holds it too, until it ends or you lift it.")
        return "\n".join(lines)

    def _visits_of(self, account: Account) -> list[Visit]:
        return [visit for visit in self._admission.visits if visit.name == account.name]

    async def _targets(self, whom: str) -> tuple[list[str], Account | None]:
        """Returns what to ban, and whose that is. A name stands for keys, or a guest's address."""
        if target := ban_target(whom):
            if any(visit.name == whom for visit in self._admission.visits):
                raise AleaError(f"{whom} is a player's name too: rename that player first")
            return [target], await self._hub.store.run(with_key, target)
        if set(whom) & set(":/"):
            raise AleaError(f"{quoted(whom)} is no key, address or network: see `admin players`")
        account = await self._hub.accounts.named(whom)
        keys = await self._hub.store.run(keys_of, account.id)
        addresses = sorted({origin(visit.connection.address) for visit in self._visits_of(account)})
        if not keys and not addresses:
            raise AleaError(
                f"{account.name} is a guest who has left: take the address from the log"
            )
        return keys or addresses, account
