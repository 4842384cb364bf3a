"""Headless tournaments. Scripts import the names below from `alea_tui.tournament`."""

from alea_ai.tournament.competition import run_tournament
from alea_ai.tournament.report import Report
from alea_ai.tournament.run import play_game

__all__ = ["Report", "play_game", "run_tournament"]
