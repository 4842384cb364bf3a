"""What the screens around the games share: one canvas, with a heading above and the keys below."""

from collections.abc import Iterator

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from alea_tui.kit.canvas import Canvas
from alea_tui.kit.grid import Pane, fit, text_width
from alea_tui.kit.layout import ask_for_room, key_name
from alea_tui.kit.theme import Ink
from alea_tui.screens.base import AleaScreen

WIDEST = 110  # Beyond this, a row of a list is hard to follow from end to end.
_KEY_GAP = 2


class Page(AleaScreen):
    """Each binding with a description is shown at the foot, where a click does the same."""

    AUTO_FOCUS = None
    BINDINGS = [Binding("q,escape", "back", "Back")]

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(self._paint_page)

    def compose(self) -> ComposeResult:
        yield self.canvas

    @property
    def heading(self) -> str:
        raise NotImplementedError

    @property
    def aside(self) -> str:
        """A few words for the top right corner."""
        return ""

    def paint(self, pane: Pane) -> None:
        """Draws what lies between the heading and the keys."""
        raise NotImplementedError

    def move(self, rows: int) -> None:
        """For the arrows and the mouse wheel."""

    def redraw(self) -> None:
        self.canvas.redraw()

    def settings_changed(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.action_move(1)

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.action_move(-1)

    async def on_canvas_clicked(self, click: Canvas.Clicked) -> None:
        if self.is_active:
            await self.run_action(click.target)

    def action_move(self, rows: int) -> None:
        self.move(rows)
        self.redraw()

    def action_back(self) -> None:
        if self.is_active:
            self.app.pop_screen()

    def shown_keys(self) -> Iterator[Binding]:
        """One binding for each action that can be taken now; the way back comes last."""
        by_action: dict[str, Binding] = {}
        for _, binding in self._bindings:
            name = binding.action.partition("(")[0]
            if binding.show and self.check_action(name, ()):
                by_action.setdefault(binding.action, binding)
        return iter(sorted(by_action.values(), key=lambda binding: binding.key == "q"))

    def _paint_page(self, pane: Pane) -> None:
        if ask_for_room(pane):
            return
        pane = pane.middle(WIDEST, pane.height)
        x = pane.write(0, 0, " ALEA ", Ink.BANNER) + 1
        x = pane.write(x, 0, fit(self.heading, pane.width - x - 1), Ink.STRONG)
        if x + text_width(self.aside) + 3 <= pane.width:
            pane.right(0, (f"{self.aside} ", Ink.MUTED))
        foot = self._paint_keys(pane)
        self.paint(pane.part(0, 1, height=pane.height - 1 - foot))

    def _paint_keys(self, pane: Pane) -> int:
        """Gives the number of rows that they take."""
        places, x, row = [], 1, 0
        for binding in self.shown_keys():
            key = binding.key_display or key_name(binding.key)
            label = f" {binding.description}".rstrip()
            width = len(key + label)
            if x + width > pane.width:
                x, row = 1, row + 1
            places.append((x, row, key, label, binding.action))
            x += width + (_KEY_GAP if label else 1)  # A key with no label shares the next one's.
        for x, y, key, label, action in places:
            place = pane.part(x, pane.height - 1 - row + y, len(key + label), 1)
            place.spans(0, 0, (key, Ink.GOLD), (label, Ink.MUTED))
            place.on_click(action)
        return row + 1


def moving_keys(page: int) -> list[Binding]:
    """The keys of anything that scrolls, `page` rows at a time."""
    far = 1_000_000
    steps = {"up,k": -1, "down,j": 1, "pageup": -page, "pagedown": page, "home": -far, "end": far}
    return [Binding(keys, f"move({rows})") for keys, rows in steps.items()]
