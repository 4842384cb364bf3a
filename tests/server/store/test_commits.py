"""Queries that wait together share one commit, and none suffers for another."""

import asyncio
import threading

import pytest

from alea_server.errors import StoreError
from alea_server.store import Store
from tests.server.store.harness import bans_in


@pytest.fixture
async def store(tmp_path):
    store = Store(tmp_path / "server.db")
    await store.open()
    yield store
    await store.close()


def ban(target, reason="", then=lambda: None):
    def query(db):
        db.execute("INSERT INTO bans (target, reason, at) VALUES (?, ?, 0)", (target, reason))
        return then()

    return query


async def together(store, *queries):
    """Has them wait behind a slow query. Gives their outcomes, and the statements that ran."""
    statements, has_begun, may_end = [], threading.Event(), threading.Event()

    def slow(db):
        db.set_trace_callback(statements.append)
        has_begun.set()
        may_end.wait()

    first = asyncio.create_task(store.run(slow))
    await asyncio.to_thread(has_begun.wait)
    outcomes = asyncio.gather(*map(store.run, queries), return_exceptions=True)
    await asyncio.sleep(0)
    may_end.set()
    await first
    return await outcomes, statements


async def test_one_commit_serves_all_that_wait(store):
    _, statements = await together(store, *map(ban, "abcdefgh"))
    assert statements.count("COMMIT") == 1
    assert bans_in(store.path) == set("abcdefgh")


@pytest.mark.parametrize("place", range(3))
async def test_a_query_that_fails_is_undone_alone(store, place):
    queries = [ban("a"), ban("b")]
    queries.insert(place, ban("undone", then=lambda: 1 / 0))
    outcomes, _ = await together(store, *queries)
    assert isinstance(outcomes.pop(place), ZeroDivisionError)
    assert (outcomes, bans_in(store.path)) == ([None, None], {"a", "b"})


async def test_on_a_full_disk_only_what_does_not_fit_fails(store):
    await store.run(lambda db: db.execute("PRAGMA max_page_count = 1").fetchall())
    (small, large, read), _ = await together(
        store,
        ban("small"),
        ban("large", "x" * 1_000_000),
        lambda db: db.execute("SELECT target FROM bans").fetchall(),
    )
    assert isinstance(large, StoreError) and str(large) == "the disk is full"
    assert (small, read, bans_in(store.path)) == (None, [("small",)], {"small"})
