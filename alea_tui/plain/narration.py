"""The session's news, in sentences."""

from collections.abc import Iterator
from time import time

from alea.client import matches
from alea.client.challenges import describe_challenge
from alea.client.giving_up import OUT_OF_THE_GAME, claim_offer, may_claim
from alea.client.ladder import why_off
from alea.client.phrases import (
    NO_NEED_TO_WAIT,
    invitation,
    new_rating,
    players,
    rematch_offer,
    sentence,
    table_link,
    terms,
    vacancies,
)
from alea.client.state import ClientState
from alea.client.table_view import TableView
from alea.client.turns import time_left, your_turn_at
from alea.protocol import (
    Answered,
    Asked,
    Challenges,
    Changed,
    Goodbye,
    Left,
    LeftClass,
    LeftEvent,
    Moved,
    Notice,
    PendingChallenge,
    Rated,
    Refused,
    RematchOffered,
    Said,
    Seated,
    Standings,
    TableInfo,
    Teaching,
    Welcome,
    YourTurn,
)
from alea.text import listed
from alea_tui.client.session import News
from alea_tui.client.turn import Advised
from alea_tui.plain.event_news import event_news


class Narrator:
    def __init__(self, state: ClientState) -> None:
        self._state = state
        # As they were before the latest news.
        self._table: TableInfo | None = None
        self._moves: list[str] = []
        self._pupils: set[int] = set()
        self._event = state.event
        self._challenges: tuple[PendingChallenge, ...] = ()

    def tell(self, news: News) -> Iterator[str]:
        match news:
            case Said():
                yield f"{news.name} says: {news.text}"
            case Notice():
                yield news.text
            case YourTurn():
                yield f"{your_turn_at(news.table)}."
            case Challenges():
                yield from list(self.new_challenges()) or news.news
            case RematchOffered():
                yield offer_line(news.table)
            case Refused() | Goodbye() if news.reason:
                yield sentence(news.reason)
            case Advised() if news.error:
                yield sentence(news.error)
            case Teaching():
                if come := [pupil.name for pupil in news.pupils if pupil.id not in self._pupils]:
                    yield f"In the class: {listed(come)}."
                self._pupils = {pupil.id for pupil in news.pupils}
            case LeftClass() if news.reason:
                yield news.reason
            case Standings() if self._state.event:
                yield from event_news(self._event, self._state.event)
                self._event = self._state.event
            case LeftEvent():
                self._event = None
                yield sentence(news.reason or "you have left the event")
            case Left():
                self._table = None
                yield sentence(news.reason or "you have left the table")
            case _ if self._state.view:
                yield from self._tell_of_table(self._state.view, news)

    def new_challenges(self) -> Iterator[str]:
        """Gives the terms of those that the player has yet to hear of, and the way to answer."""
        known, self._challenges = self._challenges, self._state.challenges
        for challenge in (each for each in self._challenges if each not in known):
            if challenge.is_own:
                yield describe_challenge(challenge)
            else:
                name, where = challenge.name, "In the lobby, type" if self._state.view else "Type"
                yield f"{describe_challenge(challenge)} {where} accept {name}, or decline {name}."

    def _tell_of_table(self, view: TableView, news: News) -> Iterator[str]:
        match news:
            case Seated():
                yield from self.arrival(view)
            case Moved():
                yield from view.story
            case Changed() if self._table:
                yield from _changes(view, self._table)
                self._table = view.table
            case Rated() if news.seat in view.mine:
                yield new_rating(news)
            case Asked():
                yield from _question(view, news)
            case Answered():
                yield from _answer(news)

    def arrival(self, view: TableView) -> Iterator[str]:
        if not self._table or self._table.code != view.table.code:
            yield from _introduction(view, self._state.welcome)
        elif view.moves != self._moves:
            yield from view.game.board(view.state, view.names)
            if view.table.status == "over":  # An overruled verdict may end the game.
                yield from _result(view)
        self._table, self._moves = view.table, view.moves  # Moved adds to this very list.


def _introduction(view: TableView, welcome: Welcome) -> Iterator[str]:
    table, game = view.table, view.game
    yield f"{game.title}, {game.goal}: {listed(players(table))}."
    if table.status != "open" and (special := terms(table)):
        yield f"This table: {', '.join(special)}."
    if table.status == "playing" and (so_far := matches.so_far(table)):
        yield so_far
    if cause := why_off(view):
        yield f"This game is off the ladder: {cause}."
    if not welcome.local:
        yield f"You are {'at' if view.mine else 'watching'} table {table.code}."
    if table.status == "open":
        yield f"{vacancies(table)}."
        if invite := invitation(welcome, table):
            yield f"A friend can join with: {invite}"
        if link := table_link(welcome, table):
            yield f"Or in a browser: {link}"
        if table.is_correspondence and view.mine:
            yield NO_NEED_TO_WAIT
    elif view.moves:
        yield from game.board(view.state, view.names)
    else:
        yield "Type rules for the rules, or help for what else you can type."
    if table.turn in view.mine:
        yield f"This turn has {time_left(table.due - time())}."
    if table.paused:
        yield _paused(table)
    if view.is_out:
        yield OUT_OF_THE_GAME
    if may_claim(view):
        yield _offer_claim(view)
    if table.status == "over":
        yield from _result(view)


def _result(view: TableView) -> Iterator[str]:
    yield view.result.sentence(view.names)
    if outcome := matches.outcome(view.table):
        yield outcome


def offer_line(rematch: TableInfo) -> str:
    return f"{rematch_offer(rematch)}: type join {rematch.code}."


def farewell(view: TableView, welcome: Welcome) -> str:
    """For a player who goes in the middle of a game."""
    if view.is_out:
        return "The others play on."
    if welcome.local:
        return "The game is saved. Next time, run alea play --continue --plain."
    kept = "A bot will keep your seat" if view.has_company else "The game is saved"
    if view.table.is_correspondence:
        kept = "Your seat is kept until your clock runs out"
    elif view.leaving_is_risky:
        kept = "Your seat is kept, unless a rival claims your forfeit"
    way_back = f"join {welcome.guest_code}" if welcome.guest_code else "continue"
    return f"{kept}. Next time, type {way_back}."


def _changes(view: TableView, old: TableInfo) -> Iterator[str]:
    table = view.table
    if table.status == "open":
        was, now = players(old), players(table)
        yield from (f"{name} sits down." for name in now if name not in was)
        yield from (f"{name} gets up." for name in was if name not in now)
    elif old.status == "open":
        begins = f"The game begins: {listed(players(table))}."
        yield f"{begins} It is rated." if table.rated else begins
        if table.ladder:
            yield "It is on the ladder."
    if table.paused and table.paused != old.paused:
        yield _paused(table)
    elif old.paused and not (table.paused or view.is_over):
        yield "Play goes on."
    if view.is_out and not set(view.mine) <= set(old.forfeits):
        yield OUT_OF_THE_GAME
    if may_claim(view) and table.claimable != old.claimable:
        yield _offer_claim(view)
    if table.status == "over" and old.status != "over":
        yield f"The game is over. {scores(view)}"
        yield from _result(view)


def _offer_claim(view: TableView) -> str:
    return f"{claim_offer(view)} To claim, type claim."


def _paused(table: TableInfo) -> str:
    return f"Play is paused. {sentence(table.paused)}"


def scores(view: TableView) -> str:
    pairs = zip(view.names, view.state.scores, strict=True)
    return ", ".join(f"{name} {score}" for name, score in pairs if name) + "."


def _question(view: TableView, asked: Asked) -> Iterator[str]:
    """For the onlookers. The player hears it with their prompt."""
    if asked.seat not in view.mine:
        yield f"A {asked.kind} for {view.names[asked.seat]}: {asked.text}"
        if asked.choices:
            yield f"The choices: {'; '.join(asked.choices)}."


def _answer(answered: Answered) -> Iterator[str]:
    if answered.given and not answered.right:
        yield sentence(f"the answer given: {answered.given}")
    yield f"{sentence(f'the right answer: {answered.answer}')} {answered.explanation}".rstrip()
