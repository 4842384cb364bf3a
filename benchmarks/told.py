"""Clients that play Centurion as fast as they are answered, and note all that they are told.

Each notes it as it can read it, and says what it could have been told of a position, so that its
notes can be held against the stored moves.
"""

import re
from collections.abc import Iterator
from typing import Any

import pyte
from clients import SIZE, Pages, Person, Program, Terminal

from alea import protocol as p
from alea.client.table_view import Step
from alea.game import AnyGame

TARGET = 200
_TOLD = re.compile(r"The dice show |\S+ rolls |\S+ finishes on ")


class ProgramNotes(Program):
    """Every move, with its number."""

    def __init__(self) -> None:
        super().__init__()
        self.code = ""
        self.notes: list[str] = []

    async def sit(self, person: Person, code: str) -> None:
        await person.run(self)
        self.send(p.SetPace(0))
        new = p.Open("centurion", {"target": TARGET}, bots=("ev",), start=True)
        await self.ask(p.Join(code) if code else new, p.Seated)

    def follow(self, event: p.Event) -> None:
        super().follow(event)
        if isinstance(event, p.Seated):
            self.code = event.table.code
        elif isinstance(event, p.Moved):
            numbered = enumerate(event.moves, event.first + 1)
            self.notes += (f"move {number} is {move}" for number, move in numbered)

    async def move(self, stops: bool) -> None:
        await self.until(lambda: self.view.prompt)
        prompt = self.view.prompt
        assert prompt
        self.send(p.Act(prompt.id, prompt.legal[-1 if stops else 0]))
        self.send(p.Hurry())
        await self.until(lambda: self.view.prompt is not prompt)

    @staticmethod
    def true_of(game: AnyGame, names: list[str], number: int, step: Step) -> Iterator[str]:
        yield f"move {number} is {step.move}"


class _TerminalNotes(Terminal):
    mode = ""

    def __init__(self) -> None:
        super().__init__()
        self.code = ""
        self.notes: list[str] = []

    async def sit(self, person: Person, code: str) -> None:
        command = f"join {code}" if code else f"play centurion target={TARGET}"
        await person.connect(self, self.mode + command)
        await self.until(lambda: self.code)

    def _find_code(self, text: str) -> None:
        if not self.code and (found := re.search(r"table ([A-Z\d]{6})\b", text)):
            self.code = found[1]


class PlainNotes(_TerminalNotes):
    """Plain mode's line for each of the player's own dice, and for everybody's whole turns."""

    mode = "plain "

    def __init__(self) -> None:
        super().__init__()
        self._unfinished = b""

    def take(self, data: bytes) -> None:
        *lines, self._unfinished = (self._unfinished + data).split(b"\n")
        for line in (line.decode().strip() for line in lines):
            self._find_code(line)
            if _TOLD.match(line):
                self.notes.append(line)
        super().take(data)

    async def move(self, stops: bool) -> None:
        await self.until(lambda: re.search(rb"1\. Roll.*Choose.*:", self.shown, re.DOTALL))
        self.type("s\n" if stops and b"Stop for" in self.shown else "r\n")

    @staticmethod
    def true_of(game: AnyGame, names: list[str], number: int, step: Step) -> Iterator[str]:
        yield from game.tell(*step, names)
        if step.after.to_move == 0:
            yield game.situation(step.after, names)


class ScreenNotes(_TerminalNotes):
    """The scores on an emulated screen when they change, and with them what is at stake."""

    def __init__(self) -> None:
        super().__init__()
        self._screen = pyte.Screen(*SIZE)
        self._stream = pyte.ByteStream(self._screen)
        self._text = ""
        self._scores: tuple[int, ...] = ()

    def take(self, data: bytes) -> None:
        self._stream.feed(data)
        columns, rows = map(range, SIZE)
        cells = self._screen.buffer  # `display` takes several times as long.
        self._text = "\n".join("".join([cells[y][x].data for x in columns]) for y in rows)
        self._find_code(self._text)
        scores = tuple(map(int, re.findall(r" (\d+) [■□·]{9}", self._text)))
        stake = re.search(r"(\d+) at stake", self._text)
        if len(scores) == 2 and any((*scores, stake)) and (stake or scores != self._scores):
            self._scores, note = scores, _position(scores, stake and stake[1])
            if [note] != self.notes[-1:]:
                self.notes.append(note)
        super().take(data)

    async def move(self, stops: bool) -> None:
        await self.until(lambda: re.search("Roll|Skip", self._text))
        if "Skip" in self._text:
            self.type("\r")  # The bot is not to pause.
        else:
            self.type("s" if stops and "Roll," in self._text else "r")
        await self.until(lambda: self.shown)

    @staticmethod
    def true_of(game: Any, names: list[str], number: int, step: Step) -> Iterator[str]:
        yield _position(step.after.scores, None)
        for stake in game.readings[step.after.hand]:
            yield _position(step.after.scores, stake)


class PageNotes(Pages):
    """What the page announces to a screen reader, of each die and each turn."""

    def __init__(self) -> None:
        super().__init__()
        self.notes: list[str] = []

    @property
    def code(self) -> str:
        return self.address.removeprefix("/join/")

    async def sit(self, person: Person, code: str) -> None:
        if not code:  # An address takes no options, so plain mode opens the game.
            opener = PlainNotes()
            await opener.sit(person, code)
            opener.drop()
            code = opener.code
        await person.connect(self, f"join {code}")

    def follow(self, update: dict[str, Any]) -> None:
        super().follow(update)
        told = (line.removeprefix("Your move. ") for line in update.get("announcements", ()))
        self.notes += filter(_TOLD.match, told)

    async def move(self, stops: bool) -> None:
        await self.until(lambda: self.control_for("r") or self.control_for("\r") == "action:skip")
        if not self.control_for("r"):
            self.type("\r")  # The bot is not to pause.
        else:
            self.type("s" if stops and self.control_for("s") else "r")
        await self.until(lambda: self.shown)

    @staticmethod
    def true_of(game: AnyGame, names: list[str], number: int, step: Step) -> Iterator[str]:
        yield from PlainNotes.true_of(game, names, number, step)


def _position(scores: tuple[int, ...], stake: object) -> str:
    return f"the scores are {scores}" + (f", with {stake} at stake" if stake else "")


Notes = ProgramNotes | PlainNotes | ScreenNotes | PageNotes
