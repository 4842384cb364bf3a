"""`alea replay`."""

import json
from collections.abc import Iterator
from typing import Any

import click

from alea.game import CHANCE
from alea.records import Record
from alea.text import listed
from alea_tui.cli.arguments import records_in


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="One JSON object for each record.")
def replay(file: str, as_json: bool) -> None:
    """Tell the games of a record file (- reads standard input)."""
    for number, record in enumerate(records_in(file)):
        if as_json:
            click.echo(json.dumps(_summary(record)))
        else:
            gap = "\n" if number else ""
            click.echo(gap + "\n".join(_story(record)))


def _summary(record: Record) -> dict[str, Any]:
    game, state = record.game, record.state
    is_over = bool(record.result.winners)
    to_move = "chance" if state.to_move == CHANCE else state.to_move + 1
    return {
        "game": game.name,
        "players": record.players,
        "options": game.options,
        "scores": state.scores,
        "over": is_over,
        "winners": [seat + 1 for seat in record.result.winners],
        "to_move": None if is_over else to_move,
        "legal": () if is_over else game.legal(state),
    }


def _story(record: Record) -> Iterator[str]:
    game, names = record.game, record.players
    state = game.start()
    yield f"{game.title}, {game.goal}: {listed(names)}."
    yield ""
    for before, move, state in game.steps(record.moves):
        if sentences := " ".join(game.tell(before, move, state, names)):
            yield sentences
    yield ""
    yield from game.board(state, names)
    result = record.result
    if result.winners:
        yield result.sentence(names)
        return
    if situation := game.situation(state, names):
        yield situation
    mover = "Chance" if state.to_move == CHANCE else names[state.to_move]
    yield f"{mover} is to move: {listed(game.legal(state), 'or')}."
