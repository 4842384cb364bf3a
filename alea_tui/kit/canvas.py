"""One widget for a whole picture, which sends the terminal only the cells that changed.

Textual repaints a line from its left edge and restates every colour for each piece of it.
A canvas that nothing covers goes round that.
"""

from collections.abc import Callable
from contextvars import ContextVar
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from alea_tui.kit.filters import ASCII, COLOURLESS
from alea_tui.kit.grid import Grid, Pane, Target
from alea_tui.kit.internals import is_exposed, send_patch
from alea_tui.kit.patch import Patch
from alea_tui.kit.theme import ink_styles

# A server sets this for each app, so that its repaints take turns with other people's.
schedule_repaint: ContextVar[Callable[[Callable[[], None]], bool]] = ContextVar("schedule_repaint")


class _Look(NamedTuple):
    """What a picture depends on, besides what it shows."""

    region: Region
    styles: tuple[Style, ...]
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
        self._painted_as = _Look(Region(), (), False)
        self._strips: dict[int, Strip] = {}
        self._stale = False
        self.grid = Grid(0, 0)

    def redraw(self) -> None:
        """Paints again soon. Calls that come together share one painting."""
        if not self._stale:
            schedule = schedule_repaint.get(None)
            self._stale = schedule(self._repaint) if schedule else self.post_message(self.Stale())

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
            styles = self._painted_as.styles
            segments = [Segment(text, styles[ink]) for text, ink in self.grid.spans(y)]
            self._strips[y] = Strip(segments, self.grid.width)
        return self._strips[y]

    def _look(self) -> _Look:
        filters = self.get_line_filters()
        styles = ink_styles(self.app.theme, COLOURLESS not in filters)
        return _Look(self.region, styles, ASCII in filters)

    def _paint_grid(self, look: _Look) -> None:
        self._painted_as = look
        self.grid = Grid(*look.region.size, look.ascii)
        self._strips.clear()
        self._paint(self.grid.pane)

    def _repaint(self) -> None:
        self._stale = False
        if not self.is_attached or not (look := self._look()).region:
            return
        old, is_outdated = self.grid, look != self._painted_as
        self._paint_grid(look)
        if is_outdated or not is_exposed(self):
            self.refresh()
        elif patch := Patch(old, self.grid, look.styles, look.region.offset):
            send_patch(self, patch)
