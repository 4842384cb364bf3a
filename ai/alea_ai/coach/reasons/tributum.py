"""What decides a choice in Tributum.

The same dice on a first turn show whether it is the dice or the scores.
"""

from collections.abc import Iterator

from alea.games.tributum import COSTS, PRICES, Tributum, TributumState, net
from alea.text import counted
from alea_ai.coach.reasons.choice import Choice, Fact, close_call
from alea_ai.coach.reasons.next_die import NextDie, extra_turn, number_in_hand, other_reading
from alea_ai.coach.reasons.words import best_rival, standing
from alea_ai.games.turns import points_for

_Choice = Choice[Tributum, TributumState]


def facts(choice: _Choice) -> Iterator[Fact]:
    game, state = choice.game, choice.state
    lead = state.scores[choice.seat] - best_rival(state)
    at_first = choice.margin_in(game.start()._replace(hand=state.hand, extra=state.extra))
    if state.extra:
        yield _extra_turn(choice, lead, at_first)
        return
    yield from other_reading(choice)
    die, gain = NextDie(choice), net(state.hand, number_in_hand(choice))
    is_last = state.round == game.turns
    ends_the_game = is_last and choice.seat == game.seats - 1
    if choice.best == "roll" and is_last and lead + gain < 0:
        words = f"It is your last turn, and stopping leaves you {standing(lead + gain)}."
        yield Fact("beaten", words, 0)
    if choice.best == "roll" and ends_the_game and lead + gain == 0:
        yield Fact("tie", "Stopping only shares the win: roll to have it alone.", 0)
    if at_first <= 0:
        yield from _the_scores(choice, lead + gain, at_first)
    elif choice.best == "roll":
        yield from _roll_for_the_dice(choice, die, gain)
    else:
        yield from _stop_for_the_dice(choice, die, gain)


def _extra_turn(choice: _Choice, lead: int, at_first: float) -> Fact:
    if choice.best == "pass":
        words = f"You are {standing(lead)}, and an extra turn can lose up to {COSTS[-1]} points."
        return Fact("decline", words, at_first)
    if choice.state.round == choice.game.turns and lead < 0:
        return Fact("beaten", f"It is your last turn, and you are {standing(lead)}.", 0)
    mean = points_for(choice.game.order, COSTS).per_turn
    return Fact("extra turn", f"After tax, an extra turn gains {mean:.1f} points on average.", 0)


def _the_scores(choice: _Choice, lead: int, at_first: float) -> Iterator[Fact]:
    """Yields how the standing after a stop turns a first turn's advice round."""
    turns = choice.game.turns - choice.state.round
    when = f"with {counted(turns, 'turn')} to go" if turns else "after your last turn"
    stopping = f"Stopping leaves you {standing(lead)} {when}"
    if choice.best == "roll" and lead < 0:
        yield Fact("behind", f"{stopping}: take a risk to catch up.", at_first)
    elif choice.best != "roll" and lead > 0:
        yield Fact("ahead", f"{stopping}: do not gamble with that.", at_first)
    yield from close_call(choice)
    if choice.best == "roll":
        yield Fact("thin lead", f"{stopping}: too easy to overtake.", at_first)
    else:
        yield Fact("in touch", f"{stopping}: near enough not to gamble.", at_first)


def _price(choice: _Choice) -> str:
    price = PRICES[len(choice.state.hand)]
    return f"costs {price}" if price else "is free"


def _roll_for_the_dice(choice: _Choice, die: NextDie, gain: int) -> Iterator[Fact]:
    if not die.busts:
        words = f"The next die {_price(choice)} and cannot bust, and {die.best_case}."
        yield Fact("safe die", words, die.without_gains)
    if die.maxima:
        declined = {each: choice.game.apply(each.after, "pass") for each in die.maxima}
        yield extra_turn(choice, die, declined)
    opening = f"The next die {_price(choice)}" if gain > 0 else "You have no gain to keep yet"
    yield Fact("growth", f"{opening}: {die.best_case}{die.small_risk}.", die.without_gains)


def _stop_for_the_dice(choice: _Choice, die: NextDie, gain: int) -> Iterator[Fact]:
    opening = f"Keep your gain of {gain}" if gain > 0 else "Cut your losses"
    if die.busts:
        tax = COSTS[len(choice.state.hand) + 1]
        words = f"{opening}: {die.risk}, and a bust loses {tax}."
        yield Fact("risk", words, die.without_busts)
    words = f"{opening}: the next die {_price(choice)}, and adds too little."
    yield Fact("price", words, die.without_gains)
