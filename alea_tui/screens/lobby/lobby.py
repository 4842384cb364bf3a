"""The lobby. One chat line reaches hundreds of these, so it is a single canvas."""

from collections import deque

from textual.binding import Binding

from alea.client.chat import LOG_LINES, Line
from alea.client.phrases import sentence
from alea.games import GAMES
from alea.protocol import (
    AskGames,
    Event,
    Games,
    Join,
    Left,
    Notice,
    QuickPlay,
    Said,
    SavedGame,
    Watch,
    Welcome,
)
from alea.text import counted
from alea_tui.games.art import SMALL, draw_word
from alea_tui.kit.grid import Pane, fit, wrap
from alea_tui.kit.layout import Window, clamp, paragraph, scroll_bar
from alea_tui.kit.line_editor import Entry
from alea_tui.kit.theme import Ink
from alea_tui.screens.lobby.account import LONGEST_CODE, AccountScreen
from alea_tui.screens.lobby.chat import paint_chat
from alea_tui.screens.lobby.leaderboards import LeaderboardScreen
from alea_tui.screens.lobby.offers import Offer, offers, paint_offer, small_print
from alea_tui.screens.lobby.people import PeopleScreen, paint_people
from alea_tui.screens.lobby.typing_page import TypingPage
from alea_tui.screens.saved import SavedScreen

_WIDE, _TALL = 72, 22  # room for the list of people, and for the dice
_PEOPLE_WIDTH = 22


class LobbyScreen(TypingPage):
    BINDINGS = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("pageup", "move(-6)"),
        Binding("pagedown", "move(6)"),
        Binding("enter,space", "take"),
        Binding("p", "quick", "Quick play"),
        Binding("n", "new", "New"),
        Binding("j", "ask_code('join')", "Join"),
        Binding("w", "ask_code('watch')", "Watch"),
        Binding("c", "chat", "Chat"),
        Binding("h", "people", "Who"),
        Binding("t", "top", "Top"),
        Binding("s", "saved", "Saved"),
        Binding("g", "games", "Past games"),
        Binding("a", "account", "Account"),
        Binding("o", "settings", "Settings"),
        Binding("question_mark", "rules", "Rules", key_display="?"),
        Binding("q", "app.quit", "Quit"),
        Binding("escape", "cancel"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._chat: deque[Line] = deque(maxlen=LOG_LINES)
        self._saved: tuple[SavedGame, ...] = ()
        self._chosen = ""  # an offer's action; the first offer until the cursor is moved
        self._window = Window()
        self._welcome: Welcome | None = None

    @property
    def heading(self) -> str:
        return f"Salve, {self.alea.welcome.name}"

    @property
    def aside(self) -> str:
        lobby = self.alea.lobby
        return f"{lobby.online} here · {counted(lobby.running, 'game')}" if lobby else ""

    def on_mount(self) -> None:
        self._ask_for_saved_games()

    def _ask_for_saved_games(self) -> None:
        if self._welcome != self.alea.welcome:
            self._welcome = self.alea.welcome
            self.alea.link.send(AskGames(finished=False))

    def hear(self, event: Event) -> None:
        match event:
            case Said():
                self._chat.append(Line(event.text, event.name))
            case Notice():
                self._chat.append(Line(event.text))
            case Left() if event.reason:
                self.note = (sentence(event.reason), Ink.GOLD)
            case Games(finished=False, skip=0):
                self._saved = event.games
            case Welcome():
                self._ask_for_saved_games()
        super().hear(event)

    def _offers(self) -> tuple[list[Offer], int]:
        """With the cursor's place among them."""
        found = offers(self._saved, self.alea.lobby.tables if self.alea.lobby else ())
        return found, next((i for i, offer in enumerate(found) if offer.action == self._chosen), 0)

    def move(self, rows: int) -> None:
        found, cursor = self._offers()
        self._chosen = found[clamp(cursor + rows, len(found))].action

    async def action_take(self) -> None:
        found, cursor = self._offers()
        if self._chosen in ("", found[cursor].action):
            await self.run_action(found[cursor].action)
        else:
            self._chosen, self.note = "", ("That table has just started or closed.", Ink.GOLD)

    def action_quick(self) -> None:
        self.alea.sit(QuickPlay())

    def action_new(self) -> None:
        self.alea.show_new_game()

    def action_join(self, code: str) -> None:
        self.alea.sit(Join(code))

    def action_watch(self, code: str) -> None:
        self.alea.sit(Watch(code))

    def action_ask_code(self, verb: str) -> None:
        """Not by `sit`, since a private code may lead to an account and no seat."""
        request, send = Join if verb == "join" else Watch, self.alea.link.send
        self.entry = Entry(f"Code to {verb}:", LONGEST_CODE, lambda code: send(request(code)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "saved" or bool(self._saved)

    def action_saved(self) -> None:
        self.app.push_screen(SavedScreen())

    def action_people(self) -> None:
        self.app.push_screen(PeopleScreen())

    def action_top(self) -> None:
        self.app.push_screen(LeaderboardScreen())

    def action_games(self) -> None:
        self.alea.show_past_games()

    def action_account(self) -> None:
        self.app.push_screen(AccountScreen())

    def action_settings(self) -> None:
        self.alea.show_settings()

    def action_rules(self) -> None:
        """Those of the table under the cursor, or else the list of games to pick from."""
        found, cursor = self._offers()
        if table := found[cursor].table:
            self.alea.show_rules(GAMES[table.game])
        else:
            self.app.push_screen(LeaderboardScreen(for_rules=True))

    def paint_body(self, pane: Pane) -> None:
        pane = pane.part(0, self._paint_greeting(pane))
        if pane.width >= _WIDE:
            people = pane.part(pane.width - _PEOPLE_WIDTH, 0)
            people.on_click("people")
            paint_people(people, self.alea)
            pane = pane.part(0, 0, pane.width - _PEOPLE_WIDTH)
        found, cursor = self._offers()
        # By the window's height, so that the list stays put when a note or the typing line comes.
        rows = min(
            max(len(found) + 2, self.canvas.grid.height // 3), self.canvas.grid.height * 9 // 20 - 1
        )
        self._paint_offers(pane.part(0, 0, height=rows), found, cursor)
        if pane.height - rows >= 3:
            paint_chat(pane.part(0, rows), self._chat)

    def _paint_greeting(self, pane: Pane) -> int:
        """Gives the rows used."""
        welcome = self.alea.welcome
        grand = pane.width >= _WIDE and self.canvas.grid.height >= _TALL
        x = 2 + len("ALEA") * (SMALL.width + 1) if grand else 1
        if grand:
            draw_word(pane.part(0, 0, x), "ALEA", SMALL)
        words = pane.part(x, 0, pane.width - x - 1, SMALL.height)
        greeting = welcome.greeting or ("Six Roman dice games. The die is cast!" if grand else "")
        guest = bool(welcome.guest_code)
        rows = min(len(wrap(greeting, words.width)), words.height - guest)
        y = int(grand and rows + guest < SMALL.height)
        y += paragraph(words.part(0, y, height=rows), greeting)
        if guest:
            line = words.part(0, y, height=1)
            line.on_click("account")
            end = line.spans(0, 0, ("Guest code ", Ink.MUTED), (welcome.guest_code, Ink.STRONG))
            line.spans(
                end + 2, 0, ("a", Ink.GOLD), (fit(" Keep a name", line.width - end - 3), Ink.MUTED)
            )
        return SMALL.height if grand else y + guest

    def _paint_offers(self, pane: Pane, found: list[Offer], cursor: int) -> None:
        inside = pane.frame("Tables")
        shown = self._window.rows(cursor, len(found), inside.height)
        for y, index in enumerate(shown):
            paint_offer(pane.part(1, 1 + y, pane.width - 3, 1), found[index], index == cursor)
        if len(found) + 2 <= inside.height and not any(offer.table for offer in found):
            inside.write(1, len(found) + 1, "No tables yet. Open the first!", Ink.MUTED)
        if table := found[cursor].table:
            words = f" {fit(small_print(table), pane.width - 6)} "
            pane.write(2, pane.height - 1, words, Ink.MUTED)
        scroll_bar(pane, shown, len(found))
