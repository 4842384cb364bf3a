"""Who has won a game: by the rules, unless somebody forfeited it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from alea.game import OVER, AnyGame, who_won
from alea.text import listed


class Result(NamedTuple):
    winners: tuple[int, ...]  # none for an unfinished game
    forfeits: tuple[int, ...] = ()  # the first to go comes first

    def place(self, seat: int) -> int:
        """Returns 0 for a winner, 1 for others who stayed, and more the earlier one forfeited."""
        if seat in self.forfeits:
            return 1 + len(self.forfeits) - self.forfeits.index(seat)
        return 0 if seat in self.winners else 1

    def sentence(self, names: Sequence[str]) -> str:
        won = who_won([names[seat] for seat in self.winners])
        if not self.forfeits:
            return f"{won}."
        gone = listed(names[seat] for seat in self.forfeits)
        verb = "forfeits" if len(self.forfeits) == 1 else "forfeit"
        return f"{won}: {gone} {verb}."


def result_of(game: AnyGame, state: Any, forfeits: tuple[int, ...] = ()) -> Result:
    """Returns the result of a game that goes no further. At least one seat has not forfeited."""
    stayed = tuple(seat for seat in range(game.seats) if seat not in forfeits)
    if state.to_move != OVER:
        return Result(stayed if forfeits else (), forfeits)
    best = max(state.scores[seat] for seat in stayed)
    by_the_rules = tuple(seat for seat in game.winners(state) if seat in stayed)
    return Result(by_the_rules or tuple(s for s in stayed if state.scores[s] == best), forfeits)
