"""What a question at the table shares with a class's, and the page of the latter."""

from collections.abc import Iterable

from alea import protocol as p
from alea_tui.browser.page import Page, answer
from alea_tui.client.session import News
from alea_tui.places.actions import Effect
from alea_tui.places.classroom.pupil import RoundQuestionPlace
from alea_tui.places.navigator import Navigator
from alea_tui.places.table_words import ROUND_QUESTION


class RoundQuestionPage(Page[RoundQuestionPlace]):
    """It is laid out as the table is, so that the scores stay in view and Roll keeps its place."""

    template = "round_question.html"
    may_go_back = False
    subject = ROUND_QUESTION

    def __init__(self, navigator: Navigator, place: RoundQuestionPlace) -> None:
        super().__init__(navigator, place)
        assert self.state.view
        self.view = self.state.view
        self.asked = p.Asked(0, "question", place.question.text, place.question.choices)

    @property
    def title(self) -> str:
        return f"● Your question · {self.place.heading}"

    @property
    def posed(self) -> object:
        return self.place.question, self.place.verdict

    moment = posed

    def follow(self, news: News) -> Iterable[str]:
        if isinstance(news, p.Marked):
            return [verdict_words(news)]
        return super().follow(news)

    def on_answer(self, number: str, text: str | None) -> Effect:
        if not self.asked.choices:
            return answer(self.place.ask_for_answer(), text or "")
        choice = choice_at(self.asked.choices, number)
        return self.place.answer(choice) if choice else None

    def on_pass(self, argument: str, text: str | None) -> Effect:
        return self.place.answer("")

    def on_next(self, argument: str, text: str | None) -> Effect:
        return self.place.close if self.place.verdict else None


def choice_at(choices: tuple[str, ...], number: str) -> str:
    """Returns the choice with this number, counted from 1, or nothing."""
    return {str(count): choice for count, choice in enumerate(choices, 1)}.get(number, "")


def verdict_words(verdict: p.Answered | p.Marked) -> str:
    mark = "Right." if verdict.right else f"Wrong. The right answer: {verdict.answer}."
    return f"{mark} {verdict.explanation}".rstrip()
