import pytest
from msgspec import UNSET
from msgspec.structs import replace

from alea import protocol as p
from alea_server.hub.client import MAX_WAITING_REQUESTS
from alea_server.port import Visitor
from tests.server.harness import arrive, local_hub, server_hub


async def answers(client, request):
    """All that a request brings, up to the answer to the next."""
    await client.catch_up()
    first = len(client.events)
    client.send(request)
    client.send(p.AskLinkCode())
    while not isinstance(await client.next(), p.LinkCode):
        pass
    return client.events[first:-1]


@pytest.mark.parametrize("number", [0, 7])
@pytest.mark.parametrize(
    ("request_", "kinds"),
    [
        (p.AskTop(), [p.Top]),
        (p.SetPace(1), [p.Done]),
        (p.Open("centurion", bots=("random",), start=True), [p.Seated, p.Prompt, p.Done]),
        (p.Leave(), [p.Left, p.Done]),
        (p.Rename("You"), [p.Welcome, p.Done]),
        (p.Start(), [p.Refused]),
        (p.Open("centurian"), [p.Refused]),
    ],
)
async def test_exactly_one_event_bears_the_id_and_it_comes_last(tmp_path, request_, kinds, number):
    async with local_hub(tmp_path) as hub:
        events = await answers(await arrive(hub, "Me"), replace(request_, request_id=number))
    assert [type(event) for event in events] == kinds
    assert [event.request_id for event in events] == [UNSET] * (len(kinds) - 1) + [number]


async def test_a_request_with_no_id_gets_no_done_and_no_new_key(tmp_path):
    async with local_hub(tmp_path) as hub:
        me = await arrive(hub, "Me")
        assert await answers(me, p.SetPace(1)) == []
        (refused,) = await answers(me, p.Act("1", "roll"))
    assert refused.code is p.Refusal.NOT_SEATED
    assert p.encode(refused, as_json=True) == (
        b'{"type":"refused","code":"not_seated","reason":"You are not at a table."}\n'
    )


async def test_every_request_of_a_flood_is_answered_once(tmp_path):
    numbers = range(MAX_WAITING_REQUESTS + 5)
    async with local_hub(tmp_path) as hub:
        me = await arrive(hub, "Me")
        await me.catch_up()
        for number in numbers:
            me.send(p.SetPace(1, request_id=number))
        events = [await me.next() for _ in numbers]
    assert sorted(event.request_id for event in events) == list(numbers)
    assert [event.code for event in events if not isinstance(event, p.Done)] == ["too_fast"] * 5


async def test_a_refused_hello_bears_its_id_before_the_goodbye(tmp_path):
    async with server_hub(tmp_path) as hub:
        link = hub.connect(Visitor("anna"))
        link.send(p.Hello(p.VERSION + 1, request_id=1))
        refused, goodbye = await link.receive(), await link.receive()
    assert (refused.code, refused.request_id, goodbye.request_id) == ("version", 1, UNSET)
