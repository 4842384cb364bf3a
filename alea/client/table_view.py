"""A table as a client knows it, from the hub's events alone."""

from collections import deque
from typing import Any, NamedTuple

from alea.client.chat import LOG_LINES, Line, heard, retract
from alea.client.phrases import new_rating
from alea.game import BELL, OVER, WITHDRAW
from alea.games import new_game
from alea.games.numeral_game import NumeralGame
from alea.protocol import (
    Answered,
    Asked,
    Changed,
    ClockRuns,
    Event,
    Moved,
    Notice,
    Prompt,
    Rated,
    Retracted,
    Said,
    Seated,
    TableInfo,
)
from alea.records import Record
from alea.results import Result, result_of


class Step(NamedTuple):
    before: Any
    move: str
    after: Any


class RunningClock(NamedTuple):
    seat: int
    ends: float  # by the clock that `follow` is given


class TableView:
    def __init__(self, seated: Seated, now: float = 0) -> None:
        self.game = new_game(seated.table.game, len(seated.table.seats), seated.table.options)
        self.start_over(seated, now)

    def start_over(self, seated: Seated, now: float) -> None:
        """On arrival, and whenever moves are taken back."""
        self.mine = seated.mine
        self.moves: list[str] = []
        self.stand_ins = set(seated.stand_ins)
        self.state = self.game.start()
        self.last: Step | None = None
        self.log: deque[Line] = deque(maxlen=LOG_LINES)
        self.prompt: Prompt | None = None
        self.clock: RunningClock | None = None
        self.asked: Asked | None = None
        self.answered: Answered | None = None
        self.rated: Rated | None = None  # the client's new rating, once the game has ended
        self.is_just_seated = True  # until the next move
        self._take_table(seated.table, seated.played, now)
        self._take_moves(seated.moves)

    def follow(self, event: Event, now: float = 0) -> None:
        match event:
            case Moved():
                self.prompt, self.clock, self.is_just_seated = None, None, False
                if WITHDRAW in event.moves or (self.answered and event.moves != (BELL,)):
                    self.dismiss_quiz()
                self.stand_ins.update(event.stand_ins)
                self._take_moves(event.moves)
            case Changed():
                self._take_table(event.table, event.played, now)
                self.clock = None
                if self.prompt and (event.table.paused or self._is_out_of_play(self.prompt.seat)):
                    self.prompt = None
                if self.asked and not self.answered and self._is_out_of_play(self.asked.seat):
                    self.dismiss_quiz()
                if self.asked and event.table.seats[self.asked.seat].covered:
                    self.dismiss_quiz()
            case ClockRuns() if not self._is_out_of_play(event.seat):
                self.clock = RunningClock(event.seat, now + event.seconds)
            case Prompt():
                self.prompt = event
                if self.answered:
                    self.dismiss_quiz()
            case Asked():
                self.asked, self.answered = event, None
            case Answered():
                self.answered = event
            case Rated() if event.seat in self.mine:
                self.rated = event
                self.log.append(Line(new_rating(event)))
            case Said() | Notice():
                self.log.append(heard(event))
            case Retracted():
                retract(self.log, event.name)

    def _is_out_of_play(self, seat: int) -> bool:
        return self.is_over or (seat >= 0 and self.table.seats[seat].covered)

    def dismiss_quiz(self) -> None:
        self.asked = self.answered = None

    def _take_table(self, table: TableInfo, played: float, now: float) -> None:
        self.table = table
        self.names = [seat.name for seat in table.seats]
        self._played, self._played_at = played, now

    def _take_moves(self, moves: tuple[str, ...]) -> None:
        self.story: list[str] = []  # of the latest moves
        for move in moves:
            self.last = Step(self.state, move, self.game.play(self.state, move))
            self.state = self.last.after
            self.story += self.game.tell(*self.last, self.names)
        self.moves += moves
        self.log += map(Line, self.story[-LOG_LINES:])

    @property
    def is_over(self) -> bool:
        """Whether it has ended, by the rules or because the others have given up."""
        return bool(self.state.to_move == OVER) or self.table.status == "over"

    @property
    def result(self) -> Result:
        return result_of(self.game, self.state, self.table.forfeits if self.is_over else ())

    @property
    def leaving_forfeits(self) -> bool:
        """Whether to go now would be to walk out on somebody in a rated game."""
        return len(self._present_in_rated_game()) > 1

    @property
    def leaving_is_risky(self) -> bool:
        """Whether to go now may cost a rated game. A rival in their grace may yet be back."""
        present = self._present_in_rated_game()
        return len(present) > 1 or (bool(present) and not self.table.paused)

    def _present_in_rated_game(self) -> set[int]:
        """The seats that are played in person, if this client is among them in a live game."""
        seats = enumerate(self.table.seats)
        playing = {seat for seat, who in seats if not who.away and not who.covered}
        is_at_stake = self.table.rated and not self.is_over and not self.table.is_correspondence
        return playing if is_at_stake and not playing.isdisjoint(self.mine) else set()

    @property
    def is_covered(self) -> bool:
        """Whether a bot has this client's seat, which Join takes back."""
        return any(self.table.seats[seat].covered for seat in self.playing_seats)

    @property
    def playing_seats(self) -> tuple[int, ...]:
        """Those of this client's seats that have not resigned or forfeited."""
        return tuple(seat for seat in self.mine if seat not in self.table.forfeits)

    @property
    def is_out(self) -> bool:
        """Whether this client has resigned or forfeited a game that goes on."""
        return bool(self.mine) and not self.playing_seats and not self.is_over

    @property
    def must_roll_on(self) -> bool:
        """Whether the open prompt leaves nothing to do but add one of Alea's dice to a hand."""
        is_forced = self.prompt and self.prompt.legal == ("roll",) and not self.table.manual_dice
        return bool(is_forced and isinstance(self.game, NumeralGame) and self.state.hand)

    @property
    def has_company(self) -> bool:
        """Whether people at other keyboards have seats here."""
        seats = enumerate(self.table.seats)
        return any(not who.bot and seat not in self.mine for seat, who in seats)

    def seconds_left(self, now: float) -> float | None:
        """Reads the running clock, if there is one."""
        return max(0.0, self.clock.ends - now) if self.clock else None

    def played(self, now: float) -> float:
        """Seconds of play, pauses left out."""
        running = self.table.status == "playing" and not self.table.paused
        running &= not self.table.waits_for_absent_player
        return self._played + (now - self._played_at) if running else self._played

    @property
    def record(self) -> Record:
        notes = {} if self.table.seed is None else {"seed": str(self.table.seed)}
        if self.is_over:
            notes["result"] = self.result.sentence(self.names)
        players = tuple(seat.label for seat in self.table.seats)
        moves, stand_ins = tuple(self.moves), frozenset(self.stand_ins)
        forfeits, given = self.result.forfeits, self.table.given
        return Record(self.game, players, moves, notes, stand_ins, forfeits, given)
