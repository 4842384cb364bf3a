"""What one line of chat costs each person in the lobby, beside a lobby of stock widgets.

python benchmarks/lobby.py
"""

import asyncio
from collections.abc import Callable
from statistics import median
from time import process_time
from typing import Any

from rig import Feed, Meter, silence
from textual.app import App, ComposeResult
from textual.widgets import DataTable, Footer, Header, RichLog

from alea.protocol import VERSION, Lobby, Person, Said, Seat, TableInfo, Welcome
from alea_tui.app import AleaApp
from alea_tui.client.session import Session
from alea_tui.kit.terminal import Terminal

APPS, LINES = 20, 30
QUIET = 0.15  # seconds with no output, after which a line has reached everybody
PEOPLE = tuple(Person(f"Player{number}", False, number > 20) for number in range(100))
TABLES = tuple(
    TableInfo(f"CODE{number}", "centurion", {}, (Seat("Livia"), Seat("Marcus")), "playing")
    for number in range(100)
)
ARRIVAL = (Welcome(VERSION, "Livia"), Lobby(PEOPLE, TABLES, 300, 100))


class StockLobby(App[None]):
    CSS = "DataTable { height: 10; }"

    def __init__(self, feed: Feed) -> None:
        super().__init__(driver_class=Meter)
        self.feed = feed

    def compose(self) -> ComposeResult:
        yield from (Header(), DataTable(), RichLog(), Footer())

    def on_mount(self) -> None:
        self.query_one(DataTable).add_columns("Code", "Game")
        self.query_one(DataTable).add_rows((table.code, table.game) for table in TABLES)
        self.run_worker(self.listen())

    async def listen(self) -> None:
        while True:
            if isinstance(event := await self.feed.receive(), Said):
                self.query_one(RichLog).write(f"{event.name}: {event.text}")


def alea_lobby(feed: Feed) -> AleaApp:
    return AleaApp(Session(feed), terminal=Terminal(remote=True), driver_class=Meter)


async def main() -> None:
    kinds: dict[str, Callable[[Feed], App[Any]]]
    kinds = {"Alea's lobby": alea_lobby, "stock widgets": StockLobby}
    feeds = {name: [Feed(*ARRIVAL) for _ in range(APPS)] for name in kinds}
    apps = [kinds[name](feed) for name in kinds for feed in feeds[name]]
    running = [asyncio.create_task(app.run_async(size=(80, 24))) for app in apps]
    await asyncio.sleep(5)
    await silence(QUIET)
    costs: dict[str, list[tuple[float, float]]] = {name: [] for name in kinds}
    for line in range(LINES):
        for name in kinds:
            began, written = process_time(), Meter.sent
            for feed in feeds[name]:
                feed.put(Said(f"Player{line}", f"Who is for game {line * 7919}?"))
            await silence(QUIET)
            costs[name].append((process_time() - began, Meter.sent - written))
    for app in apps:
        app.exit()
    await asyncio.gather(*running)
    times = {name: median(seconds for seconds, _ in costs[name]) / APPS for name in kinds}
    with open(1, "w", closefd=False) as out:  # Overlapping apps leave sys.stdout redirected.
        for name in kinds:
            size = median(size for _, size in costs[name]) / APPS
            ratio = times[name] / times["stock widgets"]
            print(f"{name}: {1000 * times[name]:.2f} ms ({ratio:.2f}x), {size:.0f} bytes", file=out)


if __name__ == "__main__":
    asyncio.run(main())
