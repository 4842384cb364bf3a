"""What the games with numeral dice share: the facts of the next die."""

from collections.abc import Iterator
from typing import Any

from alea.games.numeral_game import stopped_at
from alea.text import listed
from alea_ai.coach.outcomes import Branch
from alea_ai.coach.reasons.choice import Choice, Fact
from alea_ai.coach.reasons.words import any_of, how_often, sentence


class NextDie:
    """What one more numeral die can do to the hand of a player who may roll."""

    def __init__(self, choice: Choice[Any, Any]) -> None:
        self._choice = choice
        self.branches = choice.branches("roll")
        self.busts = [branch for branch in self.branches if not self.makes(branch)]
        self.safe = [branch for branch in self.branches if self.makes(branch)]
        maxima = choice.game.maxima
        self.maxima = [branch for branch in self.safe if self._hand(branch) in maxima]

    def _hand(self, branch: Branch) -> str:
        return f"{self._choice.state.hand}{branch.faces[0]}"

    def makes(self, branch: Branch) -> int:
        """Returns the highest reading after a face, or 0 for a bust."""
        return max(self._choice.game.readings[self._hand(branch)], default=0)

    def making(self, branches: list[Branch]) -> str:
        """Words what some faces make, such as 'an I makes 33 and a V makes 37'."""
        return listed(f"{any_of([branch])} makes {self.makes(branch)}" for branch in branches)

    def making_maxima(self, branches: list[Branch]) -> str:
        return f"{self.making(branches)}: {'each ' if len(branches) > 1 else ''}a maximum"

    @property
    def best_case(self) -> str:
        """Words the one face that makes the most."""
        return self.making([max(self.safe, key=self.makes)])

    @property
    def small_risk(self) -> str:
        """Words a risk as ', and only a V busts', or returns "" unless it is that small."""
        is_small = [branch.faces for branch in self.busts] == [("V",)]
        return ", and only a V busts" if is_small else ""

    @property
    def risk(self) -> str:
        if not self.busts:
            return "the next die cannot bust"
        return f"the next die busts {how_often(self.busts)}"

    @property
    def without_busts(self) -> float:
        return self._choice.margin_without(self.busts, "roll")

    @property
    def without_gains(self) -> float:
        return self._choice.margin_without(self.safe, "roll")


def number_in_hand(choice: Choice[Any, Any]) -> int:
    """Returns the number of the choice's stop. Of two stops, it is the better one's."""
    return stopped_at(choice.other if choice.best == "roll" else choice.best)


def other_reading(choice: Choice[Any, Any]) -> Iterator[Fact]:
    """Yields the reason for one reading of the dice against the other, if that is the choice."""
    if "roll" not in (choice.best, choice.other):
        number, other = stopped_at(choice.best), stopped_at(choice.other)
        words = f"The same dice count as {number}, which serves you better than {other}."
        yield Fact("reading", words, 0)


def extra_turn(choice: Choice[Any, Any], die: NextDie, declined: dict[Branch, Any]) -> Fact:
    """Returns the fact that some faces earn a turn. `declined` has their positions without it."""
    worth = sum(each.odds * (each.win - choice.win_in(after)) for each, after in declined.items())
    words = f"{die.making_maxima(list(declined))}, which earns another turn"
    return Fact("maximum", sentence(words), choice.margin - worth)
