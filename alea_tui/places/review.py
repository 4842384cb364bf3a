"""A game looked at again with the coach: the chance of winning, the mistakes and the luck."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from alea.errors import AleaError
from alea.game import OVER
from alea.ladder import as_offered
from alea.protocol import Open
from alea.records import Record
from alea.results import result_of
from alea.text import counted, quoted
from alea_ai.course.syllabus import Lesson, how_to_reach
from alea_tui.client import coaching
from alea_tui.client.coaching import Study
from alea_tui.client.session import Session
from alea_tui.places.actions import Action, Effect, Tone, WithText
from alea_tui.places.chances import WHAT_A_POINT_IS, WeighedMove, first_with_dice, weigh
from alea_tui.places.course.courses import lesson_action
from alea_tui.places.place import Place, Words

if TYPE_CHECKING:
    from alea_ai.coach import Mistake

GRADE_MARKS = {"doubtful": "?!", "bad": "?", "blunder": "??"}
_MISTAKES_READ_OUT = 5  # for each seat


class ReviewPlace(Place):
    def __init__(
        self,
        session: Session,
        record: Record,
        mine: tuple[int, ...],
        code: str = "",
        is_named: bool = False,
    ) -> None:
        """`code` is that of the game's table, unless the player is still at it.

        With `is_named`, the player has typed that code, and so needs it for a retry too.
        """
        super().__init__(session)
        self.record = record
        self.study: Study | None = None
        self.seat = mine[0] if mine else 0  # the one whose play is on show
        self.mistakes: list[Mistake] = []  # that seat's
        self.at = len(record.moves)  # how many moves have been made in the position on show
        self._seats_read_out = mine or range(len(record.players))
        self._typed_code = code if is_named else ""
        self.address = f"review/{code}" if code else "review"

    @property
    def heading(self) -> str:
        return f"Review of {self.record.game.title}"

    @property
    def corner(self) -> str:
        if not self.study:
            return ""
        if self.study.provisional:
            return "rough, for now"
        return "exact chances" if self.study.review.exact else "estimates"

    async def load(self) -> None:
        self.study = await coaching.study(self.record)

    def arrive(self) -> Effect:
        return self._study_until_final

    async def _study_until_final(self) -> None:
        async for _ in coaching.readiness(self.record.game):
            is_first = self.study is None
            await self.load()
            self.show_seat(self.seat)
            if is_first and self.mistakes:
                self.go_to(max(self.mistakes, key=lambda mistake: mistake.cost).index)
            self.show_progress()

    # Stepping through the game

    def go_to(self, moves: int, steps: int = 0) -> None:
        """Shows the first choice after so many moves, or the one that is `steps` from that."""
        assert self.study
        stops = self.study.stops
        index = bisect_left(stops, moves) + steps
        self.at = stops[max(0, min(index, len(stops) - 1))]

    def step(self, steps: int) -> None:
        self.go_to(self.at, steps)

    def go_to_mistake(self, forwards: bool) -> None:
        """Shows the next mistake or the one before. After the last comes the first."""
        indexes = [mistake.index for mistake in self.mistakes]
        found = bisect_right(indexes, self.at) if forwards else bisect_left(indexes, self.at) - 1
        self.go_to(indexes[found % len(indexes)])

    def show_seat(self, seat: int) -> None:
        assert self.study
        self.seat = seat % len(self.record.players)
        self.mistakes = [each for each in self.study.review.mistakes if each.seat == self.seat]
        self.go_to(self.at)

    # What is shown

    @property
    def forfeits(self) -> tuple[int, ...]:
        """A record does not say when they came, so only its last position shows them."""
        return self.record.forfeits if self.at == len(self.record.moves) else ()

    @property
    def mistake(self) -> Mistake | None:
        """Returns the one that was made in the position on show, if any."""
        mistakes = self.study.review.mistakes if self.study else ()
        return next((each for each in mistakes if each.index == self.at), None)

    @property
    def lesson(self) -> Lesson | None:
        """Returns the one that would have spared the mistake on show, if any."""
        if not (self.study and self.mistake):
            return None
        return next((each for each in self.study.lessons if each.name == self.mistake.lesson), None)

    def name_of_chance(self, study: Study) -> str:
        is_cut_short = self.forfeits and study.states[self.at].to_move != OVER
        return "chance at the forfeit" if is_cut_short else "chance of winning"

    def figures(self, study: Study) -> dict[str, str]:
        review, seat = study.review, self.seat
        accuracy = "no choice to make"
        if (share := review.accuracy[seat]) is not None:
            accuracy = f"{share:.0%}, {counted(review.choices[seat], 'choice')}"
        return {
            "Accuracy": accuracy,
            "Luck": f"{review.luck[seat] * 100:+.1f} points",
            "Given away": f"{review.lost[seat] * 100:.1f} points",
        }

    def praise(self, study: Study) -> Words:
        """Returns what is said in place of the list, to a seat that made no mistake."""
        review, seat = study.review, self.seat
        if missed := review.asked[seat] - review.right[seat]:
            return Words(f"Good moves, but {counted(missed, 'wrong answer')}.")
        return Words("No mistakes. Optime!", Tone.GOOD) if review.choices[seat] else Words("")

    def paragraphs(self) -> list[Words]:
        """Tells of the move that was made in the position on show."""
        if not (study := self.study):
            return [Words("The coach is going through the game…", Tone.MUTED)]
        game, names, state = self.record.game, self.record.players, study.states[self.at]
        if self.at == len(self.record.moves):
            result = result_of(game, state, self.record.forfeits)
            ending = result.sentence(names) if result.winners else "The record ends here."
            return [Words(ending, Tone.STRONG)]
        move = game.label(state, self.record.moves[self.at])
        stand_in = "A bot, for " if self.at in self.record.stand_ins else ""
        played = f"{stand_in}{names[state.to_move]}: {move}"
        mistake = self.mistake
        if mistake is None:
            return [
                Words(f"{played}.", Tone.STRONG),
                Words(game.situation(state, names), Tone.MUTED),
            ]
        verdict = (
            f"{mistake.grade.capitalize()}, -{mistake.cost * 100:.1f}: "
            f"{move if mistake.seat == self.seat else played}. "
            f"Better: {game.label(state, mistake.better)}."
        )
        return [Words(verdict, tone_of(mistake)), Words(mistake.why, Tone.MUTED)]

    @property
    def thrown_move(self) -> WeighedMove | None:
        """Returns the move of the mistake on show that dice follow: the better, or the one made."""
        return self._thrown(self.mistake) if self.mistake else None

    def _thrown(self, mistake: Mistake) -> WeighedMove | None:
        assert self.study
        label = partial(self.record.game.label, self.study.states[mistake.index])
        chances = [
            (move, sum(each.odds * each.win for each in outcomes))
            for move, outcomes in mistake.outcomes.items()
        ]
        return first_with_dice(weigh(chances, mistake.outcomes, self.study.review.exact, label))

    def sentences(self) -> list[str]:
        return list(self._read_out(self.study)) if self.study else []

    def _read_out(self, study: Study) -> Iterator[str]:
        worst = self._worst()
        for seat in self._seats_read_out:
            yield self._summary(study, seat)
            for number, mistake in enumerate(worst, 1):
                if mistake.seat == seat:
                    yield f"{number}. {self._describe(study, mistake)}"
                    if thrown := self._thrown(mistake):
                        yield thrown.sentence
        yield WHAT_A_POINT_IS
        if worst and not self.state.classroom:
            command = f"retry 1 {self._typed_code}".rstrip()
            yield f"To play on from mistake 1, type {command}."

    def _worst(self) -> list[Mistake]:
        assert self.study
        ranked = sorted(self.study.review.mistakes, key=lambda each: -each.cost)
        by_seat = ([each for each in ranked if each.seat == seat] for seat in self._seats_read_out)
        return [mistake for own in by_seat for mistake in own[:_MISTAKES_READ_OUT]]

    def _summary(self, study: Study, seat: int) -> str:
        review = study.review
        mistakes = sum(mistake.seat == seat for mistake in review.mistakes)
        accuracy = "" if (share := review.accuracy[seat]) is None else f", accuracy {share:.0%}"
        luck = review.luck[seat]
        quiz = f" Quiz: {score}." if (score := quiz_score(study, seat)) else ""
        return (
            f"{self.record.players[seat]} at {self.record.game.title}: "
            f"{counted(review.choices[seat], 'choice')}, {counted(mistakes, 'mistake')}{accuracy}. "
            f"The dice {'gave' if luck >= 0 else 'took'} {100 * abs(luck):.0f} points, "
            f"and the choices gave away {100 * review.lost[seat]:.0f}.{quiz}"
        )

    def _describe(self, study: Study, mistake: Mistake) -> str:
        game, state = self.record.game, study.states[mistake.index]
        parts = (
            f"{mistake.grade.capitalize()}, {100 * mistake.cost:.1f} points.",
            game.situation(state, self.record.players),
            f"Played: {game.label(state, mistake.move)}.",
            f"Better: {game.label(state, mistake.better)}. {mistake.why}",
            f"{how_to_reach(game.name, mistake.lesson)}." if mistake.lesson else "",
        )
        return " ".join(filter(None, parts))

    # What can be done

    def actions(self) -> list[Action]:
        is_at_a_choice = self.study is not None and self.study.states[self.at].to_move >= 0
        may_retry = is_at_a_choice or self.session.input == "lines"  # A line names its own.
        return [
            Action(
                "retry",
                "Retry",
                "r",
                lambda: self._practice_from(self.at),
                enabled=may_retry and not self.state.classroom,
                help="play on from a mistake that review lists",
                takes="NUMBER",
                typed=WithText(self._retry_mistake),
            ),
            *self._way_to_lesson(),
        ]

    def _way_to_lesson(self) -> list[Action]:
        return [lesson_action(self.record.game.name, self.lesson)] if self.lesson else []

    def _retry_mistake(self, number: str) -> Effect:
        numbered = {str(count): mistake for count, mistake in enumerate(self._worst(), 1)}
        if number not in numbered:
            raise AleaError(f"review lists no mistake {quoted(number)} for that game")
        return self._practice_from(numbered[number].index)

    def _practice_from(self, moves: int) -> Open:
        """Opens a table that plays on after so many moves, against bots of the usual level."""
        game = self.record.game
        bots = (as_offered(game.name, self.state.settings.last.level),)
        options, start = dict(game.options), self.record.moves[:moves]
        return Open(game.name, options, game.seats, bots, start=True, private=True, moves=start)


def quiz_score(study: Study, seat: int) -> str:
    """Returns nothing for a seat that was asked nothing."""
    asked = study.review.asked[seat]
    return f"{study.review.right[seat]} of {asked} right" if asked else ""


def tone_of(mistake: Mistake) -> Tone:
    return Tone.ACCENT if mistake.grade == "doubtful" else Tone.BAD
