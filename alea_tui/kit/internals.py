"""Everything that touches Textual's private parts.

Each use has a test that fails without it. Run them against a newer Textual before raising the
bound in pyproject.toml.
"""

from typing import TypeVar

from rich.console import Console, RenderableType
from textual._compositor import CompositorUpdate
from textual.app import App
from textual.widget import Widget

from alea_tui.kit.patch import Patch

T = TypeVar("T")


class QuietApp(App[T]):
    """Ends without a traceback. Whoever runs it reports its `fault`."""

    fault: BaseException | None = None

    def _handle_exception(self, error: Exception) -> None:
        self.fault = self.fault or getattr(error, "error", error)  # A worker wraps its error.
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        self.panic()

    def panic(self, *renderables: RenderableType) -> None:
        super().panic()


def is_exposed(widget: Widget) -> bool:
    """Whether all of a widget is on the terminal, with nothing in front of it."""
    if widget.app._batch_count or not widget.screen.is_active:
        return False
    region = widget.region
    for other, place in widget.screen._compositor.layers:
        if other is widget:
            return place.clip.contains_region(region)
        if other.visible and place.visible_region.overlaps(region):
            break
    return False


class _PatchUpdate(CompositorUpdate):
    def __init__(self, patch: Patch) -> None:
        self._patch = patch

    def render_segments(self, console: Console) -> str:
        return self._patch.render_segments(console)


def send_patch(widget: Widget, patch: Patch) -> None:
    """Straight to the terminal, past the compositor. Only for a widget that `is_exposed`."""
    widget.app._display(widget.screen, _PatchUpdate(patch))  # type: ignore[arg-type]
