"""Finished games, with the player's statistics and the trend of their accuracy."""

import asyncio
from statistics import fmean
from weakref import WeakKeyDictionary

from alea.games import GAMES
from alea.protocol import (
    AskStatistics,
    GameStatistics,
    SavedGame,
    Statistics,
)
from alea.records import Record
from alea_tui.client.coaching import grade, readiness
from alea_tui.client.history import fetch_record
from alea_tui.client.session import Session
from alea_tui.kit.graph import paint_columns
from alea_tui.kit.grid import Pane, Span, fit
from alea_tui.kit.keys import Key
from alea_tui.kit.layout import centred
from alea_tui.kit.theme import Ink
from alea_tui.screens.review import ReviewPage
from alea_tui.screens.saved import GameList, age, who_played

TREND_GAMES = 12
# By the games' codes. Grading is slow, so each session does it once.
FINAL_ACCURACIES: WeakKeyDictionary[Session, dict[str, float | None]] = WeakKeyDictionary()


def _outcome(game: SavedGame, wide: bool) -> Span:
    """Gives it for the first of the player's seats."""
    seat, table = game.mine[0], game.table
    if table.practice:
        return "practice", Ink.MUTED
    if seat in table.forfeits:
        return "forfeit", Ink.BAD
    if not game.winners:
        return "    ", Ink.MUTED
    if seat not in game.winners:
        return "lost", Ink.BAD
    if table.forfeits and wide:
        return f"{'won' if len(game.winners) == 1 else 'tied'} after a forfeit", Ink.GOOD
    return "won " if len(game.winners) == 1 else "tied", Ink.GOOD


class PastGamesPage(GameList):
    heading = "Past games"
    finished = True
    nothing = "No game has been finished yet."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._tallies: tuple[GameStatistics, ...] = ()
        self._final = FINAL_ACCURACIES.setdefault(session, {})
        self._accuracies = dict(self._final)  # with the provisional ones

    def on_mount(self) -> None:
        self.work(self._load_and_grade)

    def keys(self) -> list[Key]:
        return [
            Key("enter space v", "Review", self.open_game, when=bool(self.games)),
            Key("w", "Save record", self._save_game, when=bool(self.games)),
            *super().keys(),
        ]

    def open_game(self) -> None:
        self.work(self._review, self.games.item)

    def _save_game(self) -> None:
        self.work(self._save, self.games.item)

    async def _review(self, game: SavedGame) -> None:
        record = await fetch_record(self.session, game.table.code)
        if self.is_active:
            self.open(ReviewPage(record, next(iter(game.mine), None), self.session))

    async def _save(self, game: SavedGame) -> None:
        await self.save_record(await fetch_record(self.session, game.table.code))

    async def _load_and_grade(self) -> None:
        await self.load()
        self._tallies = (await self.session.ask(AskStatistics(), Statistics)).tallies
        self.redraw()
        ungraded = [g for g in self.games.items[:TREND_GAMES] if g.table.code not in self._final]
        records = [await fetch_record(self.session, game.table.code) for game in ungraded]
        await asyncio.gather(*map(self._grade, ungraded, records))

    async def _grade(self, game: SavedGame, record: Record) -> None:
        code = game.table.code
        async for is_final in readiness(record.game):
            self._accuracies[code] = await grade(record, game.mine[0])
            if is_final:
                self._final[code] = self._accuracies[code]
            self.redraw()

    def remarks(self, game: SavedGame, wide: bool) -> list[Span]:
        accuracy = self._accuracies.get(game.table.code)
        graded = ("" if accuracy is None else f"{accuracy:.0%}").rjust(10 if wide else 5)
        return [
            (age(game) + "  " if wide else "", Ink.MUTED),
            _outcome(game, wide),
            (graded, Ink.TEXT),
        ]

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
                words = f"Accuracy: {trend}." if pane.width >= 48 else f"{trend}."
                pane.line(1, 1, (words, Ink.MUTED))
        self.paint_list(pane.part(0, top))
        if self.games:
            pane.part(0, top, pane.width - 1).right(0, (" accuracy ", Ink.MUTED))
            who = fit(who_played(self.games.item), pane.width - 6)
            pane.write(2, pane.height - 1, f" {who} ", Ink.MUTED)

    def _paint_tallies(self, pane: Pane) -> None:
        rated = any(tally.rating is not None for tally in self._tallies)
        pane.right(0, (f"played   won{'  rating' if rated else ''}", Ink.MUTED))
        tallies = {tally.game: tally for tally in self._tallies if tally.played}
        for y, (name, game) in enumerate(GAMES.items(), 1):
            tally = tallies.get(name)
            pane.write(0, y, game.title, Ink.TEXT if tally else Ink.MUTED)
            if tally:
                rating = f"{tally.rating or '':>8}" if rated else ""
                pane.right(y, (f"{tally.played}{tally.won / tally.played:6.0%}{rating}", Ink.TEXT))

    def _trend(self) -> list[float]:
        """The oldest first, without practice and what others played at this keyboard."""
        latest = self.games.items[:TREND_GAMES]
        latest = [game for game in latest if len(game.mine) == 1 and not game.table.practice]
        graded = (self._accuracies.get(game.table.code) for game in latest)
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
