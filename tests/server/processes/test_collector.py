import asyncio
import gc
import weakref

import pytest

from alea_server.processes import collector
from tests.terminal import until


class Knot:
    def __init__(self, size):
        self.itself, self.ballast = self, [str(number) for number in range(size)]


@pytest.mark.parametrize(
    ("seconds_with_few", "staying"),
    [(1e6, 0), (0, 100)],
    ids=["until memory has outgrown the visits", "or until they are few, and it is time"],
)
async def test_old_garbage_waits(seconds_with_few, staying, monkeypatch):
    monkeypatch.setattr(collector, "_PERIOD", 0.001)
    monkeypatch.setattr(collector, "_GROWTH", 1.001)
    monkeypatch.setattr(collector, "_SECONDS_WITH_FEW", seconds_with_few)
    thresholds, crowd = gc.get_threshold(), [None] * 101

    async def young_collections(number):
        goal = gc.get_stats()[1]["collections"] + number
        await until(lambda: gc.get_stats()[1]["collections"] >= goal)

    collecting = asyncio.create_task(collector.collect_garbage(crowd))
    try:
        await young_collections(1)
        knot = Knot(200_000)
        await young_collections(1)
        knot = weakref.ref(knot)
        await young_collections(25)
        assert knot()
        del crowd[staying:]
        await until(lambda: not knot())
    finally:
        collecting.cancel()
        gc.unfreeze()
        gc.set_threshold(*thresholds)
