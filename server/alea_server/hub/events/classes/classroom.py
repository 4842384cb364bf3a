"""One class, while anybody is in it. All that lasts is in the store, and is read from there."""

import asyncio
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from itertools import chain, count
from math import inf
from random import Random
from sqlite3 import Connection

from msgspec.structs import replace

from alea import protocol as p
from alea.client.phrases import CLOSED_DOOR
from alea.errors import AleaError
from alea.game import BELL
from alea.games import GAMES
from alea.protocol import Refusal
from alea.quiz import Pack
from alea.quiz.numerals import numerals_pack
from alea.text import clean, quoted
from alea_server.config import HubConfig
from alea_server.errors import RefusalError, StoreError
from alea_server.hub.client import Client
from alea_server.hub.events.classes import class_views, lesson_time
from alea_server.hub.events.classes.dealing import deal, item_of_lesson
from alea_server.hub.events.room import Room, no_such_code
from alea_server.hub.lobby.lobby import LiveLobby
from alea_server.hub.tables.packs import find_pack
from alea_server.hub.tables.tables import Tables
from alea_server.store import Store, answers, classes, events
from alea_server.store.classes import Lesson, SavedClass, SavedPupil
from alea_server.table.corrections import ShownItem
from alea_server.table.machine import Table
from alea_server.table.opening import new_bot_seat
from alea_server.table.quiz import MAX_ANSWER, Reply
from alea_server.table.saved_table import SavedSeat, SavedTable
from alea_server.words import names

MAX_GAMES = 20
CLASS_IS_OVER = "The class is over. Vale!"
_REMOVED = "The teacher has taken you out of the class."

Order = (
    p.Start
    | p.Pause
    | p.LastRound
    | p.EndClass
    | p.RenamePupil
    | p.RemovePupil
    | p.Admit
    | p.PlayFor
)


class Classroom(Room[SavedClass]):
    def __init__(
        self, code: str, store: Store, config: HubConfig, lobby: LiveLobby, tables: Tables
    ) -> None:
        super().__init__(code, store, config, lobby, tables)
        self._quiz: Pack | None = None  # as it is stored: `take_pack` brings every change
        self._on_show: dict[Client, tuple[int, ShownItem]] = {}  # with its round
        self._timer: asyncio.Task[None] | None = None  # while it waits

    async def _find(self) -> SavedClass | None:
        return await self._store.run(classes.find, self.code)

    def check_entry(self, saved: SavedClass, client: Client, looks_on: bool) -> None:
        if looks_on:  # Nobody watches a class from outside.
            raise no_such_code(self.code)

    async def send_away(self, client: Client, host: int) -> None:
        if client.account.id == host:
            await self.send_to_lobby(client, p.LeftClass("The class is deleted."))
        else:
            client.close(CLASS_IS_OVER)

    async def show(self, *clients: Client) -> None:
        """Sends each of these members their view, if it has changed.

        It also ends the lesson's games once no pupil has one left to finish.
        """
        saved = await self.load()
        if saved.lesson.status == "playing" and not saved.tables_in_play:
            saved.lesson.status = "over"
            await self._store.run(classes.save, self.code, saved.lesson)
        for gone in self._on_show.keys() - self.members.keys():
            del self._on_show[gone]
            gone.owes_answer = False
        self._set_timer(lesson_time.next_look(saved) if self.members else inf)
        rows = self._ranked(saved)
        for client in filter(self.members.__contains__, clients):
            view: p.Event
            if client.account.id == saved.teacher:
                days = self._limits.class_days
                fault = await self._why_cannot_play(saved)
                view = class_views.teaching(saved, rows, self._tables.live, days, fault)
            else:
                question = await self._put_question(saved, client)
                client.owes_answer = question is not None
                view = class_views.attending(saved, rows, client, question)
            self._deliver_if_new(client, view)

    def _ranked(self, saved: SavedClass) -> class_views.Rows:
        return class_views.ranked(saved, {member.account.id for member in self.members})

    async def standings_for(self, client: Client) -> p.Standings:
        saved = await self.load()
        pupil = saved.pupil_with(client.account.id)
        if pupil is None and client.account.id != saved.teacher:
            raise RefusalError(Refusal.NOT_NOW, "Give your name first.")
        seen = class_views.as_event(saved, self._ranked(saved), pupil)
        return replace(seen, is_inside=client in self.members)

    def close(self) -> None:
        super().close()
        self._set_timer(inf)

    # The minutes

    def _set_timer(self, seconds: float) -> None:
        """Replaces the wait for the next look at the time. Infinity sets none."""
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.create_task(self._keep_time(seconds)) if seconds < inf else None

    async def _keep_time(self, seconds: float) -> None:
        """Waits, and then calls the last round or ends the games if that is due."""
        await asyncio.sleep(seconds)
        async with self.lock:
            self._timer = None  # From here on, nothing cancels it halfway.
            with suppress(AleaError):  # The tables tell of a failing store.
                saved = await self.load()
                if lesson_time.must_end(saved):
                    await self._direct(saved, p.EndClass())
                elif lesson_time.must_call_last_round(saved):
                    saved.lesson.last_round = True
                    await self._tell_tables(saved.lesson, "The clock")
                self.touch()
                return
            self._touch_later()  # That sets the timer again.

    # The questions

    async def quiz(self, saved: SavedClass) -> Pack | None:
        """Returns the class's pack, or None if that is gone."""
        if self._quiz is None:
            with suppress(RefusalError):
                self._quiz = await find_pack(saved.lesson.table.quiz, self._store, self._config)
        return self._quiz

    async def take_pack(self, pack: Pack) -> None:
        """Corrects the questions on show, by a pack that has just been stored for the class."""
        self._quiz = pack
        for client, (round_, shown) in self._on_show.items():
            self._on_show[client] = round_, shown.corrected_by(pack)
        for table in self._tables.of_group(self.code):
            await self._tables.run_at(table.saved.code, Table.correct_question, pack)
        with suppress(StoreError):  # The pack is kept, and the next change shows it.
            await self.show(*self.members)

    async def _why_cannot_play(self, saved: SavedClass) -> str:
        """Returns the reason if the class needs a pack that is gone, or else ""."""
        if not saved.lesson.needs_quiz or await self.quiz(saved):
            return ""
        name = quoted(saved.lesson.pack_name)
        return f"The quiz pack {name} is gone. Upload it again, or another, to play."

    async def _check_can_play(self, saved: SavedClass) -> None:
        if fault := await self._why_cannot_play(saved):
            raise RefusalError(Refusal.NOT_NOW, fault)

    async def _put_question(self, saved: SavedClass, client: Client) -> p.RoundQuestion | None:
        """Returns the question that the client owes an answer to. One that is on show stays."""
        lesson = saved.lesson
        pupil = saved.pupil_with(client.account.id)
        round_ = class_views.round_due(saved, client, self._tables.live)
        earlier_round, shown = self._on_show.pop(client, (0, None))
        if not (pupil and round_):
            return None
        if shown is None or earlier_round != round_:
            if lesson.numerals:
                pack = await asyncio.to_thread(numerals_pack, lesson.numerals)
            else:
                pack = self._quiz or await find_pack(lesson.table.quiz, self._store, self._config)
            item = item_of_lesson(lesson, pack, round_)
            order = Random(f"{lesson.seed}/{pupil.id}/{pupil.asked}")  # unlike the neighbour's
            shown = ShownItem(item, pack, item.choices(order))
        self._on_show[client] = round_, shown
        return p.RoundQuestion(round_, shown.item.text, shown.choices)

    # A pupil

    async def enrol(self, client: Client, name: str) -> None:
        """Makes a client a pupil under a first name, and seats them if games are under way."""
        async with self.changing() as saved:
            if saved.pupil_with(client.account.id) or client.account.id == saved.teacher:
                raise RefusalError(Refusal.NOT_NOW, "You have your place in this class already.")
            if client.account.id in saved.lesson.removed:
                raise RefusalError(Refusal.FORBIDDEN, _REMOVED)
            if saved.lesson.closed:
                raise RefusalError(Refusal.FORBIDDEN, CLOSED_DOOR)
            if len(saved.pupils) >= p.MAX_PUPILS:
                full = f"The class is full, with {p.MAX_PUPILS} pupils. Tell your teacher."
                raise RefusalError(Refusal.FULL, full)
            name = _pupil_name(name, [pupil.name for pupil in saved.pupils])
            await self._store.run(classes.add_pupil, self.code, client.account.id, name)
            await self.seat(await self.load(), client)

    async def seat(self, saved: SavedClass, client: Client) -> None:
        """Takes a pupil to their table, if games are under way, and shows anybody their place."""
        lesson = saved.lesson
        pupil = saved.pupil_with(client.account.id)
        if lesson.status == "playing" and not lesson.paused and await self._why_cannot_play(saved):
            await self._direct(saved, p.Pause(on=True))
        if pupil and lesson.status == "playing":
            code = pupil.table or await self._find_seat(saved, pupil)
            is_over = any(t.code == code and t.progress.status == "over" for t in saved.tables)
            if not is_over and not self._is_playing(client, code):
                await self.show(client)  # A client should know that it is in a class first.
                await self._tables.join(client, code)
                missed = self._tables.of(client).table.round - 1
                answered = max(missed, pupil.round if pupil.table else 0)
                await self._store.run(classes.place_pupil, pupil.id, code, answered)
        await self.show(client)

    async def _find_seat(self, saved: SavedClass, pupil: SavedPupil) -> str:
        """Seats a latecomer in a bot's place or at a new table, and returns the table's code."""
        holder = SavedSeat(pupil.name, pupil.account)
        lesson = saved.lesson
        for table in _unfinished(saved):
            for seat in (n for n, sitter in enumerate(table.seats) if sitter.has_own_bot):
                with suppress(RefusalError):  # The game may have ended this moment.
                    await self._tables.run_at(table.code, Table.reseat, seat, holder)
                    await self._store.run(classes.place_pupil, pupil.id, table.code, 0)
                    return table.code
        self._tables.check_room_for(1)
        (table,) = deal([holder], lesson.seats, lesson.table)
        table.progress.hold_reason = lesson.hold_reason
        table.progress.last_round = lesson.last_round
        await self._store.run(events.add_table, table, self._store.owner)
        return table.code

    async def move(self, client: Client, act: p.Act) -> None:
        """Plays a pupil's move, unless they still owe an answer to this round's question."""
        saved = await self.load()
        if class_views.round_due(saved, client, self._tables.live):
            async with self.lock:
                await self.show(client)
            raise RefusalError(Refusal.NOT_NOW, "Answer this round's question first.")
        self._tables.allowance.spend(client, 1)
        table = self._tables.of(client).table
        # An answer is marked wholly before a correction of the pack, or wholly after it.
        async with self.lock if table.game.topic(table.log.state) else nullcontext():
            await self._tables.of(client).run(Table.handle, client, act)

    async def mark(self, client: Client, request: p.AnswerRound) -> p.Marked:
        """Marks and stores a pupil's answer to the round's question."""
        async with self.changing() as saved:
            pupil = saved.pupil_with(client.account.id)
            question = await self._put_question(saved, client)
            if not (pupil and question and question.round == request.round):
                raise RefusalError(Refusal.STALE, "That question is no longer open.")
            round_, (item, _, _) = self._on_show[client]
            given = clean(request.answer, MAX_ANSWER)
            reply = Reply(round_, item.text, item.answers[0], given, item.accepts(given))
            await self._store.run(_save_reply, pupil.id, client.table, reply)
            if client.table in self._tables.live:
                await self._tables.run_at(client.table, Table.hear_from, client)
            await self.show(client)
        return p.Marked(reply.right, reply.answer, item.explanation)

    # The teacher

    async def obey(self, client: Client, order: Order) -> None:
        """Carries out an order of the teacher's, and shows everybody the result."""
        async with self.changing() as saved:
            check_teacher(saved, client.account.id)
            match order:
                case p.Start():
                    await self._start(saved)
                case p.RenamePupil():
                    await self._rename(saved, _pupil(saved, order.pupil), order.name)
                case p.RemovePupil():
                    await self._remove(saved, _pupil(saved, order.pupil))
                case p.PlayFor():
                    await self._play_for(_pupil(saved, order.pupil))
                case p.Admit():
                    saved.lesson.closed = not order.on
                    await self._store.run(classes.save, self.code, saved.lesson)
                case _:
                    await self._direct(saved, order)
            await self.show(*self.members)

    async def _start(self, saved: SavedClass) -> None:
        """Deals the pupils who are here to new tables, which replace any earlier ones."""
        lesson = saved.lesson
        present = {client.account.id for client in self.members}
        here = [
            SavedSeat(each.name, each.account) for each in saved.pupils if each.account in present
        ]
        if lesson.status == "playing":
            raise RefusalError(Refusal.STARTED, "The games have begun already.")
        if not here:
            raise RefusalError(Refusal.NOT_NOW, "No pupil is here yet.")
        if lesson.games >= MAX_GAMES:
            problem = f"A class plays {MAX_GAMES} times at most: open a new one."
            raise RefusalError(Refusal.LIMIT, problem)
        await self._check_can_play(saved)
        tables = deal(here, lesson.seats, lesson.table)
        self._tables.check_room_for(len(tables))
        lesson.status = "playing"
        lesson.paused = False
        lesson.last_round = False
        lesson.games = lesson.games + 1
        lesson.round_keys = ()
        await self._store.run(classes.start, self.code, lesson, tables, self._store.owner)
        self._on_show.clear()
        await self._seat_round(tables)

    async def _direct(self, saved: SavedClass, order: p.Pause | p.LastRound | p.EndClass) -> None:
        """Pauses, resumes, calls the last round of, or ends the games at all the class's tables."""
        lesson = saved.lesson
        game = GAMES[saved.lesson.table.game]
        if lesson.status != "playing":
            raise RefusalError(Refusal.NOT_NOW, "No game is under way.")
        match order:
            case p.Pause():
                if not order.on:
                    await self._check_can_play(saved)
                lesson.paused = order.on
            case p.LastRound() if BELL not in game.verbs:
                raise RefusalError(Refusal.NOT_NOW, f"{game.title} has no bell: end the games.")
            case p.LastRound():
                lesson.last_round = True
            case p.EndClass():
                lesson.status = "over"
        await self._tell_tables(lesson, "The teacher")

    async def _tell_tables(self, lesson: Lesson, by: str) -> None:
        """Stores a lesson's pause, last round or end, and passes it on to the live tables."""
        await self._store.run(classes.direct, self.code, lesson)
        for table in self._tables.of_group(self.code):
            await self._tables.run_at(
                table.saved.code, Table.direct, lesson.hold_reason, lesson.last_round, by
            )
        if lesson.status == "over":
            await self.show(*self.members)  # A pupil goes from the table straight to the podium.
            await self.clear_tables()

    async def _play_for(self, pupil: SavedPupil) -> None:
        if not (pupil.account and pupil.table and pupil.table in self._tables.live):
            raise RefusalError(Refusal.NOT_NOW, f"Nobody is waiting for {pupil.name}.")
        await self._tables.run_at(pupil.table, Table.play_for, pupil.account)

    async def _rename(self, saved: SavedClass, pupil: SavedPupil, name: str) -> None:
        """Renames a pupil in the store and at their table, and erases the old name."""
        name = _pupil_name(name, [other.name for other in saved.pupils if other is not pupil])
        await self._store.run(classes.rename_pupil, pupil, name)
        if pupil.account and pupil.table and pupil.table in self._tables.live:
            account = pupil.account
            await self._tables.run_at(pupil.table, Table.reassign, account, account, name)
        await self._store.erase_deleted()

    async def _remove(self, saved: SavedClass, pupil: SavedPupil) -> None:
        """Takes a pupil out of the class, closes their clients, and erases their name."""
        # Were the table put away as its last pupil goes, it would be saved with their name.
        table = pupil.table or ""
        async with self._tables.holding(table) if table in self._tables.live else nullcontext():
            await self._store.run(classes.remove_pupil, saved, pupil)
            for client in [each for each in self.members if each.account.id == pupil.account]:
                client.close(_REMOVED)
                del self.members[client]
                await self._tables.leave(client, on_purpose=True)
            if pupil.account:
                await self._unseat(pupil.account)
        await self._store.erase_deleted()

    async def _unseat(self, account: int) -> None:
        """Gives a removed pupil's live seats to bots. In a finished game, only the name goes."""
        for table in self._tables.of_group(self.code):
            saved = table.saved
            for seat in saved.seats_of(account):
                try:
                    bot = new_bot_seat(saved.seats, saved.config)
                    await self._tables.run_at(saved.code, Table.reseat, seat, bot)
                except RefusalError:  # A finished game needs no bot.
                    if saved.code in self._tables.live:
                        await self._tables.run_at(
                            saved.code, Table.reassign, account, None, names.DELETED
                        )


def check_teacher(saved: SavedClass, account: int) -> None:
    if account != saved.teacher:
        raise RefusalError(Refusal.FORBIDDEN, "Only the class's teacher can do that.")


def _pupil(saved: SavedClass, number: int) -> SavedPupil:
    if pupil := next((pupil for pupil in saved.pupils if pupil.id == number), None):
        return pupil
    raise RefusalError(Refusal.NO_PLAYER, "That pupil is not in the class.")


def _pupil_name(typed: str, classmates: Iterable[str]) -> str:
    """Returns a first name as it was typed, with a number if the class has that name already."""
    name = clean(typed, 2 * p.MAX_NAME)
    names.refuse_private_code(name)
    looks_like_a_bot = "(" in name
    if not names.skeleton(name) or len(name) > p.MAX_NAME or looks_like_a_bot:
        rule = f"1 to {p.MAX_NAME} characters, with a letter and no brackets"
        raise RefusalError(Refusal.BAD_NAME, f"A name has {rule}; {quoted(name)} does not.")
    taken = {other.casefold() for other in classmates}
    numbered = (f"{name[: p.MAX_NAME - 3].rstrip()} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if each.casefold() not in taken)


def _unfinished(saved: SavedClass) -> list[SavedTable]:
    return [table for table in saved.tables if table.progress.status != "over"]


def _save_reply(db: Connection, pupil: int, table: str, reply: Reply) -> None:
    answers.add_for_pupil(db, pupil, reply)
    classes.place_pupil(db, pupil, table, reply.round)
