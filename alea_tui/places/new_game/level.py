"""A form's choice of a bot's level."""

from collections.abc import Sequence

from alea.ladder import LEVELS, as_offered, offered_levels
from alea_tui.places.form import Pick

_HELP = "Table is the strongest. The others misjudge close choices, as people do."


class LevelField(Pick[str]):
    """Offers a game's levels. A command may name any bot, and the hub says whether it has it."""

    def __init__(self, name: str, label: str, level: str) -> None:
        super().__init__(name, label, _HELP, {each: each for each in LEVELS}, level)
        self._wanted = self._shown = self.value
        self._is_typed = False

    @property
    def wanted(self) -> str:
        """Returns the level last chosen, even while another is offered in its place."""
        return self._wanted if self.value == self._shown else self.value

    def enter(self, text: str) -> None:
        self.value, self._is_typed = text, True

    def offer_for(self, games: Sequence[str]) -> None:
        """Takes the levels of whichever of these games offers the most."""
        if self._is_typed:
            return
        game = max(games, key=lambda name: len(offered_levels(name)))
        self.choices = {each: each for each in offered_levels(game)}
        self._wanted = self.wanted
        self.value = self._shown = as_offered(game, self._wanted)
