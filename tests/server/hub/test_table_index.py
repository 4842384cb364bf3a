from alea import protocol as p
from tests.server.harness import arrive, server_hub


async def test_the_index_follows_a_table_from_its_opening_until_it_is_put_away(tmp_path):
    async with server_hub(tmp_path) as hub:
        index = hub.tables.index
        anna = await arrive(hub, "anna", address="192.0.2.1")
        ben = await arrive(hub, "ben", address="192.0.2.2")
        await anna.ask(p.Open("centurion", request_id=1), p.Done)
        table = [anna.code]
        assert index.open_to_anybody() == index.hosted_from("192.0.2.1") == table

        await ben.ask(p.QuickPlay(request_id=1), p.Done)
        assert index.with_seat_of(ben.link.account.id) == table
        await anna.ask(p.Start(request_id=2), p.Done)
        assert index.open_to_anybody() == index.hosted_from("192.0.2.2") == []

        await anna.ask(p.Leave(), p.Left)
        assert (index.hosted_from("192.0.2.1"), index.hosted_from("192.0.2.2")) == ([], table)
        assert index.with_seat_of(anna.link.account.id) == table  # Her seat is kept.

        await ben.ask(p.Leave(), p.Left)
        assert index.with_seat_of(anna.link.account.id) == index.unattended() == []
        assert index.hosted_from("192.0.2.2") == []
