"""A person at the real app, who reads the screen and presses keys."""

import asyncio
from contextlib import asynccontextmanager
from time import monotonic

from alea import protocol as p
from alea.client.settings import Settings
from alea.games import new_game
from alea_server.port import Visitor
from alea_tui.kit.theme import Ink
from alea_tui.screens.table.page import TablePage
from tests.alea_tui.monkey import click, press, settle
from tests.alea_tui.pages import Script, app_on
from tests.server.harness import PATIENCE, local_hub

QUICK = {"pace": 0, "animation": False, "has_played": True}
PAIR = (p.Seat("Aurelia"), p.Seat("Livia", "hard"))
CROWD = (
    *PAIR,
    p.Seat("Maximiliana Anna", away=True),
    p.Seat("日本語の名前" * 2 + "日本語の", covered=True),
    p.Seat("[b]M[/b] [@c=x]"),
    p.Seat("Wwwwwwwwwwwwwwww", "threshold:20"),
)


class Player:
    def __init__(self, pilot):
        self.pilot, self.app, self.link = pilot, pilot.app, pilot.app.link

    @property
    def grid(self):
        return self.app.screen.canvas.grid

    @property
    def text(self):
        return self.grid.text if isinstance(self.app.screen, TablePage) else ""

    @property
    def lit_keys(self):
        """The keys that the screen sets before the player, as opposed to the footer's."""
        grid = self.grid
        spots = (spot for spot in grid.spots if grid.inks[spot.y][spot.x] == Ink.CHOSEN)
        return [spot.target for spot in spots if spot.target and ":" not in spot.target]

    async def until(self, condition):
        deadline = monotonic() + PATIENCE
        while not condition():
            assert monotonic() < deadline and not self.app.fault, self.app.fault or self.text
            await asyncio.sleep(0.001)

    async def sees(self, text):
        await self.until(lambda: text in self.text)

    async def press(self, *keys):
        press(self.app, *keys)
        await settle(self.app)

    async def click(self, text):
        """Clicks on the last place where a text shows."""
        lines = self.text.splitlines()
        y = max(y for y, line in enumerate(lines) if text in line)
        click(self.app, lines[y].rindex(text), y)
        await settle(self.app)


def prompt_for(game, state, seconds=None):
    return p.Prompt("id", game.name, game.options, state.to_move, game.legal(state), {}, seconds)


def staged_app(
    name, moves="", *then, seats=PAIR, mine=(0,), options=None, local=True, table=None, **settings
):
    """The app at a table after some moves, with a prompt if one is due."""
    game, moves = new_game(name, len(seats), options), tuple(moves.split())
    state = game.replay(moves)
    info = p.TableInfo("K7QM", name, game.options, seats, "playing", **table or {})
    script = [p.Welcome(p.VERSION, "Aurelia", local), p.Seated(info, mine, moves)]
    script += [prompt_for(game, state)] * (state.to_move in mine)
    terminal = settings.pop("terminal", None)
    link = Script(*script, *then)
    return app_on(link, terminal, p.Join("K7QM"), settings=Settings(**QUICK | settings))


async def seated(pilot):
    player = Player(pilot)
    await player.until(lambda: player.text)
    return player


@asynccontextmanager
async def staged(*position, size=(80, 24), **details):
    app = staged_app(*position, **details)
    async with app.run_test(size=size) as pilot:
        player = await seated(pilot)
        await hear(player)
        app.link.sent.clear()
        yield player
    app.session.stop()


async def hear(player, *events):
    player.link.put(*events)
    await player.until(player.link.events.empty)
    await settle(player.app)


@asynccontextmanager
async def live(folder, game, *, size=(80, 24), settings=None, **terms):
    """The app at a new table of a local hub."""
    terms = {"bots": ("random",), "start": True, "seed": 1} | terms
    async with local_hub(folder) as hub:
        app = app_on(
            hub.connect(Visitor("Aurelia", "local")),
            opening=p.Open(game, **terms),
            settings=Settings(**QUICK | (settings or {})),
        )
        async with app.run_test(size=size) as pilot:
            yield await seated(pilot)
        app.session.stop()
