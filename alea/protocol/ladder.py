"""The messages for ratings, and for the bots that stay in a lobby."""

import msgspec

from alea.protocol.turns import Event, Request


class AskTop(Request, frozen=True):
    pass


class Rank(msgspec.Struct, frozen=True):
    name: str
    rating: int
    games: int


class Top(Event, frozen=True):
    """Gives the leaderboards, each with the best first. Every field is keyed by game."""

    boards: dict[str, tuple[Rank, ...]]
    bots: dict[str, tuple[Rank, ...]] = msgspec.field(default_factory=dict)  # clients' bots
    rungs: dict[str, dict[str, int]] = msgspec.field(default_factory=dict)  # by level
    own: dict[str, Rank] = msgspec.field(default_factory=dict)  # the asker's, on a board or not


class Rated(Event, frozen=True):
    """Follows Ended, for each seat that the game counted for."""

    seat: int
    rating: int
    change: int


class LeaveLadder(Request, frozen=True):
    """Comes before a hint. It takes the game off the ladder or, once that is staked, resigns it."""


class Stay(Request, frozen=True):
    """Offers a bot as a rival: the hub may seat it for any challenge or rematch at this game."""

    game: str


class Resident(msgspec.Struct, frozen=True):
    """A bot that has sent Stay."""

    name: str
    game: str
    playing: bool


class Challenge(Request, frozen=True):
    """Starts a game with a resident. `game` tells apart several of one name."""

    name: str
    game: str = ""
