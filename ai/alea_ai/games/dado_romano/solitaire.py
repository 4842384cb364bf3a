"""What becomes of a player alone, from every spot and for every calendar of turns to come.

A calendar has a letter for each turn: "d" if it is declared, "r" if it is simply rolled. A *fate*
is a row of chances: of landing on 150 with each turn, and then of ending in each band of distances.
"""

from collections.abc import Collection

import numpy as np

from alea.games.dado_romano import DadoRomano
from alea.games.dado_romano.state import GOAL
from alea_ai.brain import OnProgress, Strategy
from alea_ai.games.dado_romano.turn import HIGHEST, RETURNING, SCORES, PairTurn
from alea_ai.games.hands import Floats

HORIZON = 48  # turns, by when it no longer matters where a player began
ENDGAME = 18  # rounds; an end that is farther off than this is not planned for
_AND_SO_ON = "+"  # closes a calendar that is cut short: beyond it, all players are alike

# Fitted to two-player self-play. They stand for the rivals while the strategy is built.
PATIENCE = 0.99  # the chance that no rival wins in a round
NEARNESS = 60.0  # the mean distance from 150 of a rival at the end

FARTHEST = HIGHEST - GOAL
# The bands' lowest distances. Those who are out come after all who are in.
BANDS = np.array(
    [0, 2, 4, 7, 11, 16, 21, 28, 36, 46, 58, 72, 90, 110, 130, 151, 181, 221, 301, 361]
)
_DISTANCES = abs(SCORES - GOAL)
DISTANCES = np.concatenate([_DISTANCES, _DISTANCES, _DISTANCES + FARTHEST + 1])  # by spot
WINNING_SPOTS = np.flatnonzero(DISTANCES == 0)


def calendar(game: DadoRomano, first: int, last: int) -> str:
    """Returns the calendar of the rounds from `first` to `last`, which is 0 if there is no end."""
    is_near = last and last - first < ENDGAME
    # Far from the end, the length is such that the calendars are tails of one another.
    rounds = range(first, last + 1 if is_near else first + HORIZON - first % 3)
    days = "".join("d" if game.declares_in(round_) else "r" for round_ in rounds)
    return days if is_near else days + _AND_SO_ON


def turns_in(days: str) -> int:
    return len(days.removesuffix(_AND_SO_ON))


def calendars(game: DadoRomano) -> set[str]:
    """Returns every calendar that a game can need, bell or not, before and after a seat's turn."""
    whole = {calendar(game, first, game.rounds) for first in range(1, (game.rounds or 6) + 1)}
    return {"r", "d", *whole, *(days[1:] for days in whole)} - {""}


def solve(turn: PairTurn, wanted: Collection[str], progress: OnProgress) -> Strategy:
    """Returns the fates of every spot, for each of those calendars."""
    tails = sorted({days[at:] for days in wanted for at in range(turns_in(days))}, key=len)
    ending = np.eye(len(BANDS))[np.searchsorted(BANDS, DISTANCES, side="right") - 1]
    fates: dict[str, Floats] = {"": ending, _AND_SO_ON: np.full_like(ending, 1 / len(BANDS))}
    for done, days in enumerate(tails, 1):
        fates[days] = _one_turn_earlier(turn, fates[days[1:]], days[0] == "d")
        progress(done / len(tails))
    return {days: fates[days].astype(np.float32) for days in sorted(wanted)}


def _one_turn_earlier(turn: PairTurn, later: Floats, declares: bool) -> Floats:
    """Returns every spot's fate one turn before the fates `later`."""
    after = np.column_stack([np.zeros(len(later)), later])
    after[WINNING_SPOTS] = np.eye(after.shape[1])[0]
    turns = after.shape[1] - len(BANDS)
    prizes = np.append(PATIENCE ** np.arange(turns), PATIENCE**turns * np.exp(-BANDS / NEARNESS))
    playing, _, out = after.reshape(3, len(SCORES), -1)
    played = turn.transitions(after @ prizes, declares) @ after
    return np.concatenate([played, playing, RETURNING * playing + (1 - RETURNING) * out])
