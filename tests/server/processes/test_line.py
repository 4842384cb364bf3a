"""The socket between a worker and the hub, given what neither would send."""

import asyncio
import inspect
import json
import socket
from contextlib import asynccontextmanager, closing, suppress
from typing import get_args

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgpack import Timestamp

from alea import protocol as p
from alea_server.gateway.admission import Admission
from alea_server.gateway.config import ServerLimits
from alea_server.port import FAULT, HubPort, Visitor
from alea_server.processes import messages as m
from alea_server.processes.line import Line
from alea_server.processes.remote import Remote
from alea_server.processes.worker_requests import WorkerRequests
from tests.server.gateway.ssh.harness import serving
from tests.server.harness import arrive, seat_together, server_hub
from tests.terminal import until

NUMBERS = st.integers(0, 2)  # so that they often meet
ADDRESSES = st.sampled_from(["127.0.0.1", "::1", "", "no address"])
KEYS = st.none() | st.sampled_from(["", "key-eve"])
WORDS = st.text(max_size=4)
VISITORS = st.builds(Visitor, WORDS, KEYS, ADDRESSES, code=WORDS)
REQUESTS = st.binary(max_size=8) | st.sampled_from(
    [p.Hello(p.VERSION), p.QuickPlay("centurion"), p.Say("ave"), p.Leave()]
).map(m.encode_request)
QUESTIONS = st.one_of(
    st.builds(m.Connect, NUMBERS, ADDRESSES, KEYS, st.sampled_from(["", "a"]), st.booleans()),
    st.builds(m.BeginUpload, NUMBERS, ADDRESSES),
    st.builds(m.Admit, NUMBERS, NUMBERS, KEYS, NUMBERS),
    st.builds(m.TakeWebRequest, ADDRESSES),
    st.builds(
        m.CallHub,
        st.sampled_from([*m.HUB_CALLS, "close"]),
        st.lists(WORDS | VISITORS | KEYS, max_size=3),
    ),
)
MESSAGES = st.one_of(
    *[st.builds(m.Ask, NUMBERS, QUESTIONS)] * 4,
    *(st.builds(kind, NUMBERS) for kind in (m.Disconnect, m.Depart, m.CloseLink)),
    st.builds(m.Update, NUMBERS, WORDS, WORDS, WORDS),
    st.builds(m.OpenLink, NUMBERS, VISITORS),
    st.builds(m.Send, NUMBERS, REQUESTS),
)


def framed(message):
    data = msgspec.msgpack.encode(message)
    return len(data).to_bytes(4) + data


@st.composite
def streams(draw):
    """Messages in any order, perhaps with some bytes changed."""
    data = b"".join(map(framed, draw(st.lists(MESSAGES, max_size=20))))
    at = draw(st.integers(0, len(data)))
    return data[:at] + (junk := draw(st.just(b"") | st.binary(max_size=4))) + data[at + len(junk) :]


@asynccontextmanager
async def line_that_has(data):
    ours, theirs = socket.socketpair()
    with theirs, closing(await Line.open(ours)) as line:
        theirs.sendall(data)
        theirs.shutdown(socket.SHUT_WR)
        yield line


@given(streams())
async def test_whatever_a_worker_sends_others_play_on_and_nothing_stays_counted(
    tmp_path_factory, data
):
    async with server_hub(tmp_path_factory.mktemp("hub")) as hub, line_that_has(data) as line:
        limits = ServerLimits(logins=1, connections=1)
        ann, admission = await arrive(hub, "ann"), Admission(limits, hub.bans.notice)
        await seat_together(ann, seats=2)
        # The pool logs such an exception, and replaces the worker.
        ending = suppress(msgspec.MsgspecError, KeyError, ValueError)
        with ending, closing(WorkerRequests(line, hub, admission)) as requests:
            async for message in line.messages(m.FromWorker):
                await requests.take(message)
        await ann.move()
        await until(lambda: len(hub.lobby.clients) == 1)
        counts = [count for count in vars(admission).values() if isinstance(count, dict)]
        assert counts and not any(counts)


@given(st.binary(max_size=30), st.booleans())
async def test_a_worker_ends_or_goes_on_whatever_its_line_holds(junk, is_an_event):
    data = framed(m.Events([junk], [(1, 0)])) if is_an_event else junk
    async with line_that_has(data) as line:
        remote = Remote(line)
        link, question = (
            remote.hub.connect(Visitor("ann")),
            asyncio.create_task(remote.admission.take_web_request("::1")),
        )
        with suppress(msgspec.DecodeError):
            await remote.follow(line.messages(m.FromHub))
        assert "stopping" in await question
        if is_an_event:
            assert await link.receive() == p.Goodbye(FAULT)


def test_a_call_to_the_hub_takes_its_defaults_and_types_from_the_port():
    call = m.encode_call("is_returning", code="ABC", key=None)
    assert call == m.CallHub("is_returning", [None, "ABC"])
    assert m.encode_call("keep_pack", "visitor", "pack").arguments == ["visitor", "pack", ""]
    assert m.decode_arguments(m.CallHub("packs_of", [{"name": "ann"}])) == [Visitor("ann")]
    assert m.decode_result("packs_of", ["latin"]) == ("latin",)


def test_the_line_knows_every_coroutine_of_the_port_and_every_message():
    port = {name for name, it in vars(HubPort).items() if inspect.iscoroutinefunction(it)}
    assert set(m.HUB_CALLS) == port
    known = {*get_args(m.FromHub), *get_args(m.FromWorker), *get_args(m.Question)}
    assert known == set(m.Begin.__base__.__subclasses__())


@pytest.mark.parametrize(
    ("request_", "answer"),
    [
        ({"type": "say", "text": "half an emoji \ud83d"}, "done"),
        ({"type": "set_pace", "seconds": float("nan")}, "refused"),
        ({"type": "open", "game": "centurion", "options": {"target": 10**30}}, "refused"),
        ({"type": "remember", "settings": {"theme": "\ud83d"}}, "refused"),
    ],
)
async def test_what_only_json_can_hold_crosses_to_the_hub(request_, answer, caplog):
    caplog.set_level("WARNING", "alea")
    async with serving() as server:
        ssh = await server.connect("ann")
        async with ssh.create_process(subsystem="alea") as session:
            for line in ({"type": "hello", "version": 1}, request_ | {"request_id": 10**20}):
                session.stdin.write(json.dumps(line) + "\n")
            while "request_id" not in (event := json.loads(await session.stdout.readline())):
                pass
    assert (event["type"], event["request_id"], caplog.text) == (answer, 10**20, "")


async def test_what_only_msgpack_can_hold_is_refused():
    async with serving() as server:
        ann = await arrive(server.gateway.hub, "ann")
        for value in (b"dark", Timestamp(1)):
            assert await ann.refusal(p.Remember({"theme": value})) == p.Refusal.INVALID


async def test_readers_of_one_event_share_one_object():
    async with serving() as server:
        ann, bob = [await arrive(server.gateway.hub, name) for name in ("ann", "bob")]
        ann.send(p.Say("Ave"))
        assert await ann.expect(p.Said) is await bob.expect(p.Said)
