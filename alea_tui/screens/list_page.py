"""The page of any place with a list: it has the cursor, which the actions on a row go by."""

from collections.abc import Iterator
from functools import partial
from typing import Any, TypeVar

from alea.protocol import MAX_NAME
from alea_tui.kit.grid import Pane, fit
from alea_tui.kit.keys import Key, moving_keys
from alea_tui.kit.layout import centred, paragraph
from alea_tui.kit.listing import Listing
from alea_tui.kit.theme import Ink
from alea_tui.places.actions import Action, ForRow, Shown, Tone
from alea_tui.places.navigator import Navigator
from alea_tui.places.place import ListPlace, Row
from alea_tui.screens.page import PlacePage, span_of

L = TypeVar("L", bound=ListPlace[Any])

_BAR = 10
_ROOM_FOR_A_BAR = 51
_NAME_COLUMN = MAX_NAME + 5
_FEWEST_NARROW_LINES = 3  # for the words about a row


class ListPage(PlacePage[L]):
    wide = 76  # From this width on, words are given in full.
    rows_in_a_page = 10
    moves_by_letters = True  # j and k

    def __init__(self, navigator: Navigator, place: L) -> None:
        super().__init__(navigator, place)
        self.listing: Listing[Any] = Listing(
            place.items,
            identity=place.id_of,
            on_move=self.moved,
            on_open=partial(self.press, "enter"),
        )
        self.listing.index = place.first_choice
        self._moving_keys = moving_keys(
            self.listing.move, self.rows_in_a_page, self.moves_by_letters
        )

    def catch_up(self) -> None:
        super().catch_up()
        if self.listing.items is not self.place.items:
            self.listing.fill(self.place.items)

    def moved(self) -> None:
        if not self.input_line:  # A stray click must not lose what has been typed.
            self.drop_question()
        if self.place.has_more and self.listing.index >= len(self.listing) - 2:
            self.navigator.fetch(self.place, self.place.load_more)

    def own_keys(self) -> list[Key]:
        keys = list(self._moving_keys)
        if tabs := self.place.tabs:
            other = (self.place.tab + 1) % len(tabs)
            keys.append(Key("t tab left right", tabs[other], partial(self._show_tab, other)))
        return keys

    def _show_tab(self, tab: int) -> None:
        self.place.show_tab(tab)
        self.listing.fill(self.place.items)
        self.listing.point(0)

    def key_for(self, action: Action) -> Key:
        key, effect = super().key_for(action), action.effect
        if isinstance(effect, ForRow) and not (self.listing and effect.suits(self.listing.item)):
            return key._replace(when=False)
        return key

    def present(self, effect: Shown) -> None:
        if isinstance(effect, ForRow):
            self.do(partial(effect.then, self.listing.item))
        else:
            super().present(effect)

    # The picture

    def paint(self, pane: Pane) -> None:
        """A warning takes the place of the words about a row, so that the list stays put."""
        if self.place.about_lines and self.listing:
            self.paint_place(pane)
        else:
            super().paint(pane)

    def paint_place(self, pane: Pane) -> None:
        for words in self.place.paragraphs():
            pane = pane.part(0, 1 + paragraph(pane.part(1, 1, pane.width - 2), *span_of(words)))
        lines = self.place.about_lines
        if lines and pane.width < self.wide:
            lines = max(lines, _FEWEST_NARROW_LINES)
        frame = pane.part(0, 0, height=pane.height - lines)
        self.paint_list(frame)
        if lines and self.listing:
            about = self.warning or (self.place.row(self.listing.item).about, Ink.MUTED)
            paragraph(pane.part(2, frame.height, pane.width - 4), *about)

    def paint_list(self, frame: Pane) -> None:
        is_wide = frame.width >= self.wide
        inside = frame.frame()
        if not self.listing:
            centred(inside, self.place.when_empty)
            return
        for line, item, is_chosen in self.lines(frame, inside):
            self.paint_row(line, self.place.row(item), is_chosen, is_wide)
        if caption := span_of(self.place.row(self.listing.item).caption, is_wide)[0]:
            frame.write(2, frame.height - 1, f" {fit(caption, frame.width - 5)} ", Ink.MUTED)

    def lines(self, frame: Pane, inside: Pane) -> Iterator[tuple[Pane, Any, bool]]:
        """The cursor stands in the frame's margin."""
        return self.listing.rows(frame.part(1, 1, frame.width - 3, inside.height), frame)

    def paint_row(self, line: Pane, row: Row, is_chosen: bool, is_wide: bool) -> None:
        x = _paint_marks(line, *row.marks) + 1 if row.marks else 1
        title, ink = span_of(row.title, is_wide)
        x = line.write(
            x, 0, f" {fit(title, line.width - x - 2)} ", Ink.CHOSEN if is_chosen else ink
        )
        if row.title.tone is Tone.NAME:
            x = _NAME_COLUMN
        end = line.right(0, *(span_of(words, is_wide) for words in row.remarks))
        line.part(0, 0, end).line(x + 1, 0, *(span_of(words, is_wide) for words in row.details))


def _paint_marks(line: Pane, right: int, asked: int) -> int:
    """Returns the column after them."""
    spans = [(f"{right:>3}/{asked:<3}", Ink.TEXT)]
    if line.width >= _ROOM_FOR_A_BAR:
        filled = round(_BAR * right / asked) if asked else 0
        spans += [("━" * filled, Ink.GOOD), ("·" * (_BAR - filled), Ink.FAINT)]
    return line.spans(1, 0, *spans)
