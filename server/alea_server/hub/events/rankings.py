"""The latest events' rankings. They outlast a room, since a long season takes long to count."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from alea_server.hub.events.grading import grade_of
from alea_server.hub.events.standings import Entrant, Ranking, Result, Total, add_up, rank
from alea_server.store import Store, results
from alea_server.store.programmes import SavedEvent
from alea_server.store.results import StoredResult

MOST_KEPT = 200


class _Past(NamedTuple):
    """The totals of an event's first rounds, which are of earlier evenings and are all graded."""

    deals: int
    totals: dict[int, Total]


class _Count(NamedTuple):
    """A ranking, after what it was counted from."""

    entrants: list[Entrant]
    results: results.Counts
    evening: int
    past: _Past
    ranking: Ranking


class Rankings:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._kept: dict[str, _Count] = {}  # by code, the latest used last

    async def of(self, saved: SavedEvent) -> Ranking:
        """Returns the standings. Only what may have changed is counted again."""
        entrants = [Entrant(player.id, player.name) for player in saved.listed]
        kept = self._kept.pop(saved.code, None)
        # Linking two accounts moves old results, so any change of entrants starts afresh.
        if kept is None or (kept.entrants, kept.evening) != (entrants, saved.programme.evening):
            kept = await self._count(saved, entrants, _Past(0, {}))
        elif kept.results != saved.counts:
            kept = await self._count(saved, entrants, kept.past)
        self._kept[saved.code] = kept
        if len(self._kept) > MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        return kept.ranking

    async def _count(self, saved: SavedEvent, entrants: list[Entrant], past: _Past) -> _Count:
        stored = await self._store.run(results.of_event, saved.code, past.deals + 1)
        return await asyncio.to_thread(_count_on, saved, entrants, past, stored)


def _count_on(
    saved: SavedEvent, entrants: list[Entrant], past: _Past, stored: Sequence[StoredResult]
) -> _Count:
    """Ranks by the past and the results after it. Earlier evenings become the past once graded."""
    evening = saved.programme.evening
    deals = sum(deal.evening < evening for deal in saved.programme.deals)
    earlier = [each for each in stored if each.deal <= deals]
    if earlier and all(each.grade for each in earlier):
        past = _Past(deals, add_up(_results(saved, earlier)))
        stored = stored[len(earlier) :]
    ranking = rank(entrants, _results(saved, stored), evening, past.totals)
    return _Count(entrants, saved.counts, evening, past, ranking)


def _results(saved: SavedEvent, stored: Iterable[StoredResult]) -> Iterable[Result]:
    for each in stored:
        deal = saved.programme.deals[each.deal - 1]
        yield Result(each.entrant, each.share, deal.evening, deal.is_final, *grade_of(each))
