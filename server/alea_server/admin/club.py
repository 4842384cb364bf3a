"""The orders about invitations and members. They need only the store, and no running server."""

import asyncio
from collections.abc import Callable, Collection
from math import ceil
from pathlib import Path

from alea.errors import AleaError
from alea.text import clean, counted
from alea_server import clock
from alea_server.admin import texts
from alea_server.admin.data_folder import DATABASE, HOST_KEY, claim_folder
from alea_server.gateway.log import log_event
from alea_server.store import Store, accounts, invitations
from alea_server.table.member import Membership
from alea_server.words import codes
from alea_server.words.times import moment, read_length

ORDERS = ("invite", "invitations", "revoke", "members", "admit", "expel", "expel_earlier")
MAX_NOTE = 60
_OPEN_TO_ALL = "The server is open to all, until it starts with invitation_only = true."


class ClubCommands:
    def __init__(self, store: Store, send_away: Callable[[Collection[int]], None]) -> None:
        """`send_away` is given the accounts that have just been expelled."""
        self._store = store
        self._send_away = send_away

    async def obey(self, order: str, words: tuple[str, ...]) -> str:
        """Runs the method that one of the ORDERS names, and returns its text."""
        answer: str = await getattr(self, order)(*words)
        if await self._store.run(invitations.read_entrance) is None:
            return f"{answer}\n{_OPEN_TO_ALL}"
        return answer

    async def invite(self, note: str, uses: str, length: str) -> str:
        """Makes an invitation. The answer is the only place where its code ever shows."""
        note = clean(note, 2 * MAX_NOTE)
        if len(note) > MAX_NOTE:
            raise AleaError(f"an invitation's note has at most {MAX_NOTE} characters")
        ends = 60 * ceil((clock.now() + read_length(length)) / 60)
        code = codes.private_code()
        number = await self._store.run(invitations.add, code, note, int(uses), ends)
        log_event("admin", order="invite", invitation=number, uses=uses, ends=moment(ends))
        whom = "one person" if int(uses) == 1 else f"{uses} people"
        lines = [f"Invitation {number} admits {whom}, until {moment(ends)}: {code}"]
        if entrance := await self._store.run(invitations.read_entrance):
            lines.append(f"In a terminal: {entrance.ssh_line} {code}")
            if entrance.link:
                lines.append(f"In a browser:  {entrance.link}/invitation/{code}")
        return "\n".join(lines)

    async def invitations(self) -> str:
        return texts.invitations(await self._store.run(invitations.read_all))

    async def revoke(self, number: str) -> str:
        if not await self._store.run(invitations.revoke, int(number)):
            raise AleaError(f"there is no invitation {number}: `alea admin invitations` lists them")
        await self._store.erase_deleted()
        log_event("admin", order=f"revoke {number}")
        return f"Revoked invitation {number}. Whoever came in by it stays a member."

    async def members(self) -> str:
        return texts.members(await self._store.run(invitations.read_members))

    async def admit(self, name: str) -> str:
        account = await self._store.run(accounts.named, name)
        if account.membership != Membership.INVITED:
            await self._store.run(invitations.set_membership, account.id, Membership.INVITED)
        log_event("admin", order=f"admit {account.name}")
        return f"{account.name} is a member."

    async def expel(self, name: str) -> str:
        account = await self._store.run(accounts.named, name)
        await self._store.run(invitations.set_membership, account.id, Membership.EXPELLED)
        self._send_away([account.id])
        log_event("admin", order=f"expel {account.name}")
        lines = [f"Expelled {account.name}."]
        if any(each.used < each.uses for each in await self._store.run(invitations.read_all)):
            lines.append("An invitation with uses left lets them back: revoke any that they know.")
        return "\n".join(lines)

    async def expel_earlier(self) -> str:
        expelled = await self._store.run(invitations.expel_earlier)
        self._send_away(expelled)
        log_event("admin", order="expel --earlier", accounts=len(expelled))
        return f"Expelled {counted(len(expelled), 'account')} with no invitation."


def obey_while_stopped(folder: Path, order: str, *words: str) -> str:
    """Carries out one of the ORDERS on the files of a server that is not running."""
    if not (folder / DATABASE).exists():
        raise AleaError(f"no server has run in {folder}: start one, or set ALEA_HOME as it has")

    async def obey() -> str:
        store = Store(folder / DATABASE, backed_up_with=(folder / HOST_KEY,))
        await store.open()
        try:
            return await ClubCommands(store, send_away=lambda accounts: None).obey(order, words)
        finally:
            await store.close()

    with claim_folder(folder):
        return asyncio.run(obey())
