"""The question that a class gets in each round, over the table until it is answered."""

from functools import partial

from alea.protocol import Answered, AnswerRound, Asked, Marked, RoundQuestion
from alea_tui.client.session import News, Session
from alea_tui.kit.grid import Pane
from alea_tui.kit.keys import Key, KeyMap, moving_keys
from alea_tui.kit.listing import Scroll
from alea_tui.screens.base import SessionPage
from alea_tui.screens.table.quiz import answer_keys, paint_item
from alea_tui.screens.table.viewer import LONGEST_ANSWER

_COMPACT = 60


class RoundQuestionPage(SessionPage):
    def __init__(self, session: Session, question: RoundQuestion) -> None:
        super().__init__(session)
        self._question, self._scroll = question, Scroll()
        self._is_sent = False
        self._answered: Answered | None = None
        if not question.choices:
            self._type()

    @property
    def heading(self) -> str:
        return f"Round {self._question.round}"

    def follow(self, news: News) -> None:
        """A pause takes the question away, and a correction puts it again with other choices."""
        if self.is_active and not self._is_sent and self.state.round_question != self._question:
            self.close()

    def keys(self) -> KeyMap:
        scrolling, choices = moving_keys(self._scroll.move, 10, False), self._question.choices
        if self._answered:
            return KeyMap(scrolling, [Key("enter space", "Continue", self.close)])
        caption, keys = answer_keys(choices, self._send)
        keys += [
            Key("enter", "Answer", self._type, when=not choices),
            Key("p", "Pass", partial(self._send, "")),
        ]
        return KeyMap(scrolling, keys, caption)

    def _type(self) -> None:
        self.read_line("Answer:", LONGEST_ANSWER, self._send, when_empty="Pass, or other keys")

    def _send(self, given: str) -> None:
        if not self._is_sent:
            self._is_sent = True
            self.work(self._ask, given)

    async def _ask(self, given: str) -> None:
        try:
            marked = await self.session.ask(AnswerRound(self._question.round, given), Marked)
            self._answered = Answered(0, given, marked.right, marked.answer, marked.explanation)
        finally:
            self._is_sent = self._answered is not None

    def paint(self, pane: Pane) -> None:
        asked = Asked(0, "question", self._question.text, self._question.choices)
        title, compact = "A question for everybody", pane.width < _COMPACT
        paint_item(pane, title, "", compact, asked, self._answered, self._scroll)
