"""A player's name, and the ways back to it."""

from textual.binding import Binding

from alea.client.phrases import KEEP_A_NAME
from alea.protocol import MAX_NAME, AskLinkCode, Event, Join, LinkCode, Rename, Welcome
from alea.text import counted
from alea_tui.kit.grid import Pane
from alea_tui.kit.layout import paragraph
from alea_tui.kit.line_editor import Entry
from alea_tui.kit.theme import Ink
from alea_tui.screens.lobby.typing_page import TypingPage

LONGEST_CODE = 40
_WIDEST = 68


class AccountScreen(TypingPage):
    BINDINGS = [
        Binding("n", "rename", "Change name"),
        Binding("l", "link", "Link a key"),
        Binding("e", "enter_code", "Enter a code"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._link_code: LinkCode | None = None

    @property
    def heading(self) -> str:
        return "Your account"

    def hear(self, event: Event) -> None:
        match event:
            case LinkCode():
                self._link_code = event
            case Welcome():
                self.note = (f"You are now {event.name}.", Ink.GOOD)
        super().hear(event)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "link" or not self.alea.welcome.guest_code

    def action_rename(self) -> None:
        self.entry = Entry("New name:", MAX_NAME, lambda name: self.alea.link.send(Rename(name)))

    def action_link(self) -> None:
        self.alea.link.send(AskLinkCode())

    def action_enter_code(self) -> None:
        self.entry = Entry("Code:", LONGEST_CODE, lambda code: self.alea.link.send(Join(code)))

    def paint_body(self, pane: Pane) -> None:
        inside = pane.frame()
        inside = inside.middle(_WIDEST, inside.height)
        spacing = int(inside.height > 15)
        y = 2 * spacing
        for text, ink in self._paragraphs():
            y += paragraph(inside.part(0, y), text, ink) + (spacing or ink == Ink.TEXT)

    def _paragraphs(self) -> list[tuple[str, Ink]]:
        welcome, link = self.alea.welcome, self._link_code
        if welcome.guest_code:
            return [
                (f"{welcome.name}, a guest", Ink.STRONG),
                (f"You came without an SSH key. {KEEP_A_NAME}", Ink.TEXT),
                (f"Your private code: {welcome.guest_code}", Ink.GOLD),
                (
                    "If your connection drops, come back from anywhere, press j and type it to "
                    "reclaim your seats. Keep it to yourself.",
                    Ink.TEXT,
                ),
            ]
        known = [
            (welcome.name, Ink.STRONG),
            ("Your SSH key is your account: it keeps your name, games and ratings.", Ink.TEXT),
        ]
        if link is None:
            return [*known, ("To be the same player on another computer, link its key.", Ink.TEXT)]
        return [
            *known,
            (f"Your link code: {link.code}", Ink.GOLD),
            (
                f"Within {counted(link.minutes, 'minute')}, connect with the other key, press j "
                "and type it. It works once, and whoever types it becomes you.",
                Ink.TEXT,
            ),
        ]
