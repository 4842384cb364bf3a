"""The new-game form at home: people, bots, real dice and a quiz file."""

import asyncio
import os
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from alea.client.counting import ladder_verdict
from alea.client.phrases import sentence
from alea.errors import AleaError
from alea.game import SEATS
from alea.options import Value
from alea.protocol import DEFAULT_BOT, MAX_NAME, Open
from alea.quiz import read_pack
from alea.text import clean
from alea_tui.client.session import Session
from alea_tui.places.form import Field, Pick, TextField, counts
from alea_tui.places.new_game.game_form import OwnGameForm
from alea_tui.places.new_game.level import LevelField
from alea_tui.places.settings import rename_local_player

_LONGEST_PATH = 1000


class LocalForm(OwnGameForm):
    heading = "New game"

    def __init__(self, session: Session, game_name: str = "") -> None:
        last, most = session.state.settings.last, SEATS[-1]
        help = "How many people, or teams, play at this keyboard."
        self.people = Pick("people", "People", help, counts(1, most), 1 + len(last.friends))
        names = dict(enumerate((session.state.welcome.name, *last.friends), 1))
        self.names = [_name_field(number, names.get(number, "")) for number in range(1, most + 1)]
        help = f"A game is for {SEATS[0]} to {most} players in all."
        self.bots = Pick("bots", "Bots", help, counts(0, most - 1), len(last.bots))
        self._bots_chosen = self.bots.value
        levels = dict(enumerate(last.bots, 1))
        self.levels = [
            LevelField(f"bot{number}", f"  Bot {number}", levels.get(number, DEFAULT_BOT))
            for number in range(1, most)
        ]
        help = "With real dice you type what fell, for the bots too, and Alea keeps the score."
        dice = {False: "rolled by Alea", True: "real dice"}
        self.dice = Pick("dice", "Dice", help, dice, last.manual_dice)
        help = "A CSV file or a workbook of your own, with the columns question and answer."
        built_in = "the built-in questions"
        self.quiz = TextField("quiz", "Quiz file", help, last.quiz, _LONGEST_PATH, built_in)
        super().__init__(session, game_name)

    def rows(self) -> Iterator[Field | str]:
        yield self.game
        yield "Players"
        yield self.people
        yield from self.names[: self.people.value]
        yield self.bots
        yield from self.levels[: self.bots.value]
        yield from self.match.rows()
        yield "Options"
        yield from self.options.rows()
        yield self.dice
        if self.has_quiz:
            yield self.quiz

    def changed(self, field: Field) -> None:
        """The table never has too few seats or too many: the bots make up the difference.

        The number of bots that was chosen comes back as soon as it fits again.
        """
        super().changed(field)
        if field is self.bots:
            self._bots_chosen = self.bots.value
        fewest, most = max(0, SEATS[0] - self.people.value), SEATS[-1] - self.people.value
        self.bots.choices = counts(fewest, most)
        self.bots.value = min(max(self._bots_chosen, fewest), most)

    def what_would_count(self) -> list[str]:
        quiz = self.quiz.value if self.has_quiz else ""
        return [sentence(ladder_verdict(self._opening(self.options.unchecked, quiz), self.saved))]

    def _people(self) -> list[str]:
        seated = self.names[: self.people.value]
        return [clean(field.value, MAX_NAME) or field.empty for field in seated]

    def _bots(self) -> tuple[str, ...]:
        return tuple(field.value for field in self.levels[: self.bots.value])

    async def request(self, options: dict[str, Value]) -> Open:
        people = self._people()
        for seat, name in enumerate(people):
            if name.casefold() in map(str.casefold, people[:seat]):
                self.names[seat].error = "somebody else has this name"
        opening = self._opening(options, quiz="")  # The form may change while the file is read.
        if not self.has_quiz:
            return opening
        return replace(opening, quiz=await asyncio.to_thread(self._checked_quiz))

    def _opening(self, options: dict[str, Value], quiz: str) -> Open:
        people = self._people()
        return Open(
            self.game.value,
            options,
            seats=len(people) + self.bots.value,
            bots=self._bots(),
            start=True,
            quiz=quiz,
            first_to=self.match.first_to,
            then=self.match.then,
            friends=tuple(people[1:]),
            manual_dice=self.dice.value,
        )

    def _checked_quiz(self) -> str:
        """Returns the file's whole path, which stays good wherever the game is continued."""
        if not self.quiz.value:
            return ""
        typed = self.quiz.value.strip("'\"")  # A file dragged into a terminal comes in quotes.
        path = Path(os.path.expanduser(typed)).absolute()  # noqa: PTH111 (Path's can raise.)
        try:
            read_pack(path)
        except AleaError as error:
            self.quiz.error = str(error).removeprefix(str(path)).lstrip(":, ")
            return ""
        self.quiz.text = str(path)
        return str(path)

    def remember(self) -> None:
        name, *friends = self._people()
        if name != self.state.welcome.name:
            rename_local_player(self.session, name)
        self.session.remember_game(
            bots=tuple(field.wanted for field in self.levels[: self.bots.value]),
            friends=tuple(friends),
            manual_dice=self.dice.value,
            quiz=self.quiz.value,
        )


def _name_field(number: int, name: str) -> TextField:
    label = "  Your name" if number == 1 else f"  Name {number}"
    help = f"Up to {MAX_NAME} characters."
    return TextField(f"name{number}", label, help, name, MAX_NAME, empty=f"Player {number}")
