"""Puts quiz items to people, and keeps the answer to itself until the verdict."""

from __future__ import annotations

import asyncio
from pathlib import Path
from random import Random
from time import monotonic
from typing import TYPE_CHECKING

from alea.errors import AleaError
from alea.game import ANSWER, RIGHT, WRONG, Topic
from alea.protocol import Act, Answered, Asked, Event, Refusal
from alea.quiz import Item, Pack, builtin_pack, read_pack
from alea.text import clean, quoted
from alea_server.config import HubConfig
from alea_server.connection import Connection
from alea_server.errors import RefusalError
from alea_server.store import seen_questions as met

if TYPE_CHECKING:
    from alea_server.table import Table

MAX_ANSWER = 100


async def find_pack(name: str, config: HubConfig) -> Pack:
    if not name:
        return await asyncio.to_thread(builtin_pack)
    if config.local:
        return await asyncio.to_thread(read_pack, Path(name))
    if name not in config.packs:
        raise RefusalError(Refusal.FORBIDDEN, f"This server has no quiz pack {quoted(name)}.")
    return config.packs[name]


class Quizmaster:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._pack: Pack | None = None
        self._open: tuple[Item, Asked] | None = None
        self._asked_after = 0  # this many moves
        self._answered: Answered | None = None
        self._read_by: float | None = None

    @property
    def on_show(self) -> list[Event]:
        return [event for event in (self._open and self._open[1], self._answered) if event]

    @property
    def is_being_read(self) -> bool:
        return self._answered is not None

    @property
    def deadlines(self) -> list[float]:
        return [] if self._read_by is None else [self._read_by]

    def keep_time(self) -> None:
        if self._open and self._open[1].seat not in self._table.seating.active:
            self.clear()
        if self._read_by is not None and self._read_by <= monotonic():
            self.clear()

    def clear(self) -> None:
        self._open = self._answered = self._read_by = None

    async def prepare(self) -> None:
        """Has an item ready if a person is due one: the same as before, after a restart."""
        table = self._table
        seat, topic = table.state.to_move, table.game.topic(table.state)
        person = table.seating.active.get(seat)
        if self._open or topic is None or person is None or person.is_bot:
            return
        pack, course, now = await self._load_pack(), table.sheet.course, len(table.moves)
        seed = table.sheet.terms.seed
        rng = Random(None if seed is None else f"{seed}/{now}")
        item = next((item for item in pack.items if course.asked == (now, item.key)), None)
        item = item or await self._draw(pack, topic, seat, rng)
        course.asked, self._asked_after = (now, item.key), now
        self._open = item, Asked(seat, item.kind, item.text, item.choices(rng))

    async def _draw(self, pack: Pack, topic: Topic, seat: int, rng: Random) -> Item:
        """Everybody at the table sees the answer, so an item is used up for them all."""
        table = self._table
        players = {
            at: (client.account.id, table.sheet.chairs[at].name if table.config.local else "")
            for at, client in table.seating.present.items()
        }
        seen = await table.store.run(met.items, *players[seat])
        item = pack.draw(topic.kind, topic.about, seen, rng)
        await table.store.run(met.add, list(players.values()), item.key)
        return item

    async def _load_pack(self) -> Pack:
        table = self._table
        if self._pack is None:
            try:
                self._pack = await find_pack(table.sheet.terms.quiz, table.config)
            except AleaError:
                table.seating.announce("The quiz pack is gone or faulty: the built-in one is used.")
                self._pack = await find_pack("", table.config)
        return self._pack

    def judge(self, act: Act) -> tuple[str, ...]:
        """The moves that an action makes: with a person's answer comes its verdict."""
        if self._open is None:
            return (act.move,)
        if act.move != ANSWER:
            self._reveal("", right=False)
            return (act.move,)
        given = clean(act.answer, MAX_ANSWER)
        return self._reveal(given, self._open[0].accepts(given))

    def _reveal(self, given: str, right: bool) -> tuple[str, ...]:
        assert self._open
        (item, asked), config = self._open, self._table.config
        self._answered = Answered(asked.seat, given, right, item.answers[0], item.explanation)
        self._read_by = None if config.local else monotonic() + config.limits.reading_seconds
        return ANSWER, RIGHT if right else WRONG

    def proceed(self, client: Connection) -> None:
        if self._answered and self._answered.seat in self._table.seating.seats_of(client):
            self.clear()

    def give_verdict(self, right: bool) -> None:
        """The referee's word, whether or not an answer has been judged already."""
        if self._open is None:
            raise RefusalError(Refusal.NOT_NOW, "There is no question to judge.")
        if self._answered:
            self._table.take_back(self._asked_after)
        self._table.play(*self._reveal(self._answered.given if self._answered else "", right))

    def replace(self) -> None:
        if self._open is None or self._answered:
            raise RefusalError(Refusal.NOT_NOW, "There is no open question to replace.")
        self._table.sheet.course.asked = None
        self.clear()
