"""Plain mode: whole games in lines of text, for screen readers, pipes and bare SSH clients."""

from alea_tui.plain.console import Console, LineReader, StandardConsole
from alea_tui.plain.loop import run_plain
from alea_tui.plain.reports import write_games, write_top, write_turns

__all__ = [
    "Console",
    "LineReader",
    "StandardConsole",
    "run_plain",
    "write_games",
    "write_top",
    "write_turns",
]
