"""What the repaint of a move costs on each game screen, beside a screen of stock widgets.

    python benchmarks/screens.py [MOVES]

The same moves go, in turns, to the real app without animation and to the stock screen, at 80x24 in
true colour. The real app with animation gets another game's, or it would find its pictures painted.
A move is an action with the dice that it threw.
CPU is the whole process's, from the hub's event to the last byte handed to the driver.
"""

import asyncio
import gc
import os
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager
from contextvars import Context
from itertools import islice
from random import Random
from statistics import fmean, quantiles
from time import process_time
from typing import Any

from rig import Feed, Meter, silence
from textual.app import App, ComposeResult
from textual.containers import Horizontal
from textual.widgets import DataTable, Footer, Header, RichLog, Static

from alea import protocol as p
from alea.client.settings import Settings
from alea.client.table_view import TableView
from alea.dice import Dice
from alea.game import CHANCE, OVER, AnyGame
from alea.games import GAMES, new_game
from alea_ai.bots import make_bot
from alea_tui.app import AleaApp
from alea_tui.client.session import Session
from alea_tui.kit.terminal import Terminal
from alea_tui.screens.table import page

SEATS = (p.Seat("Aurelia"), p.Seat("Livia", "hard"))
LONG_GAMES = {"centurion": {"target": 500}, "romanoff": {"target": 500}, "tributum": {"turns": 50}}
QUIET = 0.04  # seconds with no output, after which a move's repaints are over
IDLE_SECONDS = 5


class StockApp(App[None]):
    """A game screen as it would first be written."""

    BINDINGS = [("r", "bell", "Roll"), ("s", "bell", "Stop"), ("q", "quit", "Leave")]  # noqa: RUF012
    CSS = """
    Horizontal { height: 5; }
    .die { width: 9; height: 5; border: round $accent; content-align: center middle; }
    RichLog { height: 1fr; }
    """

    def __init__(self, link: Feed) -> None:
        super().__init__(driver_class=Meter)
        self.link = link

    def compose(self) -> ComposeResult:
        yield Header()
        yield Horizontal(*(Static(classes="die") for _ in range(6)))
        yield DataTable()
        yield RichLog()
        yield Footer()

    def on_mount(self) -> None:
        self.query_one(DataTable).add_columns("Player", "Score")
        self.run_worker(self._listen())

    async def _listen(self) -> None:
        scores, log = self.query_one(DataTable), self.query_one(RichLog)
        dice = list(self.query(".die").results(Static))
        while True:
            event = await self.link.receive()
            if isinstance(event, p.Seated):
                view = TableView(event)
            elif isinstance(event, p.Moved):
                view.follow(event)
                for line in view.story:
                    log.write(line)
                state = view.state
                faces = [*(state.hand if hasattr(state, "hand") else state.pair), *[""] * 6]
                for die, face in zip(dice, faces, strict=False):
                    die.update(str(face))
                scores.clear().add_rows(zip(view.names, state.scores, strict=True))


def real_app(feed: Feed, animation: bool) -> AleaApp:
    settings = Settings(animation=animation, auto_roll=False, has_played=True)
    return AleaApp(Session(feed, settings), terminal=Terminal(), driver_class=Meter)


def arrival(game: AnyGame) -> list[p.Event]:
    table = p.TableInfo("K7QM2X", game.name, dict(game.options), SEATS, "playing")
    return [p.Welcome(p.VERSION, "Aurelia", local=True), p.Seated(table, (0,), ())]


def moves_of(game: AnyGame, seed: int = 1) -> Iterator[list[p.Event]]:
    """What the hub would tell seat 1 about each move of a seeded game."""
    bot, dice, state, made = make_bot("ev", game, Random(seed)), Dice(seed), game.start(), 0
    while state.to_move != OVER:
        moves = [bot.choose(state)]
        while (state := game.play(state, moves[-1])).to_move == CHANCE:
            moves.append(dice.throw(game.odds(state)))
        prompt = p.Prompt(str(made), game.name, dict(game.options), 0, game.legal(state), {})
        yield [p.Moved(made, tuple(moves)), *[prompt] * (state.to_move == 0)]
        made += len(moves)


async def cost(feed: Feed, events: list[p.Event], quiet: float = QUIET) -> tuple[float, int]:
    """Milliseconds of CPU, and bytes."""
    began, before = process_time(), Meter.sent
    feed.put(*events)
    await silence(quiet)
    return (process_time() - began) * 1000, Meter.sent - before


@asynccontextmanager
async def running(app: App[Any], feed: Feed, game: AnyGame) -> AsyncIterator[None]:
    task = asyncio.create_task(app.run_async(size=(80, 24)), context=Context())
    await cost(feed, arrival(game), quiet=0.7)
    try:
        yield
    finally:
        app.exit()
        await task
    assert not app.return_code, "the app failed"


async def measure(name: str, count: int) -> str:
    game = new_game(name, len(SEATS), LONG_GAMES.get(name))
    feeds = still, moving, stock = Feed(), Feed(), Feed()
    apps: list[App[Any]] = [real_app(still, False), real_app(moving, True), StockApp(stock)]
    async with AsyncExitStack() as stack:
        for app, feed in zip(apps, feeds, strict=True):
            await stack.enter_async_context(running(app, feed, game))
        games = (moves_of(game, 2 if feed is moving else 1) for feed in feeds)
        moves = list(islice(zip(*games, strict=False), count))
        gc.collect()  # the apps of the game before
        costs = [[await cost(*fed) for fed in zip(feeds, move, strict=True)] for move in moves]
    cells = [f"{game.title:12}{len(moves):6}"]
    for index in range(len(feeds)):
        cpu, sent = zip(*(move[index] for move in costs), strict=True)
        cells.append(f"{fmean(cpu):8.1f}{fmean(sent):7.0f}")
        if not index:
            cells.append(f"{quantiles(cpu, n=20)[-1]:7.1f}{quantiles(sent, n=20)[-1]:7.0f}")
    totals = [sum(move[index][0] for move in costs) for index in (0, 2)]
    return "".join(cells) + f"{totals[0] / totals[1]:7.2f}"


async def idle() -> str:
    feed, game = Feed(), new_game("centurion")
    async with running(real_app(feed, True), feed, game):
        await cost(feed, next(moves_of(game)), quiet=0.7)
        cpu, sent = await cost(feed, [], quiet=IDLE_SECONDS)
    bare, _ = await cost(feed, [], quiet=IDLE_SECONDS)
    return f"Idle for {IDLE_SECONDS} s: {cpu:.2f} ms and {sent} bytes; with no app, {bare:.2f} ms."


async def main(count: int) -> None:
    os.environ["COLORTERM"] = "truecolor"
    os.environ.pop("NO_COLOR", None)
    page.FRAME_SECONDS = QUIET / 4  # the same frames, sooner
    print(f"{'':18}{'a repaint':>15}{'its p95':>14}{'with frames':>15}{'stock':>15}{'CPU':>7}")
    print(f"{'':13}moves      ms  bytes     ms  bytes      ms  bytes      ms  bytes  ratio")
    for name in GAMES:
        print(await measure(name, count), flush=True)
    print(await idle())


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 80))
