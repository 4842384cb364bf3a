"""A person's way through the places, for a front end that shows one of them at a time."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from inspect import iscoroutinefunction
from typing import Protocol, cast

from alea import protocol as p
from alea.client.phrases import sentence
from alea.errors import AleaError
from alea.ladder import level_at
from alea.protocol.training import TRAINING_OPENINGS
from alea_tui.client.session import News, Session
from alea_tui.places.actions import (
    Choose,
    Close,
    Effect,
    GoTo,
    Instead,
    Shown,
    Tell,
    Tone,
    Within,
    WithText,
)
from alea_tui.places.challenges import announce
from alea_tui.places.current import CurrentPlace
from alea_tui.places.place import Place
from alea_tui.places.training import training_for

Job = Callable[[], Awaitable[Effect]]

# Each leads elsewhere, so a second press before the answer must send nothing.
_SEAT_REQUESTS = (
    p.AcceptChallenge,
    p.Challenge,
    p.Enrol,
    p.Join,
    p.LeaveClass,
    p.LeaveEvent,
    p.Open,
    p.OpenClass,
    p.OpenEvent,
    p.QuickPlay,
    p.Rematch,
    p.Watch,
)


class Display(Protocol):
    """What a front end does for the navigator."""

    def show(self, places: Sequence[Place]) -> None:
        """Shows the last of these places, which lies over the others."""

    def show_changes(self) -> None:
        """Brings the picture up to date with the places."""

    def present(self, place: Place, effect: Shown) -> None:
        """Shows an effect at one of the places. It gives any answer to `Navigator.do`."""

    def fail(self, error: BaseException) -> None:
        """Ends the visit after a fault in the code."""


class Navigator:
    def __init__(self, session: Session, display: Display, opening: p.Request | None) -> None:
        self.session = session
        self.places: list[Place] = []  # the current one, and then those opened over it
        self._display, self._opening = display, opening
        self._current = CurrentPlace(session)
        self._jobs: set[asyncio.Task[None]] = set()
        self._loads: dict[tuple[Place, str], asyncio.Task[None]] = {}

    def start(self) -> None:
        self.session.start()
        if self._opening and not isinstance(self._opening, TRAINING_OPENINGS):
            self.session.sit(self._opening)
        self._show_current()

    def stop(self) -> None:
        for job in self._jobs:
            job.cancel()
        self.places.clear()

    @property
    def is_busy(self) -> bool:
        """Whether a place is still fetching or working something out."""
        return bool(self._jobs)

    def follow(self, news: News) -> None:
        """Is to be called with all of the session's news."""
        if isinstance(news, p.Ended | p.Left):
            self._remember_first_game()
        self._show_current()
        if isinstance(news, p.Refused) and self.places:
            self._complain(news.reason)
        if isinstance(news, p.Challenges) and self.places:
            self.do(self.places[-1], announce(self.session.state, news))
        for place in tuple(self.places):
            self._do(place, place.follow(news), is_load=True)

    def do(self, place: Place, effect: Effect) -> None:
        """Carries out what the player has asked for at a place."""
        self._do(place, effect, is_load=False)

    def go_back_to_current(self) -> None:
        """Closes every place that lies over the current one."""
        if len(self.places) > 1:
            self._go(Close(len(self.places) - 1))

    def fetch(self, place: Place, load: Job) -> None:
        """Runs one of a place's loads, in place of any earlier run of it."""
        self._do(place, load, is_load=True)

    def _remember_first_game(self) -> None:
        view, settings = self._current.view, self.session.state.settings
        if view and view.mine:
            if not settings.has_played and level_at(view.table) == settings.level:
                self.session.remember_level(settings.level)
            self.session.change_settings(has_played=True)

    def _show_current(self) -> None:
        is_arriving = not self.places and self.session.awaits_seat
        if is_arriving or not self.session.state.welcome.name or not self._current.update():
            return
        self._drop_places(len(self.places))
        self._open(self._current.place)
        if isinstance(self._opening, TRAINING_OPENINGS):
            opening, self._opening = self._opening, None
            self.do(self._current.place, training_for(opening))

    def _do(self, place: Place, effect: Effect, is_load: bool) -> None:
        """A load is what a place does by itself: unlike an action, it ends with the place."""
        if effect is None or place not in self.places:
            return
        match effect:
            case list():
                for each in effect:
                    self._do(place, each, is_load)
            case p.Request() if isinstance(effect, _SEAT_REQUESTS):
                self.session.sit(effect)
            case p.Leave() if self.session.state.event:  # A second would leave the event too.
                self.session.sit(effect)
            case p.Request():
                self.session.send(effect)
            case GoTo() | Instead() | Close():
                if place.is_on_show:
                    self._go(effect)
            case WithText() | Within():
                raise TypeError(f"only a typed command can have the effect {effect}")
            case Choose(takes_only_option=True, options=[only]):
                self._do(place, partial(effect.then, only.text), is_load)
            case _ if iscoroutinefunction(effect):
                self._start_job(place, effect, is_load)
            case _ if callable(effect):
                try:
                    self._do(place, cast(Effect, effect()), is_load)
                except AleaError as error:
                    self._complain(str(error))
            case _:
                self._display.present(place, effect)

    def _complain(self, error: str) -> None:
        self._display.present(self.places[-1], Tell(sentence(error), Tone.BAD))

    def _go(self, effect: GoTo | Instead | Close) -> None:
        if isinstance(effect, Instead):
            self._drop_places(1)
            effect = effect.way
        if isinstance(effect, GoTo):
            self._open(effect.make(self.session))
            return
        self._drop_places(effect.places)
        place = self.places[-1]
        place.is_on_show = True
        self._display.show(self.places)
        self._do(place, place.come_back, is_load=True)

    def _open(self, place: Place) -> None:
        if self.places:
            self.places[-1].is_on_show = False
        self.places.append(place)
        place.is_on_show, place.show_progress = True, self._display.show_changes
        self._display.show(self.places)
        self._do(place, place.arrive, is_load=True)

    def _drop_places(self, count: int) -> None:
        for _ in range(count):
            self.places.pop().is_on_show = False
        for (place, _), load in self._loads.items():
            if place not in self.places:
                load.cancel()

    def _start_job(self, place: Place, job: Job, is_load: bool) -> None:
        """A load takes the place of any earlier run of the same function."""
        task = asyncio.create_task(self._run_job(place, job, is_load))
        self._jobs.add(task)
        key = place, getattr(job, "func", job).__name__
        if is_load:
            if earlier := self._loads.get(key):
                earlier.cancel()
            self._loads[key] = task
        task.add_done_callback(partial(self._end_job, key))

    async def _run_job(self, place: Place, job: Job, is_load: bool) -> None:
        try:
            self._do(place, await job(), is_load)
        except AleaError as error:
            if self.places:
                self._complain(str(error))
        self._display.show_changes()

    def _end_job(self, key: tuple[Place, str], task: asyncio.Task[None]) -> None:
        self._jobs.discard(task)
        if self._loads.get(key) is task:
            del self._loads[key]
        if not task.cancelled() and (error := task.exception()):
            self._display.fail(error)
