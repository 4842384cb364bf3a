import gc
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from hashlib import sha256
from random import Random

import msgpack
import numpy as np
import psutil
import pytest
from filelock import FileLock

from alea import new_game
from alea_ai import strategies
from alea_ai.bots import make_bot
from alea_ai.games import brain_for
from alea_ai.games.romanoff.brain import RomanoffBrain
from alea_ai.strategies import builder, disk_cache
from alea_ai.strategies.cache import MEMORY_BYTES, StrategyCache
from tests.ai.playing import played


def romanoff(target=20):
    return new_game("romanoff", 2, {"target": target})


GAME = romanoff()
BRAIN = brain_for(GAME)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """An empty one, on disk and in memory."""
    monkeypatch.setenv("ALEA_HOME", str(tmp_path))
    monkeypatch.setattr("alea_ai.strategies.cache._cache", StrategyCache())
    return tmp_path / "cache"


def packed(game):
    brain = brain_for(game)
    return disk_cache.pack(brain, brain.solve(lambda done: None))


def builds(game=GAME, held=None):
    """Whether a process has to build the strategy. Either way it must come out right."""
    heard = []
    evaluator = (held or StrategyCache()).evaluator(game, True, heard.append)
    brain = brain_for(game)
    fresh = brain.evaluator(brain.solve(lambda done: None))
    assert evaluator.shares(game.start()) == fresh.shares(game.start())
    assert heard == sorted(heard) and heard[-1:] in ([], [1])
    return bool(heard)


def in_the_first_format():
    race = BRAIN.solve(lambda done: None)["race"]
    body = msgpack.packb({"race": [race.dtype.str, race.shape, race.tobytes()]})
    label = {"format": 1, "game": "romanoff", "options": dict(BRAIN.strategy_options)}
    return msgpack.packb(label | {"version": 1, "sha256": sha256(body).hexdigest()}) + body


def until(condition):
    deadline = time.monotonic() + 100
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def is_idle():
    return all(thread.name != "strategies" for thread in threading.enumerate())


def test_a_missing_strategy_is_built_once():
    assert [builds(), builds()] == [True, False]


def test_games_share_a_strategy_only_if_it_fits_both():
    def name(*args):
        return disk_cache.name_of(brain_for(new_game(*args)))

    assert name("dado-romano", 2, {"minutes": 5}) == name("dado-romano", 6)
    assert name("dado-romano", 2, {"miss": 5}) != name("dado-romano")
    assert name("centurion", 3) == name("centurion", 6) != name("centurion", 2)
    assert name("centurion", 2, {"order": "off"}) != name("centurion", 2)


@pytest.mark.parametrize(("owner", "name"), [(RomanoffBrain, "version"), (disk_cache, "FORMAT")])
def test_a_stale_strategy_is_rebuilt(monkeypatch, owner, name):
    builds()
    monkeypatch.setattr(owner, name, 1000)
    assert [builds(), builds()] == [True, False]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:40],
        lambda data: data[:-1],
        lambda data: data + b"\0",
        lambda data: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:],
        lambda data: b"\xdd\xff\xff\xff\xff" + data,
        lambda data: Random(1).randbytes(len(data)),
        lambda data: packed(romanoff(21)),
        lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:],
        lambda data: in_the_first_format(),
    ],
)
def test_a_damaged_strategy_is_rebuilt(damage):
    builds()
    path = disk_cache.path_of(BRAIN)
    path.write_bytes(damage(path.read_bytes()))
    assert [builds(), builds()] == [True, False]


def test_no_flipped_bit_of_the_header_gets_through():
    data = packed(GAME)
    for at in range(150):
        assert (
            disk_cache.unpack(BRAIN, data[:at] + bytes([data[at] ^ 0x40]) + data[at + 1 :]) is None
        )


def test_a_cache_that_cannot_be_written_does_no_harm(cache):
    cache.write_text("a file in the way")
    held = StrategyCache()
    assert [builds(held=held), builds(held=held), builds()] == [True, False, True]


def test_two_processes_may_build_at_once(cache):
    script = (
        "import sys; from alea import new_game; from alea_ai.strategies import evaluator_for\n"
        "def meet(done):\n"
        "    if done == 1: print(flush=True); sys.stdin.read()\n"
        "evaluator_for(new_game('romanoff', 2, {'target': 20}), wait=True, progress=meet)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen([sys.executable, "-c", script], **pipes) as one,
        subprocess.Popen([sys.executable, "-c", script], **pipes) as other,
    ):
        assert one.stdout.readline() and other.stdout.readline()  # Both are about to write.
        one.stdin.close()
        other.stdin.close()
    assert (one.returncode, other.returncode) == (0, 0)
    assert list(cache.iterdir()) == [disk_cache.path_of(BRAIN)]
    assert not builds()


def test_the_least_recently_used_make_room_on_disk(cache):
    games = [romanoff(target) for target in (20, 21, 22)]
    paths = [disk_cache.path_of(brain_for(game)) for game in games]
    for age, game in enumerate(games[:2]):
        builds(game)
        os.utime(paths[age], (age, age))
    builds(games[0])  # The older is used again.
    left_over, another_builders = cache / "romanoff-1-old.part", cache / "romanoff-1-new.part"
    left_over.touch()
    os.utime(left_over, (0, 0))
    another_builders.touch()

    held = StrategyCache()
    held.limit(1, MEMORY_BYTES, disk_bytes=2 * len(packed(games[2])))
    builds(games[2], held)
    assert set(cache.iterdir()) == {paths[0], paths[2], another_builders}


def test_memory_and_disk_keep_to_their_limits(cache):
    held = StrategyCache()
    held.limit(1, memory_bytes=1, disk_bytes=1)
    order = (GAME, GAME, romanoff(21), GAME)
    assert [builds(game, held) for game in order] == [True, False, True, True]
    assert not cache.exists()


def test_a_live_table_plays_on_while_its_strategy_is_built(monkeypatch):
    go, orders = threading.Event(), []

    def build(game, room):
        orders.append(game)
        go.wait()
        return packed(game)

    held = StrategyCache(build)
    held.limit(2, MEMORY_BYTES, disk_cache.DISK_BYTES)
    monkeypatch.setattr("alea_ai.strategies.cache._cache", held)
    try:
        bot = make_bot("table", GAME, Random(1), wait=False)
        assert bot.choose(GAME.replay(["roll", "X"])) in ("roll", "pass")
        games = [GAME, GAME, romanoff(21), romanoff(22)]
        assert not any(held.evaluator(game, False).exact for game in games)
        assert not strategies.is_ready(GAME) and strategies.is_ready(new_game("romanoff", 3))
    finally:
        go.set()
    until(is_idle)
    assert orders == [GAME, games[2]]  # The queue had no room for the last.
    assert strategies.is_ready(GAME) and held.evaluator(GAME, False).exact
    assert not builds()


def test_a_headless_game_does_not_depend_on_the_cache(monkeypatch):
    first = played(GAME, ["table", "medium"], 1)
    monkeypatch.setattr("alea_ai.strategies.cache._cache", StrategyCache())
    assert played(GAME, ["table", "medium"], 1) == first


def no_process(game):
    raise OSError


@pytest.mark.parametrize("dying", [lambda game: b"", lambda game: packed(game)[:500], no_process])
def test_a_builder_that_dies_is_tried_again_later(monkeypatch, dying):
    tries = [packed, dying]
    held = StrategyCache(lambda game, room: tries.pop()(game))
    for _ in range(3):
        assert not held.evaluator(GAME, False).exact
        until(is_idle)
    assert tries == [packed]
    monkeypatch.setattr("alea_ai.strategies.cache.RETRY_SECONDS", -1)
    until(lambda: held.evaluator(GAME, False).exact)


def test_the_builders_own_process_gives_the_same_strategy(tmp_path, monkeypatch):
    (tmp_path / "alea.py").write_text("raise SystemExit")  # an author's own
    monkeypatch.chdir(tmp_path)
    built = disk_cache.unpack(BRAIN, builder.build_elsewhere(GAME, room=0))
    assert np.array_equal(built["race"], BRAIN.solve(lambda done: None)["race"])


def test_arrays_of_any_kind_come_back_aligned_and_read_only():
    arrays = {
        "odd": np.arange(3, dtype=np.uint8),
        "none": np.zeros((0, 2)),
        "turned": np.arange(6.0).reshape(2, 3).T,
    }
    disk_cache.save(BRAIN, disk_cache.pack(BRAIN, arrays), disk_cache.DISK_BYTES)
    loaded = disk_cache.load(BRAIN)
    assert list(loaded) == list(arrays)
    for name, array in loaded.items():
        assert type(array) is np.ndarray and array.flags.aligned and not array.flags.writeable
        assert array.dtype == arrays[name].dtype and np.array_equal(array, arrays[name])


def mapped(cache):
    if sys.platform != "linux":
        pytest.skip("only Linux lists the maps of a process so")
    paths = (each.path for each in psutil.Process().memory_maps())
    return {path for path in paths if path.startswith(str(cache))}


def test_even_the_process_that_built_a_strategy_maps_it(cache):
    held = StrategyCache()
    assert builds(held=held)
    assert mapped(cache) == {str(disk_cache.path_of(BRAIN))}


def test_only_so_many_files_stay_mapped(cache, monkeypatch):
    monkeypatch.setattr("alea_ai.strategies.cache._STRATEGIES", 2)
    held = StrategyCache()
    for target in range(20, 24):
        held.evaluator(romanoff(target), True)
    gc.collect()
    assert mapped(cache) == {str(disk_cache.path_of(brain_for(romanoff(n)))) for n in (22, 23)}


def test_a_mapped_strategy_is_not_written_again_and_outlasts_its_file():
    builds()
    path, race = disk_cache.path_of(BRAIN), disk_cache.load(BRAIN)["race"]
    first = path.stat().st_ino
    disk_cache.save(BRAIN, packed(GAME), disk_cache.DISK_BYTES)
    assert path.stat().st_ino == first
    other = packed(romanoff(21))
    disk_cache.save(brain_for(romanoff(21)), other, room=len(other))
    assert path.exists() == (sys.platform == "win32")
    assert np.array_equal(race, BRAIN.solve(lambda done: None)["race"])


def test_builders_take_turns_so_that_a_strategy_is_built_once(cache):
    with ThreadPoolExecutor() as threads:
        with FileLock(cache / builder.LOCK):
            orders = [threads.submit(builder.build_elsewhere, GAME, 10**6) for _ in range(3)]
            assert not wait(orders, timeout=1).done
        assert sorted(order.result() for order in orders) == [b"", b"", packed(GAME)]
    assert not builds()


def test_a_builder_does_without_a_folder_that_cannot_be_written(cache):
    cache.write_text("a file in the way")
    held = StrategyCache()
    until(lambda: held.is_ready(GAME))


def test_a_process_that_waits_for_its_turn_notices_what_another_has_built():
    go = threading.Event()
    held = StrategyCache(lambda game, room: go.wait() and b"")
    try:
        assert not held.evaluator(GAME, False).exact
        builds()
        assert held.evaluator(GAME, False).exact
    finally:
        go.set()
    until(is_idle)
