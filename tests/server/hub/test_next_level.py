"""A rematch against other bots."""

import pytest
from msgspec.structs import replace

from alea import protocol as p
from alea.quiz import builtin_pack
from tests.server.harness import arrive, seat_together, server_hub


@pytest.mark.parametrize("clock", [45, p.DAY])
async def test_it_starts_at_once_on_all_the_old_terms(tmp_path, clock):
    async with server_hub(tmp_path, packs={"rome": builtin_pack()}) as hub:
        anna = await arrive(hub, "Anna")
        terms = {"private": True, "clock": clock, "quiz": "rome", "rated": False}
        await anna.ask(p.Open("dado-romano", bots=("easy",), start=True, **terms), p.Seated)
        old = hub.tables.live[anna.code].table.saved.config
        await anna.ask(p.Resign(), p.Ended)
        table = (await anna.ask(p.Rematch(("medium",)), p.Seated)).table
        assert table.status == "playing" and [seat.bot for seat in table.seats] == ["", "medium"]
        assert hub.tables.live[anna.code].table.saved.config == replace(old, bots=("medium",))


@pytest.mark.parametrize(
    ("bot", "code"), [("nosuch", "invalid"), ("py:a.py:b", "forbidden"), ("Cato=easy", "forbidden")]
)
async def test_its_bots_are_checked_as_those_of_a_new_table(tmp_path, bot, code):
    async with server_hub(tmp_path) as hub:
        anna = await arrive(hub, "Anna")
        await anna.ask(p.Open("centurion", start=True), p.Seated)
        await anna.ask(p.Resign(), p.Ended)
        assert await anna.refusal(p.Rematch((bot,))) == code


async def test_nobody_changes_the_bots_of_a_table_with_other_people(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna = await arrive(hub, "Anna")
        await seat_together(anna, await arrive(hub, "Ben"))
        await anna.ask(p.Resign(), p.Ended)
        assert await anna.refusal(p.Rematch(("easy",))) == "invalid"
