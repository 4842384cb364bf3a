"""Turns a request for a table into its sheet, refusing whatever this client may not ask for."""

from pathlib import Path

from msgspec.structs import replace

from alea.games import new_game
from alea.protocol import DEFAULT_BOT, MAX_NAME, REMOTE, Open, Refusal
from alea.text import clean
from alea_ai.bots import is_external
from alea_server import codes
from alea_server.config import HubConfig
from alea_server.connection import Connection
from alea_server.errors import RefusalError
from alea_server.store.saved_table import Chair, Sheet, Terms
from alea_server.table import Table
from alea_server.table.bots import check_bot
from alea_server.table.quizmaster import find_pack

CLOCKS = range(1, 601)
MAX_SEED = 2**63 - 1


async def new_sheet(request: Open, host: Connection, config: HubConfig) -> Sheet:
    if not config.local:
        _refuse_local_powers(request)
    game = new_game(request.game, request.seats, request.options)
    people = [host.name, *(clean(name, MAX_NAME) for name in request.friends[: game.seats])]
    _check_people(people, game.seats)
    if request.clock and request.clock not in CLOCKS:
        raise RefusalError(
            Refusal.INVALID, f"A turn clock has {CLOCKS[0]} to {CLOCKS[-1]} seconds."
        )
    if abs(request.seed or 0) > MAX_SEED:
        raise RefusalError(Refusal.INVALID, "A seed may have at most 18 digits.")
    quiz = str(Path(request.quiz).absolute()) if config.local and request.quiz else request.quiz
    if quiz:
        await find_pack(quiz, config)
    bots = tuple(map(_spelled, request.bots[: game.seats])) or (DEFAULT_BOT,)
    if len(people) < game.seats:
        for spec in dict.fromkeys(bots):
            await check_bot(spec, game, config)
    terms = Terms(
        game.name,
        dict(game.options),
        bots,
        private=request.private,
        clock=request.clock,
        quiz=quiz,
        seed=request.seed,
        manual_dice=request.manual_dice,
        refereed=request.manual_dice or len(people) > 1,
    )
    chairs = [Chair(name, host.account.id, REMOTE if host.is_bot else "") for name in people]
    chairs += [Chair() for _ in range(game.seats - len(people))]
    return Sheet(codes.table_code(), terms, chairs)


def _refuse_local_powers(request: Open) -> None:
    powers = {
        "choose the seed": request.seed is not None,
        "throw your own dice": request.manual_dice,
        "hold several seats": bool(request.friends),
    }
    for power, wanted in powers.items():
        if wanted:
            raise RefusalError(Refusal.FORBIDDEN, f"On a server you cannot {power}.")


def _check_people(people: list[str], seats: int) -> None:
    if len(people) > seats:
        raise RefusalError(Refusal.INVALID, f"{seats} seats are too few for that many people.")
    if not all(people) or len({name.casefold() for name in people}) < len(people):
        raise RefusalError(Refusal.INVALID, "Everybody at the table needs a name of their own.")


def _spelled(spec: str) -> str:
    """A built-in bot's name is shown to others, so it is kept in one harmless spelling."""
    return spec.strip() if is_external(spec) else clean(spec, 20).lower().replace(" ", "")


def rematch_sheet(table: Table) -> Sheet:
    """The same terms, with seats kept for the bots and for those who are still here."""
    old = table.sheet
    chairs = [
        Chair(chair.name, chair.account, chair.bot)
        if seat in table.seating.present or chair.bot not in ("", REMOTE)
        else Chair()
        for seat, chair in enumerate(old.chairs)
    ]
    if len(set(table.seating.present.values())) > 1:  # Somebody else begins this time.
        chairs.append(chairs.pop(0))
    seed = None if old.terms.seed is None else (old.terms.seed + 1) % MAX_SEED
    return Sheet(codes.table_code(), replace(old.terms, seed=seed, rematch=True), chairs)
