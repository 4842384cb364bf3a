"""The page of a running or finished table, and of a class's question at it."""

from collections.abc import Iterable
from time import monotonic

from alea import protocol as p
from alea.client.phrases import new_rating
from alea.client.table_view import TableView
from alea.game import ANSWER
from alea_tui.browser.board import Board
from alea_tui.browser.board_page import BoardPage
from alea_tui.browser.page import AnyPage, Page, answer
from alea_tui.client.session import News
from alea_tui.games.menu import MoveMenu
from alea_tui.games.painter import Scene
from alea_tui.places.actions import Effect
from alea_tui.places.classroom.pupil import RoundQuestionPlace
from alea_tui.places.navigator import Navigator
from alea_tui.places.place import Place
from alea_tui.places.table import TablePlace


def board_of(
    view: TableView, show_odds: bool, legal: tuple[str, ...], menus: list[MoveMenu]
) -> Board:
    scene = Scene(
        view.game,
        view.state,
        view.last,
        view.table.seats,
        you=view.mine[0] if len(view.mine) == 1 else None,
        legal=legal,
        show_odds=show_odds,
        forfeits=view.table.forfeits,
        is_decided=view.is_over,
    )
    return Board(scene, menus, len(view.moves))


class TablePage(BoardPage[TablePlace]):
    template = "table.html"

    def __init__(self, navigator: Navigator, place: TablePlace) -> None:
        super().__init__(navigator, place)
        self.view = place.view
        self._prompt: p.Prompt | None = None

    def catch_up(self) -> None:
        super().catch_up()
        turn = self.place.turn
        if self._prompt is not self.view.prompt:
            self._prompt, self._menus = self.view.prompt, []
        may_move = turn and self.place.stage == "turn" and not turn.doubted
        legal = turn.prompt.legal if turn and may_move else ()
        self.board = board_of(self.view, self.state.settings.show_odds, legal, self._menus)

    @property
    def title(self) -> str:
        is_awaited = self.place.turn is not None or self.place.awaits_reading
        return f"● Your turn · {self.place.heading}" if is_awaited else self.place.heading

    @property
    def caption(self) -> str:
        return self.place.caption(self.view.names.__getitem__)

    @property
    def seconds_left(self) -> float | None:
        return self.view.seconds_left(monotonic())

    @property
    def moment(self) -> object:
        turn = self.place.turn
        return self.place.stage, self.posed, turn, turn and turn.doubted, len(self._menus)

    @property
    def posed(self) -> object:
        turn, view = self.place.turn, self.view
        if self.place.shows_quiz:
            return view.asked, view.answered
        if turn and turn.doubted and turn.advice:
            return turn, turn.doubted
        return "over" if view.is_over else None

    def follow(self, news: News) -> Iterable[str]:
        view = self.view
        match news:
            case p.Moved():
                return view.story
            case p.Prompt() if ANSWER not in news.legal:
                return [f"Your move. {view.game.situation(view.state, view.names)}"]
            case p.Asked():
                return [f"A {news.kind} for {view.names[news.seat]}: {news.text}"]
            case p.Answered():
                return [verdict_words(news)]
            case p.Ended():
                return [view.result.sentence(view.names)]
            case p.Rated() if news.seat in view.mine:
                return [new_rating(news)]
        return super().follow(news)

    # Controls

    def play(self, move: str) -> None:
        self.place.play(move)

    def on_answer(self, number: str, text: str | None) -> Effect:
        """Answers with the choice of this number, or else with the text."""
        asked = self.view.asked
        if not (asked and self.place.must_answer):
            return None
        if not asked.choices:
            return answer(self.place.ask_for_answer(), text or "")
        if choice := choice_at(asked.choices, number):
            self.place.play(ANSWER, choice)
        return None

    def on_pass(self, argument: str, text: str | None) -> None:
        if self.place.must_answer:
            self.place.play("pass")

    def on_tutor(self, reply: str, text: str | None) -> None:
        """Takes the player's reply to the tutor's doubt."""
        if (turn := self.place.turn) and turn.doubted and turn.advice:
            if reply == "anyway":
                self.place.play(turn.doubted)
            else:
                turn.think_again()


class RoundQuestionPage(Page[RoundQuestionPlace]):
    """It is laid out as the table is, so that the scores stay in view and Roll keeps its place."""

    template = "round_question.html"
    may_go_back = False
    board: Board  # as of `catch_up`

    def __init__(self, navigator: Navigator, place: RoundQuestionPlace) -> None:
        super().__init__(navigator, place)
        assert self.state.view
        self.view = self.state.view
        self.asked = p.Asked(0, "question", place.question.text, place.question.choices)

    def catch_up(self) -> None:
        super().catch_up()
        self.board = board_of(self.view, show_odds=False, legal=(), menus=[])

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


PAGES: dict[type[Place], type[AnyPage]] = {
    TablePlace: TablePage,
    RoundQuestionPlace: RoundQuestionPage,
}
