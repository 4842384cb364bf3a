from dataclasses import replace

from rich.console import Console

from alea_ai.tournament.entries import field_of
from alea_ai.tournament.run import Tournament
from alea_ai.tournament.slow_bots import SlowBot, slow_bots
from alea_tui.cli.tournament_bar import TournamentBar


def test_a_slow_bot_costs_its_time_in_a_game_for_each_game_that_it_has_left():
    entries = field_of(["ev", "Slow=random", "random"]).entries
    tournament = Tournament("centurion", entries, seed=1, games=6, jobs=1, adjust=False)
    tournament.play()
    plan, results = tournament.plan, tournament.progress.results
    for conduct in results.conduct.values():
        conduct.timed_seconds = 0
    slow = results.conduct[1]
    slow.timed_moves, slow.timed_seconds = 100, 20  # in its four games
    # Of 27 more deals it plays 18: 36 games of 5 seconds, on two jobs.
    assert slow_bots(plan, results, deals=30, jobs=2) == [("Slow", 0.2, 90)]
    assert slow_bots(plan, results, deals=3, jobs=2) == []
    assert slow_bots(plan, replace(results, withdrawn=frozenset([1])), deals=30, jobs=2) == []


def test_the_bar_names_the_slowest_bots_and_adds_up_the_others():
    console = Console(width=80)
    bar = TournamentBar(console=console)
    costs = {"[red]Ada": 7200, "Bo": 600, "Cy": 40, "Di": 20, "Ed": 10}
    bar.slow_bots = [SlowBot(name, 0.25, seconds) for name, seconds in costs.items()]
    with console.capture() as shown:
        console.print(bar)
    assert shown.get().strip().splitlines() == [
        "[red]Ada takes 250 ms a move, and will cost about 2 hours more.",
        "Bo takes 250 ms a move, and will cost about 10 minutes more.",
        "Cy takes 250 ms a move, and will cost about 40 seconds more.",
        "2 other slow bots will cost about 30 seconds more.",
    ]
