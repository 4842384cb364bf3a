"""The hub: takes each client's requests, in order, to whatever deals with them."""

import asyncio
import contextvars
import logging
from collections.abc import AsyncIterator, Collection
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from math import inf
from pathlib import Path
from sqlite3 import Connection

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from alea import protocol as p
from alea.errors import AleaError
from alea.protocol import Refusal
from alea.protocol.tables import MAX_PACE
from alea.quiz import Pack
from alea.text import clean
from alea_server.config import HubConfig
from alea_server.errors import RefusalError, StoreError
from alea_server.hub.accounts.account_codes import AccountCodes
from alea_server.hub.accounts.accounts import Accounts
from alea_server.hub.accounts.bans import Bans
from alea_server.hub.accounts.door import Door
from alea_server.hub.allowances import MOVES_PER_CHAT_LINE, cost_of
from alea_server.hub.challenges import crossings
from alea_server.hub.challenges.challenges import Challenges, PlayerRequest
from alea_server.hub.client import NOBODY, Client, Outlet
from alea_server.hub.events.classes.classes import Classrooms
from alea_server.hub.events.classes.pack_changes import PackChanges
from alea_server.hub.events.events import Events
from alea_server.hub.events.grading import Grader
from alea_server.hub.events.rooms import Rooms
from alea_server.hub.lobby import boards
from alea_server.hub.lobby.lobby import LiveLobby
from alea_server.hub.sweeper import Sweeper
from alea_server.hub.tables import history
from alea_server.hub.tables.chat import TableChat
from alea_server.hub.tables.correspondence import Correspondence
from alea_server.hub.tables.residents import Residents
from alea_server.hub.tables.tables import Tables
from alea_server.hub.training import courses, training
from alea_server.hub.typed_codes import TypedCodes
from alea_server.hub.uploads import Uploads
from alea_server.port import FAULT, Visitor
from alea_server.store import Store, accounts, challenges, chat, events, invitations, packs, uptime
from alea_server.table.machine import Table, TableRequest
from alea_server.table.member import Account
from alea_server.words import codes

log = logging.getLogger("alea")
log.addHandler(logging.NullHandler())  # Local play has a screen where the log would go.

SIGNED_OUT = "You are signed out."
EXPELLED = "The operator has ended your membership of this server."


@asynccontextmanager
async def open_hub(path: Path, config: HubConfig) -> AsyncIterator["Hub"]:
    """Opens the store at `path`, starts its backups, and yields a hub that runs on it."""
    async with AsyncExitStack() as stack:
        store = Store(path, config.survive_power_cuts, config.backed_up_with)
        await store.open()
        stack.push_async_callback(store.close)
        await stack.enter_async_context(store.backups.daily(checks_at_once=config.policy.has_lobby))
        if config.policy.has_lobby:
            with suppress(StoreError):  # A later note finds the gap too.
                await store.run(uptime.note, is_start=True)
        if config.policy.invitation_only and (
            earlier := await store.run(invitations.admit_earlier)
        ):
            log.info("admitted the accounts from before the invitations: %d", earlier)
        hub = Hub(store, config, await Bans.load(store))
        stack.push_async_callback(hub.close)
        yield hub


class Hub:
    def __init__(self, store: Store, config: HubConfig, bans: Bans) -> None:
        self.store = store
        self.config = config
        self.bans = bans
        self.backups = store.backups
        self.lobby: LiveLobby = LiveLobby(config.policy, self._listed_tables)
        table_chat = TableChat(store, self.lobby.chat)
        self.tables: Tables = Tables(
            store, config, table_chat, self._follow_table, self._pack_of_group
        )
        self.correspondence = Correspondence(store, self.tables, self.lobby)
        self.accounts = Accounts(store, config, self.lobby, self.tables)
        self.challenges = Challenges(store, config.policy, self.lobby, self.tables)
        self.lobby.on_show = self.challenges.show
        self.accounts.on_change = self.challenges.check_again
        self.residents = Residents(self.lobby, self.tables)
        self.rooms = Rooms(store, config, self.lobby, self.tables)
        self.classes = Classrooms(store, config, self.tables, self.rooms)
        self.events = Events(store, config, self.tables, self.rooms)
        limits = config.policy.limits
        pack_changes = PackChanges(config, self.tables, self.classes)
        self._uploads = Uploads(store, limits, self.tables, pack_changes)
        self._account_codes = AccountCodes(store, self.lobby, self.accounts, bans)
        self._door = Door(store, config.policy, self.accounts, self._account_codes)
        self._codes = TypedCodes(
            store, limits, self.tables, self.rooms, self.classes, self.events, self._account_codes
        )
        self.sweeper = Sweeper(store, limits, self.lobby, self.tables, self.rooms, bans)
        self._trainer = training.Trainer(store, config)
        self._grader = Grader(store, self.rooms.touch)
        self._serving: dict[Client, asyncio.Task[None]] = {}
        self._closing = False
        self._chores = [asyncio.create_task(self.correspondence.keep_checking())]
        self._chores.append(asyncio.create_task(self._trainer.keep_checking()))
        if config.policy.has_lobby:
            self._chores.append(asyncio.create_task(self.challenges.keep_checking()))
            self._chores.append(asyncio.create_task(self._grader.keep_grading()))
            self._chores.append(asyncio.create_task(self.events.keep_advancing()))
        if limits.keep_days < inf:
            self._chores.append(asyncio.create_task(self.sweeper.keep_sweeping()))
            self._chores.append(asyncio.create_task(self.sweeper.keep_noting_uptime()))

    def _listed_tables(self) -> list[p.TableInfo]:
        """Returns the tables that the lobby counts: live ones in no group, and invitations."""
        live = (runner.table for runner in self.tables.live.values())
        public = (table.info for table in live if not table.saved.config.group)
        return [*public, *self.correspondence.invitations]

    def _follow_table(self, table: Table, before: p.TableInfo) -> None:
        """Passes a table's change on to its group, or else to the lobby."""
        if code := table.saved.config.group:
            self.rooms.touch(code)
            if table.info.status == "over" and before.status != "over":
                self._grader.wake()
            # A save that keeps failing changes nothing, and must not have the table woken again.
            if table.info.is_correspondence and table.info != before:
                self.events.follow(table, before)
                self.correspondence.follow(table, before)
            return
        self.lobby.touch()
        self.correspondence.follow(table, before)

    async def _pack_of_group(self, code: str) -> Pack | None:
        return await self.classes.pack_of(code)

    def connect(self, visitor: Visitor, outlet: Outlet | None = None) -> Client:
        """Returns a new client for a visitor, and starts the task that serves it.

        An outlet is given each event at once, for a worker, which has a queue of its own.
        """
        client = Client(visitor, self.config.policy.limits, outlet)
        # A fresh context, or a table's tasks would keep the app of whoever opened it alive.
        task = asyncio.create_task(self._serve(client), context=contextvars.Context())
        self._serving[client] = task
        if self._closing:
            client.close("The server is stopping.")
        return client

    async def _serve(self, client: Client) -> None:
        """Answers a client's requests in order, at its allowed rate, and tidies up when it goes."""
        try:
            while (request := await client.next_request()) is not None:
                debt = client.allowance.borrow(cost_of(request))
                if debt and not client.closed:
                    await asyncio.sleep(debt)
                await self._answer(client, request)
            await self.rooms.exit(client)
            if self.config.policy.closing_is_leaving or not self._closing:
                await self.tables.leave(client, on_purpose=False)
            with suppress(StoreError):
                await self.accounts.note_departure(client)
        finally:
            self._trainer.forget(client)
            self.challenges.follow_departure(client)
            del self._serving[client]

    async def _answer(self, client: Client, request: p.Request) -> None:
        """Handles one request, and delivers its answer. Any exception becomes a refusal."""
        try:
            with crossings.handling(client, request):
                answer = await self._handle(client, request)
        except RefusalError as error:
            answer = p.Refused(error.code, str(error))
        except StoreError as error:
            answer = p.Refused(Refusal.STORAGE, f"That cannot be done just now: {error}.")
        except AleaError as error:
            answer = p.Refused(Refusal.INVALID, str(error))
        except Exception:
            log.exception("%s from %s failed", type(request).__name__, client.name)
            answer = p.Refused(Refusal.FAULT, FAULT)
        if answer or request.request_id is not UNSET:
            client.deliver(replace(answer or p.Done(), request_id=request.request_id))
        if client.account is NOBODY and isinstance(answer, p.Refused):
            client.close(answer.reason)

    async def _handle(self, client: Client, request: p.Request) -> p.Event | None:
        """Routes a request to the feature that deals with it, and returns any answer."""
        needs_hello = client.account is NOBODY
        is_hello = isinstance(request, p.Hello)
        if is_hello != needs_hello:
            raise RefusalError(Refusal.NOT_NOW, "Hello comes first, and only once.")
        match request:
            case _ if self.events.is_for_event(client, request):
                return await self.events.handle(client, request)
            case _ if self.classes.is_for_class(client, request):
                return await self.classes.handle(client, request)
            case _ if isinstance(request, TableRequest):
                if isinstance(request, p.Act):
                    self.tables.allowance.spend(client, 1)
                if isinstance(request, p.Undo | p.Redo | p.Verdict):
                    await self.tables.check_result_may_change(client)
                await self.tables.of(client).run(Table.handle, client, request)
            case _ if isinstance(request, training.TrainingRequest):
                return await self._trainer.answer(client, request)
            case _ if isinstance(request, courses.CourseRequest):
                return await courses.answer(self.store, client.account.id, request)
            case _ if isinstance(request, PlayerRequest):
                return await self.challenges.handle(client, request)
            case p.Hello():
                await self._door.sign_in(client, request)
                may_try = self._codes.may_try(client, client.group_wanted)
                await self.rooms.enter_if_any(client, client.group_wanted if may_try else "")
                if farewell := await self.classes.farewell_for(client):
                    self.accounts.welcome(client)
                    client.close(farewell)
                else:
                    self.accounts.greet(client)
            case p.Open():
                await self.tables.open(client, request)
            case p.QuickPlay():
                await self.tables.quick_play(client, request.game)
            case p.Join() | p.Watch() | p.AskTable() | p.AskStandings():
                answer = await self._codes.follow(client, request)
                table = self.tables.of(client).table if client.table else None
                if isinstance(request, p.Join) and table and table.saved.match_goes_on:
                    self._offer_in_lobby(table)
                return answer
            case p.Rematch() if request.bots:
                await self.tables.rematch_against(client, request.bots)
            case p.Rematch():
                await self.residents.rematch(client)
                self._offer_in_lobby(self.tables.of(client).table)
            case p.Stay():
                self.residents.stay(client, request.game)
            case p.Challenge():
                await self.residents.challenge(client, request)
            case p.Leave() if client.stays_for and await self.residents.is_playing(client):
                pass  # It meant the table from which it has just been called away.
            case p.Leave():
                await self.tables.leave(client, on_purpose=True)
                client.deliver(p.Left())
                self.lobby.show(client)
            case p.SetPace() | p.Hurry():
                _set_pace(client, request)
                if client.table:
                    await self.tables.of(client).run(Table.wake)
            case p.Say() if client.table:
                await self.tables.of(client).say(client, request.text)
                self.tables.allowance.spend(client, MOVES_PER_CHAT_LINE)
            case p.Say():
                self.lobby.say(client, request.text)
            case p.AskMissed():
                days = self.config.policy.limits.keep_days
                owner = self.store.owner
                return await self.store.run(
                    history.take_missed, client.account, request, owner, days
                )
            case p.Mute():
                await self.accounts.mute(client, request.name, request.on)
            case p.Rename():
                await self.accounts.rename(client.account, request.name)
                self.rooms.touch(client.group)
            case p.Remember():
                await self.accounts.remember(client, request.settings)
            case p.AskTop():
                return await self.store.run(boards.top, client)
            case p.AskLinkCode():
                return self._account_codes.give_link_code(client)
            case p.AskReturnCode() | p.SignOut() if not self.config.policy.has_lobby:
                raise RefusalError(Refusal.FORBIDDEN, "Nobody signs out of their own machine.")
            case p.AskReturnCode():
                return await self._account_codes.give_return_code(client)
            case p.SignOut():
                await self._account_codes.sign_out(client)
                for other in self._serving:
                    if other.visitor.key == client.visitor.key:
                        other.close(SIGNED_OUT)
            case _:
                return await self._answer_about_games(client.account.id, request)
        return None

    async def _answer_about_games(self, account: int, request: p.Request) -> p.Event:
        """Answers a request about an account's saved and past games."""
        run = self.store.run
        owner = self.store.owner
        days = self.config.policy.limits.keep_days
        match request:
            case p.AskGames():
                return await run(history.page, account, request, owner, days)
            case p.AskRecord():
                found = await run(history.own_game, account, codes.normal(request.code))
                return await asyncio.to_thread(history.record_text, *found)
            case p.Discard():
                code = codes.normal(request.code)
                if self.tables.is_in_use(code):
                    await run(history.discardable, account, code)  # A lasting reason comes first.
                    raise RefusalError(Refusal.BUSY, "Somebody is at that table.")
                await run(history.discard, account, code, owner)
                self.correspondence.check_again()
                return await run(history.page, account, p.AskGames(finished=False), owner, days)
            case p.AskStatistics():
                return await run(history.statistics, account)
        raise RefusalError(Refusal.INVALID, "The hub does not know that request.")

    def _offer_in_lobby(self, rematch: Table) -> None:
        """Offers a rematch to its invited players who have gone back to the lobby."""
        for account in rematch.saved.progress.invited:
            for client in self.lobby.of_account(account):
                if not client.table:
                    client.deliver(p.RematchOffered(rematch.info))

    async def is_returning(self, key: str | None, code: str) -> bool:
        is_event = await self.rooms.exists(codes.normal(code))
        return is_event or await self.store.run(accounts.has_unfinished_game, key, code)

    async def packs_of(self, visitor: Visitor) -> tuple[str, ...]:
        account = await self.store.run(accounts.with_key, visitor.key or "")
        return account.packs if account else ()

    async def keep_pack(self, visitor: Visitor, pack: Pack, group: str = "") -> None:
        """Stores a visitor's upload, and tells their clients that it is on offer."""
        if notice := await self.door_notice(visitor.key):
            raise RefusalError(Refusal.NOT_INVITED, notice)
        content = await asyncio.to_thread(msgspec.json.encode, pack)
        owner = await self.accounts.of_visitor(visitor)
        upload = packs.Upload(owner.id, visitor.address, pack.name, content)
        await self._uploads.keep(upload, pack, codes.normal(group))
        log.info("%s uploaded a pack of %d bytes", owner.name, len(content))
        await self.accounts.welcome_again(owner.id, uploaded=pack.name)

    async def remove_pack(self, visitor: Visitor, name: str) -> None:
        owner = await self.store.run(accounts.with_key, visitor.key or "")
        if owner and name in owner.packs:
            await self._uploads.remove(owner.id, name)
            await self.accounts.welcome_again(owner.id)

    async def ban_notice(self, address: str, key: str | None) -> str:
        return self.bans.notice(address, key)

    async def door_notice(self, key: str | None) -> str:
        return await self._door.notice(key)

    async def let_in(self, visitor: Visitor) -> None:
        if await self._door.notice(visitor.key):
            await self._door.let_in(visitor, visitor.code)

    def send_away(self, expelled: Collection[int]) -> None:
        """Closes the clients of these accounts, unless the server is open to all."""
        for client in self._serving:
            if self.config.policy.invitation_only and client.account.id in expelled:
                client.close(EXPELLED)

    async def trouble(self) -> str:
        """Returns why games cannot be saved just now, or "" if they can."""
        if self.store.trouble:  # On an idle server, nothing else would find that it has passed.
            with suppress(StoreError):
                await self.sweeper.note_presence()
        return self.store.trouble

    def announce(self, text: str) -> None:
        for client in self.lobby.clients:
            client.deliver(p.Notice(clean(text, p.MAX_CHAT)))

    async def retract_banned(self, account: Account | None) -> None:
        """Takes back the chat lines and challenges of those who are banned, and of this account."""
        speakers = self.lobby.chat.accounts_behind(self.bans.covers)
        self.lobby.chat.retract_visitors(self.bans.covers)
        if account:
            speakers.add(account.id)
            self.lobby.chat.retract(account.id, account.name)
        await self.store.run(chat.retract, speakers)
        await self.store.run(challenges.delete_sent_by, speakers)
        self.challenges.check_again()

    async def delete_account(self, account: Account) -> None:
        """Deletes an account with its events, and sends away whoever is at them."""
        hosted = await self.store.run(_delete_account, account)
        await self.accounts.follow_deletion(account)
        self.correspondence.check_again()
        self.events.check_again()  # The account may have had a round's last game.
        self.rooms.touch_all()
        for code in hosted:
            await self.rooms.close_deleted(code, account.id)
        await self.store.erase_deleted()

    async def close(self, reason: str = "The server is stopping. Your game is saved.") -> None:
        """Stops the chores, says goodbye to every client, and closes the tables."""
        self._closing = True
        for chore in self._chores:
            chore.cancel()
        await asyncio.wait(self._chores)
        for client in self._serving:
            client.close(reason)
        await asyncio.gather(*self._serving.values())
        await self.tables.close()
        self.lobby.close()
        if self.config.policy.has_lobby:
            with suppress(StoreError):
                await self.sweeper.note_presence()


def _delete_account(db: Connection, account: Account) -> list[str]:
    """Deletes an account, and returns the codes of the events that went with it."""
    hosted = events.hosted_by(db, account.id)
    accounts.delete(db, account.id)
    return hosted


def _set_pace(client: Client, wish: p.SetPace | p.Hurry) -> None:
    if isinstance(wish, p.Hurry):
        client.hurried = True
    elif 0 <= wish.seconds <= MAX_PACE:
        client.pace = wish.seconds
    else:
        raise RefusalError(Refusal.INVALID, f"The pace is from 0 to {MAX_PACE:g} seconds.")
