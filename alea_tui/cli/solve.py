"""`alea solve`."""

from collections.abc import Iterator
from time import perf_counter

import click

from alea.errors import AleaError
from alea.game import AnyGame
from alea.games import new_game
from alea.text import listed
from alea_tui.cli.arguments import game_name, game_options, seat_count
from alea_tui.cli.output import say, wait_for_strategy


@click.command()
@game_name
@game_options
@seat_count
def solve(game: str, options: dict[str, str], seats: int) -> None:
    """Build a game's strategy ahead of time."""
    say(_solved(new_game(game, seats, options)))


def _solved(game: AnyGame) -> Iterator[str]:
    from alea_ai.games import brain_for
    from alea_ai.strategies import evaluator_for
    from alea_ai.strategies.disk_cache import load, path_of

    brain = brain_for(game)
    began = perf_counter()
    title = f"{game.title} for {game.seats}, {game.goal}"
    path = path_of(brain)
    built = wait_for_strategy(game)
    if not brain.has_strategy:
        yield f"{title}: there is nothing to build."
    elif load(brain) is None:
        raise AleaError(f"cannot write the strategy in {path.parent}: set ALEA_HOME to a folder")
    else:
        done = f"built in {perf_counter() - began:.1f} s" if built else "already built"
        yield f"{title}: {done}."
        yield f"{path} ({path.stat().st_size / 1e6:.1f} MB)"
    evaluator = evaluator_for(game, wait=True)
    kind, places = ("exact", 10) if evaluator.exact else ("estimated", 2)
    chances = listed(f"{share:.{places}f}" for share in evaluator.shares(game.start()))
    yield f"Each seat's {kind} chance at the start: {chances}."
