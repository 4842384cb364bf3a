"""What decides a choice in Centurion.

The same dice on a first turn show whether it is the dice or the scores.
"""

from collections.abc import Iterator

from alea.games.centurion import Centurion, CenturionState
from alea.games.numeral_game import stopped_at
from alea.numerals import NUMBERS
from alea_ai.coach.reasons.choice import Choice, Fact, close_call
from alea_ai.coach.reasons.next_die import NextDie, extra_turn, number_in_hand, other_reading
from alea_ai.coach.reasons.words import any_of, best_rival, sentence, standing

_Choice = Choice[Centurion, CenturionState]
_BIGGEST_HAND = NUMBERS[-1]
_LAST_STRETCH, _IN_SIGHT = 20, 50  # points short of the target


def facts(choice: _Choice) -> Iterator[Fact]:
    game, state, die = choice.game, choice.state, NextDie(choice)
    score, bar = state.scores[choice.seat], best_rival(state)
    total = score + number_in_hand(choice)
    if choice.other != "roll":
        finish = score + stopped_at(choice.other)
        if game.target <= finish < bar:
            yield Fact("beaten", f"Stopping on {finish} ends your game, and loses to {bar}.", 0)
        if total < game.target <= finish:
            yield _creep(choice, total, 0)
    yield from other_reading(choice)
    at_first = choice.margin_in(game.start()._replace(hand=state.hand))
    if choice.best == "roll":
        yield from _roll_past_the_finish(choice, die, total, at_first)
    if at_first <= 0:
        scores = _roll_for_the_scores if choice.best == "roll" else _stop_for_the_scores
        yield from scores(choice, die, total, at_first)
    elif choice.best == "roll":
        yield from _roll_for_the_dice(choice, die)
    else:
        yield from _stop_for_the_dice(choice, die, total)


def _if_level(choice: _Choice) -> float:
    """Returns the margin if every rival had the mover's score."""
    scores = (choice.state.scores[choice.seat],) * choice.game.seats
    return choice.margin_in(choice.state._replace(scores=scores))


def _roll_past_the_finish(
    choice: _Choice, die: NextDie, total: int, at_first: float
) -> Iterator[Fact]:
    target, bar = choice.game.target, best_rival(choice.state)
    score = choice.state.scores[choice.seat]
    beating = [branch for branch in die.safe if score + die.makes(branch) > bar]
    if bar >= target and total <= bar and beating:
        words = f"{any_of(beating)} takes you past the {bar} that you must beat"
        yield Fact("chase", sentence(words), choice.margin_without(beating, "roll"))
    if total >= target:
        words = f"Stopping on {total} ends your game, and may well be beaten: aim higher."
        yield Fact("low finish", words, at_first)


def _roll_for_the_scores(
    choice: _Choice, die: NextDie, total: int, at_first: float
) -> Iterator[Fact]:
    target, bar = choice.game.target, best_rival(choice.state)
    score = choice.state.scores[choice.seat]
    yield from _maximum(choice, die)
    if bar >= target and total < bar:
        words = f"From {total} you would still need {bar + 1 - total} to beat {bar}: get nearer."
        yield Fact("far from the bar", words, at_first)
    if total < bar and (level := _if_level(choice)) <= 0:
        words = f"Stopping leaves you {standing(total - bar)}: take a risk to catch up."
        yield Fact("behind", words, level)
    if finishing := [branch for branch in die.safe if score + die.makes(branch) >= target]:
        finish = score + max(map(die.makes, finishing))
        words = f"{die.best_case} and finishes on {finish}: better than waiting on {total}"
        yield Fact("finish now", sentence(words), choice.margin_without(finishing, "roll"))
    if total + _IN_SIGHT < target:
        yield from close_call(choice)
    words = f"Banking leaves you on {total}. Get nearer to {target - 1}, for a high finish."
    if total < target - 1:
        yield Fact("far from the target", words, at_first)
    yield _growth(choice, die)


def _stop_for_the_scores(
    choice: _Choice, die: NextDie, total: int, at_first: float
) -> Iterator[Fact]:
    game, state = choice.game, choice.state
    target, bar = game.target, best_rival(state)
    if total >= target:
        yield Fact("good finish", f"{total} is a good enough finish, and {die.risk}.", at_first)
    if sum(game.finished(state)) == game.seats - 1 and total + _BIGGEST_HAND <= bar:
        words = "Only you are left, so bank and roll afresh: any bust would lose the game."
        yield Fact("last chaser", words, at_first)
    if bar >= target or total + _LAST_STRETCH >= target:
        yield _creep(choice, total, at_first)
    if die.busts and total > bar and (level := _if_level(choice)) <= 0:
        words = f"Stopping leaves you {standing(total - bar)}, so play safe: {die.risk}."
        yield Fact("ahead", words, level)
    if total + _IN_SIGHT < target:
        yield from close_call(choice)
    yield _creep(choice, total, at_first)


def _creep(choice: _Choice, total: int, left: float) -> Fact:
    """Returns the fact that a stop short of the target is a step towards a high finish."""
    target, bar = choice.game.target, best_rival(choice.state)
    staying = f"Bank, and stay under {target}"
    if target <= bar < total + _BIGGEST_HAND:
        words = f"{staying}: from {total} you need {bar + 1 - total} to beat {bar}."
    elif bar < target and total + _LAST_STRETCH >= target:
        words = f"{staying}: from {total}, one big hand finishes high."
    else:
        words = (
            f"Banking takes you to {total}, a sure step towards a high finish from {target - 1}."
        )
    return Fact("creep", words, left)


def _roll_for_the_dice(choice: _Choice, die: NextDie) -> Iterator[Fact]:
    if not die.busts:
        words = f"The next die cannot bust, and can only add to your {number_in_hand(choice)}."
        yield Fact("safe die", words, die.without_gains)
    yield from _maximum(choice, die)
    yield _growth(choice, die)


def _maximum(choice: _Choice, die: NextDie) -> Iterator[Fact]:
    """Yields the fact that the next die can earn another turn. A maximum that finishes does not."""
    game, scores = choice.game, choice.state.scores
    if again := [each for each in die.maxima if each.after.scores[choice.seat] < game.target]:
        seat = next(seat for seat in game.rotations[choice.seat] if scores[seat] < game.target)
        declined = {each: each.after._replace(to_move=seat, turn=seat) for each in again}
        yield extra_turn(choice, die, declined)


def _growth(choice: _Choice, die: NextDie) -> Fact:
    words = f"Risk your {number_in_hand(choice)}: {die.best_case}{die.small_risk}."
    return Fact("growth", words, die.without_gains)


def _stop_for_the_dice(choice: _Choice, die: NextDie, total: int) -> Iterator[Fact]:
    if die.busts:
        prize = "too often to try for a maximum" if die.maxima else "and cannot make a maximum"
        words = f"Keep your {number_in_hand(choice)}: {die.risk}, {prize}."
        yield Fact("risk", words, die.without_busts)
    if total < choice.game.target:  # A bigger hand may go past the best place to finish from.
        if total + _IN_SIGHT < choice.game.target:
            yield from close_call(choice)
        yield _creep(choice, total, die.without_gains)
    else:
        yield Fact("good finish", f"{total} is a good enough finish.", die.without_gains)
