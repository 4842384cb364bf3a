"""The page of a running or finished table."""

from collections.abc import Iterable, Sequence
from time import monotonic
from typing import NamedTuple

from alea import protocol as p
from alea.client import matches
from alea.client.chat import Line
from alea.client.giving_up import claim_offer, may_claim
from alea.client.phrases import new_rating
from alea.client.table_view import TableView
from alea.game import ANSWER
from alea_tui.browser.board import Board
from alea_tui.browser.board_page import BoardPage
from alea_tui.browser.page import AnyPage, answer
from alea_tui.browser.quiz import RoundQuestionPage, choice_at, verdict_words
from alea_tui.client.session import News, ResignedForHint
from alea_tui.client.turn import Advised, Turn
from alea_tui.games.menu import MoveMenu, best_first
from alea_tui.games.painter import Scene
from alea_tui.places import table_words as words
from alea_tui.places.actions import Effect
from alea_tui.places.chances import WeighedMove, weigh
from alea_tui.places.classroom.pupil import RoundQuestionPlace
from alea_tui.places.navigator import Navigator
from alea_tui.places.place import Place
from alea_tui.places.table import TablePlace

_MOVES_IN_A_HINT = 3
_FRESH_SECONDS = 8  # as in styles/2-table.css


class Remark(NamedTuple):
    """What is said over the moves: a hint, the tutor's doubt, or why play has stopped."""

    lead: str
    more: str = ""
    chances: Sequence[WeighedMove] = ()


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
        self._turn: Turn | None = None
        self._has_rolled_itself = False  # whether the turn before `_turn` did
        self._heard: Line | None = None
        self.heard_at = 0.0

    def catch_up(self) -> None:
        super().catch_up()
        turn = self.place.turn
        if self._prompt is not self.view.prompt:
            self._prompt, self._menus = self.view.prompt, []
        if turn and turn is not self._turn:
            self._has_rolled_itself = self._turn is not None and self._turn.rolls_itself
            self._turn = turn
        may_move = turn and self.place.stage == "turn" and not turn.doubted
        legal = turn.prompt.legal if turn and may_move else ()
        self.board = board_of(self.view, self.state.settings.show_odds, legal, self._menus)

    @property
    def title(self) -> str:
        is_awaited = self.place.turn is not None or self.place.awaits_reading
        return f"● Your turn · {self.place.heading}" if is_awaited else self.place.heading

    @property
    def caption(self) -> str:
        turn = self.place.turn
        if turn and turn.rolls_itself:
            return words.ROLLING_ON
        return self.board.menu.caption or self.place.caption(self.view.names.__getitem__)

    @property
    def facts(self) -> list[str]:
        progress = "" if self.view.is_over else self.board.painter.progress
        facts = progress, words.bell_clock(self.view), *self.place.facts
        return [fact for fact in facts if fact]

    @property
    def fresh_line(self) -> Line | None:
        """Returns what has just been said, unless it has been retracted."""
        is_fresh = self._heard and monotonic() < self.heard_at + _FRESH_SECONDS
        return self._heard if is_fresh and self._heard in self.view.log else None

    @property
    def introduction(self) -> tuple[str, ...]:
        view = self.view
        is_new = self.place.is_playing and len(view.log) < words.INTRODUCED_AFTER
        return self.board.painter.introduction if is_new else ()

    @property
    def is_doubted(self) -> bool:
        turn = self.place.turn
        return bool(turn and turn.doubted and turn.advice)

    @property
    def remark(self) -> Remark | None:
        view, turn = self.view, self.place.turn
        if view.is_over:
            rating = new_rating(view.rated) if view.rated else ""
            if outcome := matches.outcome(view.table):
                return Remark(outcome, rating)
            return Remark(rating) if rating else None
        offer = Remark(claim_offer(view)) if may_claim(view) else None
        if view.table.paused:
            return offer or Remark(view.table.paused)
        if turn and self.is_doubted:
            return Remark(*words.doubt(turn, self.board.painter.label))
        return self._hint(turn) if turn and turn.shows_hint else offer

    def _hint(self, turn: Turn) -> Remark:
        """Gives the best moves or, over an open menu, the best behind each of its choices."""
        advice, label = turn.advice, self.board.painter.label
        if advice is None:
            return Remark(words.COACH_IS_THINKING)
        lead = f"{'Exact' if advice.exact else 'Estimated'} chance of winning"
        if self._menus:
            best = [(move, win) for _, move, win in best_first(self._menus[-1], advice.moves)]
            return Remark(lead, "", weigh(best, {}, advice.exact, label))
        return Remark(lead, advice.why, words.hinted_moves(advice, label, _MOVES_IN_A_HINT))

    @property
    def moment(self) -> object:
        turn = self.place.turn
        return self.place.stage, self.posed, turn, turn and turn.doubted, len(self._menus)

    @property
    def posed(self) -> object:
        turn, view = self.place.turn, self.view
        if self.place.shows_quiz:
            return view.asked, view.answered
        if turn and self.is_doubted:
            return turn, turn.doubted
        if turn and turn.is_choice and self._has_rolled_itself:
            return turn  # A finger may be on its way to make the roll that has just made itself.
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
                return filter(None, (view.result.sentence(view.names), matches.outcome(view.table)))
            case p.Rated() if news.seat in view.mine:
                return [new_rating(news)]
            case ResignedForHint() if news.rated:
                view.log.append(Line(new_rating(news.rated)))
                self._heard, self.heard_at = view.log[-1], monotonic()
                return [view.log[-1].text]
            case Advised() if remark := self.remark:
                chances = (f"{each.label}: {each.reading}." for each in remark.chances)
                return [remark.lead, *chances, remark.more]
            case p.Said() if news.name == self.state.welcome.name:
                self._heard = None
            case p.Said() | p.Notice():
                self._heard, self.heard_at = view.log[-1], monotonic()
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
        if (turn := self.place.turn) and self.is_doubted:
            if reply == "anyway":
                self.place.play(turn.doubted)
            else:
                turn.think_again()


PAGES: dict[type[Place], type[AnyPage]] = {
    TablePlace: TablePage,
    RoundQuestionPlace: RoundQuestionPage,
}
