"""A server's lobby."""

from collections.abc import Callable
from functools import partial

from alea import protocol as p
from alea.client.challenges import describe_challenge
from alea.client.phrases import rematch_offer, resident, sentence
from alea.errors import AleaError
from alea.games import GAMES, find_game
from alea.text import counted
from alea_tui.client.session import News, Session
from alea_tui.places.account import LONGEST_CODE, AccountPlace, sign_out_action
from alea_tui.places.actions import (
    Action,
    Ask,
    Choose,
    Effect,
    ForRow,
    GoTo,
    Option,
    Tell,
    WithText,
)
from alea_tui.places.challenges import RESPONSES, Response
from alea_tui.places.classroom.classes import ClassesPlace
from alea_tui.places.course.courses import learn_action
from alea_tui.places.events.entrance import GROUP_CODE, way_into_group
from alea_tui.places.events.listing import events_action
from alea_tui.places.invitation import code_in
from alea_tui.places.leaderboards import LeaderboardPlace, top_action
from alea_tui.places.lobby_rows import LobbyRow, challenge_rows, describe_table, lobby_rows
from alea_tui.places.new_game.challenge_form import ChallengeForm
from alea_tui.places.new_game.table_form import TableForm
from alea_tui.places.people import PeoplePlace, chat_action
from alea_tui.places.place import Row, Words
from alea_tui.places.player import find_player_action, look_at_player
from alea_tui.places.rules import rules_action, show_rules
from alea_tui.places.settings import settings_action
from alea_tui.places.six_games import choose_game
from alea_tui.places.start import StartPlace, past_games_action, quit_action
from alea_tui.places.training import daily_action, train_action

_NEW_HELP = (
    "open a table for those who have its code, as in: new centurion target=50 seats=3 bot=easy "
    "clock=1day rated=no; with the word public it is listed, and quick play sits there"
)
_TEACH_HELP = (
    "open a class, as in: teach dado-romano seats=4 each_round=100 (or quiz, or no) rounds=12, "
    "or: teach quiz=NAME"
)


class LobbyPlace(StartPlace[LobbyRow]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._fill()

    @property
    def heading(self) -> str:
        return f"Salve, {self.state.welcome.name}"

    @property
    def corner(self) -> str:
        lobby = self.state.lobby
        return f"{lobby.online} here · {counted(lobby.running, 'game')}" if lobby else ""

    @property
    def lobby(self) -> p.Lobby:
        return self.state.lobby or p.Lobby((), (), 0, 0)

    def id_of(self, row: LobbyRow) -> str:
        return row.id

    def row(self, row: LobbyRow) -> Row:
        if row.challenge:
            return Row(Words(row.verb), describe_challenge(row.challenge))
        about = describe_table(row.table) if row.table else row.detail
        return Row(Words(row.verb), f"{row.verb}: {about}")

    def sentences(self) -> list[str]:
        tables = [*map(describe_table, self.lobby.tables)] or ["No public tables."]
        return [*map(describe_challenge, self.state.challenges), *tables]

    async def load(self) -> None:
        await super().load()
        self._fill()

    def _fill(self) -> None:
        challenges = challenge_rows(self.state.challenges)
        self.items = [*challenges, *lobby_rows(self.saved, self.state.lobby)]

    def open_row(self, row: LobbyRow) -> Effect:
        """A challenge's row only shows its player, so that a stray Enter accepts nothing."""
        if row.challenge:
            return partial(look_at_player, self.session, row.challenge.name)
        return row.effect

    def _respond(self, response: Response) -> Action:
        for_row = ForRow(
            lambda row: response.request(row.challenge.id),
            suits=lambda row: response.suits(row.challenge),
        )
        return response.action(self.state, for_row)

    def follow(self, news: News) -> Effect:
        match news:
            case p.Lobby():
                self._fill()
            case p.Left() | p.LeftClass() | p.LeftEvent() if news.reason:
                return Tell(sentence(news.reason))
            case p.Challenges():
                self._fill()
                return self.load  # One of days may have become a game.
            case p.RematchOffered():
                return [Tell(f"{rematch_offer(news.table)}."), self.load]
            # A welcome may be another account's.
            case p.Welcome() | p.YourTurn() if self.is_on_show:
                return self.arrive()
        return super().follow(news)

    def actions(self) -> list[Action]:
        return [
            Action(
                "sit",
                "Sit down",
                "enter space",
                ForRow(self.open_row),
                help="choose from all that you could sit down to",
            ),
            *map(self._respond, RESPONSES),
            learn_action(),
            daily_action(),
            train_action(),
            Action(
                "quick",
                "Quick play",
                "p",
                p.QuickPlay(),
                help="sit at a waiting table, or else play a bot",
                takes="[GAME]",
                typed=WithText(lambda game: p.QuickPlay(game and find_game(game).name)),
            ),
            Action(
                "new",
                "New table",
                "n",
                GoTo(TableForm),
                short="New",
                help=_NEW_HELP,
                takes="GAME [OPTIONS]",
            ),
            Action(
                "join",
                "Join a table",
                "j",
                Ask("Code to join:", LONGEST_CODE, self._join),
                short="Join",
                help="sit at a table or enter an event; a guest's code or a link code signs you in",
                takes="CODE",
                typed=lambda: self._choose_table("open", self._join),
            ),
            Action(
                "watch",
                "Watch a game",
                "w",
                Ask("Code to watch:", LONGEST_CODE, _watch),
                short="Watch",
                help="follow a game",
                takes="CODE",
                typed=lambda: self._choose_table("playing", _watch),
            ),
            chat_action(self.state),
            Action("who", "Who is here", "h", GoTo(PeoplePlace), short="Who"),
            find_player_action(self.session),
            top_action(),
            sign_out_action(self.state),
            self.saved_action(),
            past_games_action(),
            Action(
                "teach",
                "Teach a class",
                "l",
                GoTo(ClassesPlace),
                short="Class",
                help=_TEACH_HELP,
                takes="[GAME] [OPTIONS]",
            ),
            events_action(),
            Action("account", "Account", "a", GoTo(AccountPlace), help="how your name is kept"),
            settings_action(),
            rules_action(ForRow(self._show_rules)),
            quit_action(),
        ]

    def _show_rules(self, row: LobbyRow) -> Effect:
        if row.table:
            return show_rules(GAMES[row.table.game])
        if self.session.input == "buttons":
            return choose_game("", show_rules)
        return GoTo(LeaderboardPlace, note="Pick a game and press Enter for its rules.")

    def _choose_table(self, status: str, then: Callable[[str], Effect]) -> Effect:
        tables = [table for table in self.lobby.tables if table.status == status]
        options = [Option(describe_table(table), table.code) for table in tables]
        return Choose("Which table?", options, then, or_type="a table's code")

    def challenge(self, text: str) -> Effect:
        """Challenges whoever is named, or else asks which bot.

        A bot has its author's name. If the words fit the bot and its author is here, this asks.
        """
        name, _, rest = text.partition(" ")
        if not name:
            return self._choose_bot()
        if "=" in rest or not self._has_bot(name, rest):
            return ChallengeForm(self.session, name).typed(rest)
        others = (one.name for one in self.lobby.people if one.name != self.state.welcome.name)
        if name.casefold() not in map(str.casefold, others):
            note = f"This is {name}'s bot. To challenge the person, type player {name}."
            return [Tell(note), _challenge_bot(text)]

        def challenge_either(choice: str) -> Effect:
            if choice == "bot":
                return _challenge_bot(text)
            if choice == "person":
                return ChallengeForm(self.session, name).typed(rest)
            raise AleaError("choose the person or the bot")

        options = [Option(f"{name} in person", "person"), Option(f"{name}'s bot", "bot")]
        return Choose("Challenge whom?", options, challenge_either)

    def _has_bot(self, name: str, game: str) -> bool:
        """Says whether a bot of this name stays in the lobby for this game, or for any."""
        games = [bot.game for bot in self.lobby.residents if bot.name.casefold() == name.casefold()]
        return bool(games) and (not game or find_game(game).name in games)

    def _choose_bot(self) -> Choose:
        if not self.lobby.residents:
            raise AleaError("nobody's bot is in the lobby just now; for a person, add their name")
        options = [Option(resident(bot), f"{bot.name} {bot.game}") for bot in self.lobby.residents]
        return Choose("Which bot?", options, _challenge_bot)

    def _join(self, text: str) -> Effect:
        if "/watch/" in text:
            return _watch(text)
        code = code_in(text)
        if len(code) == GROUP_CODE:
            return partial(way_into_group, self.session, code)
        return p.Join(code)


def _watch(text: str) -> Effect:
    return p.Watch(code_in(text))


def _challenge_bot(text: str) -> p.Challenge:
    name, _, game = text.partition(" ")
    return p.Challenge(name, game)
