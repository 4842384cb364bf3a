import itertools

import pytest

from alea import protocol as p
from alea.game import CHANCE
from alea.quiz import read_pack
from alea_server.store import games
from tests.server.harness import arrive, local_hub, seat_together, server_hub

ANSWERS = {"Capital of Gaul?": "Lutèce", "First king?": "Romulus", "River of Rome?": "Tiber"}
QUESTION = ("roll", "6", "3")  # Drusus: right gains 15


@pytest.fixture
def pack(tmp_path):
    rows = (f"question,{text},{answer},Because." for text, answer in ANSWERS.items())
    path = tmp_path / "pack.csv"
    path.write_text("\n".join(["kind,text,answer,explanation", *rows]), encoding="utf-8")
    return path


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
    return client.sitting.asked.text


async def test_a_typed_answer_is_judged_and_shown_until_it_has_been_read(tmp_path, pack):
    async with local_hub(tmp_path) as hub:
        me = await kitchen_table(hub, quiz=str(pack))
        answer = ANSWERS[await question(me)]
        moved = await me.move("answer", answer.upper().replace("È", "E"))
        assert moved.moves == ("answer", "right")
        answered = await me.expect(p.Answered)
        assert (answered.right, answered.answer, answered.explanation) == (True, answer, "Because.")
        await me.catch_up()
        assert me.sitting.prompt is None
        assert (await me.ask(p.Proceed(), p.Prompt)).seat == 1
        assert me.sitting.state.scores == (15, 0)


async def test_over_a_server_no_event_holds_the_answer_before_the_verdict(
    tmp_path, pack, monkeypatch
):
    faces = itertools.cycle(QUESTION[1:])
    monkeypatch.setattr("alea.dice.Dice.throw", lambda self, odds: next(faces))
    async with server_hub(tmp_path, {"mine": read_pack(pack)}, reading_seconds=0.01) as hub:
        anna, ben = await arrive(hub, "anna"), await arrive(hub, "ben")
        await seat_together(anna, ben, game="dado-romano", quiz="mine")
        await anna.move("roll")
        answer = ANSWERS[(await ben.expect(p.Asked)).text]
        assert await anna.refusal(p.Act((await anna.prompt()).id, "right")) == "illegal"
        await ben.ask(p.AskRecord(ben.code), p.RecordText)
        assert answer not in repr(anna.events + ben.events)
        assert (await anna.move("answer", "no idea")).moves == ("answer", "wrong")
        assert (await ben.expect(p.Answered)).answer == answer
        await ben.prompt()  # Anna never sent Proceed.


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


async def test_a_bots_verdict_is_drawn_and_uses_up_no_item(tmp_path):
    async with local_hub(tmp_path) as hub:
        me = await kitchen_table(hub, friends=(), bots=("ev",), options={"knowledge": 1})
        await play(me, "roll", "1", "3")
        assert (await me.prompt()).seat == CHANCE
        await play(me, "6", "3")
        await me.prompt()
    assert me.sitting.state.scores == (5, 15)
    assert not me.heard(p.Asked)


async def test_the_referee_replaces_judges_and_overrules(tmp_path, pack):
    async with local_hub(tmp_path) as hub:
        me = await kitchen_table(hub, quiz=str(pack))
        assert await me.refusal(p.Verdict(True)) == "not_now"
        first = await question(me)
        assert (await me.ask(p.Replace(), p.Asked)).text != first
        await me.ask(p.Verdict(False), p.Answered)
        assert me.sitting.state.scores == (0, 0)
        assert (await me.ask(p.Verdict(True), p.Answered)).right
        assert me.sitting.state.scores == (15, 0)
        assert await hub.store.run(games.moves_of, me.code) == [*QUESTION, "answer", "right"]


async def test_undo_takes_back_one_entry_at_a_time_even_the_last_of_a_game(tmp_path):
    async with local_hub(tmp_path) as hub:
        me = await kitchen_table(hub, "romanoff", options={"target": 10})
        assert await me.refusal(p.Undo()) == "not_now"
        await play(me, "roll", "X", "pass")
        await me.expect(p.Ended)
        assert (
            p.Tally("romanoff", 1, 1, None)
            in (await me.ask(p.AskStatistics(), p.Statistics)).tallies
        )
        seated = await me.ask(p.Undo(), p.Seated)
        assert (seated.moves, seated.table.status) == (("roll", "X"), "playing")
        assert (await me.ask(p.Undo(), p.Seated)).moves == ("roll",)
        await me.move("V")
        assert await hub.store.run(games.moves_of, me.code) == ["roll", "V"]
        assert not (await me.ask(p.AskGames(finished=True), p.Games)).games
        assert (
            p.Tally("romanoff", 0, 0, None)
            in (await me.ask(p.AskStatistics(), p.Statistics)).tallies
        )


async def test_the_bell_leaves_an_answer_on_show(tmp_path):
    async with local_hub(tmp_path) as hub:
        me = await kitchen_table(hub)
        await play(me, *QUESTION, "pass")
        assert (await me.ask(p.LastRound(), p.Moved)).moves == ("bell",)
        assert me.sitting.answered


async def test_one_person_against_bots_has_no_undo(tmp_path):
    async with local_hub(tmp_path) as hub:
        me = await kitchen_table(hub, friends=(), manual_dice=False, bots=("random",))
        assert await me.refusal(p.Undo()) == "forbidden"


async def test_the_last_round_is_played_out(tmp_path):
    async with local_hub(tmp_path) as hub:
        me = await kitchen_table(hub)
        await play(me, "roll", "1")
        await me.ask(p.LastRound(), p.Notice)
        assert (await me.move("3")).moves == ("3", "bell")
        await play(me, "roll", "4", "2")
        assert await me.expect(p.Ended) == p.Ended((5, 40), (1,))


async def test_the_bell_rings_after_the_minutes_of_play_and_pauses_do_not_count(
    tmp_path, monkeypatch
):
    now = [0.0]
    monkeypatch.setattr("alea_server.hub.runner.monotonic", lambda: now[0])
    async with local_hub(tmp_path) as hub:
        me = await kitchen_table(hub, options={"minutes": 1})
        now[0] += 40
        await me.ask(p.Pause(True), p.Changed)
        now[0] += 1000
        assert (await me.ask(p.Pause(False), p.Changed)).played == 40
        code = me.code
    now[0] += 1000
    async with local_hub(tmp_path) as hub:
        me = await arrive(hub, "Red")
        assert (await me.ask(p.Join(code), p.Seated)).played == 40
        await play(me, "roll", "1")
        now[0] += 21
        assert (await me.move("3")).moves == ("3", "bell")
