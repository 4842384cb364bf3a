"""A resident bot, at a hub in this process."""

import asyncio
from contextlib import asynccontextmanager, closing
from functools import partial

import pytest

from alea import protocol as p
from alea.errors import AleaError
from alea.games import new_game
from alea_ai.external.limits import BotLimits
from alea_server.port import Visitor
from alea_tui.connect import resident
from alea_tui.connect.guest_pass import GuestPass
from alea_tui.connect.ssh_link import LinkLostError
from tests.alea_tui.links import EncodedLink
from tests.server.harness import arrive, server_hub
from tests.server.hub.test_returning_and_ratings import stop_at_twenty

FREE = (p.Resident("cato", "centurion", playing=False),)


class Cato:
    """A bot with no key, whose line can be cut."""

    def __init__(self, hub):
        self._hub = hub
        self.failures = 0  # of the connections to come
        self.said, self.records = [], []

    @asynccontextmanager
    async def _open_link(self):
        self.link = EncodedLink(self._hub.connect(Visitor("cato")))
        if self.failures:
            self.failures -= 1
            self.link.receive = self._fail
        with closing(self.link):
            yield self.link

    async def _fail(self):
        raise LinkLostError("no route")

    async def run(self):
        with closing(GuestPass("cato")) as guest_pass:
            how = {"spec": "ev", "limits": BotLimits.checked(None, None, False)}
            bot = partial(resident.ResidentBot, guest_pass=guest_pass, say=self.said.append, **how)
            game, keep = new_game("centurion"), self.records.append
            await resident.keep_returning(self._open_link, bot, game, keep, self.said.append)


@pytest.fixture
async def hub(tmp_path, monkeypatch):
    monkeypatch.setenv("ALEA_HOME", str(tmp_path))
    monkeypatch.setattr(resident, "PLACING_GAMES", ("easy", "medium"))
    monkeypatch.setattr(resident, "FIRST_PAUSE", 0.01)
    monkeypatch.setattr("alea_server.hub.lobby.lobby.BATCH_SECONDS", 0.01)
    async with server_hub(tmp_path, requests_per_second=100_000, grace_seconds=1000) as hub:
        yield hub


@pytest.fixture
async def cato(hub):
    cato = Cato(hub)
    task = asyncio.create_task(cato.run())
    yield cato
    assert not task.done(), task.exception()
    task.cancel()
    await asyncio.wait([task])


@pytest.fixture
async def anna(hub, cato):
    anna = await arrive(hub, "anna")
    while len(cato.records) < 2:
        await asyncio.sleep(0.01)
    await anna.ask(p.Leave(), p.Left)
    await anna.expect(p.Lobby, lambda lobby: lobby.residents == FREE)
    return anna


async def test_it_earns_a_place_and_takes_a_challenge_and_a_rematch(cato, anna):
    top = await anna.ask(p.AskTop(), p.Top)
    assert [(rank.name, rank.games) for rank in top.bots["centurion"]] == [("cato", 2)]
    for request in (p.Challenge("Cato"), p.Rematch()):
        await anna.ask(request, p.Seated)
        await anna.play_to_end(stop_at_twenty)
        assert {seat.label for seat in anna.view.table.seats} == {"anna", "cato (bot)"}
    top = await anna.ask(p.AskTop(), p.Top)
    assert (top.bots["centurion"][0].games, top.boards["centurion"]) == (4, ())


async def test_it_plays_only_its_own_game_and_one_at_a_time(hub, anna):
    ben = await arrive(hub, "ben")
    await ben.ask(p.Open("lotto"), p.Seated)
    assert await ben.refusal(p.Challenge("cato", "lotto")) == "no_player"
    assert await ben.refusal(p.Stay("lotto")) == "forbidden"
    await anna.ask(p.Challenge("cato"), p.Seated)
    assert await ben.refusal(p.Challenge("cato")) == "busy"
    assert [seat.name for seat in ben.view.table.seats] == ["ben", ""]


async def test_after_a_drop_it_backs_off_and_takes_its_seat_back(cato, anna):
    await anna.ask(p.Challenge("cato"), p.Seated)
    await anna.prompt()
    cato.failures = 2
    cato.link.close()
    await anna.play_to_end(stop_at_twenty)
    assert not anna.view.record.stand_ins
    pauses = [line.split()[-2] for line in cato.said if "Trying again" in line]
    assert pauses == ["0.01", "0.02", "0.04"]


async def test_a_first_connection_that_fails_is_not_tried_again(hub):
    cato = Cato(hub)
    cato.failures = 1
    with pytest.raises(LinkLostError):
        await cato.run()


async def test_a_server_that_cannot_keep_residents_is_named_as_the_cause(hub, monkeypatch):
    monkeypatch.setattr("alea_server.hub.lobby.boards.top", lambda db, asker: p.Top({}))
    with pytest.raises(AleaError, match="too old for --stay"):
        await Cato(hub).run()


async def test_it_keeps_the_record_of_a_game_that_its_rival_resigns_and_plays_again(cato, anna):
    await anna.ask(p.Challenge("cato"), p.Seated)
    while not any("sits at table " + anna.code in line for line in cato.said):
        await asyncio.sleep(0.01)
    await anna.ask(p.Resign(), p.Ended)
    await anna.ask(p.Rematch(), p.Seated)
    await anna.play_to_end(stop_at_twenty)
    assert cato.records[2].notes["result"] == "cato (bot) wins: anna forfeits."
