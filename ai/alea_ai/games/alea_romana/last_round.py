"""The last round, in which each seat has one turn to take the lead. It needs no estimate."""

from functools import cache, lru_cache

import numpy as np

from alea.games.alea_romana import CARD_POINTS, AleaRomana, AleaRomanaState, ScoreSheet
from alea.numerals import DICE, FACE_ODDS
from alea_ai.games.alea_romana.outlook import futures
from alea_ai.games.alea_romana.turn import CARDS_AHEAD, ROW_OF, Cards, Solver, fitting
from alea_ai.games.hands import WIDTH, Floats, Ints

_NUMBERS = np.arange(WIDTH)


def is_last_round(game: AleaRomana, state: AleaRomanaState) -> bool:
    return state.round == game.rounds or any(map(all, state.sheets))


def holding(game: AleaRomana, state: AleaRomanaState, scores: Ints) -> Floats:
    """Returns the mover's chance after ending the last round's turn on each of the scores.

    It is exact but for the cards beyond CARDS_AHEAD, and for ties among three or more.
    """
    chances, seat = np.ones(scores.shape), state.turn
    if earlier := state.scores[:seat]:
        best = max(earlier)
        chances = (scores > best) + (scores == best) / (1 + earlier.count(best))
    for rival in range(seat + 1, game.seats):
        if chances.any():
            chances *= 1 - _overtaking(game, state, rival, scores)
    return chances


def rough_shares(game: AleaRomana, state: AleaRomanaState) -> list[float]:
    """Returns each seat's chance as a turn starts, as if no one saw the others' last turns."""
    scores, seat = state.scores, state.turn
    finals = np.arange(max(scores) - 1, max(scores) + WIDTH + 1)
    below = np.array(
        [
            _share(finals - score) if rival < seat else 1 - _overtaking(game, state, rival, finals)
            for rival, score in enumerate(scores)
        ]
    )
    # The chance that all are below a score grows step by step. Each step is shared among the
    # seats by how much more likely it makes each of them to be below.
    steps = np.diff(below.prod(axis=0))
    growth = np.diff(below) / np.maximum(below[:, 1:], 1e-300)
    shares: list[float] = (growth / np.maximum(growth.sum(axis=0), 1e-300) @ steps).tolist()
    return shares


def _share(leads: Ints) -> Floats:
    """Returns the share of the win that each final lead gives."""
    return np.where(leads == 0, 0.5, leads > 0)


def _overtaking(game: AleaRomana, state: AleaRomanaState, seat: int, scores: Ints) -> Floats:
    """Returns a seat's chance against each of the scores, with one turn to go."""
    sheet, cards, behind = state.sheets[seat], state.cards[seat], scores - state.scores[seat]
    if not ((behind >= 0) & (behind <= futures(sheet).numbers[-1])).any():
        return np.where(behind < 0, 1.0, 0.0)
    places: Ints = (behind + 1).clip(0, WIDTH + 1)
    return _catching_up(game.order, sheet, cards)[places]


@lru_cache(maxsize=256)
def _catching_up(order: bool, sheet: ScoreSheet, cards: Cards) -> Floats:
    """Returns the chance of a seat that is -1, 0, 1 and so on behind, a tie counting half."""
    is_entry, is_twin = fitting(sheet)
    spent = CARD_POINTS * np.arange(min(len(cards), CARDS_AHEAD) + 1)
    gains = sorted({0, *(_NUMBERS[is_entry | is_twin, None] - spent).flat})
    # Deficits that lie between the same two gains need only be solved once.
    deficits = np.arange(-1, WIDTH + 1)
    places = np.searchsorted(gains, deficits) + np.searchsorted(gains, deficits, "right")
    _, distinct, alike = np.unique(places, return_index=True, return_inverse=True)

    @cache
    def best(left: Cards) -> Floats:
        ahead: Ints = _NUMBERS[:, None] - CARD_POINTS * len(cards - left) - deficits[distinct]
        return _share(ahead).astype(np.float32)

    solver = Solver(order, is_entry[:, None], is_twin[:, None], best)
    values = solver.values(cards, DICE, CARDS_AHEAD).astype(float)
    chances: Floats = np.sum([odds * values[ROW_OF[face]] for face, odds in FACE_ODDS], axis=0)
    return chances[alike].clip(0, 1)
