"""A match, or a run of rematches, in words. Each phrase is empty for a table that is in neither."""

from collections.abc import Sequence

from alea.games import GAMES
from alea.protocol import Match, TableInfo
from alea.text import counted, listed

_LONGEST_BRIEF_NAME = 6


def is_match(table: TableInfo) -> bool:
    return table.match is not None and table.match.first_to > 0


def goes_on(table: TableInfo) -> bool:
    """Says whether the table is in a match that nobody has won yet."""
    return table.match is not None and table.match.goes_on


def is_between_games(table: TableInfo) -> bool:
    """Says whether this is a match's next game, which has yet to start."""
    return table.rematch and table.match is not None and goes_on(table) and table.match.number > 1


def match_terms(first_to: int, games: Sequence[str]) -> list[str]:
    """Lists what was agreed, for a line of small print."""
    if not first_to:
        return []
    terms = [f"match to {counted(first_to, 'win')}"]
    if len(set(games)) > 1:
        terms.append(f"{listed(GAMES[game].title for game in games)} in turn")
    return terms


def _ranked(table: TableInfo, match: Match, mine: Sequence[int] = ()) -> list[tuple[str, int]]:
    """Returns the names and their wins: one's own first, and then the leader's."""
    seats = [seat for seat, who in enumerate(table.seats) if who.name]
    seats.sort(key=lambda seat: (tuple(mine) != (seat,), -match.wins[seat]))
    return [(table.seats[seat].name, match.wins[seat]) for seat in seats]


def wins(table: TableInfo) -> str:
    ranked = _ranked(table, table.match) if table.match else []
    return ", ".join(f"{name} {won}" for name, won in ranked)


def scores(table: TableInfo, mine: Sequence[int]) -> tuple[str, ...]:
    """Returns the score for a heading in several lengths, the longest first."""
    match = table.match
    if match is None:
        return ()
    ranked = _ranked(table, match, mine)
    figures = "–".join(str(won) for _, won in ranked)
    named = f"{ranked[0][0]} {figures} {ranked[1][0]}" if len(ranked) == 2 else wins(table)
    whose = "match" if match.first_to else "games"
    if len(mine) != 1 and len(set(match.wins)) > 1:  # No figure is the reader's own.
        whose = ranked[0][0][:_LONGEST_BRIEF_NAME]
    brief = f"{whose} {figures}"
    if not match.first_to:
        return named, brief
    aim = f"first to {match.first_to}"
    return f"{named}, {aim}", f"{brief}, {aim}", brief


def agreement(table: TableInfo) -> str:
    terms = match_terms(table.match.first_to, table.match.games) if table.match else []
    return f"A {', with '.join(terms)}." if terms else ""


def so_far(table: TableInfo) -> str:
    """Says what the earlier games have come to, if there were any."""
    match = table.match
    if match is None or match.number == 1:
        return ""
    if not match.first_to:
        return f"Games won so far: {wins(table)}."
    return f"Game {match.number}: the match stands at {wins(table)}."


def outcome(table: TableInfo) -> str:
    """Says where a finished game has left the match."""
    match = table.match
    if match is None or table.status != "over":
        return ""
    if not match.first_to:
        return so_far(table)
    if match.winner is not None:
        figures = "–".join(str(won) for _, won in _ranked(table, match))
        return f"{table.seats[match.winner].name} wins the match, {figures}."
    standing = f"The match stands at {wins(table)}: first to {match.first_to}."
    if len(set(match.games)) > 1:
        return f"{standing} Next is {GAMES[match.next_game].title}."
    return standing
