"""What decides a choice in Romanoff."""

from collections.abc import Iterator

from alea.games.romanoff import Romanoff, RomanoffState
from alea.numerals import FACE_ODDS, FACES, NUMBERS
from alea_ai.coach.reasons.choice import Choice, Fact
from alea_ai.coach.reasons.next_die import NextDie
from alea_ai.coach.reasons.words import any_of, sentence

_Choice = Choice[Romanoff, RomanoffState]


def facts(choice: _Choice) -> Iterator[Fact]:
    if choice.best == "roll":
        return _roll(choice, NextDie(choice))
    return (_concede if _concedes(choice) else _sit_out)(choice, NextDie(choice))


def _concedes(choice: _Choice) -> bool:
    """Returns whether a pass ends the series."""
    return len(choice.state.passed) == choice.game.seats - 2


def _bust_odds(game: Romanoff, hand: str) -> float:
    return sum(odds for face, odds in FACE_ODDS if game.is_bust(hand + face))


def _roll(choice: _Choice, die: NextDie) -> Iterator[Fact]:
    game, state = choice.game, choice.state
    value = game.value(state.hand)
    if game.winners(choice.after("pass")):
        yield Fact("beaten", f"A pass gives your rival {value} points, and with them the game.", 0)
    if die.maxima:
        words = f"{die.making_maxima(die.maxima)}, which you score at once"
        yield Fact("maximum", sentence(words), choice.margin_without(die.maxima, "roll"))
    traps = [each for each in die.safe if _bust_odds(game, each.after.hand) >= 1 / 2]
    if traps:
        words = f"After {any_of(traps)}, the next roller busts half the time or more, and pays you."
        yield Fact("trap", words, choice.margin_without(traps, "roll"))
    if _concedes(choice):
        hope = "A bust gives no more" if die.busts else "The next die cannot bust"
        words = f"A pass gives your rival {value}. {hope}, and the hand may yet be yours."
        yield Fact("free roll", words, die.without_gains)
    elif die.busts:
        words = f"If you pass, you cannot score this hand, which is worth {value} already."
        yield Fact("stay in", words, die.without_gains)
        words = f"Even a bust helps: it ends the series at {value}, before the hand grows."
        yield Fact("cut short", words, die.without_busts)
    else:
        words = "The next die cannot bust, and only those who keep rolling can score."
        yield Fact("stay in", words, die.without_gains)


def _concede(choice: _Choice, die: NextDie) -> Iterator[Fact]:
    """Yields the facts that speak for a pass which ends the series."""
    game, state, passed = choice.game, choice.state, choice.after("pass")
    giving, scorer = f"Let your rival have {game.value(state.hand)}", passed.turn
    at_first = choice.margin_in(state._replace(scores=(0,) * game.seats))
    if at_first <= 0 and state.scores[scorer] + NUMBERS[-1] >= game.target:
        words = f"{giving}, for {passed.scores[scorer]}: a bigger hand could win them the game."
        yield Fact("short", words, at_first)
    opening = choice.win_in(passed._replace(to_move=choice.seat, turn=choice.seat))
    words = f"{giving}: they must then open the next series, which is a handicap."
    yield Fact("opener", words, opening - choice.chances["roll"])
    yield Fact("cheap", f"{giving}: if the hand grows, the odds favour them.", die.without_gains)


def _sit_out(choice: _Choice, die: NextDie) -> Iterator[Fact]:
    """Yields the facts that speak for a pass after which others play on."""
    game, state = choice.game, choice.state
    if die.busts:
        value = game.value(state.hand)
        prize = "the game" if state.scores[state.rollers[-1]] + value >= game.target else value
        words = f"Sit out: {die.risk}, which gives the last roller {prize}."
        yield Fact("risk", words, die.without_busts)
    gifts = [
        each for each in die.safe if any(each.after.hand + face in game.maxima for face in FACES)
    ]
    if gifts:
        words = f"Sit out: {any_of(gifts)} would give the next roller a try for a maximum."
        yield Fact("gift", words, choice.margin_without(gifts, "roll"))
    rolling, passing = (choice.evaluator.shares(choice.after(move)) for move in ("roll", "pass"))
    gains = {seat: rolling[seat] - passing[seat] for seat in game.rotations[choice.seat][:-1]}
    rival = max(gains, key=gains.__getitem__)
    words = (
        f"A pass shifts who rolls which die, and that hurts your rival on {state.scores[rival]}."
    )
    yield Fact("order", words, choice.margin - gains[rival])
