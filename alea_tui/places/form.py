"""A place with fields to fill in, whether one by one or as NAME=VALUE after a command."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from alea.errors import AleaError, suggest
from alea.options import split_options
from alea.text import clean, listed, quoted
from alea_tui.places.place import Place

T = TypeVar("T")


class Field:
    def __init__(self, name: str, label: str, help: str) -> None:
        self.name, self.label, self.help = name, label, help
        self.error = ""
        self.action = ""  # the name of an action of the form's that belongs beside the field

    def enter(self, text: str) -> None:
        """Takes a value as it was typed. Raises AleaError if the field cannot have it."""
        raise NotImplementedError


class Pick(Field, Generic[T]):
    """Holds one of a few values, each with its label. `parse` may allow others to be typed."""

    def __init__(
        self,
        name: str,
        label: str,
        help: str,
        choices: Mapping[T, str],
        value: T,
        parse: Callable[[str], Any] | None = None,
    ) -> None:
        super().__init__(name, label, help)
        self.choices = choices
        self.value = value if value in choices else next(iter(choices))
        self._parse = parse or self._find_choice

    def enter(self, text: str) -> None:
        self.value = self._parse(text)

    def _find_choice(self, text: str) -> T:
        for value, label in self.choices.items():
            if text.casefold() in (label.casefold(), str(value).casefold()):
                return value
        raise AleaError(f"{self.name} is {listed(self.choices.values(), 'or')}, not {quoted(text)}")


class TextField(Field):
    """Holds a line of text. `check` raises AleaError for a typed one that is not allowed."""

    def __init__(
        self,
        name: str,
        label: str,
        help: str,
        text: str,
        limit: int,
        empty: str = "",
        check: Callable[[str], object] = str,
    ) -> None:
        super().__init__(name, label, help)
        self.text, self.limit = clean(text, limit), limit
        self.empty = empty  # is shown while there is no text
        self._check = check

    @property
    def value(self) -> str:
        return self.text.strip()

    def enter(self, text: str) -> None:
        self._check(text)
        self.text = text


class Fold(NamedTuple):
    """Keeps a group of fields out of sight until it is opened. A command can name them anyway."""

    label: str
    help: str
    fields: Sequence[Field]


class Form(Place):
    def rows(self) -> Iterator[Field | Fold | str]:
        """Yields the fields as they stand, with a title before each group that is not folded.

        A choice may bring more fields, or take some away.
        """
        raise NotImplementedError

    def fields(self) -> list[Field]:
        """Lists them all, with those that are folded away."""
        fields: list[Field] = []
        for row in self.rows():
            if isinstance(row, Fold):
                fields += row.fields
            elif isinstance(row, Field):
                fields.append(row)
        return fields

    def changed(self, field: Field) -> None:
        """Is called after the player has touched a field."""

    def verdict(self) -> list[str]:
        """Returns sentences on the form as it stands, for its foot."""
        return []

    def fill_in(self, values: Mapping[str, str]) -> None:
        """Enters typed values, by the fields' names. Raises AleaError at a faulty one."""
        for name, text in values.items():
            fields = {field.name: field for field in self.fields()}
            if name not in fields:
                raise AleaError(f"no option {quoted(name)}: {suggest(name, fields)}")
            fields[name].enter(text)
            self.changed(fields[name])


def counts(low: int, high: int) -> dict[int, str]:
    """Returns the choices of a `Pick` among whole numbers."""
    return {count: str(count) for count in range(low, high + 1)}


def split_typed(text: str, flags: tuple[str, ...] = ()) -> tuple[str, dict[str, str]]:
    """Returns the words before the first NAME=VALUE, and the values by their names.

    Both may have spaces in them. Each of the `flags` stands alone, and gets an empty value.
    """
    words = text.replace(" =", "=").split()
    line = "".join(f" {word}=" if word.lower() in flags else f" {word}" for word in words)
    first_words, *pairs = re.split(r" (?=\S+=)", line)
    values = {name.lower(): value.strip() for name, value in split_options(pairs).items()}
    return first_words.strip(), values
