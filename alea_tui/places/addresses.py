"""The places' addresses, for links, for a reload, and for Back and Forward.

An address is that of the current place, and then that of the place on top of it, as in
`/join/K7QM2X/rules/lotto`. Anybody can send one, so following it costs nothing: it takes no new
seat among people, and gives none up without the usual question.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeGuard
from urllib.parse import unquote

from alea import protocol as p
from alea.client.phrases import sentence
from alea.client.private_codes import looks_private
from alea.errors import AleaError
from alea.games import find_game
from alea.ladder import as_offered
from alea_tui.client.session import GoodbyeError, Session
from alea_tui.places.account import AccountPlace, GuestCodePlace, SignOutPlace
from alea_tui.places.actions import Effect, GoTo, Tell, Tone
from alea_tui.places.classroom.classes import ClassesPlace, ClassForm
from alea_tui.places.course.courses import way_to_learn
from alea_tui.places.events.entrance import (
    GROUP_CODE,
    EventInvitationPlace,
    find_event,
    way_back_into,
)
from alea_tui.places.events.listing import EventForm, EventsPlace
from alea_tui.places.games import PastPlace, SavedPlace, review_by_code
from alea_tui.places.invitation import InvitationPlace
from alea_tui.places.leaderboards import LeaderboardPlace
from alea_tui.places.new_game.table_form import TableForm
from alea_tui.places.people import PeoplePlace
from alea_tui.places.place import Place
from alea_tui.places.player import look_at_player
from alea_tui.places.rules import show_rules
from alea_tui.places.settings import SettingsPlace
from alea_tui.places.training import DailyPlace, ProgressPlace

_OVER_THE_LOBBY = {
    AccountPlace.address: GoTo(AccountPlace),
    ClassesPlace.address: GoTo(ClassesPlace),
    ClassForm.address: GoTo(ClassForm),
    DailyPlace.address: GoTo(DailyPlace),
    EventForm.address: GoTo(EventForm),
    EventsPlace.address: GoTo(EventsPlace),
    LeaderboardPlace.address: GoTo(LeaderboardPlace),
    PastPlace.address: GoTo(PastPlace),
    PeoplePlace.address: GoTo(PeoplePlace),
    ProgressPlace.address: GoTo(ProgressPlace, at_once=True),
    SavedPlace.address: GoTo(SavedPlace),
    TableForm.address: GoTo(TableForm),
}
_BY_ACTION = ("review", "report", "qr", "standings")  # Each names the action that opens it.
# These show a private code, so no link opens them. Their addresses only give Back a step to take.
_ONLY_BY_HAND = (GuestCodePlace.address, SignOutPlace.address)
_OVER_ANY = "|".join(
    (
        *_OVER_THE_LOBBY,
        *_BY_ACTION,
        *_ONLY_BY_HAND,
        "settings",
        r"(?:rules|review)/[\w-]+",
        "player/[^/]+",
        r"learn(?:/[\w-]+){0,2}",
    )
)
_ADDRESS = re.compile(rf"(?:/(join|watch|play)/([\w-]+))?(?:/({_OVER_ANY}))?/?", re.ASCII)


class Address(NamedTuple):
    verb: str = ""  # join, watch or play; empty for the lobby
    word: str = ""  # the code or the game
    over: str = ""

    @classmethod
    def parse(cls, path: str) -> "Address":
        """Takes a path that is no address for the lobby's."""
        found = _ADDRESS.fullmatch(path)
        return cls(*found.groups("")) if found else cls()

    @property
    def current(self) -> str:
        return f"{self.verb}/{self.word}" if self.verb else ""

    @property
    def is_of_group(self) -> bool:
        return self.verb in ("join", "watch") and len(self.word) == GROUP_CODE


def leads_to_group(opening: p.Request | None) -> TypeGuard[p.Join]:
    return isinstance(opening, p.Join) and len(opening.code) == GROUP_CODE


def is_address(path: str) -> bool:
    return _ADDRESS.fullmatch(path) is not None


def address_of(places: Sequence[Place]) -> str:
    """A place with no address of its own, such as a puzzle, has that of the one below it."""
    current, *others = places
    top = [place.address for place in others if place.address][-1:]
    return "/" + "/".join(filter(None, (current.address, *top)))


def places_over(path: str, places: Sequence[Place]) -> int:
    """Counts the places that lie over the one with this address. It is 0 if none has it."""
    for count in range(1, len(places)):
        if address_of(places[:-count]) == path:
            return count
    return 0


async def go_towards(session: Session, address: Address) -> Callable[[Place], Effect]:
    """From the lobby, goes to the table, class or event of an address, if it has one.

    Returns a function that gives what is left to be done, at the place that is then current.
    """
    try:
        invitation = await _enter(session, address)
    except GoodbyeError:
        raise
    except AleaError as error:
        if address.is_of_group and address.verb == "join":  # A pupil is never led to the lobby.
            raise
        complaint = Tell(sentence(str(error)), Tone.BAD)
        return lambda current: complaint
    return lambda current: invitation or way_over(current, address.over)


async def _enter(session: Session, address: Address) -> GoTo | None:
    """Returns the way to an invitation, if the address is of a table where the player is not."""
    verb, code = address.verb, address.word
    if verb == "play":
        game = find_game(address.word)
        bots = (as_offered(game.name, p.DEFAULT_BOT),)
        await session.ask(p.Open(game.name, bots=bots, start=True))
    elif verb and looks_private(code) and not session.state.welcome.guest_code:
        raise AleaError(
            "that link would join this browser's account with another. "
            "If the code is your own, type it under Join"
        )
    elif address.is_of_group:
        return await _enter_group(session, address)
    elif verb == "join" and looks_private(code):
        await session.ask(p.Join(code))
    elif verb:
        found = await session.ask(p.AskTable(code), p.TableNow)
        if verb == "watch" or found.table.status == "over":
            await session.ask(p.Watch(code))
        elif found.mine:
            await session.ask(p.Join(code))
        else:
            return GoTo(InvitationPlace, found.table)
    return None


async def _enter_group(session: Session, address: Address) -> GoTo | None:
    """Returns the way to an invitation, if the address is of an event that is new to the player."""
    code = address.word
    if address.verb == "watch":
        await session.ask(p.Watch(code))
    elif not (event := await find_event(session, code)):
        await session.ask(p.Join(code))  # A class asks for a name before it gives a seat.
    elif way_back := way_back_into(event):
        await session.ask(way_back)
    else:
        return GoTo(EventInvitationPlace, event)
    return None


def way_over(current: Place, over: str) -> Effect:
    """Returns the way to the place that an address has on top of the current one."""
    name, _, word = over.partition("/")
    if name == "rules":
        return lambda: show_rules(find_game(word))
    if name == "learn":
        return partial(way_to_learn, *word.split("/"))
    if name == "settings":
        return GoTo(SettingsPlace)
    if current.address:
        return effect_named(current, name) if name in _BY_ACTION else None
    if name == "player":
        return partial(look_at_player, current.session, unquote(word))
    if name == "review":
        return partial(review_by_code, current.session, word)
    return _OVER_THE_LOBBY.get(over)


def effect_named(place: Place, name: str) -> Effect:
    """Returns the effect of the place's action that has this name, if that is enabled."""
    return next(
        (each.effect for each in place.actions() if each.name == name and each.enabled), None
    )
