"""Finds a new position in which a player's mistake can be made again.

It takes the player's own game back a little and plays on with new dice. So the new position is from
the same stage of a game, and even a rare kind is soon found.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any

from alea.dice import Dice
from alea.game import CHANCE, OVER, AnyGame
from alea.records import Record
from alea_ai.coach.hints import Advice, rank
from alea_ai.coach.reasons.choice import verb_of
from alea_ai.coach.study import Problem, wrong_moves
from alea_ai.course import lesson_for

MOST_MOVES = 3000  # to play in one search
_MOVES_BACK = 60
_MOVES_PAST = 30  # how much longer than the player's game a variation may grow
_OBVIOUS = 0.12  # Unless the player has done worse, a move that costs more tempts nobody.


def variation(mistake: Problem, last: Record, rng: Random, *, turned: bool = False) -> Record:
    """Returns a position like the mistake's, or that very one if the search finds no other.

    In the new position the same kind of move is wrong, if possible by the same rule of thumb and
    with other dice than in the mistake and in the position `last` asked. With `turned`, the move
    that was wrong is the right one, so that the player cannot tell the answer from the habit.
    """
    record = mistake.record
    game, state = record.game, record.state
    advice = rank(game, state, wait=False)
    played = mistake.played or (wrong_moves(advice) or [advice.moves[-1].move])[0]
    wrong, right = verb_of(played), verb_of(advice.best)
    if turned:
        wrong, right = right, wrong
    lesson = lesson_for(game, state, played, dict(advice.moves))
    largest_cost = max(_OBVIOUS, advice.cost(played))
    seen = (state, last.state)

    best, best_merit = record.moves, -1
    for moves, found, ranked in _candidates(record, rng):
        tempting = _tempting(ranked, wrong, largest_cost)
        is_seen = any(game.view(found) == game.view(other) for other in seen)
        if verb_of(ranked.best) != right or not tempting or is_seen:
            continue
        is_alike = turned or lesson_for(game, found, tempting, dict(ranked.moves)) == lesson
        merit = 2 * int(is_alike) + int(_shows_other_dice(game, found, seen))
        if merit > best_merit:
            best, best_merit = moves, merit
        if merit == 3:
            break
    if turned and best_merit < 0:
        return variation(mistake, last, rng)
    return Record(game, record.players, best)


def _tempting(advice: Advice, verb: str, largest_cost: float) -> str | None:
    """Returns the mildest mistake with this verb, unless another such move is good enough."""
    moves = [move for move, _ in advice.moves if verb_of(move) == verb]
    mistakes = [move for move in wrong_moves(advice) if move in moves]
    if not mistakes or (verb != verb_of(advice.best) and mistakes != moves):
        return None
    return mistakes[0] if advice.cost(mistakes[0]) <= largest_cost else None


def _shows_other_dice(game: AnyGame, state: Any, seen: tuple[Any, ...]) -> bool:
    hand = game.view(state).get("hand")
    return not hand or all(hand != game.view(other).get("hand") for other in seen)


def _candidates(record: Record, rng: Random) -> Iterator[tuple[tuple[str, ...], Any, Advice]]:
    """Yields the player's own choices, from variations of MOST_MOVES moves in all."""
    game, seat = record.game, record.state.to_move
    for moves, state, advice in islice(_variations(record, rng), MOST_MOVES):
        if advice and state.to_move == seat and not game.topic(state):
            yield tuple(moves), state, advice


def _variations(record: Record, rng: Random) -> Iterator[tuple[list[str], Any, Advice | None]]:
    """Yields each position of one variation after another, with the advice if there is a choice."""
    game, dice = record.game, Dice(rng.getrandbits(64))
    states = [game.start(), *(after for _, _, after in game.steps(record.moves))]
    while True:
        begin = rng.randint(max(0, len(record.moves) - _MOVES_BACK), len(record.moves))
        moves, state = list(record.moves[:begin]), states[begin]
        while state.to_move != OVER and len(moves) < len(record.moves) + _MOVES_PAST:
            advice = None
            if state.to_move == CHANCE:
                move = dice.throw(game.odds(state))
            elif len(legal := game.legal(state)) == 1:
                move = legal[0]
            else:
                advice = rank(game, state, wait=False)
                move = advice.best
            yield moves, state, advice
            moves.append(move)
            state = game.apply(state, move)
