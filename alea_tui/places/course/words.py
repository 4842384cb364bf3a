"""What a lesson is worth, in words."""

from alea.text import counted
from alea_ai.course.lesson import Worth


def _gain(worth: Worth) -> tuple[int, int] | None:
    """Returns so many more wins in so many games, unless the worth is within its error."""
    if worth.share <= worth.error:
        return None
    if worth.share < 0.01:
        return 1, 50 * round(1 / worth.share / 50)
    return round(100 * worth.share), 100


def worth_in_short(worth: Worth | None) -> str:
    if not (worth and (gain := _gain(worth))):
        return ""
    wins, games = gain
    return f"+{counted(wins, 'win')} in {games:,}"


def worth_sentence(worth: Worth | None) -> str:
    if worth is None:
        return ""
    if not (gain := _gain(worth)):
        return "It gains too little to measure against the medium bot."
    wins, games = gain
    return f"It wins about {counted(wins, 'more game')} in {games:,} against the medium bot."
