"""The public names for scripts that run tournaments."""

from alea_ai.processes.our_alea import our_alea

with our_alea():
    from alea_ai.tournament import Report, run

Report.__module__ = __name__  # A pickle then names this module, and so loads beside an alea.py too.
run_tournament = our_alea()(run.run_tournament)
play_game = our_alea()(run.play_game)

__all__ = ["Report", "play_game", "run_tournament"]
