"""A table as a client knows it, from the hub's events alone. Screens and plain mode share it."""

from collections import deque
from time import monotonic
from typing import Any, NamedTuple

from alea.game import BELL, OVER
from alea.games import new_game
from alea.games.numeral_game import NumeralGame
from alea.protocol import (
    Answered,
    Asked,
    Changed,
    Event,
    Moved,
    Notice,
    Prompt,
    Said,
    Seated,
    TableInfo,
)
from alea.records import Record

LOG_LINES = 200


class Step(NamedTuple):
    before: Any
    move: str
    after: Any


class Line(NamedTuple):
    """A line of the log: a sentence of the game's story, or chat if it has a speaker."""

    text: str
    speaker: str = ""


class TableView:
    def __init__(self, seated: Seated) -> None:
        self.game = new_game(seated.table.game, len(seated.table.seats), seated.table.options)
        self.mine = seated.mine
        self.moves: list[str] = []
        self.state = self.game.start()
        self.last: Step | None = None
        self.log: deque[Line] = deque(maxlen=LOG_LINES)
        self.prompt: Prompt | None = None
        self.prompted_at = 0.0
        self.asked: Asked | None = None
        self.answered: Answered | None = None
        self._take_table(seated.table, seated.played)
        self._take_moves(seated.moves)

    def follow(self, event: Event) -> list[Line]:
        """Takes in an event, and gives the log's new lines. Seated calls for a new TableView."""
        match event:
            case Moved():
                self.prompt = None
                if self.answered and event.moves != (BELL,):
                    self.asked = self.answered = None
                return self._take_moves(event.moves)
            case Changed():
                self._take_table(event.table, event.played)
                if self.prompt and (event.table.paused or self.is_covered):
                    self.prompt = None
                if self.asked and event.table.seats[self.asked.seat].covered:
                    self.asked = self.answered = None
            case Prompt():
                self.prompt, self.prompted_at = event, monotonic()
                if self.answered:
                    self.asked = self.answered = None
            case Asked():
                self.asked, self.answered = event, None
            case Answered():
                self.answered = event
            case Said():
                return self._note([Line(event.text, event.name)])
            case Notice():
                return self._note([Line(event.text)])
        return []

    def _take_table(self, table: TableInfo, played: float) -> None:
        self.table = table
        self.names = [seat.name for seat in table.seats]
        self._played, self._played_at = played, monotonic()

    def _take_moves(self, moves: tuple[str, ...]) -> list[Line]:
        told: list[Line] = []
        for move in moves:
            self.last = Step(self.state, move, self.game.play(self.state, move))
            self.state = self.last.after
            told += map(Line, self.game.tell(*self.last, self.names))
        self.moves += moves
        return self._note(told)

    def _note(self, lines: list[Line]) -> list[Line]:
        self.log += lines
        return lines

    @property
    def is_over(self) -> bool:
        return bool(self.state.to_move == OVER)

    @property
    def is_covered(self) -> bool:
        """Whether a bot has this client's seat, which Join takes back."""
        return any(self.table.seats[seat].covered for seat in self.mine)

    @property
    def must_roll_on(self) -> bool:
        """Whether the open prompt leaves nothing to do but add one of Alea's dice to a hand."""
        is_forced = self.prompt and self.prompt.legal == ("roll",) and not self.table.manual_dice
        return bool(is_forced and isinstance(self.game, NumeralGame) and self.state.hand)

    @property
    def played(self) -> float:
        """Seconds of play, pauses left out."""
        running = self.table.status == "playing" and not self.table.paused
        return self._played + running * (monotonic() - self._played_at)

    @property
    def record(self) -> Record:
        notes = {} if self.table.seed is None else {"seed": str(self.table.seed)}
        if self.is_over:
            notes["result"] = self.game.result(self.state, self.names)
        players = tuple(seat.label for seat in self.table.seats)
        return Record(self.game, players, tuple(self.moves), notes)
