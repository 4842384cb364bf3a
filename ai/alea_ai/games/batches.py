"""Work that NumPy does much sooner for many alike items than for each by itself."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

Kind = TypeVar("Kind", bound=Hashable)
Item = TypeVar("Item", bound=Hashable)
Result = TypeVar("Result")


class Batches(Generic[Kind, Item, Result]):
    """Calls `work` once for each kind of item, with the distinct items of that kind.

    It remembers the last few items that came alone, for callers that go state by state.
    """

    def __init__(self, work: Callable[[Kind, list[Item]], Sequence[Result]], few: int) -> None:
        self._work = work
        self._alone = lru_cache(few)(lambda kind, item: work(kind, [item])[0])

    def __call__(self, items: Sequence[tuple[Kind, Item]]) -> list[Result]:
        """Takes items with their kinds, and returns the result for each."""
        if len(items) == 1:
            return [self._alone(*items[0])]
        batches: dict[Kind, dict[Item, int]] = defaultdict(dict)
        places = [batches[kind].setdefault(item, len(batches[kind])) for kind, item in items]
        results = {kind: self._work(kind, list(batch)) for kind, batch in batches.items()}
        return [results[kind][place] for (kind, _), place in zip(items, places, strict=True)]
