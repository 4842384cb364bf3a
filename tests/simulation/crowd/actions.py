"""The list of what can happen in a step. `@action` adds to it."""

from collections.abc import Callable
from typing import NamedTuple


class Action(NamedTuple):
    run: Callable
    weight: float
    by: Callable | None
    when: Callable
    races: bool


ACTIONS = []


def action(weight, by=None, when=lambda world: True, races=False):
    """Adds a coroutine that takes the world and, with `by`, a client for which that is true.

    It is chosen only `when` the world suits it.
    One that `races` may run at the same moment as another, or as a crash.
    """

    def register(run):
        ACTIONS.append(Action(run, weight, by, when, races))
        return run

    return register


def anybody(client):
    return True


def outside_class(client):
    return not client.is_in_class


def has_key(client):
    return client.visitor.key and not client.is_bot


def is_playing(client):
    return client.mine and client.table.status == "playing" and not client.is_in_class


def is_free(client):
    return not (client.is_in_class or client.event or is_playing(client))
