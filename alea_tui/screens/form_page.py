"""The page of any form. Up and down choose a field; left and right, or typing, change it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from alea_tui.kit.grid import Pane, fit, text_width, wrap
from alea_tui.kit.keys import Key, KeyMap
from alea_tui.kit.layout import paragraph
from alea_tui.kit.line_editor import LineEditor
from alea_tui.kit.listing import Listing
from alea_tui.kit.theme import Ink
from alea_tui.places.actions import PointAt, Shown
from alea_tui.places.form import Field, Fold, Form, Pick, TextField
from alea_tui.places.navigator import Navigator
from alea_tui.screens.fields import paint_pick, paint_text_field, press_pick, step_pick
from alea_tui.screens.page import PlacePage

_LABELS = 15
_USUAL_HEIGHT = 19
_FOLD_KEYS = ("space", "left", "right")


def _identity(stop: Field | Fold) -> object:
    """A form makes its folds anew each time, so one is known by its label."""
    return stop.label if isinstance(stop, Fold) else stop


class FormPage(PlacePage[Form]):
    corner = "arrows move and change"

    def __init__(self, navigator: Navigator, place: Form) -> None:
        super().__init__(navigator, place)
        self._unfolded: set[str] = set()  # the labels of the folds that are open
        self._fields: Listing[Field | Fold] = Listing(
            self._stops(), identity=_identity, on_move=self._focus, on_open=self._turn_fold
        )
        self._editor: LineEditor | None = None  # while the cursor is on a field of text
        self._focus()

    def _rows(self) -> Iterator[Field | Fold | str]:
        for row in self.place.rows():
            yield row
            if isinstance(row, Fold) and row.label in self._unfolded:
                yield from row.fields

    def _stops(self) -> list[Field | Fold]:
        """Lists the rows that the cursor can rest on."""
        return [row for row in self._rows() if not isinstance(row, str)]

    def _turn_fold(self) -> None:
        """Opens or closes the fold under the cursor, if it is on one."""
        if isinstance(fold := self._fields.item, Fold):
            self._unfolded ^= {fold.label}
            self._fields.fill(self._stops())

    def _focus(self) -> None:
        """Text is selected on arrival, so that typing replaces it."""
        field, self._editor = self._fields.item, None
        if isinstance(field, TextField):
            self._editor = LineEditor(field.limit, field.text)
            self._editor.select()

    def catch_up(self) -> None:
        super().catch_up()
        focused = self._fields.item
        self._fields.fill(self._stops())
        is_rewritten = (
            self._editor and isinstance(focused, TextField) and focused.text != self._editor.text
        )
        if self._fields.item is not focused or is_rewritten:
            self._focus()

    def present(self, effect: Shown) -> None:
        if isinstance(effect, PointAt):
            self._go_to(effect.field)
        else:
            super().present(effect)

    @property
    def is_typing(self) -> bool:
        return self._editor is not None

    def own_keys(self) -> list[Key]:
        return [
            Key("up shift+tab", None, partial(self._go_round, -1)),
            Key("down tab", None, partial(self._go_round, 1)),
            Key("wheelup", None, partial(self._fields.move, -1)),
            Key("wheeldown", None, partial(self._fields.move, 1)),
        ]

    def keys(self) -> KeyMap:
        """While text is being typed, a letter is only a letter. Enter closes a form without one."""
        key_map = super().keys()
        if self.question:
            return key_map
        keys = [key for key in key_map.keys if not (self.is_typing and len(key.name) == 1)]
        if self.is_typing:
            keys.append(self.back_key._replace(names="escape"))
        return key_map._replace(keys=[*keys, Key("enter", None, self.close)])

    def take(self, name: str, typed: str) -> bool:
        if self.question:
            return super().take(name, typed)
        field = self._fields.item
        if isinstance(field, Fold):
            if name in _FOLD_KEYS:
                self._turn_fold()
            return name in _FOLD_KEYS
        if isinstance(field, TextField) and self._editor and self._editor.press(name, typed):
            field.text = self._editor.text
        elif not (isinstance(field, Pick) and press_pick(field, name, typed)):
            return False
        self._touch(field)
        return True

    def _go_to(self, field: Field) -> None:
        for row in self.place.rows():
            if isinstance(row, Fold) and field in row.fields:
                self._unfolded.add(row.label)
        self._fields.fill(self._stops())
        self._fields.point(self._fields.items.index(field))

    def _go_round(self, by: int) -> None:
        self._fields.point((self._fields.index + by) % len(self._fields))

    def _click(self, pick: Pick[Any], by: int) -> None:
        if pick in self._fields.items:
            self._go_to(pick)
            step_pick(pick, by)
            self._touch(pick)

    def _touch(self, field: Field) -> None:
        field.error = ""
        self.place.changed(field)

    # The picture

    def paint_place(self, pane: Pane) -> None:
        verdict = [row for text in self.place.verdict() for row in wrap(text, pane.width - 4)]
        top = pane.height - len(verdict)
        self._paint_fields(pane.part(0, 0, height=top))
        for y, row in enumerate(verdict, top):
            pane.write(2, y, row, Ink.GOLD)

    def _paint_fields(self, pane: Pane) -> None:
        rows, focused = list(self._spaced(pane.height - 5)), self._fields.item
        # In a tall window the help stays near its field.
        frame = pane.part(0, 0, height=min(pane.height - 3, max(len(rows) + 2, _USUAL_HEIGHT)))
        is_error_shown = False
        for line, field, is_focused in self._fields.rows(frame.frame(), frame, rows):
            if isinstance(field, Fold):
                self._paint_fold(line, field, is_focused)
                continue
            error_fits = self._paint_field(line, field, is_focused)
            if is_focused:
                is_error_shown = error_fits
        below = pane.part(2, frame.height, pane.width - 4)
        if isinstance(focused, Field) and focused.error and not is_error_shown:
            paragraph(below, f"! {focused.error}", Ink.BAD)
        else:
            paragraph(below, focused.help, Ink.MUTED)

    def _spaced(self, room: int) -> Iterator[Field | Fold | str]:
        """Yields the rows, with an empty one between the groups if there is room."""
        rows = list(self._rows())
        is_airy = len(rows) + sum(not isinstance(row, Field) for row in rows[1:]) <= room
        for index, row in enumerate(rows):
            if is_airy and index and not isinstance(row, Field):
                yield ""
            yield row

    def _paint_fold(self, line: Pane, fold: Fold, is_focused: bool) -> None:
        sign, verb = ("-", "hides") if fold.label in self._unfolded else ("+", "shows")
        title = f" {sign} {fold.label} ", Ink.CHOSEN if is_focused else Ink.GOLD
        line.line(1, 0, title, (f" space {verb} them" if is_focused else "", Ink.MUTED))

    def _paint_field(self, line: Pane, field: Field, is_focused: bool) -> bool:
        """Returns whether the whole of the field's error fits beside it."""
        ink = Ink.STRONG if is_focused else Ink.TEXT
        label = fit(field.label, _LABELS - 3), Ink.BAD if field.error else ink
        line.spans(1, 0, (" ", Ink.GOLD), label)
        room = line.part(_LABELS, 0, line.width - _LABELS - 2)
        if isinstance(field, Pick):
            end = paint_pick(room, field, is_focused, partial(self._click, field))
        else:
            assert isinstance(field, TextField)
            end = paint_text_field(room, field, self._editor if is_focused else None)
        beside = line.part(_LABELS + end + 1, 0)
        fits = text_width(field.error) + 2 <= beside.width
        if field.error:
            beside.write(0, 0, f"! {field.error}" if fits else "!", Ink.BAD)
        return fits
