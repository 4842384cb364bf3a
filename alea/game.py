"""What every game is: rules that take a state and a move to a new state.

Seats count from 0 in code and in the protocol, and from 1 wherever people read them.
"""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import floor
from numbers import Integral
from types import MethodType
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from alea.dice import Dice
from alea.dice import Odds as Odds
from alea.errors import AleaError, IllegalMoveError, OptionError
from alea.options import Option, Options, settle
from alea.text import listed, quoted

CHANCE = -1
OVER = -2
SEATS = range(2, 7)
MOVE_LIMIT = 100_000  # Two games need never end, so headless play gives up here.

# Moves that a live table must know by name, in any game that has a clock or a quiz.
BELL, ANSWER, RIGHT, WRONG = "bell", "answer", "right", "wrong"
WITHDRAW = "withdraw"  # Like the bell, it is the table's move: it ends a question with no effect.

Names = Sequence[str]


class State(Protocol):
    """A position: immutable and hashable."""

    @property
    def to_move(self) -> int:
        """Returns the seat that chooses next, or CHANCE, or OVER."""

    @property
    def turn(self) -> int:
        """Returns the seat whose turn it is, also while its dice are in the air."""

    @property
    def scores(self) -> tuple[int, ...]: ...


class Topic(NamedTuple):
    """What the quiz should ask."""

    kind: str
    about: str


S = TypeVar("S", bound=State)
T = TypeVar("T")


class Game(ABC, Generic[S]):
    """One game's rules, for a number of seats and a choice of options."""

    name: ClassVar[str]
    title: ClassVar[str]
    idea: ClassVar[str]
    length: ClassVar[str]
    family: ClassVar[str] = ""
    declared: ClassVar[tuple[Option, ...]]
    presets: ClassVar[dict[str, Options]] = {}
    verbs: ClassVar[tuple[str, ...]]

    seconds_to_bell: float = 0  # 0 where there is no bell

    def __init__(self, seats: int = 2, options: Options | None = None) -> None:
        if seats not in SEATS:
            raise OptionError(f"{self.title} is for {SEATS[0]} to {SEATS[-1]} players, not {seats}")
        self.seats = seats
        self.options: Options = settle(self.declared, options or {})
        self._prepare()

    @abstractmethod
    def _prepare(self) -> None:
        """Works out whatever follows from the options."""

    # The rules

    @abstractmethod
    def start(self) -> S: ...

    @abstractmethod
    def legal(self, state: S) -> tuple[str, ...]:
        """Returns the moves that may come next, chance's too. At the end there are none."""

    @abstractmethod
    def odds(self, state: S) -> Odds:
        """Returns each outcome with its probability, where chance is to move."""

    @abstractmethod
    def apply(self, state: S, move: str) -> S:
        """Returns the state after a move that is known to be legal, without checking it."""

    def play(self, state: S, move: str) -> S:
        """Returns the state after a move. Raises IllegalMoveError."""
        if not self.allows(state, move):
            raise self.refusal(state, move)
        return self.apply(state, move)

    def allows(self, state: S, move: str) -> bool:
        return move in self.legal(state)

    def refusal(self, state: S, move: str) -> IllegalMoveError:
        if state.to_move == OVER:
            return IllegalMoveError(f"{quoted(move)} comes after the end of the game")
        allowed = listed(self.legal(state), "or")
        return IllegalMoveError(f"{quoted(move)} is not allowed here, only {allowed}")

    def winners(self, state: S) -> tuple[int, ...]:
        """Returns the seats that share the win. Before the end there are none."""
        if state.to_move != OVER:
            return ()
        best = max(state.scores)
        return tuple(seat for seat, score in enumerate(state.scores) if score == best)

    def is_hopeless(self, state: S, moves: Sequence[str]) -> bool:
        """Returns whether a long run of moves from this state shows that nobody tries to win."""
        return False

    def topic(self, state: S) -> Topic | None:
        """Returns the quiz item that is waiting for its answer or its verdict, if there is one."""
        return None

    def steps(self, moves: Iterable[str], start: S | None = None) -> Iterator[tuple[S, str, S]]:
        """Yields each move of a game, between the states before and after it."""
        before = start or self.start()
        for move in moves:
            after = self.play(before, move)
            yield before, move, after
            before = after

    def replay(self, moves: Iterable[str]) -> S:
        state = self.start()
        for move in moves:
            state = self.play(state, move)
        return state

    def playout(
        self,
        state: S,
        policy: Callable[[S, tuple[str, ...]], str] | None = None,
        *,
        rng: random.Random | None = None,
        limit: int = MOVE_LIMIT,
    ) -> S:
        """Plays on from a state, and returns the state at the end, or after `limit` moves.

        Wherever a player has a choice, `policy(state, legal)` makes it, or else it is made at
        random. That and the dice come from `rng`, or else from the module `random`.
        """
        self._check_playout(state, policy, rng, limit)
        draw = rng.random if rng else random.random
        legal, odds, apply, throw = self.legal, self.odds, self.apply, Dice.drawing_from(draw).throw
        for _ in range(limit):
            seat = state.to_move
            if seat == CHANCE:
                move = throw(odds(state))
            elif seat == OVER:
                break
            elif len(moves := legal(state)) == 1:
                move = moves[0]
            elif policy is None:
                move = moves[floor(draw() * len(moves))]
            elif (move := policy(state, moves)) not in moves:
                allowed = listed(moves, "or")
                raise IllegalMoveError(f"the policy returned {move!r:.40}, and not {allowed}")
            state = apply(state, move)
        return state

    def _check_playout(self, state: Any, policy: Any, rng: Any, limit: Any) -> None:
        if not isinstance(state, type(self.start())) or len(state.scores) != self.seats:
            wanted, given = f"a state of {self.title} for {self.seats}, such as prompt.state", state
        elif policy is not None and not callable(policy):
            wanted, given = "a function of (state, legal) as its policy", policy
        elif rng is not None and not hasattr(rng, "random"):
            wanted, given = "a generator as its rng, such as random.Random(1)", rng
        elif not isinstance(limit, Integral) or int(limit) < 0:
            wanted, given = "a whole number from 0 as its limit", limit
        else:
            return
        raise AleaError(f"playout needs {wanted}, not {given!r:.40}")

    @property
    def has_default_options(self) -> bool:
        return self.options == settle(self.declared, {})

    # The game as a program without the rules sees it

    @abstractmethod
    def view(self, state: S) -> dict[str, Any]:
        """Returns the position in plain values: numbers, strings, lists and maps."""

    # The game in words

    @property
    @abstractmethod
    def goal(self) -> str:
        """Returns the game's aim in a few words for a heading, such as 'to 100'."""

    @abstractmethod
    def label(self, state: S, move: str) -> str:
        """Returns an action in words with its consequence, such as 'Stop for 19'."""

    @abstractmethod
    def situation(self, state: S, names: Names) -> str:
        """Returns what the player to move needs to hear before choosing, which may be nothing."""

    @abstractmethod
    def tell(self, before: S, move: str, after: S, names: Names) -> Iterator[str]:
        """Yields the sentences, if any, that a move adds to the story of the game."""

    def board(self, state: S, names: Names) -> list[str]:
        """Returns the whole position, in lines that can be read aloud."""
        return [f"{name}: {score}." for name, score in zip(names, state.scores, strict=True)]

    def result(self, state: S, names: Names) -> str:
        """Says who has won by the rules alone. `alea.results` also takes account of forfeits."""
        return who_won([names[seat] for seat in self.winners(state)]) + "."


AnyGame = Game[Any]


def who_won(winners: Names) -> str:
    if not winners:
        return "The game is not finished"
    return f"{winners[0]} wins" if len(winners) == 1 else f"{listed(winners)} share the win"


def maker_of(kind: type[T]) -> Callable[[tuple[Any, ...]], T]:
    """Returns a function that makes a NamedTuple from a tuple of all its fields.

    It takes half the time of `kind(*fields)`, which is a call in Python.
    """
    return MethodType(tuple.__new__, kind)


def put(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    """Returns a copy of a tuple with one place changed."""
    changed = list(values)
    changed[index] = value
    return tuple(changed)


def seats_after(seat: int, seats: int) -> tuple[int, ...]:
    """Returns the seats in playing order, from the next one round to `seat` itself."""
    return (*range(seat + 1, seats), *range(seat + 1))
