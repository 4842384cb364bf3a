"""The daily five, and a player's deck of mistakes."""

import asyncio
from collections.abc import Iterator

from msgspec.structs import replace

from alea import protocol as p
from alea.client import training as words
from alea.games import GAMES
from alea.text import counted
from alea_tui.client.session import News, Session
from alea_tui.places.actions import Action, Copy, Effect, GoTo
from alea_tui.places.course.courses import way_to_learn
from alea_tui.places.place import Place
from alea_tui.places.puzzles import PuzzlePlace, daily_of

_PAUSES, _SECONDS_IN_A_PAUSE = 10, 0.5  # for strategies that are being built
_PRAISE = ("Errare humanum est.", "Errare humanum est.", "Perge!", "Bene!", "Optime!", "Perfecte!")


def training_for(opening: p.Request) -> GoTo:
    """Leads to where a visit begins that was opened with `learn`, `daily` or `train`."""
    if isinstance(opening, p.AskLessons):
        return way_to_learn(opening.game, opening.lesson)
    if isinstance(opening, p.AskDaily):
        return GoTo(DailyPlace)
    return GoTo(ProgressPlace, at_once=True)


def daily_action() -> Action:
    help = "the daily five: find the best move in five positions"
    return Action("daily", "The daily five", "d", GoTo(DailyPlace), short="Daily", help=help)


def train_action(enabled: bool = True) -> Action:
    help, at_once = "try your own mistakes again", GoTo(ProgressPlace, at_once=True)
    return Action("train", "Train", "m", GoTo(ProgressPlace), enabled, help=help, typed=at_once)


class DailyPlace(Place):
    """Shows the day's result. Until all five are answered, their puzzles lie over it.

    It keeps to the date that the hub first gave it, until the player asks for a newer five.
    """

    heading = "The daily five"
    address = "daily"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.daily = p.Daily("")
        self.has_closed = False

    @property
    def corner(self) -> str:
        return self.daily.date

    @property
    def is_finished(self) -> bool:
        return words.is_finished(self.daily)

    @property
    def praise(self) -> str:
        return _PRAISE[sum(self.daily.marks)]

    @property
    def board_title(self) -> str:
        whose = self.daily.date if self.has_closed else words.whose(self.daily)
        return f"{whose} board: {counted(self.daily.finishers, 'player')}"

    @property
    def closed_notice(self) -> str:
        return f"The five of {self.daily.date} have closed. {words.TODAYS_ARE_OPEN}"

    async def load(self) -> None:
        daily = await daily_of(self.session, self.daily.date)
        self.daily, self.has_closed = daily or replace(self.daily, late=True), daily is None

    def puzzles(self) -> GoTo | None:
        """Leads to the puzzles, if any are left."""
        return None if self.has_closed or self.is_finished else GoTo(PuzzlePlace, self.daily)

    async def _load_and_go_on(self) -> Effect:
        await self.load()
        return self.puzzles()

    def arrive(self) -> Effect:
        return self._load_and_go_on

    def come_back(self) -> Effect:
        return self._load_and_go_on

    def follow(self, news: News) -> Effect:
        is_outdated = isinstance(news, p.DailyChanged) and self.is_on_show
        return self._load_and_go_on if is_outdated else None

    def sentences(self) -> list[str]:
        daily = self.daily
        if not self.is_finished:
            return [self.closed_notice]
        more = f"{words.TODAYS_ARE_OPEN} Type daily for them." if daily.late else words.NEW_DAY
        sentences = [f"You scored {words.score(daily)}. {more} To copy to a friend:"]
        sentences += words.lines_to_share(daily)
        if not self.state.welcome.local:
            sentences += ["", *self._board()]
        return sentences

    def _board(self) -> Iterator[str]:
        daily = self.daily
        place = f" You are number {daily.place}." if daily.place else ""
        yield f"{words.whose(daily)} board has {counted(daily.finishers, 'player')}.{place}"
        for number, rank in enumerate(daily.board, 1):
            lost = f"{100 * rank.lost:.1f} points given away"
            yield f"  {number}. {rank.name}, {rank.score} of {p.DAILY_PUZZLES}, {lost}"
        if daily.unranked:
            yield words.WHY_UNRANKED[daily.unranked]

    def actions(self) -> list[Action]:
        """None of them has Enter, which led here: a second tap should not pass the result by."""
        copy = Copy("\n".join(words.lines_to_share(self.daily)))
        return [
            Action("today", "Today's five", "d", self._begin_todays, self.daily.late),
            Action("copy", "Copy", "c", copy, self.is_finished, help="your result, for a friend"),
            train_action(self.is_finished),
        ]

    def _begin_todays(self) -> Effect:
        self.daily, self.has_closed = p.Daily(""), False
        return self._load_and_go_on


class ProgressPlace(Place):
    """Shows the deck, and for each game what the player gives away in a choice and how."""

    heading = "Training"
    address = "train"
    before_any_game = (
        "A mistake comes back at growing intervals, until you know it. "
        "Finish a game, and this page will also show how well you choose."
    )

    def __init__(self, session: Session, at_once: bool = False) -> None:
        """With `at_once`, it goes straight on to whatever is due."""
        super().__init__(session)
        self.training: p.Training | None = None
        self._at_once = at_once

    @property
    def corner(self) -> str:
        ungraded = self.training.ungraded if self.training else 0
        return f"{counted(ungraded, 'game')} to grade" if ungraded else ""

    @property
    def due(self) -> int:
        return self.training.due if self.training else 0

    async def load(self) -> None:
        """Has the hub grade the latest games one by one, and shows how things stand after each."""
        self.training = await self.session.ask(p.AskTraining(), p.Training)
        pauses = 0
        while (ungraded := self.training.ungraded) and pauses < _PAUSES:
            self.show_progress()
            self.training = await self.session.ask(p.AskTraining(grade=True), p.Training)
            if self.training.ungraded >= ungraded:
                pauses += 1
                await asyncio.sleep(_SECONDS_IN_A_PAUSE)

    def puzzles(self) -> GoTo | None:
        """Leads to the puzzles, if the player came for them and any are due."""
        return self._train() if self._at_once and self.due else None

    async def _load_and_go_on(self) -> Effect:
        await self.load()
        return self.puzzles()

    def arrive(self) -> Effect:
        return self._load_and_go_on

    def come_back(self) -> Effect:
        return self._load_and_go_on

    def sentences(self) -> list[str]:
        if not self.training:
            return []
        return [words.deck(self.training), *map(_describe_trend, self.training.trends)]

    def actions(self) -> list[Action]:
        label = f"Try {counted(self.due, 'mistake')} again"
        return [Action("try", label, "enter space", self._train, bool(self.due), is_choice=True)]

    def _train(self) -> GoTo:
        self._at_once = False
        return GoTo(PuzzlePlace, None)


def _describe_trend(trend: p.Trend) -> str:
    games = ", ".join(filter(None, (counted(len(trend.lost), "game"), words.direction(trend))))
    return (
        f"{GAMES[trend.game].title}: you give away {words.given_away(trend):.2f} points in a "
        f"choice ({games}). {words.habit_with_evidence(trend)}"
    )
