"""A page of fields. Up and down choose one; left and right, or typing, change it."""

from collections.abc import Iterator, Sequence
from functools import partial

from alea_tui.kit.fields import Field, Pick, TextField
from alea_tui.kit.grid import Pane, fit, text_width
from alea_tui.kit.keys import Key
from alea_tui.kit.layout import paragraph
from alea_tui.kit.listing import Listing
from alea_tui.kit.page import Page
from alea_tui.kit.theme import Ink

Row = Field | str  # a field, or the title of a group of them

_LABELS = 15
_USUAL_HEIGHT = 19


class Form(Page):
    """A subclass gives `rows` and `form_keys`, and calls `refill` once it has made its fields."""

    corner = "arrows move and change"

    def __init__(self) -> None:
        super().__init__()
        self.fields: Listing[Field] = Listing(on_move=lambda: self.fields.item.focus())

    def rows(self) -> Iterator[Row]:
        """The form as it stands: a choice may bring more fields, or take some away."""
        raise NotImplementedError

    def form_keys(self) -> Sequence[Key]:
        raise NotImplementedError

    def changed(self, field: Field) -> None:
        """The player has touched a field."""

    def refill(self) -> None:
        self.fields.fill([row for row in self.rows() if isinstance(row, Field)])

    def go_to(self, field: Field) -> None:
        self.fields.point(self.fields.items.index(field))

    @property
    def is_typing(self) -> bool:
        return isinstance(self.fields.item, TextField)

    def keys(self) -> list[Key]:
        """While text is being typed, a letter is only a letter."""
        typing = self.is_typing
        return [
            Key("up shift+tab", None, partial(self._go_round, -1)),
            Key("down tab", None, partial(self._go_round, 1)),
            Key("wheelup", None, partial(self.fields.move, -1)),
            Key("wheeldown", None, partial(self.fields.move, 1)),
            *(key for key in self.form_keys() if not typing or key.name == "enter"),
            self.back_key._replace(names="escape") if typing else self.back_key,
        ]

    def take(self, name: str, typed: str) -> bool:
        if taken := self.fields.item.press(name, typed):
            self._touched()
        return taken

    def _go_round(self, by: int) -> None:
        self.fields.point((self.fields.index + by) % len(self.fields))

    def _step(self, field: Field, by: int) -> None:
        if isinstance(field, Pick) and field in self.fields.items:
            self.go_to(field)
            field.step(by)
            self._touched()

    def _touched(self) -> None:
        field = self.fields.item
        field.error = ""
        self.changed(field)
        self.refill()

    def paint(self, pane: Pane) -> None:
        rows, field = list(self._spaced(pane.height - 5)), self.fields.item
        # In a tall window the help stays near its field.
        frame = pane.part(0, 0, height=min(pane.height - 3, max(len(rows) + 2, _USUAL_HEIGHT)))
        said = False
        for line, each, focused in self.fields.rows(frame.frame(), frame, rows):
            said |= self._paint_field(line, each, focused) and focused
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

    def _paint_field(self, line: Pane, field: Field, focused: bool) -> bool:
        """Says whether the whole of the field's error fits beside it."""
        ink = Ink.BAD if field.error else Ink.STRONG if focused else Ink.TEXT
        line.spans(1, 0, (" ", Ink.GOLD), (fit(field.label, _LABELS - 3), ink))
        place = line.part(_LABELS, 0, line.width - _LABELS - 2)
        beside = line.part(_LABELS + field.paint(place, focused, partial(self._step, field)) + 1, 0)
        fits = text_width(field.error) + 2 <= beside.width
        if field.error:
            beside.write(0, 0, f"! {field.error}" if fits else "!", Ink.BAD)
        return fits
