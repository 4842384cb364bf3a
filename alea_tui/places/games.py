"""A player's own games: those that are saved, and those that are past."""

import asyncio
from datetime import date
from functools import partial
from time import time
from weakref import WeakKeyDictionary

from alea import protocol as p
from alea.client import matches
from alea.client.keeping import kept_until
from alea.client.phrases import forfeited, players, standing, title
from alea.client.turns import whose_turn
from alea.errors import AleaError
from alea.games import GAMES
from alea.protocol import SavedGame
from alea.records import Record, write_record
from alea.text import counted, listed, quoted
from alea_tui.client.coaching import grade, readiness
from alea_tui.client.files import save_record
from alea_tui.client.history import OwnGames, fetch_record, unfinished_games
from alea_tui.client.session import News, Session
from alea_tui.places.actions import (
    Action,
    Choose,
    Confirm,
    Effect,
    ForRow,
    GoTo,
    Option,
    SaveFile,
    Tell,
    Tone,
    WithText,
)
from alea_tui.places.place import ListPlace, Row, Words
from alea_tui.places.review import ReviewPlace

TREND_GAMES = 12
# By the games' codes. Grading is slow, so each session does it once.
FINAL_ACCURACIES: WeakKeyDictionary[Session, dict[str, float | None]] = WeakKeyDictionary()

_UNITS = (("year", 365 * 86400), ("day", 86400), ("hour", 3600), ("minute", 60))
_OUTDATING = (p.Refusal.BUSY, p.Refusal.NO_TABLE, p.Refusal.STARTED)


class GameListPlace(ListPlace[SavedGame]):
    """Lists games, the latest first. They are fetched a page at a time."""

    finished: bool
    which = "Which game?"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._games = OwnGames(session, self.finished)

    def id_of(self, game: SavedGame) -> str:
        return game.table.code

    async def load(self) -> None:
        await self._fetch(OwnGames(self.session, self.finished))

    async def load_more(self) -> None:
        await self._fetch(self._games)

    async def _fetch(self, games: OwnGames) -> None:
        await games.load_more()
        self._games, self.items, self.has_more = games, list(games.loaded), games.has_more

    async def find(self, text: str) -> SavedGame:
        code = "".join(filter(str.isalnum, text)).upper()
        if game := await self._games.find(lambda each: each.table.code == code):
            return game
        kind = "finished" if self.finished else "unfinished"
        raise AleaError(f"you have no {kind} game with the code {quoted(text)}; games lists them")


class SavedPlace(GameListPlace):
    heading = "Saved games"
    address = "saved"
    finished = False
    about_lines = 2

    async def load(self) -> None:
        await super().load()
        self.when_empty = "No game is waiting. One that you leave is kept here."

    def row(self, game: SavedGame) -> Row:
        when = "Open in another window" if game.busy else f"Saved {_age(game)}"
        if turn := whose_turn(game, time()):
            when = f"It is {turn}"
        if kept := kept_until(game.expires, time()):
            when = f"{when}; {kept}"
        about = f"{when}. {game.table.code}: {_who_played(game)}."
        return _row(game, _saved_remarks(game))._replace(about=about)

    def actions(self) -> list[Action]:
        return [
            continue_action(self.session, "enter c space", ForRow(_continue)),
            Action(
                "discard",
                "Discard",
                "d delete",
                ForRow(self._discard),
                help="delete a saved game for good, or resign one on the ladder",
                takes="CODE",
            ),
        ]

    def _discard(self, game: SavedGame) -> Effect:
        table, yes, done = game.table, "Discard it", "That game is deleted."
        if table.staked:
            warning = f"Discarding this game of {title(table)} resigns it: a loss on the ladder."
            yes, done = "Resign it", "You have resigned."
        elif matches.is_between_games(table):
            warning, yes = "Give up this match? The games so far still count.", "Give it up"
            done = "You have given the match up."
        elif table.status == "open":
            warning = f"Give up your seat at table {table.code}?"
        else:
            warning = f"Discard this game of {title(table)} for good?"
        if matches.is_match(table) and table.status == "playing":
            warning += " That ends its match."
        return Confirm(
            warning,
            [p.Discard(table.code), self.load],
            yes=yes,
            no="Keep it",
            declined="the game is kept",
            done=done,
            is_grave=True,
        )

    def follow(self, news: News) -> Effect:
        return self.load if outdates_saved_games(news) else None


class PastPlace(GameListPlace):
    """It shows the player's statistics too, and the trend of their accuracy."""

    heading = "Past games"
    address = "past"
    finished = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tallies: tuple[p.GameStatistics, ...] = ()
        self._unfinished: list[SavedGame] = []
        self._final = FINAL_ACCURACIES.setdefault(session, {})
        self._accuracies = dict(self._final)  # with the provisional ones

    async def load(self) -> None:
        """Read aloud, the list begins with the unfinished games."""
        self._unfinished = await OwnGames(self.session, finished=False).load_more()
        await super().load()

    def arrive(self) -> Effect:
        return self._load_and_grade

    async def _load_and_grade(self) -> None:
        await super().load()
        self.when_empty = "No game has been finished yet."
        await self._load_tallies()
        self.show_progress()
        ungraded = [game for game in self._latest if game.table.code not in self._final]
        records = [await fetch_record(self.session, game.table.code) for game in ungraded]
        await asyncio.gather(*map(self._grade, ungraded, records))

    async def _load_tallies(self) -> None:
        self.tallies = (await self.session.ask(p.AskStatistics(), p.Statistics)).tallies

    async def _grade(self, game: SavedGame, record: Record) -> None:
        code = game.table.code
        async for is_final in readiness(record.game):
            self._accuracies[code] = await grade(record, game.mine[0])
            if is_final:
                self._final[code] = self._accuracies[code]
            self.show_progress()

    @property
    def _latest(self) -> list[SavedGame]:
        return list(self.items[:TREND_GAMES])

    def row(self, game: SavedGame) -> Row:
        accuracy = self._accuracies.get(game.table.code)
        graded = "" if accuracy is None else f"{accuracy:.0%}"
        remarks = [Words(_age(game), Tone.MUTED, short=""), _outcome(game), Words(graded)]
        return _row(game, remarks)._replace(caption=Words(_who_played(game)))

    def sentences(self) -> list[str]:
        return [*map(describe, (*self._unfinished, *self.items))] or ["You have no games yet."]

    def trend(self) -> list[float]:
        """Returns the accuracies, the oldest first, without practice and shared keyboards."""
        own = [game for game in self._latest if len(game.mine) == 1 and not game.table.practice]
        graded = (self._accuracies.get(game.table.code) for game in reversed(own))
        return [accuracy for accuracy in graded if accuracy is not None]

    def trend_words(self) -> str:
        trend = self.trend()
        if len(trend) < 4:
            return f"{_mean(trend):.0%} on average" if trend else ""
        half = len(trend) // 2
        return f"{_mean(trend[-half:]):.0%} in the last {half}, {_mean(trend[:-half]):.0%} before"

    async def tell_results(self) -> Effect:
        await self._load_tallies()
        sentences = [_describe_tally(tally) for tally in self.tallies if tally.played]
        return [Tell(text) for text in sentences or ["You have finished no game yet."]]

    def actions(self) -> list[Action]:
        review = ForRow(lambda game: partial(self._review, game))
        save = ForRow(lambda game: partial(self._save, game))
        return [
            review_action(self.session, "enter space v", review),
            Action("save", "Save record", "w", save, help="save a game's record", takes="CODE"),
        ]

    async def _review(self, game: SavedGame) -> Effect:
        return await _review(self.session, game)

    async def _save(self, game: SavedGame) -> Effect:
        return await save(self.session, await fetch_record(self.session, game.table.code))


# Actions that other places offer too


def continue_action(session: Session, key: str, effect: Effect, enabled: bool = True) -> Action:
    """Its command continues the game whose code is typed, and asks if there are several."""

    async def choose(code: str) -> Effect:
        saved = await unfinished_games(session)
        if not saved:
            raise AleaError("you have no game to continue")
        if code or len(saved) == 1:
            return p.Join(code or saved[0].table.code)
        return Choose("Which game?", [Option(describe(g), g.table.code) for g in saved], p.Join)

    return Action(
        "continue",
        "Continue a saved game",
        key,
        effect,
        enabled,
        short="Continue",
        help="pick up a saved game",
        takes="[CODE]",
        typed=WithText(lambda code: partial(choose, code)),
    )


def review_action(session: Session, key: str, effect: Effect, is_choice: bool = False) -> Action:
    """Its command reviews the game whose code is typed, or else the one at hand or the latest."""
    is_in_class = session.state.classroom is not None  # No other game can be had there.

    def choose(code: str) -> Effect:
        if is_in_class or (not code and session.state.view):
            return effect
        return partial(review_by_code, session, code)

    return Action(
        "review",
        "Review your play",
        key,
        effect,
        short="Review",
        is_choice=is_choice,
        help="how well you played" + ("" if is_in_class else " your latest game, or another"),
        takes="" if is_in_class else "[CODE]",
        typed=WithText(choose),
    )


async def review_by_code(session: Session, code: str) -> GoTo:
    """Leads to the review of the finished game with this code, or else of the latest."""
    if code:
        return await _review(session, await PastPlace(session).find(code), is_named=True)
    if latest := await OwnGames(session, finished=True).find(lambda game: True):
        return await _review(session, latest)
    raise AleaError("you have no finished game")


async def _review(session: Session, game: SavedGame, is_named: bool = False) -> GoTo:
    code = game.table.code
    return GoTo(ReviewPlace, await fetch_record(session, code), game.mine, code, is_named)


async def save(session: Session, record: Record) -> Effect:
    """Saves a record in the working folder or in a browser, or else says how to fetch it."""
    welcome = session.state.welcome
    if welcome.local:
        return Tell(f"Saved as {await asyncio.to_thread(save_record, record)}")
    if session.input == "buttons":
        return SaveFile(f"{record.game.name}-{date.today()}.alea", write_record(record))
    if welcome.guest_code:
        return Tell("A guest's games stay here. Come with an SSH key to take records home.")
    if welcome.in_browser:
        return Tell(f"To take your records home, open {welcome.link}/games")
    command = welcome.export or "ssh HOST games"
    return Tell(f"To take your records home, type: {command} > games.alea")


def outdates_saved_games(news: News) -> bool:
    """Returns whether another window, or another player, has been at work on them."""
    return isinstance(news, p.Refused) and news.code in _OUTDATING


def _mean(shares: list[float]) -> float:
    return sum(shares) / len(shares)  # The module statistics would slow the start.


def _continue(game: SavedGame) -> Effect:
    return p.Join(game.table.code)


# A game in words


def _row(game: SavedGame, remarks: list[Words]) -> Row:
    brief = " : ".join(map(str, game.scores))
    if matches.is_between_games(game.table):
        brief = matches.scores(game.table, game.mine)[-1]
    scores = Words(standing(game, levels=True), short=brief)
    return Row(Words(title(game.table), Tone.STRONG), describe(game), [scores], remarks)


def describe(game: SavedGame) -> str:
    table = game.table
    facts = (
        title(table),
        standing(game, levels=True),
        _progress(game),
        forfeited(table),
        _part_of_match(table),
        "on the ladder" if table.ladder else "",
        kept_until(game.expires, time()),
    )
    return f"{table.code}: {'; '.join(filter(None, facts))}."


def _part_of_match(table: p.TableInfo) -> str:
    return f"game {table.match.number} of a match" if table.match and table.match.first_to else ""


def _progress(game: SavedGame) -> str:
    table = game.table
    if table.practice:
        return "practice" if table.status == "over" else "unfinished practice"
    if matches.is_between_games(table):
        return "yet to start"
    if table.rematch:
        return "a rematch, yet to start"
    if winners := listed(table.seats[seat].label for seat in game.winners):
        return f"won by {winners}"
    return whose_turn(game, time()) or "unfinished"


def _saved_remarks(game: SavedGame) -> list[Words]:
    if game.busy:
        return [Words("open in another window", Tone.BAD, short="in use")]
    if game.table.turn in game.mine:
        return [Words("your turn", Tone.ACCENT)]
    kinds = {
        "forfeit": not set(game.mine).isdisjoint(game.table.forfeits),
        "practice": game.table.practice,
        "next game": matches.is_between_games(game.table),
        "match": matches.is_match(game.table),
        "rematch": game.table.rematch,
        "ladder": game.table.ladder,
    }
    kind = next((kind for kind, holds in kinds.items() if holds), "")
    return [Words(kind), Words(_age(game), Tone.MUTED, short="")]


def _outcome(game: SavedGame) -> Words:
    """Says how a finished game went for the first of the player's seats."""
    seat, table = game.mine[0], game.table
    if table.practice:
        return Words("practice", Tone.MUTED)
    if seat in table.forfeits:
        return Words("forfeit", Tone.BAD)
    if not game.winners:
        return Words("", Tone.MUTED)
    if seat not in game.winners:
        return Words("lost", Tone.BAD)
    result = "won" if len(game.winners) == 1 else "tied"
    return Words(f"{result} after a forfeit" if table.forfeits else result, Tone.GOOD, short=result)


def _age(game: SavedGame) -> str:
    seconds = time() - game.updated
    for unit, length in _UNITS:
        if seconds >= length:
            return f"{counted(int(seconds // length), unit)} ago"
    return "just now"


def _who_played(game: SavedGame) -> str:
    """Lists the players, after any who have forfeited, which the scores do not show."""
    return "; ".join(filter(None, (forfeited(game.table), ", ".join(players(game.table)))))


def _describe_tally(tally: p.GameStatistics) -> str:
    rating = "" if tally.rating is None else f", rated {tally.rating}"
    won = tally.won / tally.played
    return f"{GAMES[tally.game].title}: played {tally.played}, won {won:.0%}{rating}."
