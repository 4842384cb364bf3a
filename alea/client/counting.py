"""What a game will count for, in words. docs/online.md and docs/ladder.md state the rules."""

from collections.abc import Iterable

from alea import ladder
from alea.client.phrases import clock_words
from alea.games import new_game
from alea.protocol import DAY_CLOCKS, Open, SavedGame, TableInfo

_NOTHING_COUNTS = "Not rated, whoever plays."


def ladder_obstacle(saved: Iterable[SavedGame], game: str) -> str:
    """Names the unfinished game that keeps a new one off its ladder, if there is one."""
    for each in saved:
        if each.table.ladder and each.table.game == game:
            return f"off the ladder until you finish or resign your saved game {each.table.code}"
    return ""


def ladder_verdict(request: Open, saved: Iterable[SavedGame]) -> str:
    """Says whether a game will be on the ladder if bots take its free seats.

    Raises AleaError if the options are faulty.
    """
    game = new_game(request.game, request.seats, request.options)
    bots = request.bots[: request.seats - 1 - len(request.friends)]
    if cause := ladder.why_off(game, bots, request.seed, request.manual_dice, request.quiz):
        return f"off the ladder, as {cause}"
    if request.clock in DAY_CLOCKS:
        return "off the ladder, as its clock is of days"
    return ladder_obstacle(saved, request.game) or "on the ladder"


def what_would_count(request: Open, is_guest: bool, saved: Iterable[SavedGame]) -> list[str]:
    """Gives sentences for a server's form. Raises AleaError if the options are faulty."""
    if not request.rated:
        return [_NOTHING_COUNTS]
    if is_guest:
        people = "not rated, as you are a guest"
    elif not new_game(request.game, request.seats, request.options).has_default_options:
        people = "not rated, as its options are not the default"
    elif not request.clock:
        people = "rated, on the server's clock, if no guest plays"
    else:
        people = "rated, if no guest plays"
    if request.seats > 2:
        return [f"Among people: {people}.", "With any bot: not rated."]
    return [f"Among people: {people}.", f"Against a bot: {ladder_verdict(request, saved)}."]


def what_will_count(table: TableInfo, saved: Iterable[SavedGame]) -> list[str]:
    """Gives sentences for those who wait for a game to start."""
    if not (table.to_be_rated or table.to_be_on_ladder):
        return ["Not rated."]
    clock = f", with {clock_words(table.rated_clock)}" if table.rated_clock else ""
    if not table.to_be_rated:
        people = "not rated"
    elif all(seat.name for seat in table.seats):
        people = f"rated{clock}"
    else:
        people = f"rated{clock}, if no guest plays"
    sentences = [f"Among people: {people}."]
    if table.to_be_on_ladder:
        sentences.append(f"Against a bot: {ladder_obstacle(saved, table.game) or 'on the ladder'}.")
    elif table.invited or not all(seat.name for seat in table.seats):
        sentences.append("With any bot: not rated.")
    return sentences
