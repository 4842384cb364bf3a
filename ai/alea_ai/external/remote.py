"""Seats a bot from this machine at a server's table, for one game."""

from collections.abc import Callable
from random import Random
from typing import Any

from alea import protocol as p
from alea.errors import AleaError
from alea.game import AnyGame
from alea.games import new_game
from alea.records import Record
from alea.text import clean, listed
from alea_ai.bot import Bot
from alea_ai.bots import is_external, make_bot, needs_strategy
from alea_ai.external.pipe import BotLimits, PipeBot
from alea_ai.external.ssh import GuestPass, SshLink


def check_bot(spec: str, game: AnyGame, terms: BotLimits) -> None:
    """Raises AleaError for a bot that could not play, before anybody waits for it at a table."""
    if not needs_strategy(spec):
        _open(spec, game, terms).close()


def _open(spec: str, game: AnyGame, terms: BotLimits) -> Bot:
    if not is_external(spec):
        return make_bot(spec, game, Random(), wait=False)
    bot = PipeBot(spec, game, terms)
    bot.start()
    return bot


class RemoteBot:
    """Takes the seat that it was sent to, or else its own, or else the first free one."""

    def __init__(
        self,
        link: SshLink,
        guest_pass: GuestPass,
        spec: str,
        terms: BotLimits,
        wish: p.Join | p.Open | None,
        say: Callable[[str], None],
    ) -> None:
        self._link, self._pass, self._spec, self._terms = link, guest_pass, spec, terms
        self._wish, self._say = wish, say
        self._welcome: p.Welcome | None = None
        self._lobby: tuple[p.TableInfo, ...] = ()
        self._tried: set[str] = set()
        self._is_looking = False
        self._is_asking = False  # for a seat that it found itself, which it may not get
        self._seat: _Seat | None = None

    def play(self) -> Record:
        self._link.send(p.Hello(p.VERSION, bot=True))
        try:
            for event in self._link.events():
                if isinstance(event, p.Ended) and self._seat:
                    self._pass.write("")
                    return self._seat.finish()
                self._hear(event)
        finally:
            if self._seat:
                self._seat.bot.close()
        raise AssertionError("the events end with an error")

    def _hear(self, event: p.Event) -> None:
        match event:
            case p.Welcome():
                self._arrive(event)
            case p.Games():
                self._find_seat(event)
            case p.Lobby():
                self._lobby = event.tables
                self._look()
            case p.Seated():
                self._sit(event)
            case p.Refused(code="stale" | "started") if self._seat:
                pass  # The game moved on while a request was on its way.
            case p.Refused() if self._is_asking:
                self._is_asking = False
                self._look()
            case p.Refused() | p.Goodbye() | p.Left():
                raise AleaError(f"the server says: {clean(event.reason, 300) or 'goodbye'}")
            case p.Notice():
                self._say(event.text)
            case _ if self._seat:
                self._seat.follow(event)

    def _arrive(self, welcome: p.Welcome) -> None:
        is_first, self._welcome = self._welcome is None, welcome
        if not is_first:
            return
        if welcome.guest_code and (code := self._pass.read()):
            self._is_asking = True
            self._link.send(p.Join(code))
        self._link.send(p.AskGames(finished=False))

    def _find_seat(self, unfinished: p.Games) -> None:
        wish, self._is_asking = self._wish, False
        own = [
            saved.table
            for saved in unfinished.games
            if any(saved.table.seats[seat].bot == p.REMOTE for seat in saved.mine)
            and (not isinstance(wish, p.Open) or _is_as_asked(saved.table, wish))
        ]
        if isinstance(wish, p.Join):
            self._link.send(wish)
        elif self._seat:
            return
        elif own:
            self._link.send(p.Join(own[0].code))
        elif wish:
            self._link.send(wish)
        else:
            self._say("Waiting in the lobby for a public table with a free seat.")
            self._is_looking = True
            self._look()

    def _look(self) -> None:
        if not self._is_looking or self._is_asking:
            return
        self._tried &= {table.code for table in self._lobby if _has_room(table)}
        for table in self._lobby:
            if _has_room(table) and table.code not in self._tried:
                self._tried.add(table.code)
                if self._can_play(table):
                    self._is_asking = True
                    self._link.send(p.Join(table.code))
                    return

    def _can_play(self, table: p.TableInfo) -> bool:
        try:
            check_bot(self._spec, _rules(table), self._terms)
        except AleaError as error:
            self._say(f"Not sitting at table {table.code}: {error}.")
            return False
        return True

    def _sit(self, seated: p.Seated) -> None:
        assert self._welcome
        table, self._is_looking, self._is_asking = seated.table, False, False
        self._pass.write(self._welcome.guest_code)
        if self._seat and self._seat.table.code == table.code:
            bot = self._seat.bot
        else:
            if self._seat:
                self._seat.bot.close()
            game = _rules(table)
            self._say(f"{self._welcome.name} sits at table {table.code}: {game.title}.")
            if table.status == "open" and self._welcome.invite:
                self._say(f"Others join with: {self._welcome.invite.rstrip()} {table.code}")
            bot = _open(self._spec, game, self._terms)
        self._seat = _Seat(self._link, bot, seated, self._say)


class _Seat:
    def __init__(
        self, link: SshLink, bot: Bot, seated: p.Seated, say: Callable[[str], None]
    ) -> None:
        self._link, self.bot, self._say = link, bot, say
        self._mine, self._moves = seated.mine, list(seated.moves)
        self._game = _rules(seated.table)
        self._state: Any = self._game.replay(seated.moves)
        self.table = seated.table
        self._see(seated.table)

    def follow(self, event: p.Event) -> None:
        match event:
            case p.Prompt():
                self._link.send(p.Act(event.id, self.bot.choose(self._state)))
            case p.Moved():
                for move in event.moves:
                    self._state = self._game.play(self._state, move)
                self._moves += event.moves
            case p.Changed():
                self._see(event.table)

    def _see(self, table: p.TableInfo) -> None:
        before, self.table = self.table, table
        if before.status == "open" and table.status == "playing":
            self._say(f"The game begins: {listed(seat.label for seat in table.seats)}.")
        # The host, who alone can start the game, is whoever has the first seat.
        is_ready = all(seat.name and not seat.away for seat in table.seats)
        if table.status == "open" and is_ready and 0 in self._mine:
            self._link.send(p.Start())
        if any(table.seats[seat].covered and not before.seats[seat].covered for seat in self._mine):
            self._link.send(p.Join(table.code))

    def finish(self) -> Record:
        self.bot.end(self._state)
        players = tuple(clean(seat.label, 40) for seat in self.table.seats)
        notes = {"result": self._game.result(self._state, players)}
        return Record(self._game, players, tuple(self._moves), notes)


def _rules(table: p.TableInfo) -> AnyGame:
    return new_game(table.game, len(table.seats), table.options)


def _is_as_asked(table: p.TableInfo, wish: p.Open) -> bool:
    """Whether the same command could have opened this table."""
    is_alike = (table.game, table.options, len(table.seats)) == (
        wish.game,
        wish.options,
        wish.seats,
    )
    return is_alike and not (wish.start and table.status == "open")


def _has_room(table: p.TableInfo) -> bool:
    return table.status == "open" and not all(seat.name for seat in table.seats)
