"""The public names for scripts that run tournaments."""

from alea_ai.processes.our_alea import our_alea

with our_alea():
    from alea_ai.tournament import Report, competition, overall, run

Overall = overall.Overall
# A pickle then names this module, and so loads beside an alea.py too.
Report.__module__ = Overall.__module__ = __name__
run_tournament = our_alea()(competition.run_tournament)
play_game = our_alea()(run.play_game)

__all__ = ["Overall", "Report", "play_game", "run_tournament"]
