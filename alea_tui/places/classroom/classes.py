"""A teacher's classes, and the form that opens one."""

from collections.abc import Iterator, Sequence
from datetime import date
from math import inf
from time import time

from alea import protocol as p
from alea.client.keeping import kept_until
from alea.games import GAMES
from alea.games.dado_romano import DadoRomano
from alea.options import Value, Whole
from alea.quiz.numerals import SIZES
from alea.text import counted
from alea_tui.client.session import Session
from alea_tui.places.actions import Action, Choose, Effect, ForRow, GoTo, Option, Tone
from alea_tui.places.form import Field, Pick
from alea_tui.places.new_game.game_form import GameForm, packs_field, seats_field
from alea_tui.places.place import ListPlace, Row, Words

_NEW = "new"
_FROM_THE_QUIZ, _NO_QUESTION = 0, -1
_EACH_ROUND = {size: f"numerals to {size}" for size in (10, 20, 50, 100, 500, 1000, 3999)}
_EACH_ROUND |= {_FROM_THE_QUIZ: "one from the quiz", _NO_QUESTION: "no question"}
_LARGEST_NUMERAL = Whole("each_round", 100, "", SIZES[0], SIZES[-1])


class ClassesPlace(ListPlace[p.ClassSummary | None]):
    """Its first item is None, which stands for a new class."""

    heading = "Teach a class"
    address = "classes"
    which = "Which class?"
    items: Sequence[p.ClassSummary | None] = (None,)
    _keep_days = 0.0

    async def load(self) -> None:
        taught = await self.session.ask(p.AskClasses(), p.Classes)
        self.items, self._keep_days = (None, *taught.classes), taught.keep_days

    def paragraphs(self) -> list[Words]:
        about = (
            f"Up to {p.MAX_PUPILS} pupils join by a code, with only a first name. "
            "You see every table, and get a report on their answers."
        )
        if 0 < self._keep_days < inf:
            about += f" A class is deleted {self._keep_days:g} days after its last use."
        return [Words(about, Tone.MUTED)]

    def id_of(self, taught: p.ClassSummary | None) -> str:
        return taught.code if taught else _NEW

    def row(self, taught: p.ClassSummary | None) -> Row:
        if taught is None:
            return Row(Words("A new class", Tone.STRONG), "A new one")
        summary = f"{GAMES[taught.game].title}, {counted(taught.pupils, 'pupil')}"
        day, kept = date.fromtimestamp(taught.updated), kept_until(taught.expires, time())
        details = [Words(summary), Words(f" · {day}", Tone.MUTED)]
        if kept:  # Where there is little room, this matters most.
            details = [Words(summary, short=kept), Words(f" · {day} · {kept}", Tone.MUTED, "")]
        sentence = f"{taught.code}: {', '.join(filter(None, (summary, kept)))}"
        caption = Words("", short=summary)
        return Row(Words(taught.code, Tone.STRONG), sentence, details, caption=caption)

    def actions(self) -> list[Action]:
        return [Action("open", "Open", "enter space", ForRow(_open), takes="[CODE]")]

    def typed(self, text: str) -> Effect:
        """Opens a new class. With no text, a teacher who has some is asked for one of those."""
        if text or len(self.items) == 1:
            return ClassForm(self.session).typed(text)
        options = [Option(self.row(taught).sentence, self.id_of(taught)) for taught in self.items]
        return Choose(
            self.which, options, lambda code: _open(None) if code == _NEW else p.Join(code)
        )


def _open(taught: p.ClassSummary | None) -> Effect:
    return p.Join(taught.code) if taught else GoTo(ClassForm)


class ClassForm(GameForm):
    heading = "New class"
    address = "new-class"
    start_label = "Open the class"
    usual_game = DadoRomano.name

    def __init__(self, session: Session) -> None:
        self.seats = seats_field("The most pupils at one table. Smaller tables play faster.", 4)
        help = "Everybody gets a question in each round. It goes in the report, not in the score."
        self.each_round = Pick("each_round", "Each round", help, _EACH_ROUND, 100, _read_each_round)
        help = "The questions and riddles: the server's, or your uploads."
        self.pack = packs_field(session.state.welcome, help, "")
        super().__init__(session, self.usual_game)

    def rows(self) -> Iterator[Field | str]:
        yield self.game
        yield from ("Class", self.seats, self.each_round)
        if self.offers(self.pack):
            yield self.pack
        yield "Options"
        yield from self.options.rows()

    def changed(self, field: Field) -> None:
        super().changed(field)
        is_settled = self.each_round.name in (self.typed_values or ())
        if field is self.pack and self.pack.value and not is_settled:
            self.each_round.value, self.each_round.error = _FROM_THE_QUIZ, ""

    async def request(self, options: dict[str, Value]) -> p.OpenClass:
        asks = self.each_round.value
        if self.pack.value and not self.has_quiz and asks != _FROM_THE_QUIZ:
            choice = "“one from the quiz”" if self.typed_values is None else "each_round=quiz"
            self.each_round.error = f"This game asks your quiz only with {choice}."
        return p.OpenClass(
            self.game.value,
            options,
            self.seats.value,
            self.pack.value,
            each_round=asks != _NO_QUESTION,
            numerals=max(asks, 0),
        )


def _read_each_round(text: str) -> int:
    words = {"quiz": _FROM_THE_QUIZ, "no": _NO_QUESTION}
    return words[text.lower()] if text.lower() in words else int(_LARGEST_NUMERAL.parse(text))
