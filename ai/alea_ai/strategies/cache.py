"""The strategies and evaluators of one process, and the queue of those still to be built."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, NamedTuple

from alea.game import AnyGame
from alea_ai.brain import Brain, Evaluator, OnProgress, Strategy
from alea_ai.games import brain_for
from alea_ai.strategies import disk_cache
from alea_ai.strategies.builder import build_elsewhere

QUEUED = 8
MEMORY_BYTES = 300_000_000
RETRY_SECONDS = 30.0
_EVALUATORS = 64
_STRATEGIES = 64  # Each keeps a file open.


class _Entry(NamedTuple):
    evaluator: Evaluator[Any, Any]
    strategy: str | None  # its name; None for an evaluator that does without


class StrategyCache:
    def __init__(self, build: Callable[[AnyGame, int], bytes] = build_elsewhere) -> None:
        self._build = build
        self.limit(QUEUED, MEMORY_BYTES, disk_cache.DISK_BYTES)
        self._solving = threading.Lock()  # held by whoever builds in this process
        self._lock = threading.Lock()  # guards the rest, and is never held for long
        self._strategies: OrderedDict[str, Strategy] = OrderedDict()
        self._evaluators: OrderedDict[Hashable, _Entry] = OrderedDict()
        self._queue: dict[str, Brain[Any, Any]] = {}  # The first is being built.
        self._failed_at: dict[str, float] = {}

    def limit(self, queued: int, memory_bytes: int, disk_bytes: int) -> None:
        self._queued, self._memory_bytes, self._disk_bytes = queued, memory_bytes, disk_bytes

    def evaluator(
        self, game: AnyGame, wait: bool, progress: OnProgress | None = None
    ) -> Evaluator[Any, Any]:
        key = (game.name, game.seats, *game.options.values())
        with self._lock:
            if entry := self._evaluators.get(key):
                self._evaluators.move_to_end(key)
                if entry.strategy:
                    self._strategies.move_to_end(entry.strategy)
                    return entry.evaluator
        brain = brain_for(game)
        name = disk_cache.name_of(brain)
        if not brain.has_strategy:
            strategy = None
        elif wait:
            strategy = self._wait_for(name, brain, progress)
        else:
            strategy = self._ask_for(name, brain)
        if entry and strategy is None:
            return entry.evaluator
        evaluator = brain.evaluator(strategy)
        evaluator.is_rough = brain.has_strategy and strategy is None
        with self._lock:
            if strategy is None or name in self._strategies:
                self._evaluators[key] = _Entry(evaluator, None if strategy is None else name)
            if len(self._evaluators) > _EVALUATORS:
                self._evaluators.popitem(last=False)
        return evaluator

    def is_ready(self, game: AnyGame) -> bool:
        brain = brain_for(game)
        return not brain.has_strategy or self._ask_for(disk_cache.name_of(brain), brain) is not None

    def is_settled(self, game: AnyGame) -> bool:
        return self.is_ready(game) or not self._queued

    def _wait_for(self, name: str, brain: Brain[Any, Any], progress: OnProgress | None) -> Strategy:
        """Returns the strategy, building it in this thread if it is missing."""
        with self._solving:
            strategy = self._find(name, brain)
            if strategy is None:
                data = disk_cache.pack(brain, brain.solve(progress or (lambda done: None)))
                strategy = self._accept(name, brain, data)
        assert strategy is not None
        return strategy

    def _ask_for(self, name: str, brain: Brain[Any, Any]) -> Strategy | None:
        """Returns the strategy if it is ready, and otherwise queues its build and returns None."""
        strategy = self._find(name, brain)
        if strategy is None:
            self._queue_build(name, brain)
        return strategy

    def _find(self, name: str, brain: Brain[Any, Any]) -> Strategy | None:
        """Returns the strategy from memory or else from the disk, or None."""
        strategy = self._strategies.get(name)
        if strategy is None:
            strategy = disk_cache.load(brain)
            if strategy is not None:
                self._keep_in_memory(name, strategy)
        return strategy

    def _accept(self, name: str, brain: Brain[Any, Any], data: bytes) -> Strategy | None:
        """Saves a strategy that was just built and returns it, or None if the bytes are damaged.

        The copy on disk is preferred to the bytes, since processes share it.
        """
        built = disk_cache.unpack(brain, data)
        if built is not None:
            disk_cache.save(brain, data, self._disk_bytes)
        strategy = self._find(name, brain)
        if strategy is None and built is not None:
            strategy = built
            self._keep_in_memory(name, strategy)
        return strategy

    def _keep_in_memory(self, name: str, strategy: Strategy) -> None:
        """Keeps a strategy in memory, letting the least recently used go to make room."""
        with self._lock:
            self._strategies[name] = strategy
            while len(self._strategies) > 1 and self._holds_too_much():
                gone, _ = self._strategies.popitem(last=False)
                for key, entry in list(self._evaluators.items()):
                    if entry.strategy == gone:
                        del self._evaluators[key]

    def _holds_too_much(self) -> bool:
        held = self._strategies.values()
        size = sum(array.nbytes for strategy in held for array in strategy.values())
        return size > self._memory_bytes or len(held) > _STRATEGIES

    def _queue_build(self, name: str, brain: Brain[Any, Any]) -> None:
        """Queues a build, unless it is queued, has failed lately, or the queue is full."""
        with self._lock:
            lately = time.monotonic() - RETRY_SECONDS
            self._failed_at = {other: at for other, at in self._failed_at.items() if at > lately}
            if name in self._failed_at or name in self._queue or len(self._queue) >= self._queued:
                return
            if not self._queue:
                try:
                    threading.Thread(
                        target=self._build_queued, name="strategies", daemon=True
                    ).start()
                except RuntimeError:  # The process is ending, or has no thread to spare.
                    return
            self._queue[name] = brain

    def _build_queued(self) -> None:
        """Builds the queued strategies one by one, until the queue is empty."""
        while True:
            with self._lock:
                name, brain = next(iter(self._queue.items()))
            strategy = None
            with suppress(OSError, MemoryError, RuntimeError):
                strategy = self._find(name, brain)  # Somebody else may have built it by now.
                if strategy is None:
                    data = self._build(brain.game, self._disk_bytes)
                    strategy = self._accept(name, brain, data)
            with self._lock:
                del self._queue[name]
                if strategy is None:
                    self._failed_at[name] = time.monotonic()
                if not self._queue:
                    return


_cache = StrategyCache()


def evaluator_for(
    game: AnyGame, *, wait: bool, progress: OnProgress | None = None
) -> Evaluator[Any, Any]:
    """Returns the game's evaluator. It may read the disk, so an event loop calls it in a thread.

    Without `wait`, a missing strategy is built in another process: the evaluator is a rougher
    one, and a later call gives the real one. `progress` hears only of a build that is waited for.
    """
    return _cache.evaluator(game, wait, progress)


def is_ready(game: AnyGame) -> bool:
    """Returns whether the evaluator is at its best. If it is not, this asks for the build."""
    return _cache.is_ready(game)


def is_settled(game: AnyGame) -> bool:
    """Returns whether waiting would bring no better evaluator: it is ready, or nothing is built."""
    return _cache.is_settled(game)


def limit_building(
    *,
    queued: int = QUEUED,
    memory_bytes: int = MEMORY_BYTES,
    disk_bytes: int = disk_cache.DISK_BYTES,
) -> None:
    """Sets how many builds may be under way or waiting, and the room that strategies may take.

    With `queued=0` nothing is built in the background: only strategies on disk are used. The
    room on disk is that of all processes together; the queue and the memory are this one's.
    """
    _cache.limit(queued, memory_bytes, disk_bytes)
