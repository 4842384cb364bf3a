"""The time that an author's bot is given."""

from typing import NamedTuple

from alea.errors import AleaError

MOVE_SECONDS = 2.0
START_SECONDS = 10.0
MAX_SECONDS = 3600


class BotLimits(NamedTuple):
    """What a bot runs under."""

    move_seconds: float = MOVE_SECONDS
    start_seconds: float = START_SECONDS
    trace: bool = False

    @classmethod
    def checked(cls, move: float | None, start: float | None, trace: bool) -> "BotLimits":
        for seconds in (move, start):
            if seconds is not None and not 0 < seconds <= MAX_SECONDS:
                raise AleaError(f"a bot's time must be above 0 and at most {MAX_SECONDS} seconds")
        return cls(move or MOVE_SECONDS, start or START_SECONDS, trace)
