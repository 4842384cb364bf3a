"""A teacher's classes, and the form that opens one."""

from collections.abc import Iterator
from datetime import date
from math import inf
from time import time

from alea.client import classroom as words
from alea.client.keeping import kept_until
from alea.game import SEATS
from alea.games.dado_romano import DadoRomano
from alea.options import Value
from alea.protocol import MAX_PUPILS, AskClasses, Classes, ClassSummary, Join, OpenClass
from alea_tui.client.session import Session
from alea_tui.kit.fields import Field, Pick
from alea_tui.kit.form import Row
from alea_tui.kit.grid import Pane
from alea_tui.kit.keys import Key, moving_keys
from alea_tui.kit.layout import paragraph
from alea_tui.kit.listing import Listing
from alea_tui.kit.theme import Ink
from alea_tui.screens.base import SessionPage
from alea_tui.screens.new_game import NewGameForm, counts

_WIDE = 76  # room for all that is said of a class, in one row
_FROM_THE_QUIZ, _NOTHING = 0, -1
_EACH_ROUND = {size: f"numerals to {size}" for size in (10, 20, 50, 100, 500, 1000, 3999)}
_EACH_ROUND |= {_FROM_THE_QUIZ: "one from the quiz", _NOTHING: "no question"}


class ClassesPage(SessionPage):
    heading = "Teach a class"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._rows: Listing[ClassSummary | None] = Listing([None], on_open=self._take_chosen)
        self._about = (
            f"Up to {MAX_PUPILS} pupils join by a code, with only a first name. "
            "You see every table, and get a report on their answers."
        )

    def on_mount(self) -> None:
        self.work(self._load)

    async def _load(self) -> None:
        taught = await self.session.ask(AskClasses(), Classes)
        self._rows.fill([None, *taught.classes])
        if 0 < taught.keep_days < inf:
            self._about += f" A class is deleted {taught.keep_days:g} days after its last use."

    def keys(self) -> list[Key]:
        enter = Key("enter space", "Open", self._take_chosen)
        return [*moving_keys(self._rows.move, 10), enter, self.back_key]

    def _take_chosen(self) -> None:
        if taught := self._rows.item:
            self.session.sit(Join(taught.code))
        else:
            self.open(ClassForm(self.session))

    def paint(self, pane: Pane) -> None:
        frame = pane.part(0, paragraph(pane.part(1, 1, pane.width - 2), self._about, Ink.MUTED) + 1)
        inside = frame.part(1, 1, frame.width - 3, frame.frame().height)
        for row, taught, chosen in self._rows.rows(inside, frame):
            name = taught.code if taught else "A new class"
            x = row.write(1, 0, f" {name} ", Ink.CHOSEN if chosen else Ink.STRONG)
            if taught:
                _paint_class(row.part(x + 1, 0), taught, is_wide=pane.width >= _WIDE)
        if pane.width < _WIDE and (taught := self._rows.item):
            frame.write(2, frame.height - 1, f" {words.summary(taught)} ", Ink.MUTED)


def _paint_class(row: Pane, taught: ClassSummary, is_wide: bool) -> None:
    kept = kept_until(taught.expires, time())
    if kept and not is_wide:
        row.line(0, 0, (kept, Ink.TEXT))
        return
    days = filter(None, (str(date.fromtimestamp(taught.updated)), kept))
    row.line(0, 0, (words.summary(taught), Ink.TEXT), *((f" · {day}", Ink.MUTED) for day in days))


class ClassForm(NewGameForm):
    heading = "New class"
    start_label = "Open the class"

    def __init__(self, session: Session) -> None:
        help = "The most pupils at one table. Smaller tables play faster."
        self.seats = Pick("Seats", help, counts(SEATS[0], SEATS[-1]), 4)
        help = "Everybody gets a question in each round. It goes in the report, not in the score."
        self.each_round = Pick("Each round", help, _EACH_ROUND, 100)
        packs = {"": "the built-in questions", **{p: p for p in session.state.welcome.packs}}
        self.pack = Pick(
            "Quiz", "The questions and riddles: the server's, or your uploads.", packs, ""
        )
        super().__init__(session, DadoRomano.name)

    def rows(self) -> Iterator[Row]:
        yield from (self.game, "Class", self.seats, self.each_round)
        if len(self.pack.choices) > 1:
            yield self.pack
        yield "Options"
        yield from self.options.rows()

    def changed(self, field: Field) -> None:
        super().changed(field)
        if field is self.pack and self.pack.value:
            self.each_round.value, self.each_round.error = _FROM_THE_QUIZ, ""

    async def request(self, options: dict[str, Value]) -> OpenClass:
        request = OpenClass(
            self.game.value,
            options,
            self.seats.value,
            self.pack.value,
            each_round=self.each_round.value != _NOTHING,
            numerals=max(self.each_round.value, 0),
        )
        if words.leaves_pack_unasked(request):
            self.each_round.error = "This game asks your quiz only with “one from the quiz”."
        return request

    def remember(self) -> None:
        """A class's choices are not those of the teacher's own next table."""
