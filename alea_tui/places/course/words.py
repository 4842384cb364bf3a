"""What a lesson is worth, in words."""

from alea.text import counted
from alea_ai.course.lesson import Worth


def _wins_in_100(worth: Worth) -> int:
    """It is 0 for a worth that is within the error of its measurement."""
    return round(100 * worth.share) if worth.share > worth.error else 0


def worth_in_short(worth: Worth | None) -> str:
    wins = _wins_in_100(worth) if worth else 0
    return f"+{counted(wins, 'win')} in 100" if wins else ""


def worth_sentence(worth: Worth | None) -> str:
    if worth is None:
        return ""
    if wins := _wins_in_100(worth):
        return f"It wins about {counted(wins, 'more game')} in 100 against the medium bot."
    return "It gains too little to measure against the medium bot."
