"""A player's own machine: its hub, and games that have been played there."""

from contextlib import asynccontextmanager

from alea import protocol as p
from alea.client.settings import Settings
from alea.games import new_game
from alea.records import Record
from alea_ai.strategies import evaluator_for
from alea_server.port import Visitor
from tests.alea_tui.pages import USUAL, sees, showing
from tests.server.harness import arrive

SETTLED = Settings(pace=0, animation=False, has_played=True)
# Livia stops on 1, and later rolls on though her 25 would win.
MOVES = "roll I stop:1  roll X roll X stop:20  roll X roll X roll V roll V"
BOTCHED = Record(new_game("centurion", 2, {"target": 20}), ("Livia", "Marcus"), (*MOVES.split(),))


def solve():
    """So that a review of BOTCHED is exact from the first."""
    evaluator_for(BOTCHED.game, wait=True)


@asynccontextmanager
async def at_home(hub, settings=SETTLED, size=USUAL, **how):
    link = hub.connect(Visitor("Livia", "local"))
    async with showing(link, size, settings=settings, **how) as app:
        await sees(app, "Six Roman dice games")
        yield app


async def leave_behind(hub, game="centurion", options=None, moves=()):
    """Plays some moves with real dice, and goes."""
    client = await arrive(hub, "Livia", key="local")
    table = p.Open(game, options or {}, start=True, friends=("Marcus",), manual_dice=True)
    await client.ask(table, p.Seated)
    for move in moves:
        await client.move(move)
    await client.ask(p.Leave(), p.Left)
    client.link.close()


async def botch(hub):
    solve()
    await leave_behind(hub, options={"target": 20}, moves=BOTCHED.moves)
