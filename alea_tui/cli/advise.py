"""`alea advise`."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from alea.errors import AleaError
from alea.records import Record
from alea_tui.cli.arguments import records_in
from alea_tui.cli.outcomes import outcome_lines, outcomes_as_json
from alea_tui.cli.output import columns, points, say, wait_for_strategy

if TYPE_CHECKING:
    from alea_ai.coach import Advice

_MOVES_WITH_OUTCOMES = 3  # the best ones; JSON has them all


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="One JSON object for each record.")
def advise(file: str, as_json: bool) -> None:
    """Rank the next moves of each record (- reads standard input)."""
    from alea_ai import coach

    for number, record in enumerate(records_in(file), 1):
        game, state = record.game, record.state
        if state.to_move >= 0:
            wait_for_strategy(game)
        try:
            advice = coach.advise(game, state, wait=True)
        except AleaError as error:
            raise AleaError(f"record {number}: {error}") from None
        if as_json:
            moves = [ranked._asdict() for ranked in advice.moves]
            outcomes = outcomes_as_json(advice.outcomes)
            click.echo(json.dumps(advice._asdict() | {"moves": moves, "outcomes": outcomes}))
        else:
            gap = [""] if number > 1 else []
            say([*gap, *_lines(record, state, advice)])


def _lines(record: Record, state: Any, advice: Advice) -> Iterator[str]:
    from alea_ai.coach import grade

    game, names = record.game, record.players
    yield f"{game.title}, {game.goal}: {names[state.to_move]} is to move."
    yield from game.board(state, names)
    if situation := game.situation(state, names):
        yield situation
    yield ""
    rows = [("Move", "", "Win", "Cost", "")]
    for move, win in advice.moves:
        cost = advice.cost(move)
        loss = "" if move == advice.best else points(cost)
        rows.append((move, game.label(state, move), f"{win:.1%}", loss, grade(cost) or ""))
    yield from columns(rows)
    for move, _ in advice.moves[:_MOVES_WITH_OUTCOMES]:
        if lines := outcome_lines(move, advice.outcomes[move]):
            yield from ["", *lines]
    yield ""
    yield f"Best: {advice.best}. {advice.why}"
    if advice.exact:
        yield "The chances are exact."
    else:
        yield f"The chances are estimates. A gap of up to {points(advice.error)} counts as no cost."
