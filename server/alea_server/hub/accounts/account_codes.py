"""The private codes that lead to an account: a guest's, a link code and a return code."""

import logging
from sqlite3 import Connection
from typing import NamedTuple

from alea.protocol import LinkCode, Refusal, ReturnCode
from alea_server import clock
from alea_server.errors import RefusalError
from alea_server.hub.accounts.accounts import Accounts
from alea_server.hub.accounts.bans import Bans
from alea_server.hub.client import Client
from alea_server.hub.lobby.lobby import LiveLobby
from alea_server.port import browser_key
from alea_server.store import Store, accounts, invitations, ladder_games
from alea_server.table.member import Account, Membership
from alea_server.words import codes

log = logging.getLogger("alea")

LINK_MINUTES = 10
_NOWHERE = "::"  # an address, to ask about a key alone


class Lead(NamedTuple):
    """A lead is a private code, with the account that it leads to."""

    code: str
    account: Account
    is_return_code: bool


class AccountCodes:
    def __init__(self, store: Store, lobby: LiveLobby, accounts: Accounts, bans: Bans) -> None:
        self._store = store
        self._lobby = lobby
        self._accounts = accounts
        self._bans = bans
        self._links: dict[int, tuple[str, float]] = {}  # by account: its code, and when that ends

    def give_link_code(self, client: Client) -> LinkCode:
        """Returns a new code that adds another key to this account, for a few minutes."""
        if client.account.guest:
            remedy = "connect with a key, and join with your private code"
            raise RefusalError(Refusal.FORBIDDEN, f"A guest has no key to add to: {remedy}.")
        now = clock.now()
        code = codes.private_code()
        self._links = {account: link for account, link in self._links.items() if link[1] > now}
        self._links[client.account.id] = (codes.normal(code), now + 60 * LINK_MINUTES)
        return LinkCode(code, LINK_MINUTES)

    async def give_return_code(self, client: Client) -> ReturnCode:
        """Returns the code that will lead back to this account once the client signs out."""
        if client.account.guest:
            raise RefusalError(Refusal.FORBIDDEN, "A guest is not signed in by a key: just quit.")
        await self._accounts.welcome_again(client.account.id)  # It may no longer be empty.
        client.return_code = client.return_code or codes.private_code()
        return ReturnCode(client.return_code)

    async def sign_out(self, client: Client) -> None:
        """Puts the client's return code in the place of its key, so the account is never lost."""
        key = client.visitor.key
        if not (key and client.return_code):
            raise RefusalError(Refusal.NOT_NOW, "Ask for a return code first.")
        await self._store.run(accounts.replace_key, key, _key_of(client.return_code))
        self._links.pop(client.account.id, None)  # It may still be on the screen.
        log.info("%s signed out", client.name)

    async def redeem(self, client: Client, code: str) -> None:
        """Makes one account of the client's and the one that a private code leads to."""
        if code == client.entry_code or await self._store.run(invitations.exists, code):
            self._accounts.welcome(client)  # It is inside already.
            return
        lead = await self.follow(code)
        if client.account.guest:
            refuse_key_to_guest(lead.account)
        if lead.account.id == client.account.id:
            self._accounts.welcome(client)
        else:
            await self.merge(client.account, lead)

    async def follow(self, code: str) -> Lead:
        """Returns where a private code leads. Refuses one that is wrong or banned."""
        signed_out = await self._store.run(accounts.with_key, _key_of(code))
        if signed_out is None:
            return Lead(code, await self._account_with_code(code), is_return_code=False)
        if banned := self._bans.notice(_NOWHERE, _key_of(code)):
            raise RefusalError(Refusal.FORBIDDEN, banned)
        return Lead(code, signed_out, is_return_code=True)

    async def merge(self, mine: Account, lead: Lead) -> None:
        """Makes one account of this one and another that a code has led to."""
        code, other, is_return_code = lead
        if mine.is_admitted and other.membership == Membership.EXPELLED:
            raise RefusalError(Refusal.FORBIDDEN, "The operator has expelled that code's account.")
        # Somebody with a key and a past keeps their name when they collect a guest's games.
        established = not mine.guest and await self._store.run(_is_established, mine.id)
        if established and not other.guest and not self._link_code_of(mine.id):
            # The code may have come as an invitation, from somebody who is after the account.
            raise RefusalError(Refusal.FORBIDDEN, _merge_warning(mine, other, is_return_code))
        gone, kept = (other, mine) if other.guest and established else (mine, other)
        spent = _key_of(code) if is_return_code else ""
        merged, off_ladder = await self._store.run(_merge, gone.id, kept.id, spent)
        self._links.pop(other.id, None)
        log.info("merged %s into %s", gone.name, merged.name)
        if other.guest and not merged.guest:
            # The code may have been seen by others, and must not lead them into a key's account.
            for guest in self._lobby.of_account(other.id):
                guest.close("This guest account now belongs to a key.")
        await self._accounts.follow_merge(gone.id, merged, codes.grouped(code), off_ladder)

    def _link_code_of(self, account: int) -> str:
        """Returns the account's link code, or "" if it has none that is still valid."""
        code, ends = self._links.get(account, ("", 0))
        return code if ends > clock.now() else ""

    async def _account_with_code(self, code: str) -> Account:
        """Returns the account that a link code or a guest's code leads to, or refuses."""
        for account in self._links:
            if self._link_code_of(account) == code:
                return await self._store.run(accounts.get, account)
        if guest := await self._store.run(accounts.with_guest_code, code):
            return guest
        raise _wrong_code()


def refuse_key_to_guest(wanted: Account) -> None:
    """Refuses a guest an account that belongs to keys."""
    if not wanted.guest:
        raise RefusalError(Refusal.FORBIDDEN, "That code links a key, and you came without one.")


def _key_of(return_code: str) -> str:
    """Returns the key that a return code is stored, listed and banned as."""
    return browser_key(codes.normal(return_code))


def _is_established(db: Connection, account: int) -> bool:
    """Says whether an account has anything to lose in a merge: a past, or a second key."""
    return not accounts.get(db, account).is_empty or len(accounts.keys_of(db, account)) > 1


def _merge(db: Connection, gone: int, kept: int, spent_key: str) -> tuple[Account, list[str]]:
    """Returns the merged account, and the games that it has taken off the ladder."""
    if spent_key and not accounts.use_up_key(db, spent_key):
        raise _wrong_code()
    off_ladder = ladder_games.settle_merge(db, gone, kept)
    return accounts.merge(db, gone, kept), off_ladder


def _merge_warning(mine: Account, other: Account, is_return_code: bool) -> str:
    """Returns why a code was not redeemed, and how the true owner of both accounts can."""
    remedy = "get a link code on this account's Account page too, and then try again."
    if is_return_code:
        return (
            f"{mine.name} is signed in here: sign out first. If both accounts are yours, {remedy}"
        )
    return f"That code gives your account to {other.name}. If that is you, {remedy}"


def _wrong_code() -> RefusalError:
    return RefusalError(Refusal.BAD_CODE, "That code is wrong, used or too old.")
