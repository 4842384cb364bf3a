"""The door of a server that is by invitation: nobody gets an account or a Welcome but past it."""

import logging
from sqlite3 import Connection

from alea.protocol import Hello, Refusal
from alea_server.config import Policy
from alea_server.errors import RefusalError
from alea_server.hub.accounts.account_codes import AccountCodes, refuse_key_to_guest
from alea_server.hub.accounts.accounts import Accounts, check_version
from alea_server.hub.client import NOBODY, Client
from alea_server.limits import Buckets
from alea_server.port import Visitor
from alea_server.store import Store, accounts, invitations
from alea_server.table.member import Membership
from alea_server.words import codes

log = logging.getLogger("alea")

BY_INVITATION = "This server is by invitation only: ask its operator for one."
_FOR_A_MEMBER = "If you are a member, join with your link code, return code or guest's code."
_WRONG_CODE = "This server is by invitation only, and that code is wrong, used or too old."


class Door:
    def __init__(
        self, store: Store, policy: Policy, accounts: Accounts, account_codes: AccountCodes
    ) -> None:
        self._store = store
        self._is_shut = policy.invitation_only
        self._accounts = accounts
        self._account_codes = account_codes
        self._wrong_by_key = Buckets(policy.limits.wrong_codes_per_player)
        self._wrong_by_address = Buckets(policy.limits.wrong_codes_per_minute)

    async def notice(self, key: str | None) -> str:
        """Returns what to tell a key that is not admitted, or "" if it may come in."""
        if not self._is_shut:
            return ""
        account = await self._store.run(accounts.with_key, key or "")
        return "" if account and account.is_admitted else BY_INVITATION

    async def sign_in(self, client: Client, hello: Hello) -> None:
        """Gives a client its account, if that is admitted or the client brings a code for it."""
        visitor = client.visitor
        if not self._is_shut or visitor.is_self_check:
            await self._accounts.sign_in(client, hello)
            return
        check_version(hello)  # It comes first, so that no invitation is spent in vain.
        if await self.notice(visitor.key):
            # A browser's code needs a tap, since a mail scanner follows links too.
            joins_by = "" if visitor.in_browser else visitor.code
            client.guest_code = await self.let_in(visitor, hello.code, hello.invitation, joins_by)
            client.entry_code = codes.normal(joins_by)
        await self._accounts.sign_in(client, hello)
        if not client.account.is_admitted:  # It was expelled meanwhile.
            client.account = NOBODY
            raise RefusalError(Refusal.NOT_INVITED, BY_INVITATION)

    async def let_in(self, visitor: Visitor, *typed: str) -> str:
        """Admits a visitor by the first code that works, and returns a guest's private code.

        Raises RefusalError, and has then made no account.
        """
        brought = [code for code in map(codes.normal, typed) if len(code) > codes.TABLE_CODE]
        if not brought:
            raise RefusalError(Refusal.NOT_INVITED, f"{BY_INVITATION} {_FOR_A_MEMBER}")
        tries = [self._wrong_by_address[visitor.address]]
        if visitor.key:
            tries.append(self._wrong_by_key[visitor.key])
        if any(bucket.tokens < 1 for bucket in tries):
            raise RefusalError(Refusal.TOO_FAST, "Too many wrong codes: wait a minute.")
        for code in brought:
            try:
                return await self._use(visitor, code)
            except RefusalError as error:
                if error.code != Refusal.BAD_CODE:
                    raise
                for bucket in tries:
                    bucket.borrow(1)
        raise RefusalError(Refusal.NOT_INVITED, _WRONG_CODE)

    async def _use(self, visitor: Visitor, code: str) -> str:
        """Admits a visitor by an invitation or a member's code, and returns a guest's code."""
        guest_code = "" if visitor.key else codes.private_code()
        if await self._store.run(invitations.exists, code):
            if invited := await self._store.run(_accept, visitor, guest_code, code):
                log.info("admitted %s by invitation %d", *invited)
            return guest_code
        lead = await self._account_codes.follow(code)
        if not lead.account.is_admitted:
            raise RefusalError(Refusal.BAD_CODE, _WRONG_CODE)
        if not visitor.key:
            refuse_key_to_guest(lead.account)
            return codes.grouped(code)
        mine = await self._accounts.of_visitor(visitor)
        if mine.id != lead.account.id:
            await self._account_codes.merge(mine, lead)
        return ""


def _accept(db: Connection, visitor: Visitor, guest_code: str, code: str) -> tuple[str, int] | None:
    """Spends an invitation on a visitor's account, and returns their name and its number.

    Returns None for a key that is admitted already, as after a second tap.
    """
    known = accounts.with_key(db, visitor.key or "")
    if known and known.is_admitted:
        return None
    number = invitations.spend(db, code)
    if number is None:
        raise RefusalError(Refusal.BAD_CODE, _WRONG_CODE)
    if visitor.key:
        account = accounts.for_key(db, visitor.key, visitor.name)
    else:
        account = accounts.new_guest(db, guest_code, visitor.name)
    invitations.set_membership(db, account.id, Membership.INVITED, number)
    return account.name, number
