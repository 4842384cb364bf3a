"""What the bots and the coach need to know about one game. Each game's bot module has a Brain."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

from alea.errors import AleaError
from alea.game import OVER, AnyGame, State
from alea.options import Options
from alea_ai.estimate_errors import errors_for

if TYPE_CHECKING:
    from numpy.typing import NDArray


G = TypeVar("G", bound=AnyGame)
S = TypeVar("S", bound=State)

Strategy = dict[str, "NDArray[Any]"]  # in quotes, so that NumPy waits until it is needed
OnProgress = Callable[[float], None]  # told the part done, from 0 to 1


class Chart(NamedTuple):
    """A table of odds or pay-offs, for `alea odds`."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


class Evaluator(ABC, Generic[G, S]):
    """Gives the chance of winning, a shared win counting as its share. Threads may share one."""

    exact = False
    is_rough = False  # It stands in while the strategy is being built.

    def __init__(self, game: G) -> None:
        self.game = game

    @property
    def error(self) -> float:
        """Returns how far the difference between two moves' chances may be out."""
        if self.exact:
            return 0.0
        errors = errors_for(self.game.name, self.game.seats)
        return errors.rough if self.is_rough else errors.best

    def shares(self, state: S) -> Sequence[float]:
        """Returns every seat's chance in any state."""
        if state.to_move != OVER:
            return self.shares_in_play(state)
        winners = self.game.winners(state)
        share = 1 / len(winners)
        return [share if seat in winners else 0.0 for seat in range(self.game.seats)]

    @abstractmethod
    def shares_in_play(self, state: S) -> Sequence[float]:
        """Returns every seat's chance at a choice, or with dice in the air."""

    @abstractmethod
    def chances(self, state: S) -> dict[str, float]:
        """Returns the mover's chance after each legal move."""


class Brain(ABC, Generic[G, S]):
    version: ClassVar[int] = 1  # Raise it when `solve` changes, so that old strategies are rebuilt.
    # How far `easy`, `medium` and `hard` misjudge a move, in log-odds of winning.
    noise_by_level: ClassVar[tuple[float, float, float]]

    def __init__(self, game: G) -> None:
        self.game = game

    @property
    def exact(self) -> bool:
        """Returns whether the strategy gives the exact chances of this game."""
        return False

    @property
    def has_strategy(self) -> bool:
        """Returns whether the evaluator needs a strategy to be at its best."""
        return True

    @abstractmethod
    def expectations(self, state: S) -> dict[str, float]:
        """Returns the expected value of each legal move, from the odds of the dice alone."""

    def ev(self) -> Callable[[S], str]:
        """Returns the `choose` of the bot `ev`, which takes the best expected value."""

        def choose(state: S) -> str:
            legal = self.game.legal(state)
            if len(legal) == 1:
                return legal[0]
            values = self.expectations(state)
            return max(values, key=values.__getitem__)

        return choose

    def threshold(self, enough: int) -> Callable[[S], str]:
        """Returns the `choose` of the bot `threshold:N`."""
        raise AleaError(f"threshold:N means nothing in {self.game.title}: try ev")

    def habit(self) -> Callable[[S], str] | None:
        """Returns a `choose` for `easy` to follow mostly, if it would else be too strong."""
        return None

    def is_plausible_mistake(self, state: S, move: str) -> bool:
        """Returns whether a person might make this move by mistake."""
        return True

    @property
    def strategy_options(self) -> Options:
        """Returns all that `solve` depends on. Games that agree in these share a strategy."""
        return self.game.options

    @abstractmethod
    def solve(self, progress: OnProgress) -> Strategy:
        """Builds the strategy, which takes seconds."""

    @abstractmethod
    def evaluator(self, strategy: Strategy | None) -> Evaluator[G, S]:
        """Returns the evaluator.

        With no strategy yet, it is ready at once but gives rougher figures.
        """

    @abstractmethod
    def charts(self) -> list[Chart]: ...
