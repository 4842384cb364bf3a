"""Draws the README's pictures: `make pictures`, or `python docs/pictures/draw.py [NAME...]`.

Each is the real app at a real hub. The dice are seeded, and a bot chooses the player's moves.
"""

import asyncio
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from svg import to_svg

from alea import protocol as p
from alea.client.settings import Settings
from alea.client.table_view import TableView
from alea.game import ANSWER
from alea.games import GAMES, new_game
from alea.options import Value
from alea_ai.bots import make_bot
from alea_server.config import LOCAL, HubConfig
from alea_server.hub.hub import Hub, open_hub
from alea_server.port import Visitor
from alea_tui.app import AleaApp
from alea_tui.client.session import Session
from alea_tui.kit.canvas import Canvas
from alea_tui.kit.terminal import Terminal
from alea_tui.kit.theme import DARK
from alea_tui.places.actions import GoTo
from alea_tui.places.review import ReviewPlace

FOLDER = Path(__file__).parent
PLAYER = "Aurelia"
SETTINGS = Settings(pace=0, animation=False, auto_roll=False, has_played=True)
PATIENCE = 120


class Pose(NamedTuple):
    """A game, and the first of the player's positions in it that makes a good picture."""

    bots: tuple[str, ...]
    is_telling: Callable[[Any, tuple[str, ...]], object]  # of the state and the legal moves
    options: dict[str, Value] | None = None


POSES = {
    "centurion": Pose(("hard", "medium"), lambda s, _: s.hand == "XIX" and 30 < max(s.scores) < 75),
    "romanoff": Pose(("hard", "medium"), lambda s, _: len(s.hand) == 4 and min(s.scores) > 10),
    "lotto": Pose(("hard",), lambda s, legal: len(s.hand) > 2 and legal[1:] and s.scores[0] > 6),
    "tributum": Pose(("hard",), lambda s, _: len(s.hand) == 4 and min(s.scores) > 15),
    "alea-romana": Pose(
        ("hard",), lambda s, legal: len(s.hand) == 4 and s.round > 3 and "enter:" in "".join(legal)
    ),
    "dado-romano": Pose(
        ("hard", "medium", "easy"),
        lambda s, legal: (
            legal == ("roll",) and s.changes and 20 < min(s.scores) < 150 < max(s.scores)
        ),
        {"rounds": 12, "minutes": 0},
    ),
}


@asynccontextmanager
async def showing(hub: Hub) -> AsyncIterator[AleaApp]:
    link = hub.connect(Visitor(PLAYER, PLAYER))
    app = AleaApp(Session(link, SETTINGS), terminal=Terminal())
    async with app.session, app.run_test(size=(80, 24)):
        await sees(app, "ALEA")
        yield app


async def until(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.002)


async def sees(app: AleaApp, words: str) -> None:
    await until(lambda: any(words in canvas.grid.text for canvas in app.screen.query(Canvas)))


async def play(app: AleaApp, name: str, pose: Pose, seed: int, level: str = "hard") -> TableView:
    """Plays until the pose is struck, or else to the end."""
    game = new_game(name, 1 + len(pose.bots), pose.options)
    bot = make_bot(level, game, Random(seed))
    app.session.send(p.Open(name, dict(game.options), game.seats, pose.bots, start=True, seed=seed))
    await until(lambda: app.state.view)
    view = app.state.view
    assert view
    while True:
        await until(lambda: view.prompt or view.is_over)
        if view.prompt is None or pose.is_telling(view.state, view.prompt.legal):
            return view
        # Questions are not seeded, so none is answered.
        is_quiz = ANSWER in view.prompt.legal
        app.session.send(p.Act(view.prompt.id, "pass" if is_quiz else bot.choose(view.state)))
        view.prompt = None
        if is_quiz:
            await until(lambda: view.answered)
            app.session.send(p.Proceed())


async def strike(app: AleaApp, name: str) -> None:
    for seed in range(1, 40):
        if not (await play(app, name, POSES[name], seed)).is_over:
            return
        app.session.send(p.Leave())
        await until(lambda: not app.state.view)
    sys.exit(f"no seed gives the pose of {name}")


async def save(app: AleaApp, name: str, title: str) -> None:
    await asyncio.sleep(0.5)  # for the last repaint
    canvas = app.screen.query_one(Canvas)
    lines = [canvas.render_line(y) for y in range(canvas.size.height)]
    (FOLDER / f"{name}.svg").write_text(to_svg(lines, title, DARK.background), "utf-8")
    print(f"{name}.svg")


async def table(name: str, hub: Hub) -> None:
    async with showing(hub) as app:
        await strike(app, name)
        await save(app, name, f"A game of {GAMES[name].title}")


async def home(hub: Hub) -> None:
    async with showing(hub) as app:
        await strike(app, "tributum")
        app.session.send(p.Leave())
        await sees(app, "Continue")
        await save(app, "home", "Alea's home screen")


async def review(hub: Hub) -> None:
    async with showing(hub) as app:
        view = await play(app, "centurion", Pose(("hard",), lambda *_: False), seed=5, level="easy")
        app.page.do(GoTo(ReviewPlace, view.record, (0,)))
        await sees(app, "exact")
        await save(app, "review", "The coach's review of a game")


async def lobby(hub: Hub) -> None:
    evening: dict[str, list[p.Request]] = {
        "Marcus": [p.Say("Centurion, anyone? Two seats free."), p.Open("centurion", seats=3)],
        "Julia": [p.Open("dado-romano", {"rounds": 12}, seats=6, clock=60)],
        "Cornelia": [p.Open("romanoff", bots=("hard",), start=True)],
        "Octavia": [p.Open("tributum", bots=("easy",), start=True)],
        "Quintus": [p.Say("In a minute. I have only just got over rolling V V three times.")],
        "Gaius": [p.Say("The dice remember nothing, Quintus.")],
    }
    async with showing(hub) as app:
        for name, requests in evening.items():
            link = hub.connect(Visitor(name, name))
            for request in (p.Hello(p.VERSION), *requests):
                link.send(request)
            await sees(app, name)
        await sees(app, "remember")
        await save(app, "lobby", "The lobby of a server")


PICTURES = {name: partial(table, name) for name in POSES} | {
    each.__name__: partial(each) for each in (home, review, lobby)
}


async def main(names: list[str]) -> None:
    for name in names or PICTURES:
        with TemporaryDirectory() as folder:
            config = HubConfig() if name == "lobby" else HubConfig(LOCAL)
            async with open_hub(Path(folder, "games.db"), config) as hub:
                await PICTURES[name](hub)


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PICTURES):
        sys.exit(f"no picture {unknown.pop()}: there are {', '.join(PICTURES)}")
    asyncio.run(main(sys.argv[1:]))
