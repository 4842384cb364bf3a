"""A server runs no author's bot, however its name gets there."""

import pytest

from alea import protocol as p
from alea_server.store import games
from alea_server.table.saved_table import Progress, SavedSeat, SavedTable, TableConfig
from tests.server.harness import arrive, server_hub


@pytest.fixture
def opened(monkeypatch):
    specs = []
    monkeypatch.setattr("alea_ai.external.pipe.open_bot", lambda spec, game: specs.append(spec))
    return specs


async def test_no_spelling_of_a_bot_runs_code(tmp_path, opened):
    spellings = [
        f"{spec[:at]}{filler}{spec[at:]}"
        for spec in ("exec:true", "PY:os:getpid", "ev=exec:true", "a=b=py:os:getpid,n=1")
        for at in (0, 1, spec.index(":"))
        for filler in ("", " ", "\t", "\xa0", "\x00", "\u200b")
    ]
    async with server_hub(tmp_path, requests_per_second=10_000) as hub:
        eve = await arrive(hub, "eve")
        for spec in spellings:
            request = p.Open("centurion", seats=3, bots=("random", spec))
            assert await eve.refusal(request) in ("forbidden", "invalid")
    assert opened == []


@pytest.mark.parametrize("spec", ["exec:true", "ev=exec:true", " ev = PY:os:getpid,n=1"])
async def test_a_stored_game_runs_no_code_either(tmp_path, opened, spec):
    async with server_hub(tmp_path) as hub:
        eve = await arrive(hub, "eve")
        seats = [SavedSeat("Livia", bot=spec), SavedSeat("eve", eve.link.account.id)]
        saved = SavedTable(
            "K7QMK7", TableConfig("centurion", {}, ("random",)), seats, Progress("playing")
        )
        await hub.store.run(games.create, saved, hub.store.owner)
        assert "ev plays on" in (await eve.ask(p.Join("K7QMK7"), p.Notice)).text
    assert opened == []
