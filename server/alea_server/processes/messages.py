"""What a worker and the hub's process say to each other.

The worker numbers its connections, visits, links and questions. Requests and events of the protocol
travel inside as JSON, so that one which cannot be read ends one link and not the line.
"""

import inspect
import json
from functools import reduce
from operator import or_
from typing import Any

import msgspec

from alea.protocol import Event, Request
from alea_server.gateway.load import LoadReport
from alea_server.port import HubPort, Visitor
from alea_server.processes.setup import Setup

_ANY_REQUEST: Any = reduce(or_, Request.__subclasses__())
# `convert` studies a bare union anew at each call, but a struct's fields only once.
_ONE_REQUEST: Any = msgspec.defstruct("OneRequest", [("request", _ANY_REQUEST)], array_like=True)
_EVENTS = msgspec.json.Decoder(reduce(or_, Event.__subclasses__()))

# Each coroutine of HubPort is a call that a worker can make, and its signature says how.
HUB_CALLS = {
    name: inspect.signature(method, eval_str=True)
    for name, method in inspect.getmembers(HubPort, inspect.iscoroutinefunction)
}


class _Message(msgspec.Struct, tag=True, array_like=True):
    pass


# From a worker: questions


class Connect(_Message):
    connection: int
    address: str
    key: str | None
    page: str
    is_self_check: bool


class BeginUpload(_Message):
    connection: int
    address: str


class Admit(_Message):
    visit: int
    connection: int
    key: str | None
    sessions: int


class TakeWebRequest(_Message):
    address: str


class CallHub(_Message):
    method: str
    arguments: list[Any]


Question = Connect | BeginUpload | Admit | TakeWebRequest | CallHub


class Ask(_Message):
    number: int
    question: Question


# From a worker: the rest


class Disconnect(_Message):
    connection: int


class Update(_Message):
    visit: int
    mode: str
    name: str
    table: str


class Depart(_Message):
    visit: int


class OpenLink(_Message):
    link: int
    visitor: Visitor


class Send(_Message):
    link: int
    request: bytes


class Excuse(_Message):
    link: int


class Silence(_Message):
    link: int


class CloseLink(_Message):
    link: int


class Alive(_Message):
    """A worker sends this each second, from when it can take connections."""

    load: LoadReport


class Pong(_Message):
    """This answers the oldest Ping that has had no answer."""


class Taken(_Message):
    """The oldest socket that was on its way has arrived, so the hub's process can close its own."""


class Started(_Message):
    failure: str = ""  # why it cannot serve


_OfVisitors = Ask | Disconnect | Update | Depart | OpenLink | Send | Excuse | Silence | CloseLink
FromWorker = _OfVisitors | Alive | Pong | Taken | Started


# From the hub's process


class Begin(_Message):
    release: str  # of Alea, as the hub's process started
    setup: Setup
    checks_itself: bool


class Answer(_Message):
    number: int
    value: Any = None
    error: str | None = None


class Events(_Message):
    """An event for many crosses once, and its readers share one object."""

    events: list[bytes]
    deliveries: list[tuple[int, int]]  # a link, and a place in `events`


class HangUp(_Message):
    connection: int
    reason: str


class EndVisit(_Message):
    visit: int
    reason: str


class Ping(_Message):
    """This asks whether the worker is awake, before it is passed a socket."""


FromHub = Begin | Answer | Events | HangUp | EndVisit | Ping


def encode_call(method: str, /, *arguments: object, **named: object) -> CallHub:
    """Puts a call's arguments in the order of its signature, with the defaults filled in."""
    call = HUB_CALLS[method].bind("self", *arguments, **named)
    call.apply_defaults()
    _self, *values = call.args
    return CallHub(method, values)


def decode_arguments(call: CallHub) -> list[Any]:
    """Gives each argument the type that HubPort declares. Raises if the call does not fit."""
    _self, *parameters = HUB_CALLS[call.method].parameters.values()
    return [
        msgspec.convert(argument, parameter.annotation)
        for argument, parameter in zip(call.arguments, parameters, strict=True)
    ]


def decode_result(method: str, result: object) -> Any:
    return msgspec.convert(result, HUB_CALLS[method].return_annotation)


def encode_request(request: Request) -> bytes:
    """Encodes with `json`, which writes all that a client's JSON can hold, like half an emoji."""
    return json.dumps(msgspec.to_builtins(request, builtin_types=[bytes])).encode()


def decode_request(data: bytes) -> Request:
    request: Request = msgspec.convert([json.loads(data)], _ONE_REQUEST).request
    return request


def decode_event(data: bytes) -> Event:
    event: Event = _EVENTS.decode(data)
    return event
