"""Keeps a request that crosses an acceptance from giving up a game that its sender has not seen.

A live challenge seats its sender at a moment that another player chooses. So a client that is on
its way elsewhere is not called to the table, and one that has just been called goes nowhere.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import inf

from alea import protocol as p
from alea.protocol import Refusal
from alea_server import clock
from alea_server.errors import RefusalError
from alea_server.hub.client import Client

SECONDS_TO_NOTICE = 3

# Each of these takes a client from its table, or gives up the game there.
_WayOut = (
    p.Challenge
    | p.Join
    | p.Leave
    | p.Open
    | p.OpenClass
    | p.OpenEvent
    | p.QuickPlay
    | p.Rematch
    | p.Resign
    | p.Watch
)


@contextmanager
def handling(client: Client, request: p.Request) -> Iterator[None]:
    """Notes a client that is on its way elsewhere. Raises RefusalError if it was just called."""
    is_way_out = isinstance(request, _WayOut)
    if is_way_out and clock.now() < client.stays_until:
        raise RefusalError(Refusal.NOT_NOW, "Your challenge has just been accepted.")
    client.is_on_its_way = is_way_out
    try:
        yield
    finally:
        client.is_on_its_way = False


@contextmanager
def calling(senders: Sequence[Client]) -> Iterator[None]:
    """Holds these clients while they are seated, and then until they can have seen their game."""
    for sender in senders:
        sender.stays_until = inf
    try:
        yield
    finally:
        for sender in senders:
            sender.stays_until = clock.now() + SECONDS_TO_NOTICE if sender.table else 0
