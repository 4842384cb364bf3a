"""Answers about past and saved games. Each runs on the store's thread."""

from datetime import UTC, datetime
from sqlite3 import Connection

from alea.games import GAMES
from alea.protocol import AskGames, Games, RecordText, Refusal, SavedGame, Statistics, Tally, Top
from alea.records import Record, write_record
from alea.text import quoted
from alea_server.errors import RefusalError
from alea_server.store import games, ratings, tallies
from alea_server.store.owner import Owner
from alea_server.store.saved_table import Sheet

PAGE = 50


def page(db: Connection, account: int, asked: AskGames, owner: Owner) -> Games:
    skip = min(max(asked.skip, 0), 2**31)
    codes = games.codes_of(db, account, asked.finished, skip, PAGE + 1)
    saved = tuple(
        SavedGame(
            sheet.info(),
            sheet.seats_of(account),
            sheet.updated,
            sheet.course.scores,
            sheet.course.winners,
            busy=not asked.finished and games.is_busy(db, code, owner),
        )
        for code in codes[:PAGE]
        if (sheet := games.sheet_of(db, code))
    )
    return Games(asked.finished, skip, saved, more=len(codes) > PAGE)


def own_game(db: Connection, account: int, code: str) -> tuple[Sheet, list[str]]:
    sheet = games.sheet_of(db, code)
    if sheet is None or not sheet.seats_of(account):
        raise RefusalError(Refusal.NO_TABLE, f"You have no game with the code {quoted(code)}.")
    return sheet, games.moves_of(db, code)


def record_text(sheet: Sheet, moves: list[str]) -> RecordText:
    game = sheet.new_game()
    players = tuple(seat.label or "(empty)" for seat in sheet.info().seats)
    notes = {"date": f"{datetime.fromtimestamp(sheet.updated, UTC):%Y-%m-%d}"}
    if sheet.terms.seed is not None:
        notes["seed"] = str(sheet.terms.seed)
    if sheet.course.status == "over":
        notes["result"] = game.result(game.replay(moves), players)
    return RecordText(sheet.code, write_record(Record(game, players, tuple(moves), notes)))


def discard(db: Connection, account: int, code: str, owner: Owner) -> None:
    sheet, _ = own_game(db, account, code)
    if sheet.course.status == "over":
        raise RefusalError(Refusal.NOT_NOW, "That game is over, and stays among your past games.")
    if any(chair.account not in (None, account) for chair in sheet.chairs):
        raise RefusalError(Refusal.FORBIDDEN, "Somebody else has a seat in that game too.")
    games.claim(db, code, owner)
    games.delete(db, code)


def statistics(db: Connection, account: int) -> Statistics:
    counted, rated = tallies.of(db, account), ratings.ratings_of(db, account)
    return Statistics(
        tuple(Tally(game, *counted.get(game, (0, 0.0)), rated.get(game)) for game in GAMES)
    )


def top(db: Connection) -> Top:
    return Top({game: ratings.leaders(db, game) for game in GAMES})
