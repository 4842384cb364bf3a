"""Every game, by its name."""

import re

from alea.errors import OptionError, suggest
from alea.game import AnyGame
from alea.games.alea_romana import AleaRomana
from alea.games.centurion import Centurion
from alea.games.dado_romano import DadoRomano
from alea.games.lotto import Lotto
from alea.games.romanoff import Romanoff
from alea.games.tributum import Tributum
from alea.options import Options
from alea.text import quoted

GAMES: dict[str, type[AnyGame]] = {
    game.name: game for game in (Centurion, Romanoff, Lotto, Tributum, AleaRomana, DadoRomano)
}


def find_game(name: str) -> type[AnyGame]:
    """Returns the game of that name, however it is spaced or capitalised."""
    if not isinstance(name, str):  # A script may well pass the rules.
        raise OptionError(f"give a game by its name, such as 'lotto', not {name!r:.40}")
    game = GAMES.get(re.sub(r"[\s_]+", "-", name.strip().lower()))
    if game is None:
        raise OptionError(f"no game {quoted(name)}: {suggest(name, GAMES)}")
    return game


def new_game(name: str, seats: int = 2, options: Options | None = None) -> AnyGame:
    """Returns a game's rules, for a number of seats and any options that are not the default."""
    return find_game(name)(seats, options)
