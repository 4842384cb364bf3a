import asyncio

import pytest

from alea import protocol as p
from alea.errors import AleaError
from alea.quiz import Item, Pack
from alea_server.port import Visitor
from tests.server.harness import arrive, seat_together, server_hub
from tests.server.hub.test_classes import enrol, open_class, order

ANN, BOB = Visitor("Ann", "key-Ann"), Visitor("Bob", "key-Bob")


def pack(name="rome", text="Which river?"):
    return Pack(name, (Item("question", text, ("Tiber",), ("Po",)),))


def table(quiz):
    return p.Open("dado-romano", {"rounds": 30}, bots=("random",), start=True, quiz=quiz)


async def first_question(client):
    """A quarter of the pairs ask something. A game without one is followed by another."""
    while True:
        await client.ask(table("rome"), p.Seated)
        while isinstance(event := await client.expect((p.Prompt, p.Asked, p.Ended)), p.Prompt):
            if "answer" in event.legal:
                return client.view.asked
            client.send(p.Act(event.id, event.legal[0]))
        if isinstance(event, p.Asked):
            return event


async def test_a_game_keeps_its_pack_across_a_restart_until_that_is_removed(tmp_path):
    async with server_hub(tmp_path) as hub:
        ann = await arrive(hub, "Ann")
        await hub.keep_pack(ANN, pack())
        assert (await ann.expect(p.Welcome)).packs == ("rome",)
        assert (await first_question(ann)).text == "Which river?"
    async with server_hub(tmp_path) as hub:
        again = await arrive(hub, "Ann")
        assert (await again.ask(p.Join(ann.code), p.Asked)).text == "Which river?"
        await hub.remove_pack(ANN, "rome")
        assert (await again.expect(p.Welcome)).packs == ()
    async with server_hub(tmp_path) as hub:
        again = await arrive(hub, "Ann")
        assert len((await again.ask(p.Join(ann.code), p.Asked)).choices) == 4


async def test_nobody_else_can_choose_or_remove_it(tmp_path):
    async with server_hub(tmp_path) as hub:
        await hub.keep_pack(ANN, pack())
        bob = await arrive(hub, "Bob")
        await hub.remove_pack(BOB, "rome")
        assert (await hub.packs_of(ANN), await hub.packs_of(BOB)) == (("rome",), ())
        for name in ("rome", "/1"):
            assert "no quiz pack" in (await bob.ask(table(name), p.Refused)).reason


async def test_it_follows_a_linked_key_and_goes_with_the_account(tmp_path):
    async with server_hub(tmp_path) as hub:
        await hub.keep_pack(ANN, pack())
        ann, bob = await arrive(hub, "Ann"), await arrive(hub, "Bob")
        code = (await bob.ask(p.AskLinkCode(), p.LinkCode)).code
        assert "gives your account to Bob" in (await ann.ask(p.Join(code), p.Refused)).reason
        assert await hub.packs_of(BOB) == ()
        await ann.ask(p.AskLinkCode(), p.LinkCode)  # She means it after all.
        assert (await ann.ask(p.Join(code), p.Welcome)).packs == ("rome",)
        await hub.delete_account(await hub.accounts.named("Bob"))
        assert not await hub.store.run(lambda db: db.execute("SELECT 1 FROM packs").fetchall())


async def test_limits_of_count_and_room(tmp_path):
    async with server_hub(tmp_path, packs_per_player=1, packs_mb=1) as hub:
        for _ in range(2):  # The second takes the first's place.
            await hub.keep_pack(ANN, pack(text="x" * 600_000))
        with pytest.raises(AleaError, match="limit of packs"):
            await hub.keep_pack(ANN, pack("gaul"))
        with pytest.raises(AleaError, match="no room"):
            await hub.keep_pack(BOB, pack(text="x" * 600_000))


@pytest.mark.parametrize(("owner_stays", "quiz"), [(True, "/1"), (False, "")])
async def test_a_rematch_has_it_only_with_its_owner(tmp_path, owner_stays, quiz):
    async with server_hub(tmp_path) as hub:
        await hub.keep_pack(ANN, pack())
        ann, bob = await arrive(hub, "Ann"), await arrive(hub, "Bob")
        await seat_together(ann, bob, options={"target": 10}, quiz="rome")
        await asyncio.gather(ann.play_to_end(), bob.play_to_end())
        if not owner_stays:
            await ann.ask(p.Leave(), p.Left)
        code = (await bob.ask(p.Rematch(), p.Seated)).table.code
        assert hub.tables.live[code].table.saved.config.quiz == quiz


async def test_new_accounts_give_an_address_no_more_room(tmp_path):
    large = pack(text="x" * 600_000)
    async with server_hub(tmp_path, packs_mb_per_address=1) as hub:
        await hub.keep_pack(Visitor("Ann", "key-1", "192.0.2.1"), large)
        with pytest.raises(AleaError, match="Your address"):
            await hub.keep_pack(Visitor("Ann", "key-2", "192.0.2.1"), large)
        await hub.keep_pack(Visitor("Ann", "key-2", "192.0.2.2"), large)


async def test_an_upload_that_a_class_refuses_replaces_no_pack(tmp_path):
    async with server_hub(tmp_path) as hub:
        magistra = Visitor("magistra", "key-magistra")
        teacher, code = await open_class(hub)
        await hub.keep_pack(magistra, pack(), code)
        await enrol(hub, code, "Ann")
        await order(teacher, p.Start)
        others = (await (await arrive(hub, "Bob")).ask(p.OpenClass("lotto"), p.Teaching)).code
        for class_code, cause in ((others, "teacher"), ("22222", "event or class")):
            with pytest.raises(AleaError, match=cause):
                await hub.keep_pack(magistra, pack(text="Which sea?"), class_code)
        assert (await first_question(await arrive(hub, "magistra"))).text == "Which river?"
