"""`alea review`."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import click

from alea.records import Record
from alea.text import counted, listed
from alea_ai.course.syllabus import how_to_reach
from alea_tui.cli.arguments import records_in
from alea_tui.cli.outcomes import outcome_lines, outcomes_as_json
from alea_tui.cli.output import columns, is_ascii, points, say, wait_for_strategy

if TYPE_CHECKING:
    from alea_ai.coach import Review

_GRAPH_WIDTH, _GRAPH_HEIGHT = 70, 4


@click.command()
@click.argument("file")
@click.option("--steps", is_flag=True, help="Tell the whole game, with the chances at each step.")
@click.option("--json", "as_json", is_flag=True, help="One JSON object for each record.")
def review(file: str, steps: bool, as_json: bool) -> None:
    """Grade the moves of each record (- reads standard input)."""
    from alea_ai import coach

    for number, record in enumerate(records_in(file)):
        wait_for_strategy(record.game)
        found = coach.review(record, wait=True)
        if as_json:
            click.echo(json.dumps(_summary(record, found)))
        else:
            gap = [""] if number else []
            say([*gap, *_lines(record, found, steps)])


def _summary(record: Record, found: Review) -> dict[str, Any]:
    """Returns the review as JSON's object. Seats count from 1, as in `alea replay --json`."""
    mistakes = [
        mistake._asdict()
        | {"seat": mistake.seat + 1, "outcomes": outcomes_as_json(mistake.outcomes)}
        for mistake in found.mistakes
    ]
    game = {"game": record.game.name, "players": record.players}
    return game | found._asdict() | {"mistakes": mistakes}


def _lines(record: Record, found: Review, steps: bool) -> Iterator[str]:
    game, names = record.game, record.players
    states = [game.start(), *(after for _, _, after in game.steps(record.moves))]
    yield f"{game.title}, {game.goal}: {listed(names)}. {record.result.sentence(names)}"
    # Of two players, one graph tells both.
    for seat, name in enumerate(names if game.seats > 2 else names[:1]):
        yield f"\nThe chance of winning for {name}"
        yield from _graph([chances[seat] for chances in found.chances])
    yield ""
    yield from columns([("", "Choices", "Accuracy", "Given away", "Luck"), *_seats(names, found)])
    for name, asked, right in zip(names, found.asked, found.right, strict=True):
        if asked:
            yield f"  {name} got {right} of {counted(asked, 'question')} right."
    if steps:
        yield ""
        yield from columns([(*names, ""), *_steps(record, states, found)])
    yield f"\n{counted(len(found.mistakes), 'mistake')}."
    for mistake in found.mistakes:
        state = states[mistake.index]
        played, better = (game.label(state, move) for move in (mistake.move, mistake.better))
        yield f"\nMove {mistake.index + 1}, {names[mistake.seat]}: {played}."
        yield f"  {mistake.grade.capitalize()}: it gave away {points(mistake.cost)} points."
        scores = listed(f"{name} {score}" for name, score in zip(names, state.scores, strict=True))
        yield f"  {scores}. {game.situation(state, names)}".rstrip()
        yield f"  Better: {better}. {mistake.why}"
        for move, outcomes in mistake.outcomes.items():
            yield from (f"  {line}" for line in outcome_lines(move, outcomes))
        if mistake.lesson:
            yield f"  {how_to_reach(game.name, mistake.lesson, 'alea')}"
    kind = "exact" if found.exact else "estimates"
    yield f"\nA point is 1 in 100 of the chance of winning. The chances are {kind}."


def _graph(chances: Sequence[float]) -> Iterator[str]:
    from alea_tui.kit.graph import paint_columns
    from alea_tui.kit.grid import Grid
    from alea_tui.kit.theme import Ink

    grid = Grid(_GRAPH_WIDTH, _GRAPH_HEIGHT, is_ascii())
    last = len(chances) - 1
    shown = [chances[round(x * last / (grid.width - 1))] for x in range(grid.width)]
    paint_columns(grid.pane, shown, Ink.TEXT)
    labels = {0: "100%", grid.height - 1: "0%"}
    for y, row in enumerate(grid.text.split("\n")):
        yield f"{labels.get(y, ''):>6} |{row}"


def _seats(names: Sequence[str], found: Review) -> Iterator[tuple[str, ...]]:
    for seat, name in enumerate(names):
        accuracy = "-" if found.accuracy[seat] is None else f"{found.accuracy[seat]:.0%}"
        luck = f"{100 * found.luck[seat]:+.1f}"
        yield name, str(found.choices[seat]), accuracy, points(found.lost[seat]), luck


def _steps(record: Record, states: Sequence[Any], found: Review) -> Iterator[tuple[str, ...]]:
    for index, move in enumerate(record.moves):
        told = record.game.tell(states[index], move, states[index + 1], record.players)
        if sentences := " ".join(told):
            yield *(f"{chance:.0%}" for chance in found.chances[index + 1]), sentences
