"""The six games, each with its ladder, its rules and a way to play it."""

from collections.abc import Iterator

from alea import protocol as p
from alea.client.ladder import BoardRow, board
from alea.games import GAMES
from alea.ladder import usual_options
from alea.text import counted
from alea_tui.client.session import Session
from alea_tui.places.actions import Action, Effect, ForRow, GoTo, Tell
from alea_tui.places.player import find_player_action
from alea_tui.places.rules import rules_action, show_rules
from alea_tui.places.six_games import GameType, SixGamesPlace


class LeaderboardPlace(SixGamesPlace):
    heading = "Games and leaderboards"
    address = "top"

    def __init__(self, session: Session, game_name: str = "", note: str = "") -> None:
        super().__init__(session, game_name)
        self._top: p.Top | None = None
        self._note = note

    async def load(self) -> None:
        self._top = await self.session.ask(p.AskTop(), p.Top)

    def arrive(self) -> Effect:
        return [self.load, Tell(self._note) if self._note else None]

    @property
    def has_bots(self) -> bool:
        """Whether authors' bots have been rated, who have boards of their own."""
        return bool(self._top and any(self._top.bots.values()))

    def ranks(self, game: GameType, of_bots: bool = False) -> list[BoardRow]:
        return board(self._top, game.name, of_bots) if self._top else []

    def advice(self, game: GameType) -> str:
        is_unrated = self._top and game.name not in self._top.own
        return "Finish a game with no hint to be rated." if is_unrated else ""

    def sentences(self) -> list[str]:
        return list(self._boards())

    def _boards(self) -> Iterator[str]:
        for name, game in GAMES.items():
            yield f"{game.title}:"
            yield from map(_describe, self.ranks(game))
            if self._top and self._top.bots.get(name):
                yield f"{game.title}, for bots:"
                yield from map(_describe, self.ranks(game, of_bots=True))

    def actions(self) -> list[Action]:
        play = ForRow(self._play)
        return [
            Action("play", "Play it", "p", play, help="play for its ladder", takes="[GAME]"),
            rules_action(ForRow(show_rules), key="? enter"),
            find_player_action(self.session),
        ]

    def _play(self, game: GameType) -> Effect:
        if not self.state.welcome.local:
            return p.QuickPlay(game.name)
        bots = (self.state.settings.level_for(game.name),)
        return p.Open(game.name, usual_options(game), bots=bots, start=True)


def top_action(short: str = "Top", effect: Effect = None) -> Action:
    """With an `effect`, its key has that one, and only its command leads straight to the boards."""
    boards, help = GoTo(LeaderboardPlace), "the ladder of each game"
    return Action(
        "top", "Leaderboards", "t", effect or boards, short=short, help=help, typed=boards
    )


def _describe(row: BoardRow) -> str:
    if row.games is None:
        return f"  The {row.name} bot, rated {row.rating}"
    place = f"{row.place}. " if row.place else ""
    return f"  {place}{row.name}, rated {row.rating} after {counted(row.games, 'game')}"
