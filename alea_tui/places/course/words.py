"""What a lesson is worth, in words."""

from alea.text import counted
from alea_ai.course.lesson import Worth


def _in_games(share: float) -> tuple[int, int]:
    """Returns a share above 0 as so many wins in so many games."""
    if share < 0.01:
        return 1, 50 * round(1 / share / 50)
    return round(100 * share), 100


def worth_in_short(worth: Worth | None) -> str:
    if worth is None or worth.share <= worth.error:
        return ""
    wins, games = _in_games(worth.share)
    return f"+{counted(wins, 'win')} in {games:,}"


def worth_sentence(worth: Worth | None) -> str:
    """Gives the whole interval of a worth that was measured in trials."""
    if worth is None:
        return ""
    least, most = worth.share - worth.error, worth.share + worth.error
    if least <= 0:
        return f"Trials against the medium bot show no sure gain: at most {_more_games(most)}."
    if 0 < round(100 * least) < round(100 * most):
        return f"It wins {round(100 * least)} to {_more_games(most)} against the medium bot."
    return f"It wins about {_more_games(worth.share)} against the medium bot."


def _more_games(share: float) -> str:
    wins, games = _in_games(share)
    return f"{counted(wins, 'more game')} in {games:,}"
