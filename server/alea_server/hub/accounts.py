"""Who a client is: signing in, names, settings, and the codes that lead to an account."""

import dataclasses
import json
import logging
from contextlib import suppress
from time import monotonic
from typing import Any

from alea.protocol import MAX_NAME, VERSION, Hello, LinkCode, Notice, Refusal, Welcome
from alea.text import clean
from alea_server import codes, names
from alea_server.config import HubConfig
from alea_server.errors import RefusalError, StoreError
from alea_server.hub.connection import Connection
from alea_server.hub.lobby import LiveLobby
from alea_server.hub.tables import Tables
from alea_server.port import Visitor
from alea_server.store import Store, accounts, packs
from alea_server.table.member import Account

log = logging.getLogger("alea")

LINK_MINUTES = 10
_MAX_BRACKETS = 100
MAX_SETTINGS_BYTES = 8000


class Accounts:
    def __init__(self, store: Store, config: HubConfig, lobby: LiveLobby, tables: Tables) -> None:
        self._store, self._config, self._lobby, self._tables = store, config, lobby, tables
        self._links: dict[int, tuple[str, float]] = {}  # by account: its code, and when that ends

    async def sign_in(self, client: Connection, hello: Hello) -> None:
        if hello.version != VERSION:
            problem = f"This hub speaks version {VERSION} of the protocol, not {hello.version}."
            raise RefusalError(Refusal.VERSION, problem)
        visitor, client.is_bot = client.visitor, hello.bot
        if visitor.key is None:
            client.guest_code = codes.private_code()
            account = await self._store.run(accounts.new_guest, client.guest_code, visitor.name)
        else:
            account = await self._store.run(accounts.for_key, visitor.key, visitor.name)
            with suppress(StoreError):
                await self._store.run(accounts.renew_name, account.id)
        client.account = (
            _called(account, visitor.name) if self._config.policy.shares_one_account else account
        )

    def greet(self, client: Connection) -> None:
        self._welcome(client)
        self._lobby.enter(client)

    async def sign_out(self, client: Connection) -> None:
        self._lobby.exit(client)
        if self._config.policy.has_lobby and not self._lobby.of_account(client.account.id):
            await self._store.run(accounts.left, client.account.id)

    def _welcome(self, client: Connection) -> None:
        config = self._config
        client.deliver(
            Welcome(
                VERSION,
                client.name,
                not config.policy.has_lobby,
                config.greeting,
                client.guest_code,
                config.invite,
                tuple(dict.fromkeys([*config.packs, *client.account.packs])),
                client.account.settings,
                config.export,
                link=config.link,
                in_browser=client.visitor.in_browser,
            )
        )

    async def named(self, name: str) -> Account:
        return await self._store.run(accounts.named, name)

    async def rename(self, account: Account, name: str) -> None:
        if self._config.policy.shares_one_account:
            for client in self._lobby.clients:
                client.account = _called(client.account, name)
                self._welcome(client)
            return
        renamed = await self._store.run(accounts.rename, account.id, name)
        log.info("renamed %s to %s", account.name, renamed.name)
        await self._become(account.id, renamed)

    async def remember(self, client: Connection, settings: dict[str, Any]) -> None:
        try:
            text = json.dumps(settings)
            json.dumps(settings, ensure_ascii=False).encode()  # No Welcome can hold half an emoji.
        except (TypeError, ValueError, RecursionError):
            raise RefusalError(Refusal.INVALID, "Settings must be plain values.") from None
        if len(text) > MAX_SETTINGS_BYTES or text.count("[") + text.count("{") > _MAX_BRACKETS:
            most = f"{MAX_SETTINGS_BYTES} bytes and {_MAX_BRACKETS} opening brackets"
            raise RefusalError(Refusal.LIMIT, f"Settings may take {most} at most.")
        self._refresh(await self._store.run(accounts.remember, client.account.id, text))

    async def mute(self, client: Connection, name: str, on: bool) -> None:
        other = await self.named(name.removesuffix(" (bot)"))
        if other.id == client.account.id:
            raise RefusalError(Refusal.INVALID, "You cannot mute yourself.")
        self._refresh(await self._store.run(accounts.mute, client.account.id, other.id, on))
        client.deliver(Notice(f"{other.name} is {'muted' if on else 'no longer muted'}."))

    async def remove_pack(self, visitor: Visitor, name: str) -> None:
        owner = await self._store.run(accounts.with_key, visitor.key or "")
        if owner and name in owner.packs:
            await self._store.run(packs.remove, owner.id, name)
            await self.tell_packs(owner.id)

    async def tell_packs(self, account: int) -> None:
        self._refresh(await self._store.run(accounts.get, account))
        for client in self._lobby.of_account(account):
            self._welcome(client)

    def _refresh(self, account: Account) -> None:
        for client in self._lobby.of_account(account.id):
            client.account = dataclasses.replace(account, name=client.name)

    def give_link_code(self, client: Connection) -> LinkCode:
        if client.account.guest:
            remedy = "connect with a key, and join with your private code"
            raise RefusalError(Refusal.FORBIDDEN, f"A guest has no key to add to: {remedy}.")
        now, code = monotonic(), codes.private_code()
        self._links = {account: link for account, link in self._links.items() if link[1] > now}
        self._links[client.account.id] = (codes.normal(code), now + 60 * LINK_MINUTES)
        return LinkCode(code, LINK_MINUTES)

    async def redeem(self, client: Connection, code: str) -> None:
        """Makes one account of the client's and the one that a private code leads to."""
        mine, other = client.account, await self._behind(code)
        if not other.guest and mine.guest:
            raise RefusalError(
                Refusal.FORBIDDEN, "That code links a key, and you came without one."
            )
        if other.id == mine.id:
            self._welcome(client)
            return
        # Somebody with a key and a past keeps their name when they collect a guest's games.
        established = not mine.guest and await self._store.run(accounts.has_played, mine.id)
        if established and not other.guest and not self._link_code_of(mine.id):
            # The code may have come as an invitation, from somebody who is after the account.
            raise RefusalError(
                Refusal.FORBIDDEN,
                f"That code gives your account to {other.name}. If that is you, get a link code "
                "on this account's Account page too, and then try again.",
            )
        gone, kept = (other, mine) if other.guest and established else (mine, other)
        merged = await self._store.run(accounts.merge, gone.id, kept.id)
        self._links.pop(other.id, None)
        log.info("merged %s into %s", gone.name, merged.name)
        if other.guest and not merged.guest:
            # The code may have been seen by others, and must not lead them into a key's account.
            for guest in self._lobby.of_account(other.id):
                guest.close("This guest account now belongs to a key.")
        await self._become(gone.id, merged, codes.grouped(code) if merged.guest else "")
        for muter in {c.account.id for c in self._lobby.clients if gone.id in c.account.muted}:
            with suppress(RefusalError):  # A guest may have gone meanwhile.
                self._refresh(await self._store.run(accounts.get, muter))

    def _link_code_of(self, account: int) -> str:
        code, ends = self._links.get(account, ("", 0))
        return code if ends > monotonic() else ""

    async def _behind(self, code: str) -> Account:
        for account in self._links:
            if self._link_code_of(account) == code:
                return await self._store.run(accounts.get, account)
        if guest := await self._store.run(accounts.with_guest_code, code):
            return guest
        raise RefusalError(Refusal.BAD_CODE, "That code is wrong, used or too old.")

    async def _become(self, old: int, account: Account, guest_code: str | None = None) -> None:
        for client in self._lobby.of_account(old):
            if not client.closed:
                client.account = account
                client.guest_code = client.guest_code if guest_code is None else guest_code
                self._welcome(client)
        await self._tables.reassign(old, account.id, account.name)
        self._lobby.touch()

    async def delete(self, account: Account) -> None:
        for client in self._lobby.of_account(account.id):
            await self._tables.leave(client, on_purpose=True)
            client.close("Your account was deleted.")
        await self._tables.withdraw(account.id)
        await self._tables.reassign(account.id, None, names.DELETED)
        await self._store.run(accounts.delete, account.id)


def _called(account: Account, name: str) -> Account:
    """At one's own hub, any name will do."""
    return dataclasses.replace(account, name=clean(name, MAX_NAME) or "Player")
