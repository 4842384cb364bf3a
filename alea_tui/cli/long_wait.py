"""The warning that taking the luck out will make a tournament long."""

from __future__ import annotations

from time import monotonic
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from alea_ai.tournament.competition import Competition

_SECONDS_TO_JUDGE_PACE = 5
_LONG_MINUTES = 2


class LongWait:
    def __init__(self, competition: Competition) -> None:
        self._tournaments = competition.tournaments
        self._first: tuple[float, int] | None = None  # when the first results came, and their deals
        self._has_warned = False

    def warning(self, deals_done: int) -> str:
        """Returns the warning once, as soon as the pace shows that it is due, and otherwise ""."""
        now = monotonic()
        began, deals_before = self._first = self._first or (now, deals_done)
        if self._has_warned or now - began < _SECONDS_TO_JUDGE_PACE or deals_done == deals_before:
            return ""
        left = [each for each in self._tournaments if not each.progress.is_finished]
        deals_left = sum(each.deals - each.progress.deals for each in left)
        minutes = round((now - began) / (deals_done - deals_before) * deals_left / 60)
        # Adjusting costs little in a solved game, and a sequential test may stop at any time.
        if minutes < _LONG_MINUTES or not any(
            each.plan.adjust and not (each.plan.counts_losses or each.is_sequential)
            for each in left
        ):
            return ""
        self._has_warned = True
        return (
            f"alea: about {minutes:,} minutes to go; Ctrl+C reports the games so far."
            " --no-adjust is quicker, but its intervals are wider."
        )
