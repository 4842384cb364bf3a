"""The report's page: the list, and in its place all that was missed by one pupil or question."""

from alea_tui.kit.grid import Pane, wrap
from alea_tui.kit.keys import Key, KeyMap, moving_keys
from alea_tui.kit.listing import Scroll, scroll_bar
from alea_tui.kit.theme import Ink
from alea_tui.places.navigator import Navigator
from alea_tui.places.report import ReportPlace
from alea_tui.screens.list_page import ListPage
from alea_tui.screens.page import INKS

_INDENT = "  "


class ReportPage(ListPage[ReportPlace]):
    def __init__(self, navigator: Navigator, place: ReportPlace) -> None:
        super().__init__(navigator, place)
        self._scroll: Scroll | None = None  # while one item is shown in full

    def catch_up(self) -> None:
        super().catch_up()
        if not self.listing or self.listing.has_lost_its_item:
            self._scroll = None

    def own_keys(self) -> list[Key]:
        in_full = Key("enter", "In full", self._show_in_full, when=bool(self.listing))
        return [in_full, *super().own_keys()]

    def keys(self) -> KeyMap:
        if self._scroll is None:
            return super().keys()
        back = Key("q escape enter", "Back", self._show_list)
        return KeyMap([*moving_keys(self._scroll.move, self.rows_in_a_page), back])

    def _show_in_full(self) -> None:
        self.listing.point(self.listing.index)  # The cursor then follows it, as the list changes.
        self._scroll = Scroll()

    def _show_list(self) -> None:
        self._scroll = None

    def paint_place(self, pane: Pane) -> None:
        if self._scroll is None:
            super().paint_place(pane)
            return
        inside = pane.frame()
        marks = self.listing.item
        rows = [(row, Ink.STRONG) for row in wrap(self.place.row(marks).sentence, inside.width)]
        for words in self.place.mistakes(marks, self.place.is_by_pupil):
            first, *rest = wrap(words.text, inside.width - len(_INDENT))
            rows += [(row, INKS[words.tone]) for row in (first, *(_INDENT + row for row in rest))]
        shown = self._scroll.shown(inside, len(rows))
        for y, index in enumerate(shown):
            inside.spans(0, y, rows[index])
        scroll_bar(pane, shown, len(rows), self._scroll.move)
