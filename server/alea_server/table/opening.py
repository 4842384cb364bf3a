"""Makes new tables, rematches and a match's games, and refuses what a client may not ask for."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from alea.game import AnyGame
from alea.games import find_game, new_game
from alea.ladder import usual_options
from alea.protocol import DAY_CLOCKS, DEFAULT_BOT, MAX_NAME, Open, Refusal
from alea.protocol.tables import CLOCKS, MAX_FIRST_TO, MAX_FURTHER_GAMES
from alea.text import clean, listed
from alea_ai.bots import is_external
from alea_ai.specs import Spec, split_name
from alea_server.config import Policy
from alea_server.errors import RefusalError
from alea_server.table.member import Member
from alea_server.table.saved_table import MatchTerms, Progress, SavedSeat, SavedTable, TableConfig
from alea_server.words import codes
from alea_server.words.names import BOT_NAMES, skeleton

MAX_SEED = 2**63 - 1
MAX_PRACTICE_MOVES = 2000


def new_table(request: Open, host: Member, policy: Policy) -> SavedTable:
    """Returns the table that a host asks for, with the host seated. Raises RefusalError."""
    if not policy.trusts_players:
        _refuse_local_powers(request)
    game = new_game(request.game, request.seats, request.options)
    people = [host.name, *(clean(name, MAX_NAME) for name in request.friends[: game.seats])]
    _check_people(people, game.seats)
    day_clocks = DAY_CLOCKS if policy.has_turn_clocks else ()
    if request.clock not in (0, *day_clocks) and request.clock not in CLOCKS:
        days = f"on a server {listed(DAY_CLOCKS, 'or')}"
        problem = f"A turn clock has {CLOCKS[0]} to {CLOCKS[-1]} seconds, or {days}."
        raise RefusalError(Refusal.INVALID, problem)
    if abs(request.seed or 0) > MAX_SEED:
        raise RefusalError(Refusal.INVALID, f"A seed is from -{MAX_SEED} to {MAX_SEED}.")
    bots = tuple(map(_normal_spec, request.bots[: game.seats])) or (DEFAULT_BOT,)
    config = TableConfig(
        game.name,
        dict(game.options),
        bots,
        private=request.private,
        clock=request.clock,
        quiz=request.quiz,
        seed=request.seed,
        manual_dice=request.manual_dice,
        refereed=request.manual_dice or len(people) > 1,
        rated=request.rated,
        given=len(request.moves),
        match=match_terms(request),
    )
    seats = [host.new_seat(name) for name in people]
    seats += [SavedSeat() for _ in range(game.seats - len(people))]
    if request.moves:
        seats.insert(_seat_to_practise(game, request), seats.pop(0))
    return SavedTable(codes.table_code(), config, seats)


def match_terms(request: Open) -> MatchTerms | None:
    """Returns the match that a request asks for, if any. Raises RefusalError or AleaError."""
    if not request.first_to:
        if request.then:
            raise RefusalError(Refusal.INVALID, "Further games need a match: say first to what.")
        return None
    if request.first_to not in range(1, MAX_FIRST_TO + 1):
        raise RefusalError(Refusal.INVALID, f"A match takes from 1 to {MAX_FIRST_TO} wins.")
    if len(request.then) > MAX_FURTHER_GAMES:
        problem = f"A match has {MAX_FURTHER_GAMES} further games at most."
        raise RefusalError(Refusal.INVALID, problem)
    if request.moves:
        raise RefusalError(Refusal.INVALID, "Practice counts for nothing, so it is no match.")
    first = new_game(request.game, request.seats, request.options)
    games = [first]
    for rules in map(find_game, request.then):
        is_first = rules.name == first.name
        games.append(first if is_first else rules(first.seats, usual_options(rules)))
    return MatchTerms(request.first_to, tuple((game.name, dict(game.options)) for game in games))


def _seat_to_practise(game: AnyGame, request: Open) -> int:
    """Returns the seat that is to move after the given moves, which the host takes."""
    if not request.start or request.friends:
        raise RefusalError(Refusal.INVALID, "Practice is against bots, and starts at once.")
    if len(request.moves) > MAX_PRACTICE_MOVES:
        raise RefusalError(
            Refusal.LIMIT, f"Practice starts after {MAX_PRACTICE_MOVES:,} moves at most."
        )
    if (seat := int(game.replay(request.moves).to_move)) < 0:
        raise RefusalError(Refusal.INVALID, "Practice starts where a player is to move.")
    return seat


def _refuse_local_powers(request: Open) -> None:
    """Raises RefusalError if the request needs what only one's own machine allows."""
    powers = {
        "choose the seed": request.seed is not None,
        "throw your own dice": request.manual_dice,
        "hold several seats": bool(request.friends),
        "give a bot a name or parameters": any("=" in bot for bot in request.bots),
    }
    for power, wanted in powers.items():
        if wanted:
            raise RefusalError(Refusal.FORBIDDEN, f"On a server you cannot {power}.")


def _check_people(people: list[str], seats: int) -> None:
    if len(people) > seats:
        raise RefusalError(Refusal.INVALID, f"{seats} seats are too few for that many people.")
    if not all(people) or len({name.casefold() for name in people}) < len(people):
        raise RefusalError(Refusal.INVALID, "Everybody at the table needs a name of their own.")


def _normal_spec(spec: str) -> str:
    """Returns a bot's spec in one harmless spelling, since others are shown it."""
    if is_external(spec):
        return spec.strip()
    name, bot = split_name(spec)
    return str(Spec(name, clean(bot, 20).lower().replace(" ", ""), {}))


def new_bot_seat(seats: Sequence[SavedSeat], config: TableConfig) -> SavedSeat:
    """Returns a bot of the table's level, with a name unlike any in these seats."""
    taken = {skeleton(seat.name) for seat in seats}
    name = next(name for name in BOT_NAMES if skeleton(name) not in taken)
    return SavedSeat(name, bot=config.bots[-1])


def rematch_against(old: SavedTable, bots: tuple[str, ...], policy: Policy) -> SavedTable:
    """Returns a table with the same settings and people, whose start brings other bots."""
    if not policy.trusts_players:
        _refuse_local_powers(Open(old.config.game, bots=bots))
    if old.match_goes_on:
        raise RefusalError(Refusal.NOT_NOW, "A match keeps its bots until it is won.")
    if len({holder.account for holder in old.seats if not holder.has_own_bot}) > 1:
        raise RefusalError(Refusal.INVALID, "Only a game against bots alone can change its bots.")
    seats = [
        SavedSeat() if holder.has_own_bot else SavedSeat(holder.name, holder.account, holder.bot)
        for holder in old.seats
    ]
    specs = tuple(map(_normal_spec, bots[: len(seats)]))
    config = replace(_config_after(old, number=1), bots=specs, rematch=False, follows="")
    return SavedTable(codes.table_code(), config, seats)


def _config_after(old: SavedTable, number: int) -> TableConfig:
    """Returns the config of the game that follows a finished one, and has this number."""
    config = old.config
    game, options = config.games[(number - 1) % len(config.games)]
    return replace(
        config,
        game=game,
        options=options,
        seed=None if config.seed is None else (config.seed + 1) % MAX_SEED,
        rematch=True,
        follows=old.code,
        number=number,
        keeps_seats=False,
        given=0,
    )


def _seats_after(old: SavedTable, wanted: Collection[int], keeps_score: bool) -> list[SavedSeat]:
    """Returns new seats in the same order, for the bots and for the `wanted` players."""
    return [
        SavedSeat(holder.name, holder.account, holder.bot, wins=wins if keeps_score else 0)
        if seat in wanted or holder.has_own_bot
        else SavedSeat()
        for seat, (holder, wins) in enumerate(zip(old.seats, old.wins, strict=True))
    ]


def _seats_of_people(old: SavedTable) -> list[int]:
    return [seat for seat, holder in enumerate(old.seats) if holder.account]


def next_game_of(old: SavedTable) -> SavedTable:
    """Returns a match's next game, in which everybody has a seat and the next player begins.

    By correspondence nobody is waited for, so it starts when the first player comes.
    """
    seats = _seats_after(old, _seats_of_people(old), keeps_score=True)
    seats.append(seats.pop(0))
    config = replace(_config_after(old, old.config.number + 1), keeps_seats=True)
    people = {seat.account for seat in seats if seat.account}
    invited = set() if config.clock in DAY_CLOCKS else people
    guests = {(seat - 1) % len(seats) for seat in old.progress.guests}
    return SavedTable(codes.table_code(), config, seats, Progress(invited=invited, guests=guests))


def rematch_of(old: SavedTable, wanted: Collection[int]) -> SavedTable:
    """Returns the same game anew, with seats kept for the bots and for the `wanted` players.

    By correspondence every player's seat is kept, since to have left means nothing there.
    The score runs on if everybody stays, but not from practice, nor into a new match.
    """
    if old.config.clock in DAY_CLOCKS:
        wanted = _seats_of_people(old)
    do_all_stay = all(seat in wanted or who.has_own_bot for seat, who in enumerate(old.seats))
    keeps_score = do_all_stay and not (old.config.match or old.config.practice)
    seats = _seats_after(old, wanted, keeps_score)
    invited = {seat.account for seat in seats if seat.account}
    if len(invited) > 1:  # Somebody else begins this time.
        seats.append(seats.pop(0))
    config = _config_after(old, old.config.number + 1 if keeps_score else 1)
    return SavedTable(codes.table_code(), config, seats, Progress(invited=invited))
