"""Seats a bot from this machine at a server's table, for one game."""

import asyncio
import dataclasses
from collections.abc import Callable
from contextlib import closing, suppress
from random import Random
from time import monotonic

from alea import protocol as p
from alea.client import phrases
from alea.client.settings import Settings
from alea.client.table_view import TableView
from alea.dice import Dice
from alea.errors import AleaError
from alea.game import CHANCE, OVER, AnyGame
from alea.games import new_game
from alea.records import Record
from alea.text import clean, listed
from alea_ai.bot import Bot
from alea_ai.bots import is_external, make_bot, needs_strategy
from alea_ai.external.limits import BotLimits
from alea_ai.external.pipe import PipeBot
from alea_tui.client.history import OwnGames
from alea_tui.client.session import GoodbyeError, News, RefusedError, Session
from alea_tui.connect.guest_pass import GuestPass

# The game moved on while a request was on its way.
_TOO_LATE = (p.Refusal.STALE, p.Refusal.STARTED)
_REHEARSAL_MOVES, _REHEARSAL_SECONDS = 300, 3


def check_bot(spec: str, game: AnyGame, limits: BotLimits) -> None:
    """Raises AleaError for a bot that could not play, before anybody waits for it at a table."""
    if not needs_strategy(spec):
        _open(spec, game, limits).close()


def _rehearse(spec: str, game: AnyGame, limits: BotLimits) -> None:
    """Raises AleaError for a bot that fails early in this game, as one for another game does."""
    if not is_external(spec):
        check_bot(spec, game, limits)
        return
    rival = make_bot("ev", game, Random())
    dice = Dice(0)
    state = game.start()
    with closing(_open(spec, game, limits)) as bot:
        until = monotonic() + _REHEARSAL_SECONDS
        for _ in range(_REHEARSAL_MOVES):
            if state.to_move == OVER or monotonic() > until:
                return
            if state.to_move == CHANCE:
                move = dice.throw(game.odds(state))
            elif state.to_move == 0:
                move = bot.choose(state)
            else:
                move = rival.choose(state)
            state = game.play(state, move)


def _open(spec: str, game: AnyGame, limits: BotLimits) -> Bot:
    if not is_external(spec):
        return make_bot(spec, game, Random(), wait=False)
    bot = PipeBot(spec, game, limits)
    bot.start()
    return bot


class RemoteBot:
    """Takes the seat that it was sent to, or else its own, or else the first free one."""

    def __init__(
        self,
        link: p.Link,
        guest_pass: GuestPass,
        spec: str,
        limits: BotLimits,
        say: Callable[[str], None],
        invitation: str = "",
    ) -> None:
        hello = p.Hello(p.VERSION, bot=True, code=guest_pass.read(), invitation=invitation)
        self._session = Session(link, Settings(auto_roll=False), hello=hello)
        self._state = self._session.state
        self._pass, self._spec, self._limits, self._say = guest_pass, spec, limits, say
        self._has_begun = True
        self._session.listeners.append(self._hear)

    async def play(self, seat_request: p.Join | p.Open | None) -> Record:
        try:
            async with self._session:
                await self._take_seat(seat_request)
                assert self._state.view
                self._pass.write(self._state.welcome.guest_code)
                record = await self._play_at(self._state.view)
        except (RefusedError, GoodbyeError) as error:
            raise _server_says(str(error)) from None
        if not self._state.welcome.invitation_only:
            self._pass.write("")
        return record

    def _hear(self, news: News) -> None:
        match news:
            case p.Notice():
                self._say(news.text)
            case p.Changed() if news.table.status == "playing" and not self._has_begun:
                self._has_begun = True
                self._say(f"The game begins: {listed(phrases.players(news.table))}.")
            case p.Refused() if news.code not in _TOO_LATE:
                raise _server_says(news.reason)
            case p.Rated() if self._state.view and news.seat in self._state.view.mine:
                self._say(phrases.new_rating(news))
            case p.Left() if news.reason:
                raise _server_says(news.reason)

    # Finding a seat

    async def _use_pass(self) -> None:
        """Goes back to a guest's account. At a server by invitation, Hello has done that."""
        if self._state.welcome.invitation_only:
            self._pass.write(self._state.welcome.guest_code)  # It is the only way in again.
        if self._state.welcome.guest_code and (code := self._pass.read()):
            with suppress(RefusedError):
                await self._session.ask(p.Join(code))

    async def _take_seat(self, seat_request: p.Join | p.Open | None) -> None:
        """Sits at the table named, or else at its own unfinished one, or else at a new one."""
        ask = self._session.ask
        await self._use_pass()
        if isinstance(seat_request, p.Join):
            await ask(seat_request)
        if self._state.view:
            return
        unfinished = OwnGames(self._session, finished=False)
        if own := await unfinished.find(lambda saved: _is_own(saved, seat_request)):
            await ask(p.Join(own.table.code))
        elif isinstance(seat_request, p.Open):
            await ask(seat_request)
        else:
            await self._look_for_a_seat()

    async def _look_for_a_seat(self) -> None:
        """Waits in the lobby, and tries each public table with a free seat until it has one."""
        self._say("Waiting in the lobby for a public table with a free seat.")
        tried: set[str] = set()
        while not self._state.view:
            tables = self._state.lobby.tables if self._state.lobby else ()
            with_room = [t for t in tables if t.status == "open" and phrases.free_seats(t)]
            tried &= {table.code for table in with_room}
            if table := next((t for t in with_room if t.code not in tried), None):
                tried.add(table.code)
                await self._try(table)
            else:
                await self._session.news()

    async def _try(self, table: p.TableInfo) -> None:
        """Joins a table, if the bot gets through the start of a trial game with its options."""
        try:
            game = new_game(table.game, len(table.seats), table.options)
            await asyncio.to_thread(_rehearse, self._spec, game, self._limits)
        except AleaError as error:
            self._say(f"Not sitting at table {table.code}: {error}.")
        else:
            with suppress(RefusedError):  # Somebody else may have been quicker.
                await self._session.ask(p.Join(table.code))

    # At the table

    async def _play_at(self, view: TableView) -> Record:
        """Plays to the end of the game, and returns the record."""
        welcome, table = self._state.welcome, view.table
        self._say(f"{welcome.name} sits at table {table.code}: {view.game.title}.")
        self._has_begun = table.status != "open"
        if not self._has_begun and welcome.invite:
            self._say(f"Others join with: {phrases.invitation(welcome, table)}")
        with closing(await asyncio.to_thread(_open, self._spec, view.game, self._limits)) as bot:
            while not view.is_over:
                await self._step(view, bot)
            bot.end(view.state.scores, view.result.winners)
        players = tuple(clean(seat.label, 40) for seat in view.table.seats)
        notes = {"result": view.result.sentence(players)}
        return dataclasses.replace(view.record, players=players, notes=notes)

    async def _step(self, view: TableView, bot: Bot) -> None:
        """Does the one thing that is due at the table, or else waits for news."""
        table, turn = view.table, self._session.turn
        is_full = all(seat.name and not seat.away for seat in table.seats)
        if turn and not turn.sent:
            turn.play(await asyncio.to_thread(bot.choose, turn.state))
        elif view.is_covered:
            await self._ask_unless_too_late(p.Join(table.code))
        elif table.status == "open" and is_full and phrases.is_host(self._state.welcome, table):
            await self._ask_unless_too_late(p.Start())
        else:
            await self._session.news()

    async def _ask_unless_too_late(self, request: p.Request) -> None:
        try:
            await self._session.ask(request)
        except RefusedError as error:
            if error.code not in _TOO_LATE:
                raise


def _server_says(reason: str) -> AleaError:
    return AleaError(f"the server says: {clean(reason, 300) or 'goodbye'}")


def has_bot_seat(saved: p.SavedGame) -> bool:
    """Returns whether the account still plays there as a bot, and not only in person."""
    in_play = (seat for seat in saved.mine if seat not in saved.table.forfeits)
    return any(saved.table.seats[seat].bot == p.REMOTE for seat in in_play)


def _is_own(saved: p.SavedGame, seat_request: p.Join | p.Open | None) -> bool:
    """Returns whether a bot has a seat there, which the same command could have taken."""
    table = saved.table
    if not has_bot_seat(saved):
        return False
    if not isinstance(seat_request, p.Open):
        return True
    is_alike = (table.game, table.options) == (seat_request.game, seat_request.options)
    would_have_started = seat_request.start and table.status == "open"
    return is_alike and len(table.seats) == seat_request.seats and not would_have_started
