"""The page of a review: the chart of chances, the position on show, and the mistakes."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from alea_tui.browser.board import Board
from alea_tui.browser.page import AnyPage, Page
from alea_tui.client.coaching import Study
from alea_tui.games.registry import scene_after
from alea_tui.places.chances import WHAT_A_POINT_IS
from alea_tui.places.place import Place
from alea_tui.places.review import GRADE_MARKS, ReviewPlace, quiz_score, tone_of

if TYPE_CHECKING:
    from alea_ai.coach import Mistake

_STRIPS = 40  # A tap on the chart lands on one of so many, at most.
_STEPS = {"back": -1, "on": 1, "far-back": -10, "far-on": 10}


class Chart:
    """One seat's chance through a game. Its coordinates run from 0 to 100, from the top left."""

    def __init__(self, study: Study, seat: int) -> None:
        self.chances = [each[seat] for each in study.review.chances]
        self._last = max(len(self.chances) - 1, 1)

    def x(self, moves: int) -> float:
        return round(100 * moves / self._last, 2)

    def y(self, moves: int) -> float:
        return round(100 * (1 - self.chances[moves]), 1)

    @property
    def points(self) -> str:
        return " ".join(f"{self.x(moves)},{self.y(moves)}" for moves in range(len(self.chances)))

    @property
    def strips(self) -> list[int]:
        """Returns the number of moves at the middle of each of the equal strips."""
        count = min(_STRIPS, self._last)
        return [int((strip + 0.5) * self._last / count) for strip in range(count)]

    @property
    def in_words(self) -> str:
        chances = self.chances
        return (
            f"The chance of winning begins at {chances[0]:.0%} and ends at {chances[-1]:.0%}. "
            f"At its lowest it is {min(chances):.0%}, and at its highest {max(chances):.0%}."
        )


class ListedMistake(NamedTuple):
    at: int  # how many moves came before it
    grade: str
    mark: str
    tone: str
    label: str
    points: float


class ReviewPage(Page[ReviewPlace]):
    template = "review.html"
    what_a_point_is = WHAT_A_POINT_IS
    # These are as of `catch_up`, once the coach has been through the game.
    board: Board
    chart: Chart
    mistakes: list[ListedMistake]
    figures: dict[str, str]

    def catch_up(self) -> None:
        super().catch_up()
        place, record = self.place, self.place.record
        if not (study := place.study):
            return
        scene = scene_after(record.game, record.moves[: place.at], record.players)
        scene = scene._replace(forfeits=place.forfeits, is_decided=bool(place.forfeits))
        self.board = Board(scene, move_count=place.at)
        self.chart = Chart(study, place.seat)
        self.mistakes = [self._listed(study, mistake) for mistake in place.mistakes]
        self.figures = place.figures(study)
        if quiz := quiz_score(study, place.seat):
            self.figures["Quiz"] = quiz

    def _listed(self, study: Study, mistake: Mistake) -> ListedMistake:
        return ListedMistake(
            mistake.index,
            mistake.grade,
            GRADE_MARKS[mistake.grade],
            tone_of(mistake).name.lower(),
            self.place.record.game.label(study.states[mistake.index], mistake.move),
            100 * mistake.cost,
        )

    @property
    def moment(self) -> object:
        """Retry plays on from the position on show."""
        return self.place.at

    # Controls

    def on_at(self, moves: str, text: str | None) -> None:
        if self.place.study and (number := _number(moves)) is not None:
            self.place.go_to(number)

    def on_step(self, way: str, text: str | None) -> None:
        if self.place.study and way in _STEPS:
            self.place.step(_STEPS[way])

    def on_mistake(self, way: str, text: str | None) -> None:
        if self.place.mistakes:
            self.place.go_to_mistake(forwards=way == "on")

    def on_seat(self, seat: str, text: str | None) -> None:
        if self.place.study and (number := _number(seat)) is not None:
            self.place.show_seat(number)


def _number(text: str) -> int | None:
    try:
        return int(text)
    except ValueError:
        return None


PAGES: dict[type[Place], type[AnyPage]] = {ReviewPlace: ReviewPage}
