"""Positions to give reasons in, and the checks that those reasons are true, matter and agree."""

from collections import Counter
from itertools import count, islice
from random import Random

from alea import CHANCE, OVER, Dice
from alea.game import put
from alea_ai.coach.reasons import Choice, deciding_fact
from alea_ai.games import brain_for
from alea_ai.judgement import best_move
from tests.ai.reasons.claims import Case, faults

LONGEST = 100  # characters
# These kinds may speak for either move, as they tell of what one particular move would lead to.
TWO_SIDED = {"close", "wins", "beaten", "lands", "nearer", "better placed", "crowded", "dear twin"}

# What the kinds of fact claim about the same dice on a first turn.
OF_THE_DICE = {"safe die", "risk", "price"}
OF_THE_SCORES = {"last chaser", "behind", "ahead", "thin lead", "in touch", "decline"}


def rolled(dice):
    return [move for die in dice for move in ("roll", die)]


def positions(game, number, seed=1):
    """Returns choices from games that `ev` plays, with one move in five made at random."""

    def choices():
        choose, rng = brain_for(game).ev(), Random(seed)
        for deal in count(1000 * seed):
            dice, state = Dice(deal), game.start()
            while state.to_move != OVER:
                legal = game.legal(state)
                if state.to_move == CHANCE:
                    move = dice.throw(game.odds(state))
                else:
                    move = rng.choice(legal) if rng.random() < 0.2 else choose(state)
                    if len(legal) > 1:
                        yield state
                state = game.apply(state, move)

    return list(islice(choices(), number))


def best_in(evaluator, state):
    return best_move(brain_for(evaluator.game), state, evaluator.chances(state))


def reasoned(evaluator, state, against=""):
    choice = Choice(evaluator, state, best_in(evaluator, state), against)
    return choice, deciding_fact(choice)


def margin_in(choice, state):
    chances = choice.evaluator.chances(state)
    return chances[choice.best] - chances[choice.other]


def matters(choice, fact):
    """Returns whether a fact halves the margin when it is taken away, worked out afresh.

    Returns None for a kind that has no second method here.
    """
    game, state, seat, kind = choice.game, choice.state, choice.seat, fact.kind
    evaluator, half = choice.evaluator, choice.margin / 2
    if kind == "close":
        return choice.margin < 0.005
    if kind == "low finish":
        return margin_in(choice, game.start()._replace(hand=state.hand)) <= half
    if game.name in ("centurion", "tributum") and kind in OF_THE_DICE | OF_THE_SCORES:
        first_turn = state._replace(to_move=0, turn=0, scores=(0,) * game.seats)
        first_turn = first_turn._replace(round=1) if game.name == "tributum" else first_turn
        if (margin_in(choice, first_turn) > 0) != (kind in OF_THE_DICE):
            return False
        if kind != "risk":
            return True
    if kind in ("risk", "maximum") and game.name != "alea-romana":
        # The roll is made again with the other faces alone, and the rest worth the other move.
        thrown = game.apply(state, "roll")
        is_named = game.is_bust if kind == "risk" else game.maxima.__contains__
        other = choice.chances[choice.best if kind == "risk" else choice.other]
        rest = sum(
            odds * (evaluator.shares(game.apply(thrown, face))[seat] - other)
            for face, odds in game.odds(thrown)
            if not is_named(state.hand + face)
        )
        return (-rest if kind == "risk" else rest) <= half + evaluator.error + 1e-9
    if kind == "beaten" and choice.after(choice.other).to_move == OVER:
        return seat not in game.winners(choice.after(choice.other))
    if kind == "opener":
        passed = choice.after("pass")
        opening = evaluator.shares(passed._replace(to_move=seat, turn=seat))[seat]
        return opening - choice.chances["roll"] <= half
    if kind == "line":
        square = game.square_of[int(choice.best[5:])]
        erased = (state.marks[seat] & ~line for line in game.lines if line & square)
        return any(
            margin_in(choice, state._replace(marks=put(state.marks, seat, marks))) <= half
            for marks in erased
        )
    if kind in ("behind", "race", "rival nearly full"):
        sheets, cards = [state.sheets[seat]] * game.seats, [state.cards[seat]] * game.seats
        return margin_in(choice, state._replace(sheets=tuple(sheets), cards=tuple(cards))) <= 0
    return None


def neighbours(game, state):
    """Yields the positions that differ in one die, one point or one mark."""
    if game.name != "dado-romano":
        for hand in (state.hand[:-1] + face for face in "IVX" if state.hand):
            near = state._replace(hand=hand)
            is_open = game.readings[hand] and hand not in game.maxima
            if hand != state.hand and (is_open or game.name == "alea-romana"):
                yield near
    if game.name == "lotto":
        marks = state.marks[state.turn]
        yield state._replace(marks=put(state.marks, state.turn, marks & (marks - 1)))
    elif game.name != "alea-romana":
        for seat in (state.turn, state.turn - 1):
            score = state.scores[seat]
            if score - 1 not in (-1, getattr(game, "target", 151) - 1, 150):
                yield state._replace(scores=put(state.scores, seat, score - 1))


def side(game, move):
    """Returns which way a move goes. In Alea Romana, that is to wait or to act."""
    if game.name == "alea-romana":
        return move in ("roll", "pass")
    return move.partition(":")[0]


def audit(evaluator, states):
    """Returns counts of the reasons given in some positions, and a line for each wrong one."""
    game, counts, wrong = evaluator.game, Counter(), []
    for number, state in enumerate(states):
        choice, fact = reasoned(evaluator, state)
        given = [(choice, fact)]
        if others := [m for m in game.legal(state) if m not in (choice.best, choice.other)]:
            given.append(reasoned(evaluator, state, Random(number).choice(others)))  # as in reviews
        for pair, reason in given:
            false = faults(Case(game, state, pair.best, pair.other), reason.words)
            weighs = matters(pair, reason)
            counts.update(reasons=1, close=reason.kind == "close", reweighed=weighs is not None)
            counts.update(weak=reason.left > max(pair.margin / 2, 0))
            if false or weighs is False or len(reason.words) > LONGEST:
                wrong.append(f"{reason} of {pair.best} over {pair.other} in {state}: {false}")
        for near in neighbours(game, state):
            if len(game.legal(near)) > 1 and side(game, best_in(evaluator, near)) != side(
                game, choice.best
            ):
                counts.update(opposites=1)
                opposite = reasoned(evaluator, near)[1]
                if opposite.kind == fact.kind and fact.kind not in TWO_SIDED:
                    wrong.append(f"{fact} in {state}, but {opposite} in {near}")
    return counts, wrong
