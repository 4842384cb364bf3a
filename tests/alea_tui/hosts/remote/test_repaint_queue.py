import asyncio
from functools import partial

import pytest

from alea_tui.hosts.remote import repaint_queue as module
from alea_tui.hosts.remote.repaint_queue import Patience, PendingRepaints, RepaintQueue
from tests.terminal import until


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(module, "monotonic", lambda: now[0])
    return now


async def test_the_answer_to_a_key_comes_first_and_the_patient_last(clock):
    repaints, painted, mover = RepaintQueue(), [], PendingRepaints()
    for patience in reversed(Patience):
        repaints.order(PendingRepaints(), partial(painted.append, patience.name), patience)
    repaints.make_way(mover)
    repaints.order(mover, partial(painted.append, "mover"), Patience.TABLE)
    await until(lambda: len(painted) == 4)
    assert painted == ["mover", "TABLE", "FRAME", "ELSEWHERE"]


async def test_only_news_at_a_table_is_painted_while_a_key_awaits_its_answer(clock):
    repaints, painted, mover = RepaintQueue(), [], PendingRepaints()
    repaints.make_way(mover)
    for patience in Patience:
        repaints.order(PendingRepaints(), partial(painted.append, patience.name), patience)
    await until(lambda: painted)
    await asyncio.sleep(0.05)
    assert painted == ["TABLE"]
    repaints.order(mover, partial(painted.append, "mover"), Patience.TABLE)
    await until(lambda: len(painted) == 4)
    assert painted == ["TABLE", "mover", "FRAME", "ELSEWHERE"]


async def test_a_frame_is_no_answer_to_a_key(clock):
    repaints, painted, mover = RepaintQueue(), [], PendingRepaints()
    repaints.make_way(mover)
    clock[0] = 0.09
    repaints.order(mover, partial(painted.append, "frame"), Patience.FRAME)
    repaints.order(PendingRepaints(), partial(painted.append, "table"), Patience.TABLE)
    await until(lambda: len(painted) == 2)
    assert painted == ["table", "frame"]


async def test_keys_that_get_no_answer_do_not_stop_the_painting(clock):
    repaints, painted, masher = RepaintQueue(), [], PendingRepaints()
    repaints.order(PendingRepaints(), partial(painted.append, "table"), 0.25)
    for moment in (0.5, 0.51, 0.52, 0.53125):
        clock[0] = moment
        repaints.make_way(masher)
    assert repaints.lateness() == 0.28125
    await until(lambda: painted)
    assert repaints.lateness() == 0


async def test_a_key_brings_forward_a_repaint_that_was_waiting(clock):
    repaints, painted, typist, gone = RepaintQueue(), [], PendingRepaints(), PendingRepaints()
    repaints.order(gone, partial(painted.append, "gone"), 0)
    repaints.order(PendingRepaints(), partial(painted.append, "other"), 0.1)
    repaints.order(typist, partial(painted.append, "typist"), 1)
    repaints.make_way(typist)
    repaints.leave(gone)
    await until(lambda: len(painted) == 2)
    assert painted == ["typist", "other"]
