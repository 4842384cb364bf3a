"""Finished games, with the player's statistics and the trend of their accuracy."""

import asyncio
from collections.abc import Callable
from statistics import fmean

from textual.binding import Binding

from alea.games import GAMES
from alea.protocol import (
    AskRecord,
    AskStatistics,
    Event,
    Games,
    RecordText,
    Refused,
    SavedGame,
    Statistics,
    Tally,
)
from alea.records import Record, read_records
from alea_tui.client.coaching import grade, readiness
from alea_tui.kit.graph import paint_columns
from alea_tui.kit.grid import Pane, Span
from alea_tui.kit.layout import centred
from alea_tui.kit.theme import Ink
from alea_tui.screens.saved import GameList, age

TREND_GAMES = 12


class PastGamesScreen(GameList):
    heading = "Past games"
    finished = True
    nothing = "No game has been finished yet."
    BINDINGS = [Binding("enter,space,v", "open", "Review"), Binding("w", "save", "Save record")]

    def __init__(self) -> None:
        super().__init__()
        self._tallies: tuple[Tally, ...] = ()
        self._accuracies = dict(self.alea.accuracies)  # with the provisional ones
        self._awaited: dict[str, asyncio.Future[str]] = {}

    def on_mount(self) -> None:
        self.alea.link.send(AskStatistics())

    def hear(self, event: Event) -> None:
        super().hear(event)
        match event:
            case Statistics():
                self._tallies = event.tallies
            case Games(finished=True, skip=0):
                self.work(self._grade_latest)
            case RecordText() if event.code in self._awaited:
                self._awaited.pop(event.code).set_result(event.text)
            case Refused():
                while self._awaited:
                    self._awaited.popitem()[1].cancel()

    async def _record(self, game: SavedGame) -> Record:
        code = game.table.code
        if code not in self._awaited:
            self._awaited[code] = asyncio.get_running_loop().create_future()
            self.alea.link.send(AskRecord(code))
        text = await asyncio.shield(self._awaited[code])
        return await asyncio.to_thread(lambda: next(read_records(text)))

    async def _grade_latest(self) -> None:
        async with asyncio.TaskGroup() as graders:
            for game in self.games[:TREND_GAMES]:
                if game.table.code not in self.alea.accuracies:
                    graders.create_task(self._grade(game, await self._record(game)))

    async def _grade(self, game: SavedGame, record: Record) -> None:
        code = game.table.code
        async for is_final in readiness(record.game):
            self._accuracies[code] = await grade(record, game.mine[0])
            if is_final:
                self.alea.accuracies[code] = self._accuracies[code]
            self.redraw()

    def _with_record(self, use: Callable[[Record], None]) -> None:
        game = self.game

        async def fetch() -> None:
            record = await self._record(game)
            if self.is_active:
                use(record)

        self.work(fetch)

    def action_open(self) -> None:
        seat = next(iter(self.game.mine), None)
        self._with_record(lambda record: self.alea.show_review(record, seat))

    def action_save(self) -> None:
        self._with_record(self.save_record)

    def remarks(self, game: SavedGame, wide: bool) -> list[Span]:
        if not game.winners:
            outcome = ("    ", Ink.MUTED)
        elif not set(game.mine[:1]) & set(game.winners):
            outcome = ("lost", Ink.BAD)
        else:
            outcome = ("won " if len(game.winners) == 1 else "tied", Ink.GOOD)
        accuracy = self._accuracies.get(game.table.code)
        graded = ("" if accuracy is None else f"{accuracy:.0%}").rjust(10 if wide else 5)
        return [(age(game) + "  " if wide else "", Ink.MUTED), outcome, (graded, Ink.TEXT)]

    def paint(self, pane: Pane) -> None:
        if pane.width >= 78 and pane.height >= 18:
            top = len(GAMES) + 3
            self._paint_tallies(pane.part(0, 0, 40, top).frame("Your results"))
            self._paint_trend(pane.part(40, 0, height=top).frame("Your accuracy"))
        else:
            top = 2
            played = sum(tally.played for tally in self._tallies)
            won = sum(tally.won for tally in self._tallies)
            if played:
                pane.write(1, 0, f"Played {played}, won {won / played:.0%}.")
            if trend := self._trend_words():
                pane.line(1, 1, (f"Accuracy: {trend}.", Ink.MUTED))
        self.paint_list(pane.part(0, top))
        if self.games:
            pane.part(0, top, pane.width - 1).right(0, (" accuracy ", Ink.MUTED))

    def _paint_tallies(self, pane: Pane) -> None:
        rated = any(tally.rating is not None for tally in self._tallies)
        pane.right(0, (f"played   won{'  rating' * rated}", Ink.MUTED))
        tallies = {tally.game: tally for tally in self._tallies if tally.played}
        for y, (name, game) in enumerate(GAMES.items(), 1):
            tally = tallies.get(name)
            pane.write(0, y, game.title, Ink.TEXT if tally else Ink.MUTED)
            if tally:
                rating = f"{'' if tally.rating is None else tally.rating:>8}" * rated
                pane.right(y, (f"{tally.played}{tally.won / tally.played:6.0%}{rating}", Ink.TEXT))

    def _trend(self) -> list[float]:
        """The oldest first."""
        graded = (self._accuracies.get(game.table.code) for game in self.games[:TREND_GAMES])
        return [accuracy for accuracy in graded if accuracy is not None][::-1]

    def _trend_words(self) -> str:
        trend = self._trend()
        if len(trend) < 4:
            return f"{fmean(trend):.0%} on average" if trend else ""
        half = len(trend) // 2
        return f"{fmean(trend[-half:]):.0%} in the last {half}, {fmean(trend[:-half]):.0%} before"

    def _paint_trend(self, pane: Pane) -> None:
        if not (trend := self._trend()):
            centred(pane, "How well you chose, game by game, appears here.")
            return
        graph = pane.part(0, 0, height=pane.height - 1)
        step = min(4, graph.width // len(trend))
        for index, accuracy in enumerate(trend):
            ink = Ink.GOLD if index == len(trend) - 1 else Ink.MUTED
            paint_columns(graph.part(index * step, 0), [accuracy] * (step - 1), ink)
        pane.write(0, pane.height - 1, self._trend_words())
