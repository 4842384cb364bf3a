"""The messages for looking at a player, and for challenges between people."""

from typing import Literal

import msgspec

from alea.protocol.tables import Open, TableInfo
from alea.protocol.turns import Event, Request

Outcome = Literal["won", "tied", "lost"]


class AskPlayer(Request, frozen=True):
    name: str


class PlayerRating(msgspec.Struct, frozen=True):
    game: str
    rating: int
    games: int


class RecentGame(msgspec.Struct, frozen=True):
    """This is a finished game as anybody may see it, and so it has no code."""

    game: str
    ended: float  # seconds since 1970
    outcome: Outcome
    rivals: tuple[str, ...]


class Player(Event, frozen=True):
    """Answers AskPlayer. Practice and the games of classes and events are in none of it."""

    name: str
    guest: bool = False
    is_here: bool = False
    is_muted: bool = False  # by the asker
    ratings: tuple[PlayerRating, ...] = ()
    recent: tuple[RecentGame, ...] = ()  # the latest first
    # These count the asker's results in the games that both have played.
    won: int = 0
    tied: int = 0
    lost: int = 0


class ChallengePlayer(Request, frozen=True):
    """Offers somebody a game for two. It replaces the sender's earlier challenge to them."""

    name: str
    table: Open


class AcceptChallenge(Request, frozen=True):
    """Starts the game, and seats the sender. In a live game it seats the challenger too."""

    id: int


class DeclineChallenge(Request, frozen=True):
    id: int


class WithdrawChallenge(Request, frozen=True):
    """Takes back one's own challenge, or clears away one that was declined."""

    id: int


class PendingChallenge(msgspec.Struct, frozen=True):
    id: int
    name: str  # of the other player
    is_own: bool  # The client has sent it.
    table: TableInfo  # as it would be, with no code
    expires: float  # seconds since 1970
    is_declined: bool = False  # Only its sender still sees it.


class Challenges(Event, frozen=True):
    """Lists a player's challenges, the oldest first, whenever they differ from the last list."""

    pending: tuple[PendingChallenge, ...]
    news: tuple[str, ...] = ()  # sentences on what has changed
