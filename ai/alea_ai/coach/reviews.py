"""A whole game, graded: its mistakes and its luck."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from alea.game import CHANCE, RIGHT
from alea.records import Record
from alea_ai.brain import Evaluator, OnProgress
from alea_ai.coach import reasons
from alea_ai.coach.grades import accuracy, grade, known_cost, probability
from alea_ai.coach.outcomes import Outcome, outcomes_of
from alea_ai.course import lesson_for
from alea_ai.games import brain_for
from alea_ai.judgement import best_move
from alea_ai.luck import throws_in
from alea_ai.strategies import evaluator_for


class Mistake(NamedTuple):
    index: int  # type: ignore[assignment]  # into the record's moves
    seat: int
    move: str
    better: str
    cost: float
    grade: str
    why: str = ""  # what speaks for the better move
    outcomes: Mapping[str, tuple[Outcome, ...]] = MappingProxyType({})  # of the two moves
    lesson: str = ""  # the name of the lesson that would have spared it, if there is one


class Review(NamedTuple):
    chances: tuple[tuple[float, ...], ...]  # [n] is every seat's chance after n moves, from 0
    mistakes: tuple[Mistake, ...]
    exact: bool
    # By seat:
    accuracy: tuple[float | None, ...]  # from 0 to 1; None for a seat that never had a choice
    luck: tuple[float, ...]  # the chance of winning that the dice gave, everybody's dice counted
    lost: tuple[float, ...]  # the chance of winning that the seat's own choices gave away
    choices: tuple[int, ...]  # how many of its moves were not forced
    asked: tuple[int, ...]  # quiz items
    right: tuple[int, ...]  # of those


def review(
    record: Record, *, wait: bool, explain: bool = True, progress: OnProgress = lambda done: None
) -> Review:
    """Grades every choice of a game, which may end anywhere.

    Without `explain`, the mistakes have no reasons, outcomes or lessons, which is quicker.
    `progress` is called before each move, and may raise to end the work.
    """
    game = record.game
    evaluator, brain = evaluator_for(game, wait=wait), brain_for(game)
    steps = list(game.steps(record.moves))
    throws = throws_in(game, evaluator, [state for state, _, _ in steps if state.to_move == CHANCE])
    chances = [_clamped(evaluator.shares(game.start()))]
    mistakes = []
    costs: list[list[float]] = [[] for _ in range(game.seats)]
    luck = [0.0] * game.seats
    for index, (before, move, after) in enumerate(steps):
        progress(index / len(record.moves))
        throw = next(throws) if before.to_move == CHANCE else None
        chances.append(_clamped(throw.after[move] if throw else evaluator.shares(after)))
        if index < record.given:
            continue
        seat = before.to_move
        if throw:
            if game.topic(before) is None:  # A verdict is knowledge, not luck.
                gains = throw.luck(move)
                luck = [so_far + more for so_far, more in zip(luck, gains, strict=True)]
        elif _is_choice(record, index, before):
            options = evaluator.chances(before)
            cost = known_cost(max(options.values()) - options[move], evaluator.error)
            costs[seat].append(cost)
            if name := grade(cost):
                better = best_move(brain, before, options)
                mistake = Mistake(index, seat, move, better, cost, name)
                mistakes.append(_explained(evaluator, before, mistake) if explain else mistake)
    verdicts = [list(_verdicts(record, seat)) for seat in range(game.seats)]
    return Review(
        tuple(chances),
        tuple(mistakes),
        evaluator.exact,
        accuracy=tuple(map(accuracy, costs)),
        luck=tuple(luck),
        lost=tuple(sum(own, 0.0) for own in costs),
        choices=tuple(map(len, costs)),
        asked=tuple(map(len, verdicts)),
        right=tuple(map(sum, verdicts)),
    )


def choices_of(record: Record, seat: int) -> Iterator[tuple[int, Any]]:
    """Yields the index of each choice that a seat's own player made, and the position before it."""
    for index, (state, _, _) in enumerate(record.game.steps(record.moves)):
        if index >= record.given and state.to_move == seat and _is_choice(record, index, state):
            yield index, state


def _explained(evaluator: Evaluator[Any, Any], state: Any, mistake: Mistake) -> Mistake:
    chances = evaluator.chances(state)
    both = {move: probability(chances[move]) for move in (mistake.better, mistake.move)}
    why = reasons.why(evaluator, state, mistake.better, against=mistake.move)
    rule = lesson_for(evaluator.game, state, mistake.move, chances)
    outcomes = outcomes_of(evaluator, state, both)
    return mistake._replace(why=why, outcomes=outcomes, lesson=rule.name if rule else "")


def _is_choice(record: Record, index: int, state: Any) -> bool:
    """Returns whether a move was the player's own choice: not forced, the bell or a stand-in's."""
    legal = record.game.legal(state)
    return len(legal) > 1 and record.moves[index] in legal and index not in record.stand_ins


def _verdicts(record: Record, seat: int) -> Iterator[bool]:
    """Yields whether each of a player's quiz items was answered rightly. A pass is wrong."""
    for index, state in choices_of(record, seat):
        if record.game.topic(state):
            yield RIGHT in record.moves[index + 1 : index + 2]


def _clamped(shares: Sequence[float]) -> tuple[float, ...]:
    return tuple(map(probability, shares))
