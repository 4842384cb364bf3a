"""The public names for scripts that run tournaments."""

from alea_ai.tournament import Report, play_game, run_tournament
from alea_ai.tournament.overall import Overall

__all__ = ["Overall", "Report", "play_game", "run_tournament"]
