"""A teacher's classes, and the form that opens one."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from math import inf
from time import time

from alea import protocol as p
from alea.client.keeping import kept_until
from alea.games import GAMES
from alea.games.dado_romano import DadoRomano
from alea.options import Value, Whole
from alea.protocol.classes import GENTLE_SECONDS, MAX_MINUTES
from alea.quiz.numerals import SIZES
from alea.text import counted
from alea_tui.client.session import News, Session
from alea_tui.places.actions import Action, Choose, Effect, ForRow, GoTo, Option, Tell, Tone
from alea_tui.places.form import Field, Fold, Pick, TextField
from alea_tui.places.new_game.game_form import GameForm, seats_field, upload_action
from alea_tui.places.place import ListPlace, Row, Words

_NEW = "new"
_FROM_THE_QUIZ, _NO_QUESTION = 0, -1
_EACH_ROUND = {size: f"numerals to {size}" for size in (10, 20, 50, 100, 500, 1000, 3999)}
_EACH_ROUND |= {_FROM_THE_QUIZ: "one from the quiz", _NO_QUESTION: "no question"}
_USUAL_NUMERALS = 100
_LARGEST_NUMERAL = Whole("each_round", _USUAL_NUMERALS, "", SIZES[0], SIZES[-1])
_MINUTES = {0: "no limit"} | {count: f"{count} minutes" for count in (5, 10, 15, 20, 30, 45, 60)}
_TYPED_MINUTES = Whole("minutes", 0, "", 0, MAX_MINUTES)
_GENTLE = {0: "off"} | {count: f"{count} seconds" for count in (20, GENTLE_SECONDS, 90)}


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
            "The lesson ends on a podium, and you get a report on their answers."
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
        if taught.name:
            summary = f"{taught.name}: {summary}"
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
        help = "For the wall, and for your list of classes."
        self.name = TextField("name", "Class name", help, "", p.MAX_TITLE, empty="optional")
        help = "The last round is then called, and the podium follows it."
        self.minutes = Pick("lesson", "Minutes", help, _MINUTES, 0, _TYPED_MINUTES.parse)
        help = "Alea's numerals and riddles, or a sheet of your own, such as one from Kahoot."
        self.pack = Pick("quiz", "Questions", help, _packs(session.state.welcome), "", parse=str)
        self.pack.action = "upload"
        help = "Everybody gets a question in each round. A right answer is a point."
        self.each_round = Pick(
            "each_round", "Each round", help, _EACH_ROUND, _USUAL_NUMERALS, _read_each_round
        )
        self.seats = seats_field("The most pupils at one table. Smaller tables play faster.", 4)
        help = "A bot plays one turn for a pupil who is idle so long. It never answers a question."
        self.gentle = Pick("clock", "Gentle clock", help, _GENTLE, GENTLE_SECONDS)
        super().__init__(session, self.usual_game)

    def rows(self) -> Iterator[Field | Fold | str]:
        yield from (self.name, self.game, self.minutes, self.pack, self.each_round)
        help = "Seats at a table, the gentle clock, and the game's finer rules."
        yield Fold("More options", help, [self.seats, self.gentle, *self._finer_rules()])

    @property
    def _replaces_games_minutes(self) -> bool:
        """Says whether the class's minutes are the only ones. A command can set the game's too."""
        declared = (option.name for option in self.options.game.declared)
        return self.typed_values is None and "minutes" in declared

    def _finer_rules(self) -> list[Field]:
        """Lists the game's options, without those that would ask for the minutes again."""
        hidden = ("minutes", "style") if self._replaces_games_minutes else ()
        return [field for field in self.options.rows() if field.name not in hidden]

    def actions(self) -> list[Action]:
        return [*super().actions(), upload_action(self.session, "/packs", in_form=True)]

    def follow(self, news: News) -> Effect:
        """Chooses a pack that the teacher uploads while the form is open."""
        if not isinstance(news, p.Welcome):
            return None
        self.pack.choices = _packs(news)
        if news.uploaded:
            self.pack.value = news.uploaded
            self.changed(self.pack)
            return Tell(f"The class will be asked {self.pack.value}.", Tone.GOOD)
        if self.pack.value not in self.pack.choices:
            self.pack.value = ""
            self.changed(self.pack)
        return None

    def fill_in(self, values: Mapping[str, str]) -> None:
        """A typed `minutes` is the lesson's, and also the option of a game that has one."""
        values = dict(values)
        if "minutes" in values:
            self.minutes.enter(values["minutes"])
            if not any(field.name == "minutes" for field in self.options.rows()):
                del values["minutes"]
        super().fill_in(values)

    def changed(self, field: Field) -> None:
        super().changed(field)
        if field is not self.pack or self.each_round.name in (self.typed_values or ()):
            return
        if self.pack.value:
            self.each_round.value, self.each_round.error = _FROM_THE_QUIZ, ""
        elif self.each_round.value == _FROM_THE_QUIZ:
            self.each_round.value = _USUAL_NUMERALS

    async def request(self, options: dict[str, Value]) -> p.OpenClass:
        asks = self.each_round.value
        if self.pack.value and not self.has_quiz and asks != _FROM_THE_QUIZ:
            choice = "“one from the quiz”" if self.typed_values is None else "each_round=quiz"
            self.each_round.error = f"This game asks your quiz only with {choice}."
        if self._replaces_games_minutes:
            options = {**options, "minutes": 0}
        return p.OpenClass(
            self.game.value,
            options,
            self.seats.value,
            self.pack.value,
            each_round=asks != _NO_QUESTION,
            numerals=max(asks, 0),
            name=self.name.value,
            minutes=self.minutes.value,
            gentle_seconds=self.gentle.value,
        )


def _packs(welcome: p.Welcome) -> dict[str, str]:
    return {"": "Alea's own", **{name: name for name in welcome.packs}}


def _read_each_round(text: str) -> int:
    words = {"quiz": _FROM_THE_QUIZ, "no": _NO_QUESTION}
    return words[text.lower()] if text.lower() in words else int(_LARGEST_NUMERAL.parse(text))
