"""What a table wants done. Where an effect has a result, a method of the table takes it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from alea.game import State
from alea.protocol import Event, Prompt
from alea_server.table.member import Member
from alea_server.table.quiz import Learner, Reply
from alea_server.table.saved_table import SavedTable


class FetchQuestions(NamedTuple):
    """The runner fetches the pack and what this learner has seen, for `Table.put_question`."""

    learner: Learner


class Save(NamedTuple):
    """The runner stores this, and calls `Table.show`. The moves replace any from `first` on."""

    saved: SavedTable
    first: int
    moves: Sequence[str]
    seen: Sequence[tuple[Learner, str]]  # who has now seen which quiz item
    replies: Sequence[tuple[int, int, Reply]]  # after how many moves, and from which seat
    plays_on: bool  # it only adds moves to a game under way, whose seats are as last stored
    starts: bool  # the game begins with this
    late: Collection[int]  # seats whose clocks have just run out
    absent: Collection[int]  # seats whose players do not see this


class Tell(NamedTuple):
    """The runner delivers these events to a member."""

    member: Member
    events: Sequence[Event]


class AskBot(NamedTuple):
    """The runner asks a bot for its move, and gives that to `Table.hear_bot`."""

    spec: str
    name: str
    prompt: Prompt
    state: State
    seed: str | None


class WakeAt(NamedTuple):
    """The runner calls `Table.wake` at this time, and not at any named before.

    Infinity is never.
    """

    time: float


Effect = FetchQuestions | Save | Tell | AskBot | WakeAt
