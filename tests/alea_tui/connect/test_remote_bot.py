"""A bot at a hub in this process."""

import asyncio
import threading
from contextlib import closing

import pytest

from alea import protocol as p
from alea.errors import AleaError
from alea_ai.bot import Bot
from alea_ai.external.limits import BotLimits
from alea_server.port import Visitor
from alea_tui.connect import remote_bot
from alea_tui.connect.guest_pass import GuestPass
from alea_tui.connect.remote_bot import RemoteBot
from tests.ai.external.bots import EXAMPLES
from tests.alea_tui.links import EncodedLink
from tests.server.harness import PATIENCE, arrive, server_hub

SHORT = {"target": 20}


@pytest.fixture
async def hub(tmp_path, monkeypatch):
    monkeypatch.setenv("ALEA_HOME", str(tmp_path))
    async with server_hub(tmp_path) as hub:
        yield hub


@pytest.fixture
def play(hub):
    async def play(wish, old_pass="", spec="random", say=lambda line: None):
        link = EncodedLink(hub.connect(Visitor("cato")))
        with closing(GuestPass("cato")) as guest_pass, closing(link):
            guest_pass.write(old_pass)
            limits = BotLimits.checked(60, 60, False)
            bot = RemoteBot(link, guest_pass, spec, limits, say)
            return await asyncio.wait_for(bot.play(wish), PATIENCE)

    return play


async def test_a_pass_that_has_lapsed_does_not_keep_a_bot_from_a_new_game(play):
    record = await play(p.Open("centurion", SHORT, bots=("random",), start=True), "A" * 12)
    assert record.players[0] == "cato (bot)" and record.game.winners(record.state)


async def test_a_bot_finds_a_free_seat(hub, play):
    livia = await arrive(hub, "Livia")
    await livia.ask(p.Open("centurion", SHORT), p.Seated)
    playing = asyncio.create_task(play(None))
    await livia.expect(p.Changed, lambda event: event.table.seats[1].name)
    livia.send(p.Start())
    ended = await livia.play_to_end()
    assert (await playing).state.scores == ended.scores


async def test_a_bot_passes_over_a_game_that_it_cannot_play(hub, play):
    livia, marcus, said = await arrive(hub, "Livia"), await arrive(hub, "Marcus"), asyncio.Queue()
    await marcus.ask(p.Open("lotto"), p.Seated)
    chaser = f"py:{EXAMPLES / 'chaser.py'}:choose"
    playing = asyncio.create_task(play(None, spec=chaser, say=said.put_nowait))
    _, second = [await asyncio.wait_for(said.get(), PATIENCE) for _ in range(2)]
    assert second.startswith(f"Not sitting at table {marcus.code}") and "KeyError" in second
    await livia.ask(p.Open("centurion", SHORT), p.Seated)
    await livia.expect(p.Changed, lambda event: event.table.seats[1].name)
    livia.send(p.Start())
    await livia.play_to_end()
    assert (await playing).game.name == "centurion"


async def test_a_refusal_ends_it_with_the_reason(play):
    with pytest.raises(AleaError, match="the server says: No table has the code"):
        await play(p.Join("NOSUCH"))


async def test_a_bot_hears_that_it_has_won_if_its_rival_resigns_while_it_thinks(
    hub, play, monkeypatch
):
    may_answer, heard = threading.Event(), []
    bot = Bot(lambda state: may_answer.wait(PATIENCE) and "roll")
    bot.end = lambda *result: heard.append(result)
    monkeypatch.setattr(remote_bot, "_open", lambda *_: bot)
    livia = await arrive(hub, "Livia")
    await livia.ask(p.Open("centurion"), p.Seated)
    playing = asyncio.create_task(play(p.Join(livia.code)))
    await livia.expect(p.Changed, lambda event: event.table.seats[1].name)
    await livia.ask(p.Start(), p.Prompt)
    while livia.view.state.turn == 0:
        await livia.move()
    ended = await livia.ask(p.Resign(), p.Ended)
    may_answer.set()
    record = await playing
    assert record.notes["result"] == "cato (bot) wins: Livia forfeits."
    assert heard == [(ended.scores, (1,))]
