"""A pupil's places: the first name and the wait for a table, and the question of each round."""

from functools import partial

from alea import protocol as p
from alea.client.phrases import CLOSED_DOOR, sentence
from alea.client.private_codes import looks_private
from alea.games import GAMES
from alea_tui.client.session import News, RefusedError, Session
from alea_tui.places.account import sign_out_action
from alea_tui.places.actions import Action, Ask, Close, Effect, Quit, Tell, Tone
from alea_tui.places.course.courses import course_action
from alea_tui.places.place import Place, Words
from alea_tui.places.podium import podium_sentences, points_words
from alea_tui.places.start import quit_action

LONGEST_ANSWER = 100


def _enter_class(text: str) -> Effect:
    """Takes what a pupil types at the door: a name, or a private code that leads back."""
    return p.Join(text) if looks_private(text) else p.Enrol(text)


class PupilPlace(Place):
    name_question = Ask("What is your first name?", p.MAX_NAME, _enter_class)

    def __init__(self, session: Session, attending: p.Attending) -> None:
        super().__init__(session)
        self.attending = attending
        self.address = f"join/{attending.code}"

    @property
    def heading(self) -> str:
        return self.attending.class_name or f"Class {self.attending.code}"

    @property
    def needs_name(self) -> bool:
        """While it does, `name_question` is open."""
        return not self.attending.name

    @property
    def podium(self) -> tuple[p.Standing, ...]:
        """It is empty until the games are over."""
        return self.attending.podium if self.attending.status == "over" else ()

    def paragraphs(self) -> list[Words]:
        attending = self.attending
        if self.needs_name:
            return [Words(CLOSED_DOOR, Tone.ACCENT)] if attending.closed else []
        if attending.status == "open":
            news = "You are in. Your teacher will start the game."
            if attending.gentle_seconds:
                news += " If you are slow, a bot plays one turn for you, and your seat stays yours."
        else:
            news = "The games are over." if attending.status == "over" else "The class is playing."
            if attending.status == "over" and (own := attending.own) and own.points:
                news += f" You are in place {own.place}, with {points_words(own.points)}."
            if attending.asked:
                news += f" You answered {attending.right} of {attending.asked} rightly."
        return [Words(f"Salve, {attending.name}!", Tone.STRONG), Words(news)]

    def sentences(self) -> list[str]:
        return [*super().sentences(), *podium_sentences(self.podium)]

    def actions(self) -> list[Action]:
        if self.needs_name:
            return [quit_action("escape")]
        attending = self.attending
        return [
            Action(
                "class",
                "Go to your table",
                "enter",
                p.Join(attending.code),
                enabled=attending.status == "playing",
                short="To my table",
            ),
            *self._learning(),
            sign_out_action(self.state, f"Not {attending.name}?"),
            quit_action(),
        ]

    def _learning(self) -> list[Action]:
        """A pupil who waits for the start may learn the class's game meanwhile."""
        game = GAMES.get(self.attending.game)
        return [course_action(game)] if game and self.attending.status == "open" else []

    def close(self) -> Effect:
        return Quit()

    def follow(self, news: News) -> Effect:
        if isinstance(news, p.Attending):
            self.attending = news
        return Tell(news.reason) if isinstance(news, p.Left) and news.reason else None


class RoundQuestionPlace(Place):
    """Lies over the table until it is answered. As at the table, an answer is a move."""

    def __init__(self, session: Session, question: p.RoundQuestion) -> None:
        super().__init__(session)
        self.question = question
        self.verdict: p.Answered | None = None
        self._is_sent = False

    @property
    def heading(self) -> str:
        return f"Round {self.question.round}"

    def arrive(self) -> Effect:
        return None if self.question.choices else self.ask_for_answer(is_unbidden=True)

    def ask_for_answer(self, is_unbidden: bool = False) -> Ask:
        return Ask(
            "Answer:",
            LONGEST_ANSWER,
            self.answer,
            is_unbidden=is_unbidden,
            when_empty="Pass, or other keys",
        )

    def answer(self, given: str) -> Effect:
        """Only the first answer counts. An empty one is a pass."""
        if self._is_sent:
            return None
        self._is_sent = True
        return partial(self._send_answer, given)

    async def _send_answer(self, given: str) -> Effect:
        try:
            await self.have_marked(given)
        except RefusedError as error:  # The question may have been withdrawn meanwhile.
            return self._close_if_withdrawn() or Tell(sentence(str(error)), Tone.BAD)
        return None

    async def have_marked(self, given: str) -> None:
        try:
            marked = await self.session.ask(p.AnswerRound(self.question.round, given), p.Marked)
            self.verdict = p.Answered(0, given, marked.right, marked.answer, marked.explanation)
        finally:
            self._is_sent = self.verdict is not None

    def follow(self, news: News) -> Effect:
        if isinstance(news, p.Notice):  # The question hides the table, where a bot may take a turn.
            return Tell(news.text)
        return self._close_if_withdrawn()

    def _close_if_withdrawn(self) -> Close | None:
        """A pause takes the question away, and a correction puts it again with other choices."""
        is_withdrawn = not self._is_sent and self.state.round_question != self.question
        return Close() if is_withdrawn else None
