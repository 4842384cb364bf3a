import asyncio

import pytest

from alea import protocol as p
from alea.games import GAMES
from alea.records import read_records
from alea_server.port import Visitor
from tests.server.harness import SHORT, arrive, local_hub, seat_together, server_hub


@pytest.mark.parametrize("game", GAMES)
async def test_two_people_a_bot_and_a_watcher_see_the_game_that_is_stored(tmp_path, game):
    async with server_hub(tmp_path) as hub:
        anna, ben, cleo = [await arrive(hub, name) for name in ("anna", "ben", "cleo")]
        await seat_together(anna, ben, game=game, options=SHORT.get(game, {}), seats=3)
        await cleo.ask(p.Watch(anna.code), p.Seated)
        ends = await asyncio.gather(*(client.play_to_end() for client in (anna, ben, cleo)))
        (record,) = read_records((await ben.ask(p.AskRecord(ben.code), p.RecordText)).text)
    assert record.players == ("anna", "ben", "Livia (random)")
    assert set(ends) == {p.Ended(record.state.scores, record.game.winners(record.state))}
    for client in (anna, ben, cleo):
        assert tuple(client.sitting.moves) == record.moves
    assert not cleo.heard(p.Prompt)


async def test_an_illegal_stale_or_misplaced_action_is_refused_and_changes_nothing(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben, cleo = [await arrive(hub, name) for name in ("anna", "ben", "cleo")]
        await seat_together(anna, ben)
        prompt = await anna.prompt()
        assert await anna.refusal(p.Act(prompt.id, "stop:39")) == "illegal"
        assert await anna.refusal(p.Act(prompt.id, "X")) == "illegal"
        assert await anna.refusal(p.Act("made-up", "roll")) == "stale"
        assert await ben.refusal(p.Act(prompt.id, "roll")) == "out_of_turn"
        assert await cleo.refusal(p.Act(prompt.id, "roll")) == "not_seated"
        assert anna.sitting.moves == []
        moved = await anna.move("roll")
        assert await anna.refusal(p.Act(prompt.id, "roll")) == "stale"
        assert anna.sitting.moves == list(moved.moves)
        assert len(moved.moves) == 2


async def test_a_prompt_shows_the_position_to_a_bot_with_no_rules(tmp_path):
    async with local_hub(tmp_path) as hub:
        me = await arrive(hub, "Me")
        await me.ask(p.Open("centurion", manual_dice=True, bots=("random",), start=True), p.Seated)
        for move in ("roll", "I", "roll", "X"):
            await me.move(move)
        prompt = await me.prompt()
    assert (prompt.seat, prompt.legal) == (0, ("roll", "stop:9"))
    assert prompt.view == {"scores": [0, 0], "hand": "IX", "readings": [9], "finished": [False] * 2}


@pytest.mark.parametrize(
    "terms",
    [
        {"seed": 1},
        {"seed": 0},
        {"manual_dice": True},
        {"friends": ("ben",)},
        {"quiz": __file__},
        {"bots": ("py:mine.py:choose",)},
        {"bots": ("random", " EXEC:true")},
    ],
)
async def test_a_server_refuses_what_only_the_owner_of_a_machine_may_ask(tmp_path, terms):
    async with server_hub(tmp_path) as hub:
        anna = await arrive(hub, "anna")
        assert await anna.refusal(p.Open("dado-romano", seats=3, **terms)) == "forbidden"
        assert not hub.tables.live


@pytest.mark.parametrize(
    "ruling", [p.Undo(), p.Pause(True), p.LastRound(), p.Verdict(True), p.Replace()]
)
async def test_a_server_has_no_referee(tmp_path, ruling):
    async with server_hub(tmp_path) as hub:
        anna = await arrive(hub, "anna")
        await seat_together(anna, game="dado-romano", seats=2)
        assert await anna.refusal(ruling) == "forbidden"


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        (p.Open("centurian"), "did you mean centurion"),
        (p.Open("lotto", {"patern": "row"}), "did you mean pattern"),
        (p.Open("lotto", seats=7), "2 to 6 players"),
        (p.Open("lotto", bots=("randon",)), "did you mean random"),
        (p.Open("lotto", clock=-1), "1 to 600 seconds"),
        (p.Open("lotto", friends=("a", "b")), "too few"),
        (p.Open("lotto", friends=("ME",)), "name of their own"),
        (p.Open("dado-romano", bots=("random",), quiz="gone.csv"), "gone.csv"),
        (p.SetPace(float("nan")), "from 0 to 5"),
    ],
)
async def test_a_mistake_is_refused_with_its_cause(tmp_path, request_, cause):
    async with local_hub(tmp_path) as hub:
        assert cause in (await (await arrive(hub, "Me")).ask(request_, p.Refused)).reason


@pytest.mark.parametrize("first", [p.Hello(p.VERSION + 1), p.Open("lotto")])
async def test_a_client_that_begins_wrongly_is_told_and_sent_away(tmp_path, first):
    async with server_hub(tmp_path) as hub:
        link = hub.connect(Visitor("anna"))
        link.send(first)
        assert isinstance(await link.receive(), p.Refused)
        assert isinstance(await link.receive(), p.Goodbye)


async def test_a_seeded_game_is_the_same_if_it_is_put_away_after_every_move(tmp_path):
    seeded = p.Open("centurion", {"target": 40}, bots=("random",), seed=7, start=True)
    async with local_hub(tmp_path) as hub:
        me = await arrive(hub, "Me")
        await me.ask(seeded, p.Seated)
        await me.play_to_end()
        straight = me.sitting.moves
        code = (await me.ask(seeded, p.Seated)).table.code
    for _ in range(5):
        async with local_hub(tmp_path) as hub:
            me = await arrive(hub, "Me")
            await me.ask(p.Join(code), p.Seated)
            await me.move()
    assert len(me.sitting.moves) > 8
    assert me.sitting.moves == straight[: len(me.sitting.moves)]


async def test_a_bot_waits_for_the_pace_until_the_player_hurries_it(tmp_path):
    async with local_hub(tmp_path) as hub:
        me = await arrive(hub, "Me")
        me.send(p.SetPace(5))
        await me.ask(p.Open("centurion", seats=6, bots=("random",), start=True), p.Seated)
        await me.move("roll")
        await me.move()
        await me.catch_up()
        assert (me.sitting.state.to_move, len(me.sitting.moves)) == (1, 3)
        await me.ask(p.Hurry(), p.Prompt)  # At the pace, five bots would take 40 s or more.


async def test_a_bot_that_fails_is_replaced_and_everybody_is_told(tmp_path):
    (tmp_path / "bad.py").write_text("def choose(prompt):\n    raise ValueError('oops')\n")
    async with local_hub(tmp_path) as hub:
        me = await arrive(hub, "Me")
        bots = (f"py:{tmp_path / 'bad.py'}:choose",)
        await me.ask(p.Open("centurion", {"target": 20}, bots=bots, start=True), p.Seated)
        await me.play_to_end()
    assert me.sitting.table.seats[1].label == "Livia (py)"
    assert "failed" in me.heard(p.Notice)[0].text


async def test_a_rematch_starts_when_both_have_asked_and_the_other_begins(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben = await arrive(hub, "anna"), await arrive(hub, "ben")
        await seat_together(anna, ben, options={"target": 10})
        assert await anna.refusal(p.Rematch()) == "not_now"
        await asyncio.gather(anna.play_to_end(), ben.play_to_end())
        assert (await anna.ask(p.Rematch(), p.Seated)).table.status == "open"
        assert "rematch" in (await ben.expect(p.Notice)).text
        seated = await ben.ask(p.Rematch(), p.Seated)
    assert (seated.table.status, seated.table.code, seated.mine) == ("playing", anna.code, (0,))
    assert seated.table.options["target"] == 10


async def test_a_rematch_against_bots_starts_at_once(tmp_path):
    async with local_hub(tmp_path) as hub:
        me = await arrive(hub, "Me")
        await seat_together(me, options={"target": 10}, seats=3, bots=("random", "ev"))
        await me.play_to_end()
        table = (await me.ask(p.Rematch(), p.Seated)).table
    assert (table.status, [seat.bot for seat in table.seats]) == ("playing", ["", "random", "ev"])


async def test_a_rematch_that_nobody_took_up_leaves_no_saved_game(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben = await arrive(hub, "anna"), await arrive(hub, "ben")
        await seat_together(anna, ben, options={"target": 10})
        await asyncio.gather(anna.play_to_end(), ben.play_to_end())
        await anna.ask(p.Rematch(), p.Seated)
        await anna.ask(p.Leave(), p.Left)
        assert (await ben.ask(p.AskGames(finished=False), p.Games)).games == ()
