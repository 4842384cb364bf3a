"""The phrases that the games' reasons share."""

from collections.abc import Iterable
from fractions import Fraction

from alea.game import State
from alea.text import counted, listed
from alea_ai.coach.outcomes import Branch

_FACES = {"I": "an I", "V": "a V", "X": "an X"}


def any_of(branches: Iterable[Branch]) -> str:
    """Words the faces of one die, such as 'an I or a V'."""
    return listed((_FACES[branch.faces[0]] for branch in branches), "or")


def sentence(words: str) -> str:
    """Gives words their capital and their full stop, and leaves the numerals as they are."""
    return f"{words[0].upper()}{words[1:]}."


def how_often(branches: Iterable[Branch]) -> str:
    """Words the odds of some branches, such as '1 time in 6' or '42% of the time'."""
    odds = sum(branch.odds for branch in branches)
    simple = Fraction(odds).limit_denominator(6)
    if abs(simple - odds) > 1e-9:
        return f"{min(max(odds, 0.01), 0.99):.0%} of the time"
    if simple == 1:
        return "every time"
    return f"{counted(simple.numerator, 'time')} in {simple.denominator}"


def best_rival(state: State) -> int:
    """Returns the highest score among the rivals of the player whose turn it is."""
    return max(score for seat, score in enumerate(state.scores) if seat != state.turn)


def standing(lead: int) -> str:
    return f"{abs(lead)} {'ahead' if lead > 0 else 'behind'}" if lead else "level"
