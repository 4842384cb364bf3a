"""The daily five and a player's progress in words, for the screens and for plain mode."""

from alea.protocol import DAILY_PUZZLES, Daily, Solution, Training, Trend
from alea.text import counted

NUMERALS = ("I", "II", "III", "IV", "V")  # of a day's puzzles
NEW_DAY = "A new five comes at midnight UTC."
TODAYS_ARE_OPEN = "Today's five are open."
ANSWERED_ELSEWHERE = "You answered in another window."
WHY_UNRANKED = {
    "guest": "Guests are not on the board.",
    "new": "You played on a new account, so you join the board with the next five.",
}

LEAST_SCALE = 0.01  # of a graph of costs, so that one of tiny costs stays low

_STEADY = 0.2  # of the earlier figure: a smaller change is no trend
_HABITS = {  # by the verbs of the move made and of the better one
    ("stop", "roll"): "stop too early",
    ("roll", "stop"): "roll on too long",
    ("pass", "roll"): "pass too early",
    ("roll", "pass"): "stay in too long",
    ("stop", "stop"): "pick a poor reading",
    ("enter", "roll"): "enter too early",
    ("roll", "enter"): "roll on too long",
    ("enter", "enter"): "pick the wrong slot",
    ("pass", "enter"): "enter too seldom",
    ("pass", "answer"): "pass on questions",
    ("roll", "declare"): "declare too seldom",
    ("declare", "roll"): "declare too often",
}


def is_finished(daily: Daily) -> bool:
    return len(daily.marks) == DAILY_PUZZLES


def whose(daily: Daily) -> str:
    return "Yesterday's" if daily.late else "Today's"


def title(daily: Daily) -> str:
    return "Yesterday's five" if daily.late else "The daily five"


def score(daily: Daily) -> str:
    return f"{sum(daily.marks)} of {DAILY_PUZZLES}"


def streak(daily: Daily) -> str:
    return f"{daily.streak}-day streak"


def lines_to_share(daily: Daily) -> list[str]:
    """They tell no position and no move."""
    marks = "".join("✓" if right else "✗" for right in daily.marks)
    return [
        f"Alea's daily five, {daily.date}",
        f"{marks} {score(daily)}, {streak(daily)}",
        daily.invite or "alea daily",
    ]


def verdict(solution: Solution) -> str:
    best = next(iter(solution.chances))
    cost = 100 * (solution.chances[best] - solution.chances[solution.move])
    if not solution.right:
        return f"That gives away {cost:.1f} points."
    return "Optime! The best move." if solution.move == best else "Good: very nearly the best."


def sequel(solution: Solution) -> str:
    """Returns what becomes of the puzzle, if it is to come back."""
    if solution.again_in is not None:
        return f"Back in {wait(solution.again_in)}."
    return "" if solution.right else "It joins your deck."


def moves_to_show(solution: Solution, most: int) -> list[str]:
    """The best ones, and in any case the one that was made."""
    others = [move for move in solution.chances if move != solution.move][: most - 1]
    return [move for move in solution.chances if move in (*others, solution.move)]


def wait(seconds: float) -> str:
    for unit, length in (("day", 86_400), ("hour", 3600)):
        if seconds >= 0.99 * length:
            return counted(round(seconds / length), unit)
    return counted(max(1, round(seconds / 60)), "minute")


def deck(training: Training) -> str:
    if not training.puzzles:
        return "Your deck is empty. Your mistakes in games and in the daily five will join it."
    size = f"Your deck has {counted(training.puzzles, 'mistake')}"
    if training.due or training.next_in is None:
        return f"{size}, {training.due} due now."
    return f"{size}. The next comes back in {wait(training.next_in)}."


def given_away(trend: Trend, games: slice = slice(None)) -> float:
    """In a choice, in points."""
    return 100 * sum(trend.lost[games]) / sum(trend.choices[games])


def costs(trend: Trend) -> list[float]:
    """Returns, for each game, the chance of winning that a choice gave away on average."""
    return [lost / choices for lost, choices in zip(trend.lost, trend.choices, strict=True)]


def direction(trend: Trend) -> str:
    """The later half of the games against the earlier one; empty with fewer than four."""
    if (half := len(trend.lost) // 2) < 2:
        return ""
    before, lately = given_away(trend, slice(-half)), given_away(trend, slice(-half, None))
    if abs(lately - before) <= max(_STEADY * before, 0.05):
        return "steady"
    return "improving" if lately < before else "slipping"


def habit(trend: Trend) -> str:
    kind = trend.habit
    if kind is None:
        return "No bad habit shows."
    played, better = kind.played, kind.better
    other = f"make the wrong {played}" if played == better else f"choose {played} over {better}"
    when = f" when {kind.standing}" if kind.standing else ""
    return f"You {_HABITS.get((played, better), other)}{when}."


def habit_with_evidence(trend: Trend) -> str:
    if not trend.out_of:
        return habit(trend)
    return f"{habit(trend).removesuffix('.')}: {trend.times} times in {trend.out_of}."
