"""A game's options, declared once for the form, the flags, the records and the manual."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from alea.errors import OptionError, suggest
from alea.text import listed, quoted

Value = int | float | str
Options = Mapping[str, Value]


@dataclass(frozen=True)
class Option(ABC):
    name: str
    default: Value
    help: str

    @property
    @abstractmethod
    def allowed(self) -> str:
        """Returns the values it takes, in words."""

    @abstractmethod
    def _parse(self, text: str) -> Value:
        """Raises ValueError for a value that is not allowed."""

    def parse(self, value: Value) -> Value:
        """Returns the value in its standard spelling. Raises OptionError if it is not allowed."""
        try:
            return self._parse(str(value).strip().lower())
        except ValueError:
            problem = f"{self.name} must be {self.allowed}, not {quoted(str(value))}"
            raise OptionError(problem) from None


@dataclass(frozen=True)
class Whole(Option):
    low: int
    high: int

    @property
    def allowed(self) -> str:
        return f"a whole number from {self.low} to {self.high}"

    def _parse(self, text: str) -> int:
        number = int(text)
        if not self.low <= number <= self.high:
            raise ValueError
        return number


@dataclass(frozen=True)
class Probability(Option):
    @property
    def allowed(self) -> str:
        return "a number from 0 to 1"

    def _parse(self, text: str) -> float:
        number = float(text.replace(",", "."))
        if not 0 <= number <= 1:
            raise ValueError
        return number


@dataclass(frozen=True)
class Choice(Option):
    choices: tuple[str, ...]

    @property
    def allowed(self) -> str:
        return listed(self.choices, "or")

    def _parse(self, text: str) -> str:
        if text not in self.choices:
            raise ValueError
        return text


@dataclass(frozen=True)
class Written(Option):
    """An option with a small grammar of its own. A form may offer the `examples`."""

    grammar: str
    read: Callable[[str], str]
    examples: tuple[str, ...] = ()

    @property
    def allowed(self) -> str:
        return self.grammar

    def _parse(self, text: str) -> str:
        return self.read(text)


def split_options(words: Iterable[str]) -> dict[str, str]:
    """Reads options that were typed as KEY=VALUE."""
    options = {}
    for word in words:
        key, equals, value = word.partition("=")
        if not equals:
            raise OptionError(f"-o takes KEY=VALUE, such as target=50, not {quoted(word)}")
        options[key] = value
    return options


def settle(declared: Iterable[Option], given: Options) -> dict[str, Value]:
    """Returns every declared option with its value: the one given, checked, or else the default."""
    if not isinstance(given, Mapping):
        raise OptionError(f"options are a dict of names and values, not {given!r:.40}")
    known = {option.name: option for option in declared}
    values = {name: option.default for name, option in known.items()}
    for name, value in given.items():
        option = known.get(name.strip().lower())
        if option is None:
            raise OptionError(f"no option {quoted(name)}: {suggest(name, known)}")
        values[option.name] = option.parse(value)
    return values
