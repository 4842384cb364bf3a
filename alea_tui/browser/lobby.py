"""The front page, and the pages that it leads to."""

from functools import lru_cache
from typing import Any

from markupsafe import Markup

from alea.client import phrases
from alea.client import training as training_words
from alea.client.challenges import describe_challenge, received
from alea.games import GAMES
from alea.protocol import DAILY_PUZZLES
from alea_tui.browser.page import AnyPage, ListPage, Page
from alea_tui.places import missed
from alea_tui.places.account import AccountPlace
from alea_tui.places.games import PastPlace, SavedPlace
from alea_tui.places.leaderboards import LeaderboardPlace
from alea_tui.places.lobby import LobbyPlace
from alea_tui.places.lobby_rows import LobbyRow
from alea_tui.places.missed import MissedPlace
from alea_tui.places.people import PeoplePlace
from alea_tui.places.place import Place
from alea_tui.places.player import PlayerPlace


@lru_cache(32)
def _shared_briefly(macro: Any, *arguments: Any) -> Markup:
    """Does as `shared`, for the long lists that the next Lobby event makes useless."""
    return Markup(macro(*arguments))


class LobbyPage(ListPage[LobbyPlace]):
    template = "lobby.html"
    games = tuple(GAMES.values())
    daily_puzzles = DAILY_PUZZLES
    phrases, training_words = phrases, training_words
    shared_briefly = staticmethod(_shared_briefly)

    challenge_rows: tuple[LobbyRow, ...] = ()
    own_rows: tuple[LobbyRow, ...] = ()
    public_rows: tuple[LobbyRow, ...] = ()

    def catch_up(self) -> None:
        super().catch_up()
        self.challenge_rows = tuple(row for row in self.place.items if row.challenge)
        self.own_rows = tuple(row for row in self.place.items if row.is_own)
        self.public_rows = tuple(row for row in self.place.items if row.is_public)

    @property
    def is_awaited(self) -> bool:
        return self.posed is not None or any(row.is_urgent for row in self.own_rows)

    @property
    def posed(self) -> object:
        """A challenge comes unasked, perhaps under a finger that was on its way elsewhere."""
        return [challenge.id for challenge in received(self.state.challenges)] or None

    @property
    def title(self) -> str:
        """A hidden tab shows that somebody is waiting for the player."""
        urgent = dict.fromkeys(row.verb for row in self.own_rows if row.is_urgent)
        return " · ".join(urgent) or self.place.heading


class PeoplePage(ListPage[PeoplePlace]):
    template = "people.html"


class PlayerPage(ListPage[PlayerPlace]):
    template = "player.html"
    games = GAMES
    describe_challenge = staticmethod(describe_challenge)

    @property
    def posed(self) -> object:
        """Accept may come to lie where Challenge was."""
        return [challenge.id for challenge in received(self.place.challenges)] or None

    @property
    def moment(self) -> object:
        return self.posed


class LeaderboardPage(ListPage[LeaderboardPlace]):
    template = "leaderboards.html"


class SavedPage(ListPage[SavedPlace]):
    template = "saved.html"


class PastPage(ListPage[PastPlace]):
    template = "past.html"
    games = GAMES


class AccountPage(Page[AccountPlace]):
    template = "account.html"


class MissedPage(Page[MissedPlace]):
    template = "missed.html"
    words = missed

    @property
    def may_go_back(self) -> bool:
        """The only way on is to have read it."""
        return False

    @property
    def posed(self) -> object:
        """It comes unasked, and further news may take the place of what was read."""
        return tuple(self.state.missed)

    @property
    def moment(self) -> object:
        return self.posed


PAGES: dict[type[Place], type[AnyPage]] = {
    AccountPlace: AccountPage,
    LeaderboardPlace: LeaderboardPage,
    LobbyPlace: LobbyPage,
    MissedPlace: MissedPage,
    PastPlace: PastPage,
    PeoplePlace: PeoplePage,
    PlayerPlace: PlayerPage,
    SavedPlace: SavedPage,
}
