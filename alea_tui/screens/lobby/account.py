"""A player's name, and the ways back to it."""

from functools import partial
from time import time

from alea.client.keeping import account_is_kept
from alea.client.phrases import KEEP_A_NAME
from alea.protocol import AskLinkCode, Join, LinkCode, Welcome
from alea.text import counted
from alea_tui.client.session import News, Session
from alea_tui.kit.grid import Pane
from alea_tui.kit.keys import Key
from alea_tui.kit.theme import Ink
from alea_tui.screens.base import SessionPage
from alea_tui.screens.ways_back import (
    Paragraphs,
    guest_code_paragraphs,
    paint_paragraphs,
    sign_out_key,
)

LONGEST_CODE = 40


class AccountPage(SessionPage):
    heading = "Your account"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._link_code: LinkCode | None = None

    def follow(self, news: News) -> None:
        if isinstance(news, Welcome):
            self.tell(f"You are now {news.name}.", Ink.GOOD)

    def keys(self) -> list[Key]:
        send, has_key = self.session.send, not self.state.welcome.guest_code
        link = "Get a link code" if self.state.welcome.link else "Link a key"
        join = partial(self.read_line, "Code:", LONGEST_CODE, lambda code: send(Join(code)))
        return [
            Key("n", "Change name", self.ask_for_name),
            Key("l", link, partial(self.work, self._ask_for_link_code), when=has_key),
            Key("e", "Enter a code", join),
            sign_out_key(self),
            self.back_key,
        ]

    async def _ask_for_link_code(self) -> None:
        self._link_code = await self.session.ask(AskLinkCode(), LinkCode)

    def paint(self, pane: Pane) -> None:
        paint_paragraphs(pane, self._paragraphs())

    def _paragraphs(self) -> Paragraphs:
        welcome, link = self.state.welcome, self._link_code
        if welcome.guest_code:
            return [
                (f"{welcome.name}, a guest", Ink.STRONG),
                (f"You came without an SSH key. {KEEP_A_NAME}", Ink.TEXT),
                *guest_code_paragraphs(welcome),
            ]
        this = "This browser" if welcome.in_browser else "Your SSH key"
        other = "key or browser" if welcome.link else "key"
        known = [
            (welcome.name, Ink.STRONG),
            (f"{this} is your account: it keeps your name, games and ratings.", Ink.TEXT),
        ]
        if link is None:
            advice = f"To be the same player on another computer, link its {other}."
            return [*known, (advice, Ink.TEXT), (account_is_kept(welcome, time()), Ink.MUTED)]
        return [
            *known,
            (f"Your link code: {link.code}", Ink.GOLD),
            (
                f"Within {counted(link.minutes, 'minute')}, connect with the other {other}, "
                "press j and type it. It works once, and whoever types it becomes you.",
                Ink.TEXT,
            ),
        ]
