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
        assert tuple(client.view.moves) == record.moves
    assert not cleo.heard(p.Prompt)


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
        straight = me.view.moves
        code = (await me.ask(seeded, p.Seated)).table.code
    for _ in range(5):
        async with local_hub(tmp_path) as hub:
            me = await arrive(hub, "Me")
            await me.ask(p.Join(code), p.Seated)
            await me.move()
    assert len(me.view.moves) > 8
    assert me.view.moves == straight[: len(me.view.moves)]


async def test_a_bot_waits_for_the_pace_until_the_player_hurries_it(tmp_path):
    async with local_hub(tmp_path) as hub:
        me = await arrive(hub, "Me")
        me.send(p.SetPace(5))
        await me.ask(p.Open("centurion", seats=6, bots=("random",), start=True), p.Seated)
        await me.move("roll")
        await me.move()
        await me.catch_up()
        assert (me.view.state.to_move, len(me.view.moves)) == (1, 3)
        await me.ask(p.Hurry(), p.Prompt)  # At the pace, five bots would take 40 s or more.


async def test_a_bot_that_fails_is_replaced_and_everybody_is_told(tmp_path):
    (tmp_path / "bad.py").write_text("def choose(prompt):\n    raise ValueError('oops')\n")
    async with local_hub(tmp_path) as hub:
        me = await arrive(hub, "Me")
        bots = (f"py:{tmp_path / 'bad.py'}:choose",)
        await me.ask(p.Open("centurion", {"target": 20}, bots=bots, start=True), p.Seated)
        await me.play_to_end()
    assert me.view.table.seats[1].label == "Livia (py)"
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


async def test_two_who_ask_for_a_rematch_at_once_come_to_one_table(tmp_path):
    async with server_hub(tmp_path) as hub:
        both = await arrive(hub, "anna"), await arrive(hub, "ben")
        await seat_together(*both, options={"target": 10})
        await asyncio.gather(*(client.play_to_end() for client in both))
        first, second = await asyncio.gather(*(c.ask(p.Rematch(), p.Seated) for c in both))
    assert first.table.code == second.table.code


async def test_a_seed_fixes_the_choices_of_an_authors_bot(tmp_path):
    (tmp_path / "mine.py").write_text(
        "import random\n"
        f"log = open({str(tmp_path / 'drawn')!r}, 'w')\n"
        "def choose(prompt):\n"
        "    print(random.random(), file=log, flush=True)\n"
        "    return prompt.legal[-1]\n"
    )
    bots, drawn = (f"py:{tmp_path / 'mine.py'}:choose",), []
    for seed in (1, 1, 2):
        async with local_hub(tmp_path) as hub:
            me = await arrive(hub, "Me")
            await me.ask(p.Open("centurion", bots=bots, seed=seed, start=True), p.Seated)
            await me.move("roll")
            await me.move()
            await me.prompt()
        drawn.append((tmp_path / "drawn").read_text().split()[0])
    assert drawn[0] == drawn[1] != drawn[2]
