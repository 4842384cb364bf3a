"""Who a client is: signing in, names and settings."""

import dataclasses
import json
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from alea.protocol import MAX_NAME, VERSION, Hello, Notice, Refusal, Welcome
from alea.text import clean
from alea_server.config import HubConfig
from alea_server.errors import RefusalError, StoreError
from alea_server.hub.client import Client
from alea_server.hub.lobby.lobby import LiveLobby
from alea_server.hub.tables.tables import Tables
from alea_server.port import Visitor
from alea_server.store import Store, accounts
from alea_server.table.machine import Table
from alea_server.table.member import Account, Membership
from alea_server.words import codes, names

log = logging.getLogger("alea")

_MAX_BRACKETS = 100
MAX_SETTINGS_BYTES = 8000


class Accounts:
    def __init__(self, store: Store, config: HubConfig, lobby: LiveLobby, tables: Tables) -> None:
        self._store = store
        self._config = config
        self._lobby = lobby
        self._tables = tables
        self.on_change: Callable[[], None] = lambda: None  # after a rename, merge, mute or deletion

    async def sign_in(self, client: Client, hello: Hello) -> None:
        """Gives a client its account: that of its key or its guest's code, or a new guest's."""
        check_version(hello)
        visitor = client.visitor
        client.is_bot = hello.bot
        if client.guest_code:
            account = await self._store.run(accounts.returning_guest, client.guest_code)
        elif visitor.key is None:
            client.guest_code = codes.private_code()
            account = await self._store.run(accounts.new_guest, client.guest_code, visitor.name)
        else:
            account = await self.of_visitor(visitor)
        client.account = (
            _with_name(account, visitor.name) if self._config.policy.shares_one_account else account
        )

    async def of_visitor(self, visitor: Visitor) -> Account:
        """Returns a key's account, which is made on its first visit."""
        assert visitor.key
        if self._config.policy.has_lobby:
            with suppress(StoreError):  # It comes first, or a sweep could take the account.
                await self._store.run(accounts.note_visit_of_key, visitor.key)
        return await self._store.run(accounts.for_key, visitor.key, visitor.name)

    def greet(self, client: Client) -> None:
        """Welcomes a client that has signed in, and puts it in the lobby."""
        self.welcome(client)
        self._lobby.enter(client)

    async def note_departure(self, client: Client) -> None:
        """Takes a client out of the lobby. If it was its account's last, the store is told."""
        self._lobby.exit(client)
        if self._config.policy.has_lobby and not self._lobby.of_account(client.account.id):
            await self._store.run(accounts.note_departure, client.account.id)

    def welcome(self, client: Client, uploaded: str = "") -> None:
        """Sends a client its name, its settings and what this hub offers."""
        config = self._config
        account = client.account
        is_kept = not config.policy.has_lobby or account.membership == Membership.INVITED
        can_expire = not is_kept and (account.guest or account.is_empty)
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
                keep_days=config.policy.limits.keep_days if can_expire else 0,
                invitation_only=config.policy.invitation_only,
                uploaded=uploaded,
            )
        )

    async def named(self, name: str) -> Account:
        return await self._store.run(accounts.named, name)

    async def rename(self, account: Account, name: str) -> None:
        """Renames an account everywhere. At home, only the name that is shown changes."""
        if self._config.policy.shares_one_account:
            for client in self._lobby.clients:
                client.account = _with_name(client.account, name)
                self.welcome(client)
            return
        renamed = await self._store.run(accounts.rename, account.id, name)
        log.info("renamed %s to %s", account.name, renamed.name)
        await self._replace_account(account.id, renamed)

    async def remember(self, client: Client, settings: dict[str, Any]) -> None:
        """Stores a client's settings, if they are plain values and small enough."""
        try:
            text = json.dumps(settings)
            json.dumps(settings, ensure_ascii=False).encode()  # No Welcome can hold half an emoji.
        except (TypeError, ValueError, RecursionError):
            raise RefusalError(Refusal.INVALID, "Settings must be plain values.") from None
        if len(text) > MAX_SETTINGS_BYTES or text.count("[") + text.count("{") > _MAX_BRACKETS:
            most = f"{MAX_SETTINGS_BYTES} bytes and {_MAX_BRACKETS} opening brackets"
            raise RefusalError(Refusal.LIMIT, f"Settings may take {most} at most.")
        self._refresh(await self._store.run(accounts.remember, client.account.id, text))

    async def mute(self, client: Client, name: str, on: bool) -> None:
        other = await self.named(name.removesuffix(" (bot)"))
        if other.id == client.account.id:
            raise RefusalError(Refusal.INVALID, "You cannot mute yourself.")
        self._refresh(await self._store.run(accounts.mute, client.account.id, other.id, on))
        self.on_change()
        client.deliver(Notice(f"{other.name} is {'muted' if on else 'no longer muted'}."))

    async def welcome_again(self, account: int, uploaded: str = "") -> None:
        """Reads an account again from the store, and sends it to all of its clients."""
        self._welcome_all(await self._store.run(accounts.get, account), uploaded)

    def _welcome_all(self, account: Account, uploaded: str = "") -> None:
        self._refresh(account)
        for client in self._lobby.of_account(account.id):
            self.welcome(client, uploaded)

    def _refresh(self, account: Account) -> None:
        """Gives an account's clients its latest state, but leaves them the names that they have."""
        for client in self._lobby.of_account(account.id):
            client.account = dataclasses.replace(account, name=client.name)

    async def follow_merge(
        self, gone: int, merged: Account, code: str, off_ladder: list[str]
    ) -> None:
        """Tells the clients and tables of a merge. `code` is what led to the merged account."""
        self._lobby.chat.follow_merge(gone, merged.id)
        for table in off_ladder:
            if table in self._tables.live:
                await self._tables.run_at(table, Table.take_off_ladder)
        self._welcome_all(merged)
        await self._replace_account(gone, merged, code if merged.guest else "")
        for muter in {c.account.id for c in self._lobby.clients if gone in c.account.muted}:
            with suppress(RefusalError):  # A guest may have gone meanwhile.
                self._refresh(await self._store.run(accounts.get, muter))

    async def _replace_account(
        self, old: int, account: Account, guest_code: str | None = None
    ) -> None:
        """Moves the clients and seats of the account `old` to a renamed or merged one."""
        for client in self._lobby.of_account(old):
            if not client.closed:
                client.account = account
                client.guest_code = client.guest_code if guest_code is None else guest_code
                self.welcome(client)
        await self._tables.reassign(old, account.id, account.name)
        self._lobby.touch()
        self.on_change()

    async def follow_deletion(self, account: Account) -> None:
        """Takes a deleted account out of the chat and the tables, and closes its clients."""
        self._lobby.chat.retract(account.id, account.name)
        clients = self._lobby.of_account(account.id)
        for client in clients:
            client.close("Your account was deleted.")
        await self._tables.withdraw(account.id)
        for client in clients:
            await self._tables.leave(client, on_purpose=True)
        await self._tables.reassign(account.id, None, names.DELETED)
        self.on_change()


def check_version(hello: Hello) -> None:
    if hello.version != VERSION:
        problem = f"This hub speaks version {VERSION} of the protocol, not {hello.version}."
        raise RefusalError(Refusal.VERSION, problem)


def _with_name(account: Account, name: str) -> Account:
    """Returns the account under this name. At one's own hub, any name will do."""
    return dataclasses.replace(account, name=clean(name, MAX_NAME) or "Player")
