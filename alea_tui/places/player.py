"""One player as another sees them: their ratings, their games, and the way to challenge them."""

from datetime import UTC, datetime
from functools import partial
from urllib.parse import quote

from alea import protocol as p
from alea.client.challenges import describe_challenge
from alea.games import GAMES
from alea.text import counted, listed
from alea_tui.client.session import News, Session
from alea_tui.places.actions import Action, Ask, Effect, GoTo, Tell, Tone
from alea_tui.places.challenges import RESPONSES
from alea_tui.places.new_game.challenge_form import ChallengeForm
from alea_tui.places.place import ListPlace, Row, Words

_TONES = {"won": Tone.GOOD, "tied": Tone.PLAIN, "lost": Tone.BAD}


class PlayerPlace(ListPlace[p.RecentGame]):
    when_empty = "No finished games yet."

    def __init__(self, session: Session, player: p.Player) -> None:
        super().__init__(session)
        self._take(player)

    def _take(self, player: p.Player) -> None:
        self.player, self.items = player, player.recent
        self.address = f"player/{quote(player.name)}"

    @property
    def heading(self) -> str:
        return self.player.name

    @property
    def is_own(self) -> bool:
        return self.player.name == self.state.welcome.name

    @property
    def corner(self) -> str:
        player = self.player
        facts = {
            "you": self.is_own,
            "here now": player.is_here and not self.is_own,
            "not here": not player.is_here,
            "guest": player.guest,
            "muted": player.is_muted,
        }
        return " · ".join(fact for fact, holds in facts.items() if holds)

    @property
    def challenges(self) -> list[p.PendingChallenge]:
        """Returns those between the two players."""
        return [each for each in self.state.challenges if each.name == self.player.name]

    @property
    def record(self) -> str:
        player = self.player
        if not (player.won or player.tied or player.lost):
            return f"You have not played {player.name} yet."
        tied = f", tied {player.tied}" if player.tied else ""
        return f"Against {player.name} you have won {player.won}{tied} and lost {player.lost}."

    def paragraphs(self) -> list[Words]:
        ratings = [f"{GAMES[each.game].title} {each.rating}" for each in self.player.ratings]
        rated = f"Ratings: {', '.join(ratings)}." if ratings else "No rating yet."
        return [
            *(Words(describe_challenge(each), Tone.ACCENT) for each in self.challenges),
            Words(rated if self.is_own else f"{self.record} {rated}"),
        ]

    def sentences(self) -> list[str]:
        heading = [f"The latest {counted(len(self.items), 'game')}:"] if self.items else []
        games = [self.row(game).sentence for game in self.items] or [self.when_empty]
        facts = [words.text for words in self.paragraphs()]
        return [f"{self.heading}: {self.corner.replace(' ·', ',')}.", *facts, *heading, *games]

    def id_of(self, game: p.RecentGame) -> str:
        return str(game.ended)

    def row(self, game: p.RecentGame) -> Row:
        title, rivals = GAMES[game.game].title, listed(game.rivals)
        day = f"{datetime.fromtimestamp(game.ended, UTC):%Y-%m-%d}"
        return Row(
            Words(f"{title:<11}"),
            f"{title}, {game.outcome} against {rivals}, on {day}.",
            details=[
                Words(f"{game.outcome:<5}", _TONES[game.outcome]),
                Words(f"against {rivals}", Tone.MUTED, short=rivals),
            ],
            remarks=[Words(day, Tone.MUTED, short="")],
        )

    def actions(self) -> list[Action]:
        if self.is_own:
            return []
        responses = [
            Action(
                response.name,
                "Clear" if challenge.is_declined else response.label,
                response.key,
                response.request(challenge.id),
            )
            for challenge in self.challenges
            for response in RESPONSES
            if response.suits(challenge)
        ]
        may_challenge = all(challenge.is_declined for challenge in self.challenges)
        form = GoTo(ChallengeForm, self.player.name)
        is_muted = self.player.is_muted
        return [
            Action("challenge", "Challenge", "c", form, may_challenge),
            *responses,
            Action("mute", "Mute", "m", partial(self._mute, True), not is_muted),
            Action("unmute", "Unmute", "u", partial(self._mute, False), is_muted),
        ]

    async def _mute(self, on: bool) -> None:
        await self.session.ask(p.Mute(self.player.name, on))
        self._take(await self.session.ask(p.AskPlayer(self.player.name), p.Player))

    def follow(self, news: News) -> Effect:
        return Tell(news.text) if isinstance(news, p.Notice) and self.is_on_show else None


async def look_at_player(session: Session, name: str) -> GoTo:
    """Returns the way to a player's place. Raises AleaError if nobody has the name."""
    return GoTo(PlayerPlace, await session.ask(p.AskPlayer(name), p.Player))


def find_player_action(session: Session) -> Action:
    def look(name: str) -> Effect:
        return partial(look_at_player, session, name)

    ask = Ask("Player's name:", p.MAX_NAME, look, example="player Brutus")
    help = "somebody's ratings and games, and your record against them"
    is_online = not session.state.welcome.local
    return Action(
        "player", "Find a player", "f", ask, is_online, short="Find", help=help, takes="NAME"
    )
