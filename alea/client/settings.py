"""What a player has chosen. It is kept in settings.toml locally, and with the account over SSH."""

from typing import Annotated, Any, Literal

import msgspec

from alea.errors import OptionError
from alea.game import AnyGame
from alea.ladder import LEVELS, as_offered, is_standard, usual_options
from alea.options import Value, settle
from alea.protocol import DEFAULT_BOT, DEFAULT_PACE
from alea.protocol.tables import MAX_PACE

_PACES = f"a number of seconds from 0 to {MAX_PACE}"

ThemeName = Literal["dark", "light", "terminal"]

HELP = {
    "name": "What you are called at the table.",
    "theme": "Dark, light, or the terminal's own colours.",
    "ascii": "Draws with plain letters and signs only, for a font that lacks the rest.",
    "animation": "A roll, a bust and a maximum each have a brief moment of their own.",
    "pace": "How long a bot pauses before each move.",
    "auto_roll": "After a turn's first die, a roll that is your only choice plays itself.",
    "show_odds": "Shows what the next die may bring, and how likely that is.",
    "tutor": "Asks whether you mean it, before a blunder. Its games are off the ladder.",
    "bell": "Rings when it is your turn at a table with other people.",
}


class LastGame(msgspec.Struct, frozen=True):
    """What the new-game form last said."""

    game: str = ""
    options: dict[str, dict[str, Value]] = {}  # by game, and only those off their default
    bots: tuple[str, ...] = (DEFAULT_BOT,)
    friends: tuple[str, ...] = ()
    manual_dice: bool = False
    quiz: str = ""
    seats: int = 2
    clock: int = 60
    public: bool = False
    rated: bool = True

    @property
    def level(self) -> str:
        """The opponent for a game that asks no questions."""
        return next((bot for bot in self.bots if bot in LEVELS), DEFAULT_BOT)

    def options_for(self, game: type[AnyGame]) -> dict[str, Value]:
        """The options last chosen for a game or, before any were, its first preset."""
        try:
            return settle(game.declared, self.options.get(game.name, usual_options(game)))
        except OptionError:
            return usual_options(game)

    def ladder_options_for(self, game: type[AnyGame]) -> dict[str, Value]:
        """Returns those last chosen if they count on the ladder, or else the first preset."""
        options = self.options_for(game)
        return options if is_standard(game(2, options)) else usual_options(game)


class Settings(msgspec.Struct, frozen=True):
    name: str = ""  # for local play; on a server the name belongs to the account
    theme: ThemeName = "dark"
    ascii: bool = False
    animation: bool = True
    pace: Annotated[float, msgspec.Meta(ge=0, le=MAX_PACE, description=_PACES)] = DEFAULT_PACE
    auto_roll: bool = True
    show_odds: bool = True
    tutor: bool = False
    bell: bool = True
    has_played: bool = False
    last: LastGame = LastGame()

    @property
    def level(self) -> str:
        """The opponent in quick play. Whoever has neither played nor chosen begins lowest."""
        is_new = not self.has_played and self.last.bots == LastGame().bots
        return LEVELS[0] if is_new else self.last.level

    def level_for(self, game: str) -> str:
        """Returns the opponent in quick play, from among the levels that this game offers."""
        return as_offered(game, self.level)

    @classmethod
    def recalled(cls, kept: dict[str, Any]) -> "Settings":
        """From Welcome.settings. Whatever this release cannot use keeps its default."""
        usable = {}
        for key in set(kept) & set(cls.__struct_fields__):
            try:
                msgspec.convert({key: kept[key]}, cls)
            except msgspec.ValidationError:
                continue
            usable[key] = kept[key]
        return msgspec.convert(usable, cls)

    def as_dict(self) -> dict[str, Any]:
        """For Remember."""
        return dict(msgspec.to_builtins(self))
