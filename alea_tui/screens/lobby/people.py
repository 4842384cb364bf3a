"""Who is on the server: a strip beside the lobby, and a page where they can be muted."""

from typing import TYPE_CHECKING

from textual.binding import Binding

from alea.protocol import MAX_NAME, Event, Mute, Notice, Person
from alea_tui.kit.grid import Pane, fit
from alea_tui.kit.layout import Window, clamp, scroll_bar
from alea_tui.kit.line_editor import Entry
from alea_tui.kit.theme import Ink
from alea_tui.screens.lobby.chat import ink_of
from alea_tui.screens.lobby.typing_page import TypingPage
from alea_tui.screens.page import moving_keys

if TYPE_CHECKING:
    from alea_tui.app import AleaApp


def paint_people(pane: Pane, app: "AleaApp") -> None:
    inside = pane.frame("Here")
    people, online = (app.lobby.people, app.lobby.online) if app.lobby else ((), 0)
    if online > min(len(people), inside.height):
        people = people[: max(0, inside.height - 1)]
        inside.write(0, len(people), f"and {online - len(people)} more", Ink.MUTED)
    for y, person in enumerate(people):
        mark = "you" if person.name == app.welcome.name else "playing" * person.playing
        end = inside.write(0, y, fit(person.name, inside.width), ink_of(person.name))
        if end + len(mark) < inside.width:
            inside.right(y, (mark, Ink.MUTED))


class PeopleScreen(TypingPage):
    BINDINGS = [
        *moving_keys(12),
        Binding("m", "mute(True)", "Mute"),
        Binding("u", "mute(False)", "Unmute"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._chosen = ""
        self._window = Window()

    @property
    def heading(self) -> str:
        return "Who is here"

    @property
    def aside(self) -> str:
        return f"{self.alea.lobby.online} in all" if self.alea.lobby else ""

    def _people(self) -> tuple[tuple[Person, ...], int]:
        """With the cursor's place among them."""
        people = self.alea.lobby.people if self.alea.lobby else ()
        return people, next((i for i, p in enumerate(people) if p.name == self._chosen), 0)

    def hear(self, event: Event) -> None:
        if isinstance(event, Notice):
            self.note = (event.text, Ink.GOLD)
        super().hear(event)

    def move(self, rows: int) -> None:
        people, cursor = self._people()
        if people:
            self._chosen = people[clamp(cursor + rows, len(people))].name

    def action_mute(self, on: bool) -> None:
        """The name can be typed over, since a long list is cut and people come and go."""
        people, cursor = self._people()
        name = people[cursor].name if people else ""
        self.entry = Entry(
            "Mute:" if on else "Unmute:",
            MAX_NAME,
            lambda name: self.alea.link.send(Mute(name, on)),
            text="" if name == self.alea.welcome.name else name,
        )

    def paint_body(self, pane: Pane) -> None:
        inside = pane.frame()
        pane.write(2, pane.height - 1, " In any chat you can type /mute NAME ", Ink.MUTED)
        people, cursor = self._people()
        shown = self._window.rows(cursor, len(people), inside.height)
        for y, index in enumerate(shown):
            person, row = people[index], pane.part(1, 1 + y, pane.width - 3, 1)
            row.on_click(f"move({index - cursor})")
            if index == cursor:
                row.write(0, 0, "▸", Ink.GOLD)
            ink = Ink.CHOSEN if index == cursor else ink_of(person.name)
            row.write(1, 0, f" {fit(person.name, MAX_NAME + 2)} ", ink)
            facts = {
                "you": person.name == self.alea.welcome.name,
                "guest": person.guest,
                "playing": person.playing,
            }
            row.write(
                MAX_NAME + 6, 0, ", ".join(f for f, holds in facts.items() if holds), Ink.MUTED
            )
        scroll_bar(pane, shown, len(people))
