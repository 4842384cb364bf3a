"""Nobody uses up another's room."""

import pytest

from alea import protocol as p
from alea.errors import AleaError
from alea_server.port import Visitor
from tests.server.harness import arrive, server_hub
from tests.server.hub.test_classes import enrol, open_class
from tests.server.hub.test_uploaded_packs import pack

SCHOOL = "192.0.2.1"


@pytest.fixture(autouse=True)
def seconds(monkeypatch):
    """The clock stands still until a test adds to this."""
    passed = [0]
    monkeypatch.setattr("alea_server.clock.steady", lambda: sum(passed))
    monkeypatch.setattr("alea_server.clock.now", lambda: 1_800_000_000 + sum(passed))
    return passed


async def test_the_typos_of_a_class_lock_out_no_pupil(tmp_path):
    async with server_hub(tmp_path) as hub:
        _, code = await open_class(hub)
        for number in range(40):
            typist = await arrive(hub, f"typist{number}", address=SCHOOL)
            refusals = [await typist.refusal(p.Join("22222")) for _ in range(3)]
        assert refusals == ["too_fast"] * 3  # Guessing is still slowed.
        assert (await enrol(hub, code, "Ann")).heard(p.Attending)[-1].name == "Ann"


async def test_one_players_packs_leave_room_and_an_address_has_room_again_next_day(
    tmp_path, seconds
):
    async def send(name, number):
        large = pack(str(number), "x" * 990_000)
        await hub.keep_pack(Visitor(name, f"key-{name}", SCHOOL), large)

    async with server_hub(tmp_path) as hub:
        for number in range(3):
            await send("eve", number)
        with pytest.raises(AleaError, match="Your packs may take 3 MB"):
            await send("eve", 3)
        for number in range(7):
            await send(f"teacher{number}", 0)
        with pytest.raises(AleaError, match="tomorrow"):
            await send("late", 0)
        seconds.append(p.DAY + 1)
        await send("late", 0)


async def test_a_player_and_an_address_store_only_so_many_moves_a_day(tmp_path, seconds):
    practice = p.Open("centurion", {"target": 10}, start=True, moves=("roll", "I"))
    limits = {"moves_per_day": 200, "moves_per_day_per_address": 500}
    async with server_hub(tmp_path, requests_per_second=10_000, **limits) as hub:
        eve, ann, bob = [await arrive(hub, name, address=SCHOOL) for name in ("eve", "ann", "bob")]
        for client in (eve, eve, ann, ann, bob):  # Each counts as 102.
            await client.ask(practice, p.Seated)
        assert (await eve.ask(practice, p.Refused)).reason.startswith("You have played all")
        assert (await bob.ask(practice, p.Refused)).reason.startswith("Your address has")
        await (await arrive(hub, "far", address="192.0.2.2")).ask(practice, p.Seated)
        await eve.move()  # A game under way goes on.
        seconds.append(p.DAY / 2)
        await eve.ask(practice, p.Seated)
