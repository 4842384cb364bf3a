"""A pupil's page: the first name, and then the wait for a table."""

from alea.client import classroom as words
from alea.protocol import MAX_NAME, Attending, Join, Left
from alea_tui.client.session import News, Session
from alea_tui.games.art import SMALL, draw_word
from alea_tui.kit.grid import Pane
from alea_tui.kit.keys import Key
from alea_tui.kit.layout import centred
from alea_tui.kit.line_editor import LineEditor
from alea_tui.kit.theme import Ink
from alea_tui.screens.base import SessionPage
from alea_tui.screens.ways_back import sign_out_key


class PupilPage(SessionPage):
    def __init__(self, session: Session, attending: Attending) -> None:
        super().__init__(session)
        self._attending, self._editor = attending, LineEditor(MAX_NAME, "")

    @property
    def heading(self) -> str:
        return f"Class {self._attending.code}"

    @property
    def is_typing(self) -> bool:
        return not self._attending.name

    def follow(self, news: News) -> None:
        if isinstance(news, Attending):
            self._attending = news
        elif isinstance(news, Left) and news.reason:
            self.tell(news.reason)

    def take(self, name: str, typed: str) -> bool:
        return self.is_typing and self._editor.press(name, typed)

    def keys(self) -> list[Key]:
        if self.is_typing:
            return [Key("enter", "Join", self._enrol), Key("escape", "Quit", self.close)]
        code, is_playing = self._attending.code, self._attending.status == "playing"
        back = Key("enter", "To my table", lambda: self.session.sit(Join(code)), when=is_playing)
        sign_out = sign_out_key(self, f"Not {self._attending.name}?")
        return [back, sign_out, Key("q", "Quit", self.close)]

    def _enrol(self) -> None:
        request = words.entrance(self._editor.text)
        if isinstance(request, Join):  # A private code must not stay on the screen.
            self._editor = LineEditor(MAX_NAME, "")
        self.session.sit(request)

    def close(self) -> None:
        self.app.exit()

    def paint(self, pane: Pane) -> None:
        block = pane.middle(pane.width, 12)
        draw_word(block, "ALEA", SMALL)
        if self.is_typing:
            block.centre(4, (words.ASK_NAME, Ink.STRONG))
            box = block.part(0, 5, height=3).middle(MAX_NAME + 6, 3)
            self._editor.paint(box.frame(ink=Ink.GOLD))
            if self._attending.closed:
                centred(block.part(0, 9), words.CLOSED_DOOR, Ink.GOLD)
            return
        block.centre(4, (f"Salve, {self._attending.name}!", Ink.STRONG))
        centred(block.part(0, 6, height=2), words.while_waiting(self._attending), Ink.TEXT)
        if code := self.state.welcome.guest_code:
            centred(block.part(0, 9), f"If your line drops, come back with: join {code}")
