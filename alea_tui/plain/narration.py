"""What happens at a table besides the moves, in sentences."""

from collections.abc import Iterator

from alea.client.phrases import invitation, players, sentence, terms, vacancies
from alea.client.table_view import TableView
from alea.protocol import Answered, Asked, TableInfo, Welcome
from alea.text import listed


def arrival(sitting: TableView, before: TableView | None, welcome: Welcome) -> Iterator[str]:
    table, game = sitting.table, sitting.game
    if before and before.table.code == table.code:
        if sitting.moves != before.moves:
            is_undo = sitting.moves == before.moves[: len(sitting.moves)]
            yield "That is taken back." if is_undo else "The verdict is overruled."
            yield from game.board(sitting.state, sitting.names)
        return
    yield f"{game.title}, {game.goal}: {listed(players(table))}."
    if special := terms(table):
        yield f"This table: {', '.join(special)}."
    if not welcome.local:
        yield f"You are {'at' if sitting.mine else 'watching'} table {table.code}."
    if table.status == "open":
        yield f"{vacancies(table)}."
        if invite := invitation(welcome, table):
            yield f"A friend can join with: {invite}"
    elif sitting.moves:
        yield from game.board(sitting.state, sitting.names)
    else:
        yield "Type rules for the rules, or help for what else you can type."
    if table.paused:
        yield _paused(table)
    if table.status == "over":
        yield game.result(sitting.state, sitting.names)


def farewell(sitting: TableView, welcome: Welcome) -> str:
    """For a player who goes in the middle of a game."""
    if welcome.local:
        return "The game is saved. Next time, run alea play --continue --plain."
    has_company = sum(not seat.bot for seat in sitting.table.seats) > len(sitting.mine)
    kept = "A bot will keep your seat" if has_company else "The game is saved"
    way_back = f"join {welcome.guest_code}" if welcome.guest_code else "continue"
    return f"{kept}. Next time, type {way_back}."


def changes(sitting: TableView, old: TableInfo) -> Iterator[str]:
    table = sitting.table
    if table.status == "open":
        was, now = players(old), players(table)
        yield from (f"{name} sits down." for name in now if name not in was)
        yield from (f"{name} gets up." for name in was if name not in now)
    elif old.status == "open":
        yield f"The game begins: {listed(players(table))}.{' It is rated.' * table.rated}"
    if table.paused != old.paused:
        yield _paused(table) if table.paused else "Play goes on."
    if table.status == "over" and old.status != "over":
        yield f"The game is over. {scores(sitting)}"
        yield sitting.game.result(sitting.state, sitting.names)


def _paused(table: TableInfo) -> str:
    return f"Play is paused. {sentence(table.paused)}"


def scores(sitting: TableView) -> str:
    pairs = zip(sitting.names, sitting.state.scores, strict=True)
    return ", ".join(f"{name} {score}" for name, score in pairs if name) + "."


def question(sitting: TableView, asked: Asked) -> Iterator[str]:
    """For the onlookers. The player hears it with their prompt."""
    if asked.seat not in sitting.mine:
        yield f"A {asked.kind} for {sitting.names[asked.seat]}: {asked.text}"
        if asked.choices:
            yield f"The choices: {'; '.join(asked.choices)}."


def answer(answered: Answered) -> Iterator[str]:
    if answered.given and not answered.right:
        yield sentence(f"the answer given: {answered.given}")
    yield f"{sentence(f'the right answer: {answered.answer}')} {answered.explanation}".rstrip()
