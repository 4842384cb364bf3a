"""Which quiz items each learner has seen, and what was answered in a class or at one keyboard."""

from collections import Counter
from collections.abc import Mapping, Sequence
from sqlite3 import Connection

from alea.game import ANSWER, RIGHT
from alea.protocol import Answer, Report
from alea.quiz import Item, Pack
from alea_server import clock
from alea_server.store import games
from alea_server.table.corrections import could_have_had, is_right_now, returned_items
from alea_server.table.quiz import Learner, Reply
from alea_server.table.saved_table import SavedTable

_REPLY = "round, question, answer, given, is_right"


def add_for_pupil(db: Connection, pupil: int, reply: Reply) -> None:
    """Stores a pupil's answer, with the time and the number of the class's present game."""
    db.execute(
        f"INSERT INTO answers (pupil, deal, at, {_REPLY}) SELECT id, deals, ?, ?, ?, ?, ?, ?"
        " FROM entrants JOIN events ON code = event_code WHERE id = ?",
        (clock.now(), *reply, pupil),
    )


def add_for_table(
    db: Connection, saved: SavedTable, replies: Sequence[tuple[int, int, Reply]]
) -> None:
    """Stores a table's replies: under their pupils in a class, and otherwise under the game."""
    for after, seat, reply in replies:
        if saved.config.group:
            query = "SELECT id FROM entrants WHERE table_code = ? AND account = ?"
            for (pupil,) in db.execute(query, (saved.code, saved.seats[seat].account)).fetchall():
                add_for_pupil(db, pupil, reply)
        else:  # An overruled verdict takes the place of the first.
            db.execute(
                f"REPLACE INTO answers (game, after, seat, at, {_REPLY})"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (saved.code, after, seat, clock.now(), *reply),
            )


def mark_again(
    db: Connection, code: str, items: Sequence[Item], successors: Mapping[Item, Item], pack: Pack
) -> None:
    """Marks a class's answers to these items by their successors, where they have one.

    An answer from a still earlier pack is marked by the new one, if that asks its question again.
    """
    returned = returned_items(items, pack.items)
    # An answer is stored with its question's text and key, which two items may share.
    counts = Counter((item.text, item.answers[0]) for item in set(items))
    corrected = {(old.text, old.answers[0]): old for old, new in successors.items() if old != new}
    rows = db.execute(
        "SELECT answers.id, question, answer, given, is_right FROM answers"
        " JOIN entrants ON entrants.id = pupil WHERE event_code = ?",
        (code,),
    )
    for number, question, answer, given, was_right in rows.fetchall():
        if (old := corrected.get((question, answer))) and counts[question, answer] == 1:
            new = successors[old]
            row = (new.answers[0], is_right_now(given, was_right, old, new), number)
        elif (item := returned.get(question)) and could_have_had(item, answer):
            row = (item.answers[0], item.accepts(given), number)
        else:
            continue
        db.execute("UPDATE answers SET answer = ?, is_right = ? WHERE id = ?", row)


def of_class(db: Connection, code: str, game: str) -> Report:
    """Returns a class's report: its pupils' names, and every answer in the order given."""
    names = db.execute("SELECT name FROM entrants WHERE event_code = ? ORDER BY id", (code,))
    rows = db.execute(
        f"SELECT name, answers.{_REPLY}, at, deal FROM answers"
        " JOIN entrants ON entrants.id = pupil WHERE event_code = ? ORDER BY answers.id",
        (code,),
    )
    answers = (
        Answer(name, round_, question, answer, given, bool(right), game if at else "", at, deal)
        for name, round_, question, answer, given, right, at, deal in rows
    )
    return Report(code, tuple(name for (name,) in names), tuple(answers))


def of_game(db: Connection, saved: SavedTable) -> Report:
    """Returns the report of a game at one keyboard.

    The moves say which answers stand and how they were judged, since any may have been undone.
    """
    game = saved.new_game()
    moves = games.moves_of(db, saved.code)
    states = (before for before, _, _ in game.steps(moves))
    asked = {(after, state.to_move) for after, state in enumerate(states) if game.topic(state)}
    rows = db.execute(
        "SELECT after, seat, round, question, answer, given, at FROM answers"
        " WHERE game = ? ORDER BY after",
        (saved.code,),
    )
    answers = []
    for after, seat, round_, question, answer, given, at in rows:
        if (after, seat) in asked:
            is_right = moves[after : after + 2] == [ANSWER, RIGHT]
            name = saved.seats[seat].name
            played = game.name if at else ""
            answers.append(Answer(name, round_, question, answer, given, is_right, played, at))
    names = tuple(seat.name for seat in saved.seats if not seat.bot)
    return Report(saved.code, names, tuple(answers))


def seen_by(db: Connection, learner: Learner) -> list[str]:
    """Returns the keys of the items that a learner has seen, the oldest first."""
    rows = db.execute(
        "SELECT item FROM met WHERE account = ? AND player = ? ORDER BY rowid", learner
    )
    return [item for (item,) in rows]


def add_seen(db: Connection, seen: Sequence[tuple[Learner, str]]) -> None:
    """Notes that each learner has just seen an item, unless their account is gone."""
    for (account, name), item in seen:
        db.execute(
            "REPLACE INTO met SELECT id, ?, ? FROM accounts WHERE id = ?", (name, item, account)
        )
