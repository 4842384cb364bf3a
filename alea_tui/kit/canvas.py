"""One widget for a whole picture, which sends the terminal only the cells that changed.

Textual repaints a line from its left edge and restates every colour for each piece of it.
A canvas that nothing covers goes round that.
"""

from collections.abc import Callable
from contextvars import ContextVar
from typing import NamedTuple

from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from alea_tui.kit.filters import ASCII, COLOURLESS
from alea_tui.kit.grid import Grid, Pane, Target
from alea_tui.kit.internals import is_exposed, send_patch
from alea_tui.kit.patch import Pens, pens_for

# A server sets this for each app, so that its repaints take turns with other people's.
# It is given the repaint, and whether that is of the whole picture.
Schedule = Callable[[Callable[[], None], bool], bool]
schedule_repaint: ContextVar[Schedule] = ContextVar("schedule_repaint")


class _Look(NamedTuple):
    """What a picture depends on, besides what it shows."""

    region: Region
    pens: Pens
    ascii: bool


class Canvas(Widget):
    """Calls `paint` with a blank pane when first shown, when resized, and after `redraw`."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Canvas { width: 1fr; height: 1fr; }"

    class Clicked(Message):
        """A click on a pane that asked for it with `on_click`."""

        def __init__(self, target: Target) -> None:
            super().__init__()
            self.target = target

    class Stale(Message, bubble=False):
        """Cheaper than `call_later`, which inspects its callback each time."""

    def __init__(self, paint: Callable[[Pane], None], *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._paint = paint
        self._painted_as = _Look(Region(), pens_for("", False, None), False)
        self._strips: dict[int, Strip] = {}
        self._stale = False
        self._is_lost = False  # The terminal may not be showing the grid.
        self._stale_bands: set[str] = set()
        self.grid = Grid(0, 0)

    def redraw(self) -> None:
        """Paints again soon. Calls that come together share one painting."""
        if not self._stale:
            self._stale = self._order_repaint(is_whole=True)

    def resend(self) -> None:
        """As `redraw`, and sends every cell."""
        self._is_lost = True
        self.redraw()

    def retouch(self, band: str) -> None:
        """As `redraw`, when nothing has changed but what one band shows."""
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
        if (look := self._look()) != self._painted_as:
            self._paint_grid(look)
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        if y >= self.grid.height:
            return Strip.blank(self.grid.width)
        if y not in self._strips:
            styles = self._painted_as.pens.styles
            segments = [Segment(text, styles[ink]) for text, ink in self.grid.spans(y)]
            self._strips[y] = Strip(segments, self.grid.width)
        return self._strips[y]

    def _look(self) -> _Look:
        app = self.app
        filters = app.get_line_filters()
        pens = pens_for(app.theme, COLOURLESS not in filters, app.console.color_system)
        return _Look(self.region, pens, ASCII in filters)

    def _paint_grid(self, look: _Look) -> None:
        self._painted_as = look
        self.grid = Grid(*look.region.size, look.ascii)
        self._strips.clear()
        self._stale_bands.clear()
        self._paint(self.grid.pane)

    def _repaint(self) -> None:
        is_whole, bands = self._stale, self._stale_bands
        self._stale, self._stale_bands = False, set()
        if not (is_whole or bands) or not self.is_attached:
            return
        old, look = self.grid, self._painted_as
        if not is_whole:
            self.grid = old.retouched(bands)
            self._strips.clear()
        elif (new_look := self._look()).region:
            self._paint_grid(new_look)
        if not is_exposed(self):
            self.refresh()
            return
        if self._is_lost or look != self._painted_as:
            look, self._is_lost = self._painted_as, False
            old = Grid(*look.region.size)
            old.chars = ["\0" * old.width] * old.height  # unlike any cell
        if patch := look.pens.patch(old, self.grid, look.region.offset):
            send_patch(self, patch)
