"""The pages that show a private way back into an account. Each opens only when it is asked for."""

from time import time

from alea.client import account as words
from alea.client.keeping import account_is_kept
from alea.protocol import AskReturnCode, ReturnCode, SignOut, Welcome
from alea_tui.client.session import Session
from alea_tui.kit.grid import Pane, wrap
from alea_tui.kit.keys import Key, KeyMap
from alea_tui.kit.layout import paragraph
from alea_tui.kit.theme import Ink
from alea_tui.screens.base import SessionPage

Paragraphs = list[tuple[str, Ink]]

_WIDEST = 68
_TOP_MARGIN = 2


def paint_paragraphs(pane: Pane, paragraphs: Paragraphs) -> None:
    """Draws them in a frame, with empty rows between them if there is room."""
    inside = pane.frame()
    inside = inside.middle(_WIDEST, inside.height)
    paragraphs = [(text, ink) for text, ink in paragraphs if text]
    spare = inside.height - sum(len(wrap(text, inside.width)) for text, _ in paragraphs)
    gaps = len(paragraphs) - 1
    gap = 1 if spare >= gaps else 0
    y = _TOP_MARGIN if spare >= gaps + 2 * _TOP_MARGIN else 0
    for text, ink in paragraphs:
        y += paragraph(inside.part(0, y), text, ink) + gap


def guest_code_paragraphs(welcome: Welcome) -> Paragraphs:
    return [
        (f"Your private code: {welcome.guest_code}", Ink.GOLD),
        (words.USE_OF_A_GUEST_CODE, Ink.TEXT),
        (account_is_kept(welcome, time()), Ink.MUTED),
    ]


def guest_code_keys(page: SessionPage) -> list[Key]:
    """Gives a guest the key that reveals their code, for pages that others may be looking at."""
    if not page.state.welcome.guest_code:
        return []
    help = "Your private code, with which you come back to your seat"
    return [Key("i", "Your code", lambda: page.open(GuestCodePage(page.session)), help)]


def sign_out_key(page: SessionPage, label: str = "Sign out") -> Key:
    is_offered = words.may_sign_out(page.state)
    return Key("i", label, lambda: page.open(SignOutPage(page.session)), when=is_offered)


class GuestCodePage(SessionPage):
    heading = "Your way back"

    def paint(self, pane: Pane) -> None:
        paint_paragraphs(pane, guest_code_paragraphs(self.state.welcome))


class SignOutPage(SessionPage):
    """It offers to sign out only once it has the code to show."""

    heading = "Sign out"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._code = ""

    def on_mount(self) -> None:
        self.work(self._ask_for_code)

    async def _ask_for_code(self) -> None:
        self._code = (await self.session.ask(AskReturnCode(), ReturnCode)).code

    def keys(self) -> KeyMap:
        yes = Key("y", "Yes, sign out", lambda: self.session.send(SignOut()), when=bool(self._code))
        return KeyMap([], [yes, Key("n escape q", "No, stay", self.close)])

    def paint(self, pane: Pane) -> None:
        paragraphs = [
            (words.SIGN_OUT_WARNING, Ink.TEXT),
            (self._code, Ink.GOLD),
            (words.use_of_a_return_code(self.state.welcome), Ink.TEXT),
            (account_is_kept(self.state.welcome, time()), Ink.MUTED),
        ]
        paint_paragraphs(pane, paragraphs if self._code else [])
