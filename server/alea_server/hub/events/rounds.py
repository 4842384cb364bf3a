"""An event's programme as its host asks for it, and the tables of each of its rounds."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from alea import protocol as p
from alea.game import SEATS
from alea.games import find_game
from alea.protocol import Refusal
from alea.protocol.events import MAX_ROUNDS, MAX_TITLE
from alea.text import clean, quoted
from alea_server import clock
from alea_server.config import Policy
from alea_server.errors import RefusalError
from alea_server.hub.client import Client
from alea_server.hub.events.pairing import deal_round
from alea_server.store.programmes import Programme, SavedEvent, SavedPlayer
from alea_server.store.results import StoredResult
from alea_server.table.opening import new_bot_seat, new_table
from alea_server.table.saved_table import Progress, SavedSeat, SavedTable, TableConfig
from alea_server.words import codes


def new_programme(request: p.OpenEvent, host: Client, policy: Policy) -> Programme:
    """Returns the programme that a host asks for. Raises AleaError if it cannot be played."""
    if not 1 <= request.rounds <= MAX_ROUNDS:
        raise RefusalError(Refusal.INVALID, f"An event has 1 to {MAX_ROUNDS} rounds.")
    if not 1 <= len(request.games) <= MAX_ROUNDS:
        raise RefusalError(Refusal.INVALID, f"An event has 1 to {MAX_ROUNDS} games.")
    if len(request.name) > MAX_TITLE:
        raise RefusalError(Refusal.INVALID, f"An event's name has {MAX_TITLE} characters at most.")
    games = [find_game(name).name for name in request.games]
    options = {find_game(name).name: chosen for name, chosen in request.options.items()}
    if unplayed := [name for name in options if name not in games]:
        problem = f"There are options for {quoted(unplayed[0])}, which the event does not play."
        raise RefusalError(Refusal.INVALID, problem)
    configs = []
    for game in games:
        template = p.Open(
            game,
            options.get(game, {}),
            request.seats,
            bots=(request.bot,),
            private=True,
            clock=request.clock,
            rated=False,
        )
        config = new_table(template, host, policy).config
        configs.append(replace(config, allows_claims=False, allows_hints=False, own_names=True))
    name = clean(request.name, MAX_TITLE)
    return Programme(name, tuple(configs), request.rounds, request.seats, request.final)


def deal_tables(
    saved: SavedEvent, players: Sequence[SavedPlayer], results: Sequence[StoredResult]
) -> list[SavedTable]:
    """Returns the next round's tables, under way. `players` are in the order of the standings."""
    programme = saved.programme
    config = programme.configs[programme.round % len(programme.configs)]
    seats = programme.seats
    if programme.round == programme.rounds:  # The final needs no bot, unless for a lone player.
        players = players[:seats]
        seats = max(len(players), SEATS[0])
    by_id = {player.id: player for player in players}
    dealt = deal_round(list(by_id), _earlier_tables(results, programme.seats), seats, Random())
    return [_table([by_id.get(each or 0) for each in table], config) for table in dealt]


def _earlier_tables(results: Sequence[StoredResult], seats: int) -> list[list[int | None]]:
    """Returns who sat where in each finished game, with None for a bot."""
    tables: dict[tuple[int, str], list[int | None]] = {}
    for result in results:
        table = tables.setdefault((result.deal, result.game_code), [None] * seats)
        table[result.seat] = result.entrant
    return list(tables.values())


def _table(players: Sequence[SavedPlayer | None], config: TableConfig) -> SavedTable:
    seats = [SavedSeat(each.name, each.account) if each else SavedSeat() for each in players]
    for seat, player in enumerate(players):
        if player is None:
            seats[seat] = new_bot_seat(seats, config)
    # A league's table is due at once, so that it begins even if the hub stops before it is seated.
    due = clock.now() if config.clock in p.DAY_CLOCKS else 0
    return SavedTable(codes.table_code(), config, seats, Progress("playing", due=due))
