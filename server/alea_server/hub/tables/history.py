"""Answers about past and saved games. Each runs on the store's thread."""

from datetime import UTC, datetime
from sqlite3 import Connection

from alea.games import GAMES
from alea.protocol import (
    AskGames,
    AskMissed,
    ChatLine,
    Games,
    GameStatistics,
    Missed,
    MissedGame,
    RecordText,
    Refusal,
    SavedGame,
    Statistics,
)
from alea.records import Record, write_record
from alea.text import quoted
from alea_server.errors import RefusalError
from alea_server.store import chat, games, missed, ratings, tallies
from alea_server.store.owner import Owner
from alea_server.table.member import Account
from alea_server.table.saved_table import SavedTable

PAGE = 50


def page(db: Connection, account: int, asked: AskGames, owner: Owner, keep_days: float) -> Games:
    """Returns one page of an account's finished or unfinished games."""
    skip = min(max(asked.skip, 0), 2**31)
    codes = games.codes_of(db, account, asked.finished, skip, PAGE + 1)
    found = filter(None, (games.find(db, code) for code in codes[:PAGE]))
    listed = tuple(_listed(db, account, saved, owner, keep_days) for saved in found)
    return Games(asked.finished, skip, listed, more=len(codes) > PAGE)


def _listed(
    db: Connection, account: int, saved: SavedTable, owner: Owner, keep_days: float
) -> SavedGame:
    """Returns a game as an entry in an account's list."""
    return SavedGame(
        saved.info(),
        saved.seats_of(account),
        saved.updated,
        saved.progress.scores,
        saved.progress.winners,
        busy=saved.progress.status != "over" and games.is_busy(db, saved.code, owner),
        expires=games.expiry(db, saved, keep_days),
    )


def take_missed(
    db: Connection, account: Account, asked: AskMissed, owner: Owner, keep_days: float
) -> Missed:
    """Returns what happened at the account's tables in its absence.

    The news is then forgotten, unless the request says to keep it.
    """
    news = []
    for code, late, rating, change, first_line in missed.oldest(db, account.id):
        lines = [] if first_line is None else chat.of_game(db, code, first_line)
        said = tuple(ChatLine(x.name, x.text) for x in lines if x.account not in account.muted)
        saved = games.find(db, code)
        if not (saved and saved.seats_of(account.id)):  # The player may have given the seat up.
            continue
        if late or said or saved.progress.status == "over":
            game = _listed(db, account.id, saved, owner, keep_days)
            news.append(MissedGame(game, late, rating, change, said))
            if asked.keep:
                continue
        missed.forget(db, account.id, code)
    return Missed(tuple(news))


def own_game(db: Connection, account: int, code: str) -> tuple[SavedTable, list[str]]:
    """Returns a game and its moves. Raises RefusalError unless the account has a seat in it."""
    saved = games.find(db, code)
    if saved is None or not saved.seats_of(account):
        raise RefusalError(Refusal.NO_TABLE, f"You have no game with the code {quoted(code)}.")
    return saved, games.moves_of(db, code)


def record_text(saved: SavedTable, moves: list[str]) -> RecordText:
    return RecordText(saved.code, write_record(record_of(saved, moves)))


def record_of(saved: SavedTable, moves: list[str]) -> Record:
    """Returns a stored game as a record, with its date, seed and result as notes."""
    game = saved.new_game()
    players = tuple(seat.label or "(empty)" for seat in saved.info().seats)
    notes = {"date": f"{datetime.fromtimestamp(saved.updated, UTC):%Y-%m-%d}"}
    if saved.config.seed is not None:
        notes["seed"] = str(saved.config.seed)
    forfeits: tuple[int, ...] = ()
    if saved.progress.status == "over":
        notes["result"] = saved.result.sentence(players)
        forfeits = saved.result.forfeits
    stand_ins = frozenset(saved.progress.stand_ins)
    return Record(game, players, tuple(moves), notes, stand_ins, forfeits, saved.config.given)


def discardable(db: Connection, account: int, code: str) -> SavedTable:
    """Returns a game that the account may discard once nobody is at it. Raises RefusalError."""
    saved, _ = own_game(db, account, code)
    if saved.progress.status == "over":
        raise RefusalError(Refusal.NOT_NOW, "That game is over, and stays among your past games.")
    if saved.config.group:
        raise RefusalError(Refusal.FORBIDDEN, "That game is part of an event: play it, or resign.")
    if saved.progress.status != "open" and _is_shared(saved, account):
        raise RefusalError(Refusal.FORBIDDEN, "Somebody else has a seat in that game too.")
    return saved


def _is_shared(saved: SavedTable, account: int) -> bool:
    return any(holder.account not in (None, account) for holder in saved.seats)


def discard(db: Connection, account: int, code: str, owner: Owner) -> None:
    """Drops an unfinished game from an account's list.

    A game of its own is deleted, or lost if it counts for the ladder. At a shared table that has
    not started, the account gives up its seat.
    """
    saved = discardable(db, account, code)
    if _is_shared(saved, account):
        saved.withdraw(account)
        games.save(db, saved, first=0, moves=())
        return
    games.claim(db, code, owner)
    if saved.progress.is_staked:
        games.end_by_forfeit(db, saved, saved.seats_of(account))
    else:
        games.delete(db, code)


def statistics(db: Connection, account: int) -> Statistics:
    counted = tallies.of(db, account)
    rated = {game: rating.points for game, rating in ratings.ratings_of(db, account).items()}
    return Statistics(
        tuple(GameStatistics(game, *counted.get(game, (0, 0.0)), rated.get(game)) for game in GAMES)
    )
