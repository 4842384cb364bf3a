"""The one kind of screen: a canvas, a key map, a passing note and a line to type on."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.geometry import Size
from textual.message import Message

from alea.text import is_typable
from alea_tui.kit.canvas import Canvas
from alea_tui.kit.grid import Pane, Span, Target, fit, text_width, wrap
from alea_tui.kit.internals import BareScreen
from alea_tui.kit.keys import Key, KeyMap
from alea_tui.kit.layout import centred, paragraph
from alea_tui.kit.line_editor import LineEditor
from alea_tui.kit.theme import Ink

SMALLEST = Size(40, 18)
_WIDEST = 110  # Beyond this, a row of a list is hard to follow from end to end.
_NARROW = 60
_NOTE_ROWS = 3

HEADING = "heading"  # the band of the top row, where clocks tick


class Note(NamedTuple):
    """A few words that stay until the next key."""

    text: str
    ink: Ink


class InputLine(NamedTuple):
    """A line above the keys, which has the keyboard until Enter or Esc."""

    caption: str
    editor: LineEditor
    submit: Callable[[str], object]
    when_empty: str  # the label of Enter, which then only closes, for keyboards without Esc

    def paint(self, pane: Pane) -> None:
        self.editor.paint(pane.part(pane.write(0, 0, f"{self.caption} ", Ink.GOLD), 0))


class Page(BareScreen):
    """A subclass gives `heading`, `keys` and `paint`. The page repaints after each input.

    Painting reads the page's state and changes nothing.
    """

    ALLOW_SELECT = False
    AUTO_FOCUS = None

    class PlainModeWanted(Message):
        """The window is too small, and the player would rather have lines of text."""

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(self.draw)
        self.note: Note | None = None
        self.input_line: InputLine | None = None

    def compose(self) -> ComposeResult:
        yield self.canvas

    # What a subclass gives

    @property
    def heading(self) -> str:
        raise NotImplementedError

    @property
    def corner(self) -> str:
        """Returns a few words for the top right."""
        return ""

    def keys(self) -> Sequence[Key] | KeyMap:
        raise NotImplementedError

    def paint(self, pane: Pane) -> None:
        """Draws what lies between the heading and the keys."""
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError

    @property
    def closing_is_costly(self) -> bool:
        """Says whether closing needs a warning, which a window that is too small cannot give."""
        return False

    def reminder(self, is_narrow: bool) -> Span:
        """Gives a few words for the heading of any page that lies over this one."""
        return "", Ink.TEXT

    # What a subclass may use

    @property
    def window(self) -> Size:
        """Returns the size of the picture on show or, before there is one, of the terminal."""
        grid = self.canvas.grid
        return Size(grid.width, grid.height) or self.app.size

    def redraw(self) -> None:
        self.canvas.redraw()

    def tell(self, text: str, ink: Ink = Ink.GOLD) -> None:
        self.note = Note(text, ink)
        self.redraw()

    # The path of all input

    @property
    def is_typing(self) -> bool:
        return self.input_line is not None

    def key_map(self) -> KeyMap:
        """Returns the keys that work just now."""
        if self._is_too_small:  # Nobody should move without seeing the board.
            plain = Key("p", "Plain mode", lambda: self.post_message(self.PlainModeWanted()))
            return KeyMap([plain, Key("q", "Leave", self.close, when=not self.closing_is_costly)])
        keys = self.typing_keys(self.input_line) if self.input_line else self.keys()
        return keys if isinstance(keys, KeyMap) else KeyMap(keys)

    def typing_keys(self, line: InputLine) -> list[Key]:
        enter = Key("enter", "Send" if line.editor.text else line.when_empty, self._submit_line)
        return [enter, Key("escape", "Cancel", self.close_line)]

    def press(self, target: Target, typed: str = "") -> None:
        """Takes a key by its name, with any text that it typed, or what a click landed on."""
        self.note = None
        scrolled = self.canvas.grid.scrolled
        while scrolled:
            scroll, shown = scrolled.popitem()
            scroll.resume_from(shown)
        if callable(target):
            target()
        elif not self._is_too_small and self.take(target, typed):
            pass
        elif key := self.key_map().find(target):
            self.run_key(key)
        self.after_input()

    def take(self, name: str, typed: str) -> bool:
        """Gets each key before the key map does, and says whether it has used it."""
        return self.input_line is not None and self.input_line.editor.press(name, typed)

    def run_key(self, key: Key) -> None:
        key.run()

    def after_input(self) -> None:
        self.redraw()

    def _submit_line(self) -> None:
        line = self.input_line
        self.close_line()
        if line and (text := line.editor.text.strip()):
            line.submit(text)

    def close_line(self) -> None:
        self.input_line = None

    def press_key(self, event: events.Key) -> None:
        """A letter of another alphabet is typed as itself, and as a key is the one in its place."""
        typed = event.character if event.character and is_typable(event.character) else ""
        is_sign = len(event.key) > 1 and typed.isascii() and typed.strip()
        name = typed if is_sign else event.key
        self.press(name.lower(), typed)

    def on_canvas_clicked(self, click: Canvas.Clicked) -> None:
        self._press_if_active(click.target)

    def on_mouse_scroll_up(self) -> None:
        self._press_if_active("wheelup")

    def on_mouse_scroll_down(self) -> None:
        self._press_if_active("wheeldown")

    def _press_if_active(self, target: Target) -> None:
        if self.is_active:
            self.press(target)

    # The picture

    @property
    def _is_too_small(self) -> bool:
        return self.window.width < SMALLEST.width or self.window.height < SMALLEST.height

    def on_screen_resume(self) -> None:
        self.redraw()

    def resend(self) -> None:
        self.canvas.resend()

    def draw(self, window: Pane) -> None:
        if not self._is_too_small:
            self.paint_window(window)
            return
        has_room = window.width >= len("p Plain mode") and window.height >= 4
        foot = self.key_map().paint(window) if has_room else 0
        needs = f"Alea needs {SMALLEST.width}x{SMALLEST.height}, not {window.width}x{window.height}"
        words = f"This window is too small: {needs}."
        centred(window.part(0, 0, height=window.height - foot), words)

    def paint_window(self, window: Pane) -> None:
        pane = window.middle(_WIDEST, window.height)
        pane.part(0, 0, height=1).band(HEADING, self._paint_heading)
        bottom = pane.height - self.key_map().paint(pane.part(1, 0))
        if self.input_line:
            bottom -= 1
            self.input_line.paint(pane.part(1, bottom, pane.width - 2))
        if self.note:
            rows = min(len(wrap(self.note.text, pane.width - 2)), _NOTE_ROWS)
            bottom -= rows
            paragraph(pane.part(1, bottom, pane.width - 2, rows), *self.note)
        self.paint(pane.part(0, 1, height=bottom - 1))

    def _paint_heading(self, pane: Pane) -> None:
        is_narrow = pane.width < _NARROW
        reminder, ink = self._reminder_from_below(is_narrow)
        end = pane.right(0, (reminder, ink), (" ", Ink.TEXT)) if reminder else pane.width
        x = 1 if reminder and is_narrow else pane.write(0, 0, " ALEA ", Ink.BANNER) + 1
        x = pane.write(x, 0, fit(self.heading, end - x - 1), Ink.STRONG)
        if x + text_width(corner := self.corner) + 3 <= end:
            pane.part(0, 0, end).right(0, (f"{corner} ", Ink.MUTED))

    def _reminder_from_below(self, is_narrow: bool) -> Span:
        below = (p for p in self.app.screen_stack if isinstance(p, Page) and p is not self)
        reminders = (page.reminder(is_narrow) for page in below)
        return next((span for span in reminders if span[0]), ("", Ink.TEXT))
