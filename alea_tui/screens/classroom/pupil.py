"""A pupil's page: the first name, the wait for a table, and at last the podium."""

from alea.client.private_codes import looks_private
from alea_tui.games.art import SMALL, draw_word
from alea_tui.kit.grid import Pane
from alea_tui.kit.keys import Key
from alea_tui.kit.layout import centred
from alea_tui.kit.line_editor import LineEditor
from alea_tui.kit.theme import Ink
from alea_tui.places.classroom.pupil import PupilPlace
from alea_tui.places.navigator import Navigator
from alea_tui.screens.page import PlacePage, span_of
from alea_tui.screens.podium import PODIUM_ROWS, paint_podium

_WORDS_ROWS = 5  # under the podium


class PupilPage(PlacePage[PupilPlace]):
    def __init__(self, navigator: Navigator, place: PupilPlace) -> None:
        super().__init__(navigator, place)
        self._editor = LineEditor(place.name_question.limit)

    @property
    def is_typing(self) -> bool:
        return self.place.needs_name

    def take(self, name: str, typed: str) -> bool:
        return self._editor.press(name, typed) if self.is_typing else super().take(name, typed)

    def own_keys(self) -> list[Key]:
        return [Key("enter", "Join", self._give_name)] if self.is_typing else []

    def _give_name(self) -> None:
        text = self._editor.text
        if looks_private(text):  # A private code must not stay on the screen.
            self._editor = LineEditor(self._editor.limit)
        self.do(self.place.name_question.then(text))

    def paint_place(self, pane: Pane) -> None:
        if self.place.podium:
            self._paint_ending(pane.middle(pane.width, min(pane.height, PODIUM_ROWS + _WORDS_ROWS)))
            return
        block = pane.middle(pane.width, 12)
        draw_word(block, "ALEA", SMALL)
        paragraphs = [span_of(words) for words in self.place.paragraphs()]
        if self.is_typing:
            block.centre(4, (self.place.name_question.caption, Ink.STRONG))
            box = block.part(0, 5, height=3).middle(self._editor.limit + 6, 3)
            self._editor.paint(box.frame(ink=Ink.GOLD))
            for notice in paragraphs:
                centred(block.part(0, 9), *notice)
            return
        greeting, news = paragraphs
        block.centre(4, greeting)
        centred(block.part(0, 6, height=3), *news)
        if code := self.state.welcome.guest_code:
            centred(block.part(0, 9), f"If your line drops, come back with: join {code}")

    def _paint_ending(self, pane: Pane) -> None:
        top = pane.height - _WORDS_ROWS
        paint_podium(pane.part(0, 0, height=top), self.place.podium)
        greeting, news = map(span_of, self.place.paragraphs())
        pane.centre(top + 1, greeting)
        centred(pane.part(0, top + 2), *news)
