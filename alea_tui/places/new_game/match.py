"""The fields of a form that make its game a match."""

from collections.abc import Iterator, Mapping
from itertools import takewhile

from alea.errors import AleaError
from alea.games import GAMES, find_game
from alea.options import Whole
from alea.protocol import MAX_FIRST_TO, MAX_FURTHER_GAMES
from alea.text import counted
from alea_tui.places.form import Field, Pick

_FIRST_TO = Whole("first_to", 0, "", 0, MAX_FIRST_TO)


class MatchFields:
    def __init__(self) -> None:
        aims = {wins: f"first to {counted(wins, 'win')}" for wins in range(1, MAX_FIRST_TO + 1)}
        help = "A match goes on until somebody has so many wins. The players take turns to begin."
        self._first_to = Pick("first_to", "Match", help, {0: "no"} | aims, 0, _FIRST_TO.parse)
        self._further = [_game_field(number) for number in range(2, MAX_FURTHER_GAMES + 2)]

    @property
    def first_to(self) -> int:
        return self._first_to.value

    @property
    def then(self) -> tuple[str, ...]:
        """Returns the further games, up to the first field that names none."""
        games = (field.value for field in self._further)
        return tuple(takewhile(bool, games)) if self.first_to else ()

    def rows(self) -> Iterator[Field]:
        """Yields a field for each further game that is chosen, and one more."""
        yield self._first_to
        if self.first_to:
            yield from self._further[: len(self.then) + 1]

    def take_typed(self, values: Mapping[str, str]) -> dict[str, str]:
        """Enters `first_to=3` and `then=lotto,tributum`, and returns the other values."""
        others = dict(values)
        self._first_to.enter(others.pop("first_to", "0"))
        names = others.pop("then").split(",") if "then" in others else []
        if names and not self.first_to:
            raise AleaError("then names the further games of a match: add first_to=N")
        if len(names) > MAX_FURTHER_GAMES:
            raise AleaError(f"a match has {MAX_FURTHER_GAMES} further games at most")
        for field, name in zip(self._further, names, strict=False):
            field.enter(name.strip())
        return others


def _game_field(number: int) -> Pick[str]:
    games = {"": "no other game"} | {name: game.title for name, game in GAMES.items()}
    help = "The games take turns. A further one has its usual options."
    return Pick(f"game{number}", "  Then", help, games, "", lambda text: find_game(text).name)
