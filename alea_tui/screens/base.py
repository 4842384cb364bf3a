"""A page that belongs to a session at a hub."""

import asyncio
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from alea.client import chat
from alea.client.phrases import way_to_records
from alea.game import AnyGame
from alea.protocol import MAX_CHAT, MAX_NAME, Rename
from alea.records import Record
from alea_tui.client.record_file import save_record
from alea_tui.client.session import News, Session
from alea_tui.kit.keys import Key
from alea_tui.kit.page import Page


class SessionPage(Page):
    """The app repaints it after all news, and shows it any refusal as a note."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.state = session, session.state

    def follow(self, news: News) -> None:
        """Gets all news once the state has followed it, also while under another page."""

    def show_rules(self, game: type[AnyGame], keys: Sequence[tuple[str, str]] = ()) -> None:
        from alea_tui.screens.rules import RulesPage  # Markdown is slow to import.

        self.open(RulesPage(game, keys))

    def upload_key(self, path: str, when: bool) -> Key:
        """Leads to the web page for a quiz pack."""
        welcome = self.state.welcome

        def lead() -> None:
            if welcome.in_browser:
                self.post_message(Page.LinkWanted(path))
            else:
                self.tell(f"In a browser linked to your account, open {welcome.link}{path}")

        return Key("u", "Upload quiz", lead, when=when and bool(welcome.link))

    def chat(self, draft: str = "") -> None:
        if not self.input_line:
            self.read_line("Say:", MAX_CHAT, self.say, draft)

    def say(self, text: str) -> None:
        self.session.send(chat.typed(text))
        self.chat()  # Were the line to close, the letters of the next would be taken for keys.

    @property
    def chat_draft(self) -> str | None:
        """What has been typed on the line for chat, or None if that is closed."""
        line = self.input_line
        return line.editor.text if line and line.submit == self.say else None

    def ask_for_name(self) -> None:
        self.read_line("New name:", MAX_NAME, lambda name: self.session.send(Rename(name)))

    def rename_player(self, name: str) -> None:
        """For local play, where the name is a setting."""
        self.session.send(Rename(name))
        self.session.change_settings(name=name)

    def remember_game(self, **choices: Any) -> None:
        self.session.change_settings(last=replace(self.state.settings.last, **choices))

    async def save_record(self, record: Record) -> None:
        """In the working folder; or, on a server, says how to fetch it."""
        if not self.state.welcome.local:
            self.tell(way_to_records(self.state.welcome))
            return
        try:
            self.tell(f"Saved as {await asyncio.to_thread(save_record, record)}")
        except OSError as error:
            self.complain(f"the record was not saved: {error.strerror}")
