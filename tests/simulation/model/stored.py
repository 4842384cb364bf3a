"""What the model is shown of the store, in plain values."""

from dataclasses import dataclass, field
from typing import NamedTuple

from alea.protocol import REMOTE


class StoredSeat(NamedTuple):
    account: int | None
    bot: str
    covered: bool
    name: str

    @property
    def is_built_in(self):
        return self.bot not in ("", REMOTE)


class StoredGame(NamedTuple):
    code: str
    game: str
    options: dict
    clock: int
    given: int
    class_code: str
    event_code: str
    has_own_quiz: bool
    may_be_rated: bool
    is_private: bool
    seats: list[StoredSeat]
    moves: list[str]
    status: str
    is_rated: bool
    is_on_ladder: bool
    invited: list[int]
    stand_ins: list[int]
    forfeits: tuple[int, ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    follows: str
    first_to: int
    games_in_turn: list[str]


@dataclass
class Commit:
    """All that one commit has touched, as it is now. None stands for what was deleted."""

    games: dict[str, StoredGame | None] = field(default_factory=dict)
    guests: dict[int, bool | None] = field(default_factory=dict)  # whether each account is one
    teachers: dict[str, int | None] = field(default_factory=dict)  # by class
    hosts: dict[str, int | None] = field(default_factory=dict)  # by event
    ratings: dict | None = None  # every rating, if any was touched
