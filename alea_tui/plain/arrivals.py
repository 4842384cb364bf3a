"""What plain mode says on coming to the lobby, or to a table that has yet to start."""

from alea.client.missed import HEADING, headline, what_happened
from alea.client.phrases import is_host
from alea.client.table_view import TableView
from alea.client.waiting import what_will_hold, who_is_missing
from alea.protocol import AskMissed, Missed, SavedGame
from alea_tui.client.history import unfinished_games
from alea_tui.plain.commands import has_status, in_the_lobby
from alea_tui.plain.dialogue import Dialogue
from alea_tui.plain.menu import Menu, MenuItem

LEAVE = MenuItem("Leave the table", "leave")
_START = MenuItem("Start now, with bots in the free seats", "start")


async def tell_missed(dialogue: Dialogue) -> None:
    """Also tells what the screens fetched and nobody read, before they handed the session over."""
    while (await dialogue.ask(AskMissed(), Missed)).games:
        pass  # They come a few at a time, and the state gathers them.
    if news := dialogue.state.missed:
        dialogue.say(f"{HEADING}:")
    for missed in news:
        said = (f"{line.name} said: {line.text}" for line in missed.said)
        dialogue.say(f"{headline(missed)}.", *what_happened(missed), *said)
    news.clear()


class Arrivals:
    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue, self._state = dialogue, dialogue.state
        self._table: TableView | None = None
        self._is_in_lobby = True  # which the greeting has dealt with
        self._saved: list[SavedGame] = []

    async def follow(self) -> None:
        """Does what a new place calls for, if the player has come to one."""
        last_table, was_in_lobby = self._table, self._is_in_lobby
        self._table, self._is_in_lobby = self._state.view, in_the_lobby(self._state)
        if self._is_in_lobby and not was_in_lobby:
            await tell_missed(self._dialogue)
        elif self._table is not last_table and has_status(self._state, "open"):
            self._saved = await unfinished_games(self._dialogue.session)

    def waiting_menu(self, view: TableView) -> Menu:
        """Its intro is said again whenever it changes."""
        table = view.table
        saved = self._saved if view.mine else []
        terms = [] if self._state.welcome.local else what_will_hold(table, saved)
        facts = (*terms, *who_is_missing(table))
        if not (view.mine and is_host(self._state.welcome, table)):
            return Menu(" ".join((*facts, "Waiting for the game to start.")))
        if table.rematch:  # It has no numbers, since the 1 that asked for it may be typed twice.
            return Menu(" ".join(facts), question="Wait, or type start to play a bot, or leave:")
        return Menu(
            " ".join((*facts, "Wait here for others, or:")), (_START, LEAVE), key=table.code
        )
