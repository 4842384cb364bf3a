"""People who play an event by the protocol alone, and note all that they see."""

import asyncio
from dataclasses import dataclass, field
from random import Random

from alea import protocol as p
from tests.server.harness import PATIENCE, arrive


@dataclass
class SeenGame:
    table: p.TableInfo
    round: int
    moves: list = field(default_factory=list)
    stand_ins: set = field(default_factory=set)
    winners: tuple | None = None

    @property
    def people(self):
        """Returns the seat of each person, by name."""
        return {seat.name: number for number, seat in enumerate(self.table.seats) if not seat.bot}


class Crowd:
    """Nobody moves until `play`, so a script can act in the middle of a round."""

    def __init__(self):
        self.people = {}
        self.games = {}  # by code
        self.round = 0
        self.is_playing = False
        self.news = asyncio.Event()

    async def arrive(self, hub, name):
        self.people[name] = Person(self, name, await arrive(hub, name))
        return self.people[name]

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self.news.clear()
                await self.news.wait()
                for person in self.people.values():
                    if person.reading.done():
                        person.reading.result()

    def of_round(self, number):
        return [game for game in self.games.values() if game.round == number]

    async def play(self):
        """Plays the round's games to their ends."""
        self.is_playing = True
        for person in self.people.values():
            person.move()
        games = self.of_round(self.round)
        await self.until(lambda: all(game.winners is not None for game in games))
        self.is_playing = False


class Person:
    def __init__(self, crowd, name, client):
        self._crowd = crowd
        self._rng = Random(name)
        self._link = client.link
        self._answers = {}
        self._prompt = None
        self.name = name
        self.game = None
        self.standings = None
        self.reading = asyncio.create_task(self._read())
        for event in client.events:
            self._follow(event)

    async def ask(self, kind, *fields, **named):
        """Sends a request, and returns its answer. A refusal fails the test."""
        number = len(self._answers)
        self._answers[number] = None
        self._link.send(kind(*fields, **named, request_id=number))
        await self._crowd.until(lambda: self._answers[number])
        return self._answers[number]

    def move(self):
        if self._prompt and self._crowd.is_playing:
            self._link.send(p.Act(self._prompt.id, self._rng.choice(self._prompt.legal)))
            self._prompt = None

    async def hang_up(self):
        self._link.close()
        await self.reading

    async def _read(self):
        try:
            while not isinstance(event := await self._link.receive(), p.Goodbye):
                self._follow(event)
                if not isinstance(event, p.Prompt | p.Moved):
                    self._crowd.news.set()
        finally:
            self._crowd.news.set()

    def _follow(self, event):
        assert not isinstance(event, p.Refused), (self.name, event)
        if event.request_id in self._answers:
            self._answers[event.request_id] = event
        match event:
            case p.Standings():
                self.standings = event
            case p.Seated():
                new = SeenGame(event.table, self._crowd.round)
                self.game = self._crowd.games.setdefault(event.table.code, new)
                self._note_moves(0, event)
            case p.Moved():
                self._prompt = None
                self._note_moves(event.first, event)
            case p.Prompt():
                self._prompt = event
                self.move()
            case p.Ended():
                assert self.game.winners in (None, event.winners)
                self.game.winners = event.winners
            case p.Left() | p.LeftEvent():
                self._prompt = None

    def _note_moves(self, first, event):
        self.game.moves[first : first + len(event.moves)] = event.moves
        self.game.stand_ins.update(event.stand_ins)
