"""A tournament's progress bar, which names the bots that make it slow."""

from collections.abc import Iterable, Sequence

from rich.console import RenderableType
from rich.progress import Progress
from rich.text import Text

from alea.text import clean, counted
from alea_ai.tournament.slow_bots import SlowBot

_NAMED = 3


class TournamentBar(Progress):
    slow_bots: Sequence[SlowBot] = ()

    def get_renderables(self) -> Iterable[RenderableType]:
        yield from super().get_renderables()
        slow = self.slow_bots
        for name, move_seconds, seconds_left in slow[:_NAMED]:
            pace = f"{clean(name, 200)} takes {move_seconds * 1000:,.0f} ms a move"
            yield Text(f"{pace}, and will cost about {_duration(seconds_left)} more.")
        if others := slow[_NAMED:]:
            cost = _duration(sum(bot.seconds_left for bot in others))
            yield Text(f"{counted(len(others), 'other slow bot')} will cost about {cost} more.")


def _duration(seconds: float) -> str:
    if seconds < 100:
        return counted(round(seconds), "second")
    if seconds < 100 * 60:
        return counted(round(seconds / 60), "minute")
    return counted(round(seconds / 3600), "hour")
