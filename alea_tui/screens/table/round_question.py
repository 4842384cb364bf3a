"""The question that a class gets in each round, over the table until it is answered."""

from collections.abc import Iterable
from functools import partial

from alea.protocol import Asked
from alea_tui.kit.grid import Pane
from alea_tui.kit.keys import Key, KeyMap, moving_keys
from alea_tui.kit.listing import Scroll
from alea_tui.places.actions import Action
from alea_tui.places.classroom.pupil import RoundQuestionPlace
from alea_tui.places.navigator import Navigator
from alea_tui.places.table_words import ROUND_QUESTION
from alea_tui.screens.page import PlacePage
from alea_tui.screens.table.quiz import answer_keys, paint_item

_COMPACT = 60


class RoundQuestionPage(PlacePage[RoundQuestionPlace]):
    def __init__(self, navigator: Navigator, place: RoundQuestionPlace) -> None:
        super().__init__(navigator, place)
        self._scroll = Scroll()

    def keys_for(self, actions: Iterable[Action]) -> KeyMap:
        """It has no key that leads back before the question is answered."""
        place, choices = self.place, self.place.question.choices
        keys = [*moving_keys(self._scroll.move, 10, letters=False), *map(self.key_for, actions)]
        if place.verdict:
            return KeyMap(keys, [Key("enter space", "Continue", self.close)])
        caption, answers = answer_keys(choices, self._give_answer)
        answers += [
            Key("enter", "Answer", partial(self.do, place.ask_for_answer), when=not choices),
            Key("p", "Pass", partial(self._give_answer, "")),
        ]
        return KeyMap(keys, answers, caption)

    def _give_answer(self, given: str) -> None:
        self.do(self.place.answer(given))

    def paint_place(self, pane: Pane) -> None:
        question = self.place.question
        asked = Asked(0, "question", question.text, question.choices)
        title, compact = ROUND_QUESTION, pane.width < _COMPACT
        paint_item(pane, title, "", compact, asked, self.place.verdict, self._scroll)
