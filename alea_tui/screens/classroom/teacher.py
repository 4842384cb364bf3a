"""The teacher's page: either the wall, with the code, the leaders or the podium, or every table."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from time import monotonic

from textual.timer import Timer

from alea.protocol import Pupil, Teaching
from alea_tui.client.session import News
from alea_tui.kit.grid import Pane, Span
from alea_tui.kit.keys import Key, KeyMap
from alea_tui.kit.layout import centred
from alea_tui.kit.listing import Scroll
from alea_tui.kit.theme import Ink
from alea_tui.places.actions import Action, ForRow
from alea_tui.places.classroom.cards import cards_of
from alea_tui.places.classroom.teacher import TeacherPlace
from alea_tui.places.classroom.waits import SLOW_SECONDS
from alea_tui.places.navigator import Navigator
from alea_tui.screens.classroom.overview import paint_cards
from alea_tui.screens.classroom.standings import paint_ending, paint_play
from alea_tui.screens.classroom.wall import paint_wall
from alea_tui.screens.list_page import ListPage
from alea_tui.screens.page import INKS, paint_foot

# The code leaves no room for a question.
_BESIDE_THE_CODE = ("start", "qr", "upload", "open", "close", "signout", "leave")


class TeacherPage(ListPage[TeacherPlace]):
    key_order = "s z b e p r c k w n x u o d i * q"
    rows_in_a_page = 16
    moves_by_letters = False

    def __init__(self, navigator: Navigator, place: TeacherPlace) -> None:
        super().__init__(navigator, place)
        self._scroll = Scroll()
        self._teaching, self._cards = place.teaching, cards_of(place.teaching)
        self._shows_wall = True
        self._timer: Timer | None = None

    @property
    def _shows_code(self) -> bool:
        teaching = self._teaching
        return self._shows_wall and teaching.status == "open" and not teaching.fault

    def on_mount(self) -> None:
        self._watch_the_waits()

    def follow(self, news: News) -> None:
        if isinstance(news, Teaching):
            if news.status != self._teaching.status:
                self._shows_wall = True
            self._teaching, self._cards = news, cards_of(news)
            self._watch_the_waits()

    def _watch_the_waits(self) -> None:
        """Paints the page again, now and whenever another pupil begins to hold a table up."""
        if self._timer:
            self._timer.stop()
        now = monotonic()
        if coming := [wait.since for wait in self.place.waits if not wait.holds_up(now)]:
            self._timer = self.set_timer(min(coming) + SLOW_SECONDS - now, self._watch_the_waits)
        self.redraw()

    def own_keys(self) -> list[Key]:
        if self._shows_wall:
            return [Key("c", "Tables" if self._teaching.tables else "Pupils", self._turn_over)]
        return [
            *super().own_keys(),
            Key("left", None, partial(self._go_to_card, -1), when=bool(self.listing)),
            Key("right", None, partial(self._go_to_card, 1), when=bool(self.listing)),
            Key("c", "Code" if self._teaching.status == "open" else "Wall", self._turn_over),
        ]

    def keys_for(self, actions: Iterable[Action]) -> KeyMap:
        if self._shows_code:
            return super().keys_for(each for each in actions if each.name in _BESIDE_THE_CODE)
        if self._shows_wall:
            return super().keys_for(self._without_a_cursor(actions))
        return super().keys_for(action for action in actions if action.name != "qr")

    def _without_a_cursor(self, actions: Iterable[Action]) -> Iterator[Action]:
        """On the wall no pupil is chosen, so the bot plays for the one at the head of the waits."""
        for action in actions:
            if not isinstance(action.effect, ForRow):
                yield action
            elif action.name == "bot" and action.enabled:
                pupil = self.place.longest_waits[0].pupil
                effect = partial(action.effect.then, pupil)
                yield replace(action, effect=effect, short=f"Bot for {pupil.name}")

    def _go_to_card(self, by: int) -> None:
        groups = [[line.pupil for line in card.lines if line.pupil] for card in self._cards]
        groups = [group for group in groups if group]
        at = next(n for n, group in enumerate(groups) if self.listing.item in group)
        self._point(groups[(at + by) % len(groups)][0])

    def _point(self, pupil: Pupil) -> None:
        if pupil in self.listing.items:
            self.listing.point(self.listing.items.index(pupil))

    def _turn_over(self) -> None:
        self._shows_wall = not self._shows_wall

    def paint_window(self, window: Pane) -> None:
        if not self._shows_code:
            super().paint_window(window)
            return
        bottom = window.height - self.key_map().paint(window.part(1, 0))
        paint_wall(window.part(0, 0, height=bottom), self.place)
        if self.note:
            window.clear_row(bottom - 1)
            window.line(1, bottom - 1, self.note)

    def paint_place(self, pane: Pane) -> None:
        if not self.warning:
            pane = paint_foot(pane, self._foot())
        if self._shows_wall and self._teaching.status == "playing":
            paint_play(pane, self.place)
        elif self._shows_wall and self._teaching.status == "over":
            paint_ending(pane, self.place)
        elif self._cards:
            chosen = self.listing.item if self.listing else None
            paint_cards(pane, self._cards, chosen, self._scroll, self._point)
        else:
            centred(pane, self.place.when_empty)

    def _foot(self) -> Span:
        if troubles := self.place.paragraphs():
            advice = " Press o to open." if self._teaching.closed else ""
            return " ".join(words.text for words in troubles) + advice, INKS[troubles[0].tone]
        if self._teaching.status == "playing" and self._shows_wall:
            return f"To join: {self.place.link or self.place.invitation}", Ink.MUTED
        if self._teaching.status == "playing":  # The tables need every row.
            return "", Ink.MUTED
        return self.place.how_long_kept, Ink.MUTED
