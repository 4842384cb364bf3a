"""What the terminal and the web page both say of a report."""

import shlex
from collections.abc import Callable, Iterator, Sequence

from alea.games import find_game, new_game
from alea.records import read_records
from alea.text import clean, listed
from alea_ai.bots import is_external
from alea_ai.tournament.entries import advice_on
from alea_ai.tournament.intervals import Interval
from alea_ai.tournament.overall import Overall
from alea_ai.tournament.report import MARGIN, CostlyMove, Forfeit, Report, Standing

CROSS_TABLE = "Each bot's part of what it and a rival won together, in %"
SKIPPED = "Left out, as they cannot be loaded"
ESTIMATED = "by the coach's estimate, in a few of its games"

NameOf = Callable[[str], str]  # what a reader is to call a bot


def reports_of(outcome: Report | Overall) -> list[Report]:
    return outcome.reports if isinstance(outcome, Overall) else [outcome]


def title(report: Report) -> str:
    return find_game(report.game).title


def heading(report: Report) -> str:
    game = new_game(report.game, len(report.seats), report.options)
    facts = f"{_games(report)} in {report.seconds:.1f} s, seed {report.seed}"
    return f"{game.title}, {game.goal}: {facts}"


def overall_heading(overall: Overall) -> str:
    return f"Overall, by the mean of the shares: {_games(overall)}, seed {overall.seed}"


def _games(outcome: Report | Overall) -> str:
    return f"{outcome.games:,} games{' (cut short)' if outcome.interrupted else ''}"


def remarks(report: Report, name_of: NameOf) -> Iterator[str]:
    if report.unfinished:
        yield f"{report.unfinished:,} were given up as endless, and count as shared by all."
    for standing in report.standings:
        if standing.withdrawn:
            yield f"{name_of(standing.bot)} was withdrawn, and has no share: {standing.withdrawn}."
    if report.yardstick:
        yield f"The others met only {name_of(report.yardstick)}, so it is ranked as if it had 50%."


def verdict(report: Report, name_of: NameOf) -> str:
    first, second = (name_of(standing.bot) for standing in report.standings)
    if report.stronger:
        return f"{name_of(report.stronger)} is the stronger."
    if report.verdict == "even":
        return f"{first} and {second} are even, to within {MARGIN:.0%} of the games."
    if any(standing.withdrawn for standing in report.standings):
        return "The sequential test is undecided."
    return "The sequential test is undecided: it needs more games."


def authors_first(standings: Sequence[Standing]) -> list[Standing]:
    return sorted(standings, key=lambda standing: not is_external(standing.as_typed))


def lesson(mistake: CostlyMove) -> str:
    return f"It chose {mistake.move}, not {mistake.best}: a loss of {mistake.cost:.1%} of a win."


def forfeited(standing: Standing) -> str:
    kinds = listed(f"{kind} {count:,}" for kind, count in standing.fault_kinds.items())
    return f"forfeited {standing.faults:,} of {standing.games:,} games: {kinds}"


def advice(standing: Standing) -> list[str]:
    return [*filter(None, (advice_on(kind, standing.as_typed) for kind in standing.fault_kinds))]


def position(incident: CostlyMove | Forfeit) -> str:
    record = next(read_records(incident.record))
    state = record.state
    names = [f"seat {seat + 1}" for seat in range(record.game.seats)]
    rivals = listed(score for seat, score in enumerate(state.scores) if seat != state.to_move)
    scores = f"In {names[state.to_move]}, with {state.scores[state.to_move]} against {rivals}."
    return f"{scores} {record.game.situation(state, names)}".rstrip()


def replay(forfeit: Forfeit, flags: Sequence[str]) -> str:
    """Returns the command that plays a forfeited game again."""
    game = next(read_records(forfeit.record)).game
    # A name that begins with a dash would be taken for an option.
    bots = [f" {bot}" if bot.startswith("-") else bot for bot in forfeit.seating]
    words = ["alea", "tournament", game.name, *bots, "--replay", str(forfeit.seed)]
    for option in game.declared:
        value = game.options[option.name]
        if value != option.default:
            words += ["-o", f"{option.name}={value}"]
    # Not `clean`, which would change the spaces and accents of a file's name.
    return "".join(char if char.isprintable() else "?" for char in shlex.join([*words, *flags]))


def name(bot: str) -> str:
    return clean(bot, 200)


def span(interval: Interval) -> str:
    digits = 2 if interval.high - interval.low < 0.005 else 1
    return f"{100 * interval.low:.{digits}f} to {100 * interval.high:.{digits}f}"
