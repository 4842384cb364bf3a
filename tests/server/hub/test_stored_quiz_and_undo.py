import itertools

import pytest

from alea import protocol as p
from alea.quiz import read_pack
from alea_server.store import games
from tests.server.harness import arrive, local_hub, seat_together, server_hub
from tests.server.small_pack import ANSWERS, QUESTION, write_pack


@pytest.fixture
def pack(tmp_path):
    return write_pack(tmp_path)


async def kitchen_table(hub, game="dado-romano", **terms):
    me = await arrive(hub, "Red")
    terms = {"friends": ("Blue",), "manual_dice": True, "start": True} | terms
    await me.ask(p.Open(game, **terms), p.Seated)
    return me


async def play(client, *moves):
    for move in moves:
        await client.move(move)


async def question(client):
    await play(client, *QUESTION)
    await client.prompt()
    return client.view.asked.text


async def test_a_player_meets_nothing_twice_from_game_to_game(tmp_path, pack):
    met = []
    for _ in ANSWERS:
        async with local_hub(tmp_path) as hub:
            met.append(await question(await kitchen_table(hub, quiz=str(pack))))
    assert sorted(met) == sorted(ANSWERS)


async def test_quitting_does_not_dodge_a_question(tmp_path, pack):
    async with local_hub(tmp_path) as hub:
        me = await kitchen_table(hub, quiz=str(pack))
        asked, code = await question(me), me.code
    async with local_hub(tmp_path) as hub:
        assert (await (await arrive(hub, "Red")).ask(p.Join(code), p.Asked)).text == asked


async def test_a_question_that_is_put_again_keeps_the_order_of_its_choices(tmp_path):
    async with local_hub(tmp_path) as hub:
        me = await kitchen_table(hub)
        await question(me)
        asked, code = me.view.asked, me.code
    assert len(asked.choices) == 4
    for _ in range(3):  # A shuffle gives the same order once in 24 times.
        async with local_hub(tmp_path) as hub:
            again = await (await arrive(hub, "Red")).ask(p.Join(code), p.Asked)
            assert again.choices == asked.choices


@pytest.mark.parametrize("spoil", [lambda pack: pack.unlink(), lambda pack: pack.write_text("")])
async def test_a_game_whose_pack_has_gone_goes_on_with_the_built_in_one(tmp_path, pack, spoil):
    async with local_hub(tmp_path) as hub:
        me = await kitchen_table(hub, quiz=str(pack))
        await question(me)
    spoil(pack)
    async with local_hub(tmp_path) as hub:
        again = await arrive(hub, "Red")
        assert len((await again.ask(p.Join(me.code), p.Asked)).choices) == 4
        assert "pack is gone or faulty" in (await again.expect(p.Notice)).text


async def test_undo_takes_back_one_entry_at_a_time_even_the_last_of_a_game(tmp_path):
    async with local_hub(tmp_path) as hub:
        me = await kitchen_table(hub, "romanoff", options={"target": 10})
        assert await me.refusal(p.Undo()) == "not_now"
        await play(me, "roll", "X", "pass")
        await me.expect(p.Ended)
        seated = await me.ask(p.Undo(), p.Seated)
        assert (seated.moves, seated.table.status) == (("roll", "X"), "playing")
        assert (await me.ask(p.Undo(), p.Seated)).moves == ("roll",)
        await me.move("V")
        assert await hub.store.run(games.moves_of, me.code) == ["roll", "V"]
        assert not (await me.ask(p.AskGames(finished=True), p.Games)).games


async def test_a_server_asks_from_the_pack_that_was_chosen(tmp_path, pack, monkeypatch):
    faces = itertools.cycle(QUESTION[1:])
    monkeypatch.setattr("alea.dice.Dice.throw", lambda self, odds: next(faces))
    async with server_hub(tmp_path, {"mine": read_pack(pack)}) as hub:
        anna, ben = await arrive(hub, "anna"), await arrive(hub, "ben")
        await seat_together(anna, ben, game="dado-romano", quiz="mine")
        await anna.move("roll")
        answer = ANSWERS[(await ben.expect(p.Asked)).text]
        assert answer not in (await ben.ask(p.AskRecord(ben.code), p.RecordText)).text
