"""A page of fields. Up and down choose one; left and right, or typing, change it."""

from collections.abc import Iterator
from dataclasses import replace

from textual import events
from textual.binding import Binding

from alea_tui.kit.grid import Pane, fit, text_width
from alea_tui.kit.layout import Window, clamp, paragraph, scroll_bar
from alea_tui.kit.theme import Ink
from alea_tui.screens.fields import Field, Pick, TextField
from alea_tui.screens.page import Page

Row = Field | str  # a field, or the title of a group of them

_MOVES = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}
_LABELS = 15
_USUAL_HEIGHT = 19


class Form(Page):
    aside = "arrows move and change"

    def __init__(self) -> None:
        super().__init__()
        self._cursor = 0
        self._window = Window()

    def rows(self) -> Iterator[Row]:
        """The form as it stands: a choice may bring more fields, or take some away."""
        raise NotImplementedError

    def changed(self, field: Field) -> None:
        """The player has touched a field."""

    @property
    def fields(self) -> list[Field]:
        return [row for row in self.rows() if isinstance(row, Field)]

    @property
    def field(self) -> Field:
        fields = self.fields
        return fields[clamp(self._cursor, len(fields))]

    def go_to(self, field: Field) -> None:
        self._cursor = self.fields.index(field)
        field.focus()
        self.redraw()

    def move(self, rows: int) -> None:
        fields = self.fields
        self.go_to(fields[clamp(self._cursor + rows, len(fields))])

    def on_key(self, event: events.Key) -> None:
        """Moving and typing share one handler, so that quick keys stay in their order."""
        if event.key in _MOVES:
            fields = self.fields
            self.go_to(fields[(self._cursor + _MOVES[event.key]) % len(fields)])
        elif self.field.press(event.key, event.character):
            self._touched()
        else:
            return
        event.stop()
        event.prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        if isinstance(field := self.field, TextField):
            field.insert(event.text[: field.limit].strip())
            self._touched()

    def action_step(self, row: int, by: int) -> None:
        self.move(row - self._cursor)
        if by and isinstance(field := self.field, Pick):
            field.step(by)
            self._touched()

    def _touched(self) -> None:
        self.field.error = ""
        self.changed(self.field)
        self.redraw()

    def shown_keys(self) -> Iterator[Binding]:
        """While text is being typed, a letter is only a letter."""
        typing = isinstance(self.field, TextField)
        for binding in super().shown_keys():
            if typing and binding.key == "q":
                yield replace(binding, key_display="Esc")
            elif not typing or binding.key == "enter":
                yield binding

    def paint(self, pane: Pane) -> None:
        rows, field, fields = list(self._spaced(pane.height - 5)), self.field, self.fields
        # In a tall window the help stays near its field.
        frame = pane.part(0, 0, height=min(pane.height - 3, max(len(rows) + 2, _USUAL_HEIGHT)))
        inside = frame.frame()
        at = rows.index(field)
        self._window.rows(at - 1, len(rows), inside.height)  # A group's title comes into view too.
        shown = self._window.rows(at, len(rows), inside.height)
        said = False
        for y, row in enumerate(rows[shown.start : shown.stop]):
            line = inside.part(0, y, height=1)
            if isinstance(row, str):
                line.write(0, 0, row, Ink.GOLD)
            elif _paint_field(line, row, row is field, fields.index(row)) and row is field:
                said = True
        scroll_bar(frame, shown, len(rows))
        below = pane.part(2, frame.height, pane.width - 4)
        if field.error and not said:
            paragraph(below, f"! {field.error}", Ink.BAD)
        else:
            paragraph(below, field.help, Ink.MUTED)

    def _spaced(self, room: int) -> Iterator[Row]:
        """With an empty row between the groups, if there is room."""
        rows = list(self.rows())
        airy = len(rows) + sum(isinstance(row, str) for row in rows[1:]) <= room
        for index, row in enumerate(rows):
            if airy and index and isinstance(row, str):
                yield ""
            yield row


def _paint_field(line: Pane, field: Field, focused: bool, row: int) -> bool:
    """Says whether the whole of the field's error fits beside it."""
    line.on_click(f"step({row}, 0)")
    ink = Ink.BAD if field.error else Ink.STRONG if focused else Ink.TEXT
    line.spans(0, 0, ("▸ " if focused else "  ", Ink.GOLD), (fit(field.label, _LABELS - 3), ink))
    place = line.part(_LABELS, 0, line.width - _LABELS - 2)
    beside = line.part(_LABELS + field.paint(place, focused, row) + 1, 0)
    fits = text_width(field.error) + 2 <= beside.width
    if field.error:
        beside.write(0, 0, f"! {field.error}" if fits else "!", Ink.BAD)
    return fits
