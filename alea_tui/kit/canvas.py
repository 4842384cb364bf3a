"""The one widget: it fills the terminal, and sends it only the cells that changed.

Textual would repaint a line from its left edge, and restate every colour for each piece of it.
It renders a canvas only for a screenshot, or to see what lies under a click.
"""

from collections.abc import Callable
from contextvars import ContextVar
from typing import NamedTuple

from rich.segment import Segment
from textual import events, getters
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from alea_tui.kit.grid import Grid, Pane, Target
from alea_tui.kit.internals import QuietApp, is_exposed, send_patch
from alea_tui.kit.patch import pens_for
from alea_tui.kit.terminal import Colours

# A server sets this for each app, so that its repaints take turns with other people's.
# It is given the repaint, and whether that is of the whole picture.
Schedule = Callable[[Callable[[], None], bool], bool]
schedule_repaint: ContextVar[Schedule] = ContextVar("schedule_repaint")


class Look(NamedTuple):
    """What a picture depends on, besides its size and what it shows."""

    theme: str = "alea-dark"
    colours: Colours = "true"
    ascii: bool = False


class CanvasApp(QuietApp[str]):
    look = Look()  # A canvas takes it up at its next `redraw`.
    shed_animation = False  # set by a busy server
    on_glass: Grid | None = None  # what the terminal shows, if that is known

    class FramesLost(Message):
        """The terminal may be showing anything at all, and needs every cell again."""

    def on_canvas_app_frames_lost(self) -> None:
        self.on_glass = None
        self.refresh()

    def on_resize(self) -> None:
        self.on_glass = None


class Canvas(Widget):
    """Calls `paint` with a blank pane after `redraw`, or its screen's `resend`."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Canvas { width: 1fr; height: 1fr; }"

    app = getters.app(CanvasApp)

    class Clicked(Message):
        """A click on a pane that asked for it with `on_click`."""

        def __init__(self, target: Target) -> None:
            super().__init__()
            self.target = target

    class Stale(Message, bubble=False):
        """Asks for a repaint more cheaply than `call_later`, which inspects each callback."""

    def __init__(self, paint: Callable[[Pane], None]) -> None:
        super().__init__()
        self._paint = paint
        self._look = Look()
        self._stale = False
        self._stale_bands: set[str] = set()
        self.grid = Grid(0, 0)

    def redraw(self) -> None:
        """Paints again soon. Calls that come together share one painting."""
        if not self._stale:
            self._stale = self._order_repaint(is_whole=True)

    def resend(self) -> None:
        """Does what `redraw` does, unless the terminal has this picture already."""
        if self.app.on_glass is not self.grid or self._is_outdated:
            self.redraw()

    def retouch(self, band: str) -> None:
        """Paints one band again soon, when nothing has changed but what that band shows."""
        if band not in self.grid.bands:
            self.redraw()
        elif not self._stale and (self._stale_bands or self._order_repaint(is_whole=False)):
            self._stale_bands.add(band)

    def _order_repaint(self, is_whole: bool) -> bool:
        schedule = schedule_repaint.get(None)
        return schedule(self._repaint, is_whole) if schedule else self.post_message(self.Stale())

    def on_canvas_stale(self) -> None:
        self._repaint()

    def on_click(self, event: events.Click) -> None:
        if target := self.grid.target_at(event.x, event.y):
            self.post_message(self.Clicked(target))

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._is_outdated:
            self._paint_grid()
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        if y >= self.grid.height:  # A click has come between a new size and its picture.
            return Strip.blank(self.grid.width)
        styles = pens_for(self._look.theme, self._look.colours).styles
        return Strip([Segment(text, styles[ink]) for text, ink in self.grid.spans(y)])

    @property
    def _is_outdated(self) -> bool:
        return self.outer_size != (self.grid.width, self.grid.height) or self._look != self.app.look

    def _paint_grid(self) -> None:
        self._look = self.app.look
        self.grid = Grid(*self.outer_size, self._look.ascii)
        self._stale_bands.clear()
        self._paint(self.grid.pane)

    def _repaint(self) -> None:
        is_whole, bands = self._stale, self._stale_bands
        self._stale, self._stale_bands = False, set()
        if not ((is_whole or bands) and self.outer_size and self.is_attached):
            return
        app, is_outdated = self.app, self._is_outdated
        if self.outer_size != app.size:  # Its screen is about to be laid out, and will `resend`.
            return
        old = self.grid if app.on_glass is self.grid and not is_outdated else None
        if is_whole or is_outdated:
            self._paint_grid()
        else:
            self.grid = self.grid.retouched(bands)
        if not is_exposed(self):
            self.refresh()
            return
        app.on_glass = self.grid
        if not old:
            old = Grid(self.grid.width, self.grid.height)
            old.chars = ["\0" * old.width] * old.height  # unlike any cell
        if patch := pens_for(self._look.theme, self._look.colours).patch(old, self.grid):
            send_patch(self, patch)
