"""The ladder as a player sees it: a board's rows, a new rating, and the next level."""

from typing import NamedTuple

from alea import ladder
from alea.client import matches
from alea.client.table_view import TableView
from alea.protocol import Open, Rematch, Top


class BoardRow(NamedTuple):
    place: int | None  # among the players; a rung has none
    name: str
    rating: int
    games: int | None  # None for a rung
    is_own: bool = False


def board(top: Top, game: str, bots: bool = False) -> list[BoardRow]:
    """The leaders among the rungs, the best first. The asker is there even if no leader."""
    own = None if bots else top.own.get(game)
    ranks = (top.bots if bots else top.boards).get(game, ())
    rows = [BoardRow(n, r.name, r.rating, r.games, r == own) for n, r in enumerate(ranks, 1)]
    if own and own not in ranks:
        rows.append(BoardRow(None, "You", own.rating, own.games, is_own=True))
    rungs, levels = top.rungs.get(game, {}), reversed(ladder.offered_levels(game))
    rows += [BoardRow(None, level, rungs[level], None) for level in levels if level in rungs]
    return sorted(rows, key=lambda row: -row.rating)


def why_off(view: TableView) -> str:
    """For a game against one level, what has kept it off the ladder from the start."""
    table, level = view.table, ladder.level_at(view.table)
    return level and ladder.why_off(view.game, [level], table.seed, table.manual_dice, quiz="")


def practice_from_here(view: TableView) -> Open:
    """Returns the request that plays on from a ladder game's position, against its level."""
    table, bots = view.table, (ladder.level_at(view.table),)
    moves = tuple(view.moves)
    return Open(table.game, table.options, bots=bots, start=True, private=True, moves=moves)


def next_level(view: TableView) -> Rematch | None:
    """For a player who has just beaten a level: the same terms against the one above."""
    table = view.table
    level = ladder.level_above(table.game, ladder.level_at(table))
    has_won = view.is_over and view.mine and view.result.winners == view.mine
    if not (level and has_won) or table.practice or matches.goes_on(table):
        return None
    return Rematch(bots=(level,))
