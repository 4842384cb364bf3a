"""/healthz, as a monitor meets it."""

import asyncio

from tests.server.gateway.web.harness import web_serving
from tests.server.harness import failing_store


async def health(server):
    async with server.http.get("/healthz") as answer:
        assert answer.headers["Cache-Control"] == "no-store" and not answer.cookies
        return answer.status, await answer.text()


async def test_health_follows_the_store():
    async with web_serving() as server:
        assert await health(server) == (200, "ok")
        async with failing_store(server.hub):
            assert await health(server) == (503, "the database is locked by another program")


async def test_a_hub_that_does_not_answer_is_unhealthy(monkeypatch):
    monkeypatch.setattr("alea_server.gateway.web.site._SECONDS_FOR_HEALTH", 0.01)
    async with web_serving() as server:
        may_answer = asyncio.Event()
        server.hub.trouble = may_answer.wait
        assert await health(server) == (503, "the hub does not answer")
        may_answer.set()


async def test_a_monitor_is_not_logged_and_shares_no_allowance_with_visitors(caplog):
    async def page_status():
        async with server.http.get("/") as page:
            return page.status

    async with web_serving(arrivals_per_minute=1) as server:  # That allows ten requests.
        caplog.set_level("INFO", "alea")
        for _ in range(20):
            await health(server)
        assert not [record for record in caplog.records if record.name == "alea.gateway"]
        assert await page_status() == 200
        while await page_status() != 429:
            pass
        assert await health(server) == (200, "ok")
