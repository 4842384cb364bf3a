"""One browser's visit: it renders the page on show, sends what has changed, and obeys taps."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from alea.client.challenges import received
from alea.protocol import Notice, Said
from alea_tui.browser.messages import Line, Note, Tap, Update, read_taps, write_update
from alea_tui.browser.page import AnyPage
from alea_tui.browser.registry import page_for
from alea_tui.browser.site import templates
from alea_tui.client.session import News, Session
from alea_tui.places import actions as a
from alea_tui.places import addresses
from alea_tui.places.addresses import Address
from alea_tui.places.navigator import Navigator
from alea_tui.places.place import Place

PARTS = ("top", "main", "side", "dock", "dialog")  # in the order of templates/base.html
_BETWEEN_PARTS = "<!--part-->"  # Users' text is escaped, and so cannot hold this.
_CHAT = "action:say"
_MOST_ANNOUNCEMENTS = 50  # that are kept for a browser which is behind with reading

# Has a rendering done soon, and is told whether it is for somebody at a table.
Schedule = Callable[[Callable[[], None], bool], None]


class BrowserVisit:
    def __init__(self, session: Session, line: Line, schedule: Schedule) -> None:
        self._session, self._line, self._schedule = session, line, schedule
        self.navigator = Navigator(session, self, opening=None)
        self._pages: list[AnyPage] = []  # one for each of the navigator's places
        self._ended: asyncio.Future[None] = asyncio.Future()
        self._update = Update(0)  # what has gathered since the last one was sent
        self._stale: set[str] = set()
        self._is_travelling = False  # to an address that the browser already shows
        self._version = 0
        # What the browser has:
        self._sent_version = 0
        self._parts: dict[str, str] = {}
        self._looks: dict[str, str] = {}
        self._address = ""
        self._place: Place | None = None
        self._moment: object = None
        self._posed: object = None

    @property
    def page(self) -> AnyPage:
        return self._pages[-1]

    async def run(self, address: str, before_tap: Callable[[], None]) -> None:
        """Shows the place at an address, and goes on until the browser or the hub ends it."""
        session, state = self._session, self._session.state
        session.input = "buttons"
        if not state.welcome.settings:  # Until the player chooses, the device's own theme holds.
            state.settings = replace(state.settings, theme="terminal")
        rest_of_the_way = await addresses.go_towards(session, Address.parse(address))
        session.listeners.append(self._follow)
        self.navigator.start()
        self._do_at_current(rest_of_the_way)
        jobs = (self._obey_taps(before_tap), self._resume_when_drained(), session.ended())
        tasks: list[asyncio.Future[Any]] = [*map(asyncio.ensure_future, jobs), self._ended]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
        finally:
            for task in tasks:
                task.cancel()
            session.listeners.remove(self._follow)
            self.navigator.stop()
            self._pages.clear()

    # From the browser

    async def _obey_taps(self, before_tap: Callable[[], None]) -> None:
        async for tap in read_taps(self._line):
            before_tap()
            self._render()  # A tap is judged by the page as it is now.
            was_waiting = self._awaits_move
            if tap.address:
                await self._go_to(tap.address)
            else:
                self._obey(tap)
            has_moved = self._awaits_move and not was_waiting
            if not has_moved:  # The hub's answer to a move brings a rendering in a moment.
                self.show_changes()

    @property
    def _awaits_move(self) -> bool:
        turn = self._session.turn
        return bool(turn and turn.sent)

    async def _go_to(self, path: str) -> None:
        """Follows Back or Forward. If the way is barred, the page is sent its own address again."""
        places = self.navigator.places
        address, current = Address.parse(path), places[0]
        self._address, self._is_travelling = path, True
        if self.page.question:  # To somebody who sees a dialog, Back means only to close it.
            self.page.question = None
        elif count := addresses.places_over(path, places):
            self.navigator.do(places[-1], a.Close(count))
        elif address.current == current.address:
            self._do_at_current(partial(addresses.way_over, over=address.over))
        elif current.address:
            self._do_at_current(partial(addresses.effect_named, name="leave"))
        else:
            self._do_at_current(await addresses.go_towards(self._session, address))
        self._is_travelling = False

    def _do_at_current(self, effect_for: Callable[[Place], a.Effect]) -> None:
        self.navigator.go_back_to_current()
        current = self.navigator.places[0]
        self.navigator.do(current, effect_for(current))

    def _obey(self, tap: Tap) -> None:
        page = self.page
        page.take_fields(tap.fields)
        # A line of chat means the same whatever has happened, and another may follow it at once.
        if tap.control and (tap.version == self._version or tap.control == _CHAT):
            page.catch_up()
            self.navigator.do(page.place, page.effect_of(tap))
            if tap.control != _CHAT:
                self._version += 1  # so that the same tap again does nothing

    # From the hub

    def _follow(self, news: News) -> None:
        self.navigator.follow(news)
        self._update.announcements += self.page.follow(news)
        del self._update.announcements[:-_MOST_ANNOUNCEMENTS]
        self._mark_stale(["side"] if isinstance(news, Said | Notice) else PARTS)

    # What the navigator asks of its display

    def show(self, places: Sequence[Place]) -> None:
        self._pages = [page for page in self._pages if page.place in places]
        if len(self._pages) < len(places):
            self._pages.append(page_for(self.navigator, places[-1]))
        self.show_changes()

    def show_changes(self) -> None:
        self._mark_stale(PARTS)

    def present(self, place: Place, effect: a.Shown) -> None:
        page, update = next(page for page in self._pages if page.place is place), self._update
        match effect:
            case a.Ask(is_unbidden=True) | a.PointAt():
                pass  # The field is on the page already, with its error.
            case a.Ask() | a.Confirm() | a.Choose():
                page.question = effect
            case a.Tell():
                update.note = Note(effect.text, effect.tone.name.lower())
            case a.RingBell():
                update.rings = True
            case a.FollowLink():
                update.link = effect.path
            case a.SaveFile():
                update.file = effect.name, effect.text
            case a.Quit() if not self._ended.done():
                self._ended.set_result(None)
            case a.Copy() | a.ForRow():
                pass  # The script copies, and a control names its row.
        self.show_changes()

    def fail(self, error: BaseException) -> None:
        if not self._ended.done():
            self._ended.set_exception(error)

    # To the browser

    def _mark_stale(self, parts: Sequence[str]) -> None:
        if not self._stale:
            self._schedule(self._render_or_fail, self._session.state.view is not None)
        self._stale.update(parts)

    async def _resume_when_drained(self) -> None:
        while True:
            await self._line.changed()
            if self._stale:
                self._schedule(self._render_or_fail, False)

    def _render_or_fail(self) -> None:
        """A browser that is behind with reading gets the latest page once it has caught up."""
        try:
            if not self._line.is_clogged:
                self._render()
        except Exception as error:
            self.fail(error)

    def _render(self) -> None:
        if not (self._stale and self._pages):
            return
        wanted, self._stale = self._stale, set()
        page = self.page
        if len(wanted) == len(PARTS):
            page.catch_up()
            self._note_changes(page)
        template = templates().get_template(page.template)
        html = template.render(page=page, place=page.place, state=page.state, wanted=wanted)
        update, self._update = self._update, Update(0)
        for name, part in zip(PARTS, html.split(_BETWEEN_PARTS), strict=True):
            if name in wanted and (part := part.strip()) != self._parts.get(name):
                update.parts[name] = self._parts[name] = part
        update.version = self._version
        if update != Update(self._sent_version):
            self._sent_version = self._version
            write_update(self._line, update)

    def _note_changes(self, page: AnyPage) -> None:
        """Puts into the update all that has changed, besides the parts."""
        update, places = self._update, self.navigator.places
        moment = page.place, page.question or page.moment  # A dialog covers all other controls.
        if moment != self._moment:
            self._moment, self._version = moment, self._version + 1
        posed = page.question or page.posed
        update.is_sudden = posed is not None and posed != self._posed
        update.is_new_place = page.place is not self._place
        address = addresses.address_of(places)
        if address != self._address and not self._is_travelling:
            update.address = self._address = address
            update.lies_over = self._place in places
        self._posed, self._place = posed, page.place
        settings = page.state.settings
        is_in_group = page.state.classroom or page.state.event
        challenge = "Challenge · " if received(page.state.challenges) and not is_in_group else ""
        looks = {
            "title": f"{challenge}{page.title} · Alea",
            "theme": settings.theme,
            "motion": "on" if settings.animation else "off",
            "page": page.template.removesuffix(".html"),
        }
        if looks != self._looks:
            update.looks = self._looks = looks
