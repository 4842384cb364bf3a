"""Fits FURTHER_RIVAL, which says how much duels cost the leader of Dado Romano.

It prints, for some values, how far the chances at the start of a turn are from the shares then won
in self-play. calibration.py checks the value chosen, on other seeds. It takes 40 CPU seconds.
"""

from statistics import fmean

from calibration import self_play

from alea.games import new_game
from alea_ai.games import brain_for
from alea_ai.games.dado_romano.race import GoalRace

SEED = 0
GAMES_BY_SEATS = {4: 100, 6: 80}
VALUES = (0, 0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 1)


def main() -> None:
    squares = dict.fromkeys(VALUES, 0.0)
    for seats, games in GAMES_BY_SEATS.items():
        game = new_game("dado-romano", seats, {"rounds": 12})
        strategy = brain_for(game).solve(lambda done: None)
        starts = [each for each in self_play(game, games, SEED) if each.state.phase == "start"]
        for value in VALUES:
            race = GoalRace(game, strategy, value)
            gaps = [race.shares(each.state) - each.won for each in starts]
            squares[value] += fmean((gap**2).mean() for gap in gaps) / len(GAMES_BY_SEATS)
    for value, square in squares.items():
        print(f"{value:.1f}: {100 * square**0.5:.3f} points (root mean square)")


if __name__ == "__main__":
    main()
