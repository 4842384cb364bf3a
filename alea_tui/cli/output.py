"""What the coach's commands print with: lines, columns and the wait for a strategy."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence

import click
from rich.cells import cell_len

from alea.game import AnyGame
from alea_tui.kit.ascii import to_ascii
from alea_tui.kit.terminal import Terminal


def is_ascii() -> bool:
    return Terminal.from_environment(os.environ).ascii


def say(lines: Iterable[str]) -> None:
    text = "\n".join(lines)
    click.echo(to_ascii(text) if is_ascii() else text)


def columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Lines the rows up under the first. A column of figures keeps to the right."""
    padded = []
    for column in zip(*rows, strict=True):
        width = max(map(cell_len, column))
        is_figures = all(re.fullmatch(r"[-+\d.%/]*", cell) for cell in column[1:])
        gaps = ((cell, " " * (width - cell_len(cell))) for cell in column)
        padded.append([gap + cell if is_figures else cell + gap for cell, gap in gaps])
    for row in zip(*padded, strict=True):
        yield f"  {'  '.join(row)}".rstrip()


def points(chance: float) -> str:
    """Writes a chance of winning as points out of 100."""
    return f"{100 * chance:.1f}"


def wait_for_strategy(game: AnyGame) -> bool:
    """Builds the strategy if it is missing, with a bar in a terminal. Returns whether it did."""
    from rich.console import Console
    from rich.progress import Progress

    from alea_ai.strategies import evaluator_for

    console = Console(stderr=True)
    bar = Progress(console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task(f"Solving {game.title}, once", total=1)

    def show(done: float) -> None:
        bar.update(task, completed=done)
        bar.start()

    try:
        evaluator_for(game, wait=True, progress=show)
    finally:
        if bar.live.is_started:
            bar.stop()
    return bar.tasks[task].completed > 0
