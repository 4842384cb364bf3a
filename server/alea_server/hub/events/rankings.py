"""The latest events' rankings. They outlast a room, since a long season takes long to count."""

import asyncio

from alea_server.hub.events.event_views import ranking_of
from alea_server.hub.events.standings import Ranking
from alea_server.store import Store, results
from alea_server.store.programmes import SavedEvent

MOST_KEPT = 200


class Rankings:
    def __init__(self, store: Store) -> None:
        self._store = store
        # By code, the latest used last. Each comes after what it was counted from.
        self._kept: dict[str, tuple[object, Ranking]] = {}

    async def of(self, saved: SavedEvent) -> Ranking:
        """Returns the standings, which are counted again only if what they rest on has changed."""
        names = [(player.id, player.name) for player in saved.listed]
        grounds = names, saved.counts, saved.programme.evening
        kept = self._kept.pop(saved.code, None)
        if kept is None or kept[0] != grounds:
            stored = await self._store.run(results.of_event, saved.code)
            kept = grounds, await asyncio.to_thread(ranking_of, saved, stored)
        self._kept[saved.code] = kept
        if len(self._kept) > MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        return kept[1]
