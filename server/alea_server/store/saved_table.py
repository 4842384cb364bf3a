"""All that is stored about a game besides its moves."""

import msgspec

from alea.game import AnyGame
from alea.games import new_game
from alea.options import Value
from alea.protocol import Seat, TableInfo
from alea.protocol.tables import Status


class Terms(msgspec.Struct, frozen=True):
    """What was agreed when the table opened."""

    game: str
    options: dict[str, Value]
    bots: tuple[str, ...]
    private: bool = False
    clock: int = 0
    quiz: str = ""
    seed: int | None = None
    manual_dice: bool = False
    refereed: bool = False
    rematch: bool = False  # starts by itself once everybody has come


class Course(msgspec.Struct):
    """What changes as the game goes on. Scores and winners are copies, for lists of games."""

    status: Status = "open"
    rated: bool = False
    played: float = 0
    last_round: bool = False
    asked: tuple[int, str] | None = None  # after how many moves which quiz item was put
    dropped: set[int] = msgspec.field(default_factory=set)  # seats away only by a lost link
    scores: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()


class Chair(msgspec.Struct):
    """A seat as the hub knows it."""

    name: str = ""
    account: int | None = None
    bot: str = ""
    covered: bool = False
    left_at: float = 0  # when its player walked out on the others; 0 once they are together again


class Sheet(msgspec.Struct):
    code: str
    terms: Terms
    chairs: list[Chair]
    course: Course = msgspec.field(default_factory=Course)
    updated: float = 0

    def new_game(self) -> AnyGame:
        return new_game(self.terms.game, len(self.chairs), self.terms.options)

    def seats_of(self, account: int) -> tuple[int, ...]:
        return tuple(seat for seat, chair in enumerate(self.chairs) if chair.account == account)

    def info(self) -> TableInfo:
        """The table as clients see it, less what only a live one knows."""
        terms, course = self.terms, self.course
        return TableInfo(
            self.code,
            terms.game,
            terms.options,
            tuple(Seat(chair.name, _public(chair.bot)) for chair in self.chairs),
            course.status,
            private=terms.private,
            rated=course.rated,
            clock=terms.clock,
            manual_dice=terms.manual_dice,
            refereed=terms.refereed,
            seed=terms.seed,
        )


def _public(bot: str) -> str:
    """An author's bot without its path or its command."""
    return bot if bot.startswith("threshold") else bot.partition(":")[0]
