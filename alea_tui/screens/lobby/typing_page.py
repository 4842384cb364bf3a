"""A page with one line at its foot, for typing on or for a passing note."""

from collections.abc import Iterator

from textual import events
from textual.binding import Binding

from alea.client.phrases import sentence
from alea.protocol import MAX_CHAT, Event, Refused
from alea_tui.kit.grid import Pane, wrap
from alea_tui.kit.layout import paragraph
from alea_tui.kit.line_editor import Entry
from alea_tui.kit.theme import Ink
from alea_tui.screens.page import Page

_NOTE_ROWS = 3


class TypingPage(Page):
    def __init__(self) -> None:
        super().__init__()
        self.entry: Entry | None = None
        self.note = ("", Ink.TEXT)  # until the next key

    def paint_body(self, pane: Pane) -> None:
        raise NotImplementedError

    def hear(self, event: Event) -> None:
        if self.is_active:
            if isinstance(event, Refused):
                self.note = (sentence(event.reason), Ink.BAD)
            self.redraw()

    async def on_key(self, event: events.Key) -> None:
        """Runs the bindings too. The app would do so only after later keys had come past here,
        and words typed in one burst with the key that opens the line would act as keys."""
        if not self.is_active:
            return
        self.note = ("", Ink.TEXT)
        self.redraw()
        if self.entry:
            event.stop()
            self._edit(self.entry, event)
        elif bindings := self._bindings.key_to_bindings.get(event.key):
            event.stop()
            await self.run_action(bindings[0].action)

    def on_paste(self, event: events.Paste) -> None:
        if self.entry:
            self.entry.add(event.text)
            self.redraw()

    def on_canvas_clicked(self) -> None:  # type: ignore[override]
        self.note = ("", Ink.TEXT)
        self.redraw()

    def _edit(self, entry: Entry, event: events.Key) -> None:
        match event.key:
            case "enter":
                self.action_submit()
            case "escape":
                self.action_cancel()
            case _ if event.character and event.is_printable:
                entry.add(event.character)
            case key:
                entry.edit(key)

    def action_submit(self) -> None:
        """An empty line only closes, for keyboards without Esc."""
        entry, self.entry = self.entry, None
        if entry and (text := entry.text.strip()):
            entry.submit(text)

    def action_chat(self) -> None:
        self.entry = self.entry or Entry("Say:", MAX_CHAT, self._say)

    def _say(self, text: str) -> None:
        self.alea.say(text)
        self.action_chat()  # One line leads to another.

    def action_cancel(self) -> None:
        self.entry = None

    def shown_keys(self) -> Iterator[Binding]:
        if self.entry is None:
            return super().shown_keys()
        enter = Binding("enter", "submit", "Send" if self.entry.text else "Close")
        return iter((enter, Binding("escape", "cancel", "Cancel")))

    def paint(self, pane: Pane) -> None:
        text, ink = self.note
        note_rows = min(len(wrap(text, pane.width - 2)), _NOTE_ROWS)
        body = pane.height - note_rows - bool(self.entry)
        self.paint_body(pane.part(0, 0, height=body))
        paragraph(pane.part(1, body, pane.width - 2, note_rows), text, ink)
        if self.entry:
            self.entry.draw(pane.part(1, pane.height - 1, pane.width - 2))
