"""The lobby's list: everything that a player could sit down to."""

from collections.abc import Sequence
from dataclasses import dataclass
from time import time

from alea import protocol as p
from alea.client.challenges import pace
from alea.client.matches import is_between_games, is_match
from alea.client.phrases import (
    first_to_come,
    forfeited,
    free_seats,
    is_invited,
    players,
    resident,
    rivals,
    standing,
    terms,
    title,
    vacancies,
)
from alea.client.turns import time_left, whose_turn, your_turns
from alea.text import counted, listed
from alea_tui.places.actions import Effect, GoTo
from alea_tui.places.new_game.table_form import TableForm

_SAVED_ON_TOP = 3


@dataclass(frozen=True, eq=False, slots=True)
class LobbyRow:
    """It is hashed by identity, which is quick. Those who have one Lobby event share its rows."""

    verb: str
    request: p.Join | p.Watch | p.Challenge | p.QuickPlay | None  # None opens the form.
    table: p.TableInfo | None = None
    detail: str = ""
    challenge: p.PendingChallenge | None = None  # Its row has no request, but several responses.

    @property
    def is_urgent(self) -> bool:
        """Whether somebody is waiting for the player there."""
        return self.verb in ("Rematch", "Next game", "Your turn")

    @property
    def is_own(self) -> bool:
        return self.is_urgent or self.verb == "Continue"

    @property
    def is_public(self) -> bool:
        return self.verb in ("Join", "Watch", "Challenge")

    @property
    def effect(self) -> Effect:
        return self.request or GoTo(TableForm)

    @property
    def id(self) -> str:
        """A table that starts becomes another row, so that nobody watches who meant to join."""
        if self.challenge:
            return f"{self.verb} {self.challenge.id}"
        if isinstance(self.request, p.Challenge):
            return f"{self.verb} {self.request.name} {self.request.game}"
        return f"{self.verb} {self.table.code}" if self.table else self.verb


_ALWAYS = (
    LobbyRow("Quick play", p.QuickPlay(), detail="whoever is waiting, or a bot"),
    LobbyRow("New table", None, detail="your game, your options"),
)


class _PublicRows:
    """Keeps the rows of the latest event, which comes to all its readers in turn.

    They stay the same rows for as long as the tables do, and so need not be painted again.
    """

    def __init__(self) -> None:
        self._lobby = p.Lobby((), (), 0, 0)
        self._rows: list[LobbyRow] = []

    def of(self, lobby: p.Lobby) -> list[LobbyRow]:
        earlier, self._lobby = self._lobby, lobby
        if (lobby.tables, lobby.residents) != (earlier.tables, earlier.residents):
            self._rows = [*map(_public, lobby.tables), *map(_challenge, lobby.residents)]
        return self._rows


_public_rows = _PublicRows()


def lobby_rows(saved: Sequence[p.SavedGame], lobby: p.Lobby | None) -> list[LobbyRow]:
    turns = your_turns(saved)
    rematches = [game for game in saved if _is_called_back(game)]
    urgent = [*map(_rematch, rematches), *map(_your_turn, turns)]
    mine = [_continue(game) for game in saved if game not in turns and game not in rematches]
    codes = {game.table.code for game in saved}
    public = _public_rows.of(lobby) if lobby else []
    if codes:
        public = [row for row in public if not (row.table and row.table.code in codes)]
    return [*urgent, *mine[:_SAVED_ON_TOP], *_ALWAYS, *public, *mine[_SAVED_ON_TOP:]]


def _is_called_back(saved: p.SavedGame) -> bool:
    """Says whether this is a rematch, or a match's next game to which a rival has come."""
    if is_between_games(saved.table):
        return is_invited(saved) and bool(first_to_come(saved.table))
    return saved.table.rematch


def challenge_rows(challenges: Sequence[p.PendingChallenge]) -> list[LobbyRow]:
    """Returns those that the player has to answer first."""
    rows = []
    for challenge in sorted(challenges, key=lambda challenge: challenge.is_own):
        verb = "Declined" if challenge.is_declined else "Sent" if challenge.is_own else "Challenged"
        word = "to" if verb == "Sent" else "by"
        detail = f"{word} {challenge.name}, {pace(challenge)}"
        rows.append(LobbyRow(verb, None, challenge.table, detail, challenge))
    return rows


def _rematch(saved: p.SavedGame) -> LobbyRow:
    table = saved.table
    detail = rivals(table, saved.mine) or vacancies(table)
    verb = "Next game" if is_between_games(table) else "Rematch"
    return LobbyRow(verb, p.Join(table.code), table, detail)


def _your_turn(saved: p.SavedGame) -> LobbyRow:
    table = saved.table
    detail = f"{rivals(table, saved.mine)}, {time_left(table.due - time())}"
    return LobbyRow("Your turn", p.Join(table.code), table, detail)


def _continue(saved: p.SavedGame) -> LobbyRow:
    table = saved.table
    if is_between_games(table):
        detail = standing(saved)
    elif table.status == "open":
        detail = vacancies(table)
    elif table.practice:
        detail = f"practice: {standing(saved)}"
    else:
        detail = forfeited(table) or whose_turn(saved, time()) or standing(saved)
    return LobbyRow("Continue", p.Join(table.code), table, detail)


def _public(table: p.TableInfo) -> LobbyRow:
    if table.status == "open" and free_seats(table):
        return LobbyRow("Join", p.Join(table.code), table)
    return LobbyRow("Watch", p.Watch(table.code), table)


def _challenge(bot: p.Resident) -> LobbyRow:
    return LobbyRow("Challenge", p.Challenge(bot.name, bot.game), detail=resident(bot))


def summary(row: LobbyRow, table: p.TableInfo) -> str:
    """Returns what a row of one line says after its game's title."""
    words = row.detail or ", ".join(players(table))
    return f"match: {words}" if is_match(table) and not is_between_games(table) else words


def small_print(table: p.TableInfo) -> str:
    """Returns what a table's row has no room for."""
    watching = [f"{table.watchers} watching"] if table.watchers else []
    left = [] if table.turn is None else [time_left(table.due - time())]
    return " · ".join(filter(None, (table.code, *left, *terms(table), *watching)))


def describe_table(table: p.TableInfo) -> str:
    state = f"{counted(free_seats(table), 'seat')} free" if table.status == "open" else "playing"
    game = ", ".join((title(table), *terms(table)))
    return f"{table.code}: {game}; {listed(players(table))}; {state}."
