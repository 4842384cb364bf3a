"""What an author's bot is given: time, and for a competition's entry memory and files too."""

from numbers import Integral
from typing import NamedTuple

from alea.errors import AleaError

MOVE_SECONDS = 2.0
START_SECONDS = 10.0
MAX_SECONDS = 3600
SLOWEST_MOVES_OF_A_GAME = 60  # An entry's time for a game is, by default, that of so many moves.
MEMORY_MEGABYTES = 2000
MEMORY_RANGE = range(50, 500_001)


class BotLimits(NamedTuple):
    """What a bot runs under. The last three are only for a competition's entries."""

    move_seconds: float = MOVE_SECONDS
    start_seconds: float = START_SECONDS
    trace: bool = False
    game_seconds: float = SLOWEST_MOVES_OF_A_GAME * MOVE_SECONDS
    memory_megabytes: int = MEMORY_MEGABYTES
    is_confined: bool = True

    @classmethod
    def checked(
        cls,
        move: float | None,
        start: float | None,
        trace: bool,
        game: float | None = None,
        memory: int | None = None,
        unconfined: bool = False,
    ) -> "BotLimits":
        """Returns the limits, with a default for each None. Raises AleaError if out of range."""
        for seconds in (move, start, game):
            if seconds is not None and not 0 < seconds <= MAX_SECONDS:
                raise AleaError(f"a bot's time must be above 0 and at most {MAX_SECONDS} seconds")
        if memory is not None and not (isinstance(memory, Integral) and memory in MEMORY_RANGE):
            least, most = MEMORY_RANGE[0], MEMORY_RANGE[-1]
            raise AleaError(
                f"an entry's memory must be from {least} to {most:,} MB, not {memory!r}"
            )
        move = move or MOVE_SECONDS
        return cls(
            move,
            start or START_SECONDS,
            trace,
            game or SLOWEST_MOVES_OF_A_GAME * move,
            int(memory or MEMORY_MEGABYTES),
            is_confined=not unconfined,
        )
