"""The lobby. One line of chat repaints hundreds of these, so most of its panes are shared."""

from collections.abc import Callable
from functools import partial

from alea.client.phrases import rematch_offer, sentence
from alea.games import GAMES
from alea.protocol import (
    Join,
    Left,
    LeftClass,
    Lobby,
    QuickPlay,
    Refused,
    RematchOffered,
    SavedGame,
    Watch,
    Welcome,
    YourTurn,
)
from alea.text import counted
from alea_tui.client.history import unfinished_games
from alea_tui.client.session import News, Session
from alea_tui.games.art import SMALL, draw_word
from alea_tui.kit.grid import Pane, fit, wrap
from alea_tui.kit.keys import Key, moving_keys
from alea_tui.kit.layout import paragraph
from alea_tui.kit.listing import Listing
from alea_tui.kit.page import Page
from alea_tui.kit.shared import shared
from alea_tui.kit.theme import Ink
from alea_tui.screens.base import SessionPage
from alea_tui.screens.classroom.classes import ClassesPage
from alea_tui.screens.lobby.account import LONGEST_CODE, AccountPage
from alea_tui.screens.lobby.chat import paint_chat
from alea_tui.screens.lobby.leaderboards import LeaderboardPage
from alea_tui.screens.lobby.new_table import ServerForm
from alea_tui.screens.lobby.people import PeoplePage, paint_people
from alea_tui.screens.lobby.table_list import TableRow, paint_row, small_print, table_rows
from alea_tui.screens.missed import show_missed
from alea_tui.screens.past import PastGamesPage
from alea_tui.screens.saved import SavedPage, outdates_saved_games
from alea_tui.screens.settings import SettingsPage
from alea_tui.screens.training.banner import Banner
from alea_tui.screens.ways_back import sign_out_key

_WIDE, _TALL = 72, 22  # room for the list of people, and for the dice
_PEOPLE_WIDTH = 22


@shared
def _paint_name(pane: Pane) -> None:
    draw_word(pane, "ALEA", SMALL)


class LobbyPage(SessionPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._saved: list[SavedGame] = []
        self._rows: Listing[TableRow] = Listing(identity=lambda row: (row.verb, row.request))
        self._banner = Banner(self)
        self._fill()

    @property
    def heading(self) -> str:
        return f"Salve, {self.state.welcome.name}"

    @property
    def corner(self) -> str:
        lobby = self.state.lobby
        return f"{lobby.online} here · {counted(lobby.running, 'game')}" if lobby else ""

    def on_screen_resume(self) -> None:
        self.work(show_missed, self)
        self.work(self._banner.load)
        self.work(self._load_saved)

    async def _load_saved(self) -> None:
        self._saved = await unfinished_games(self.session)
        self._fill()

    def _fill(self) -> None:
        self._rows.fill(table_rows(self._saved, self.state.lobby))

    def follow(self, news: News) -> None:
        self._banner.follow(news)
        match news:
            case Lobby():
                self._fill()
            case Left() | LeftClass() if news.reason:
                self.tell(sentence(news.reason))
            case RematchOffered():
                self.tell(f"{rematch_offer(news.table)}.")
                self.work(self._load_saved)
            case Refused() if outdates_saved_games(news):
                self.work(self._load_saved)
            # A welcome may be another account's.
            case Welcome() | YourTurn() if self.is_active and self.is_mounted:
                self.on_screen_resume()

    def keys(self) -> list[Key]:
        def opener(page: Callable[[Session], Page]) -> Callable[[], None]:
            return lambda: self.open(page(self.session))

        return [
            *moving_keys(self._rows.move, 6, letters=False),
            Key("enter space", None, self._take_chosen),
            *self._banner.keys(),
            Key("p", "Quick play", partial(self.session.sit, QuickPlay())),
            Key("n", "New", opener(ServerForm)),
            Key("j", "Join", partial(self._ask_for_code, "join", Join)),
            Key("w", "Watch", partial(self._ask_for_code, "watch", Watch)),
            Key("c", "Chat", self.chat),
            Key("h", "Who", opener(PeoplePage)),
            Key("t", "Top", opener(LeaderboardPage)),
            sign_out_key(self),  # A phone must scroll for the last of these.
            Key("s", "Saved", opener(SavedPage), when=bool(self._saved)),
            Key("g", "Past games", opener(PastGamesPage)),
            Key("l", "Class", opener(ClassesPage)),
            Key("a", "Account", opener(AccountPage)),
            Key("o", "Settings", opener(SettingsPage)),
            Key("?", "Rules", self._show_rules),
            Key("q", "Quit", self.close),
        ]

    def close(self) -> None:
        self.app.exit()

    def _take_chosen(self) -> None:
        if self._rows.has_slipped:
            self._rows.point(0)
            self.tell("That table has just started or closed.")
        else:
            self._take_row(self._rows.item)

    def _take_row(self, row: TableRow) -> None:
        if row.request:
            self.session.sit(row.request)
        else:
            self.open(ServerForm(self.session))

    def _ask_for_code(self, verb: str, request: type[Join | Watch]) -> None:
        """Not by `sit`, since a private code may lead to an account and no seat."""
        send = self.session.send
        self.read_line(f"Code to {verb}:", LONGEST_CODE, lambda code: send(request(code)))

    def _show_rules(self) -> None:
        """Those of the table under the cursor, or else the list of games to pick from."""
        if table := self._rows.item.table:
            self.show_rules(GAMES[table.game])
        else:
            self.open(games := LeaderboardPage(self.session))
            games.tell("Pick a game and press Enter for its rules.")

    def paint(self, pane: Pane) -> None:
        top = self._paint_greeting(pane)
        self._banner.paint(pane.part(1, top, pane.width - 2, 1))
        pane = pane.part(0, top + 1)
        if pane.width >= _WIDE:
            people = pane.part(pane.width - _PEOPLE_WIDTH, 0)
            people.on_click("h")
            paint_people(people, self.state)
            pane = pane.part(0, 0, pane.width - _PEOPLE_WIDTH)
        # By the window's height, so that the list stays put when a note or the typing line comes.
        height = self.window.height
        rows = min(max(len(self._rows) + 2, height // 3), height * 9 // 20 - 1)
        self._paint_tables(pane.part(0, 0, height=rows))
        if pane.height - rows >= 3:
            paint_chat(pane.part(0, rows), self.state.chat, self.chat)

    def _paint_greeting(self, pane: Pane) -> int:
        """Gives the rows used."""
        welcome = self.state.welcome
        grand = pane.width >= _WIDE and self.window.height >= _TALL
        x = 2 + len("ALEA") * (SMALL.width + 1) if grand else 1
        if grand:
            _paint_name(pane.part(0, 0, x, SMALL.height))
        words = pane.part(x, 0, pane.width - x - 1, SMALL.height)
        greeting = welcome.greeting or ("Six Roman dice games. The die is cast!" if grand else "")
        guest = bool(welcome.guest_code)
        rows = min(len(wrap(greeting, words.width)), words.height - guest)
        y = int(grand and rows + guest < SMALL.height)
        y += paragraph(words.part(0, y, height=rows), greeting)
        if guest:
            line = words.part(0, y, height=1)
            line.on_click("a")
            end = line.spans(0, 0, ("Guest code ", Ink.MUTED), (welcome.guest_code, Ink.STRONG))
            line.spans(
                end + 2, 0, ("a", Ink.GOLD), (fit(" Keep a name", line.width - end - 3), Ink.MUTED)
            )
        return SMALL.height if grand else y + guest

    def _paint_tables(self, pane: Pane) -> None:
        inside, rows = pane.frame("Tables"), self._rows
        for line, row, chosen in rows.rows(pane.part(1, 1, pane.width - 3, inside.height), pane):
            line.on_click(partial(self._take_row, row))
            paint_row(line.part(1, 0), row, chosen)
        if len(rows) + 2 <= inside.height and not any(row.table for row in rows.items):
            inside.write(1, len(rows) + 1, "No tables yet. Open the first!", Ink.MUTED)
        if table := rows.item.table:
            words = f" {fit(small_print(table), pane.width - 6)} "
            pane.write(2, pane.height - 1, words, Ink.MUTED)
