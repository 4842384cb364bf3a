"""The teacher's page: the code for the wall, or every table, with the keys that rule them all."""

from collections.abc import Callable
from functools import partial
from time import time

from alea import protocol as p
from alea.client import classroom as words
from alea.client.keeping import class_is_kept
from alea.game import BELL
from alea.games import GAMES
from alea.text import counted
from alea_tui.client.session import News, Session
from alea_tui.kit.grid import Pane, wrap
from alea_tui.kit.keys import Key, KeyMap, moving_keys
from alea_tui.kit.layout import centred, paragraph
from alea_tui.kit.listing import Listing, Scroll
from alea_tui.kit.theme import Ink
from alea_tui.screens.base import SessionPage
from alea_tui.screens.classroom.overview import Place, cards_of, paint_cards
from alea_tui.screens.classroom.wall import paint_wall
from alea_tui.screens.qr_code import QrCodePage
from alea_tui.screens.report import ReportPage
from alea_tui.screens.ways_back import sign_out_key


class TeacherPage(SessionPage):
    def __init__(self, session: Session, teaching: p.Teaching) -> None:
        super().__init__(session)
        self._pupils: Listing[Place] = Listing(
            identity=lambda place: place.pupil and place.pupil.id
        )
        self._scroll = Scroll()
        self._shows_wall = teaching.status == "open" and not teaching.fault
        self._to_confirm: Key | None = None
        self._warning = ""  # of what that key would do
        self._take(teaching)

    def _take(self, teaching: p.Teaching) -> None:
        self._teaching, self._cards = teaching, cards_of(teaching)
        self._pupils.fill([place for card in self._cards for place in card.places if place.pupil])

    def follow(self, news: News) -> None:
        if isinstance(news, p.Teaching):
            has_just_started = news.status == "playing" and self._teaching.status != "playing"
            self._take(news)
            if has_just_started:
                self._shows_wall = False

    @property
    def heading(self) -> str:
        return f"Class {self._teaching.code} · {words.progress(self._teaching)}"

    @property
    def corner(self) -> str:
        pupils = self._teaching.pupils
        away = sum(not pupil.present for pupil in pupils)
        count = counted(len(pupils), "pupil")
        return f"{count}, {away} away (!)" if away else count

    # Keys

    def keys(self) -> KeyMap:
        if self._to_confirm:
            return KeyMap([], [self._to_confirm, Key("n escape q", "No", lambda: None)])
        teaching, send = self._teaching, self._sender
        is_playing = teaching.status == "playing"
        again = "Play again" if teaching.status == "over" else "Start"
        start = Key("s", again, send(p.Start()), when=not is_playing)
        upload = self.upload_key(f"/packs/{teaching.code}", when=True)
        door = "Open door" if teaching.closed else "Close door"
        admit = Key(
            "o", door, send(p.Admit(on=teaching.closed)), "Admit newcomers, or keep them out"
        )
        if self._shows_wall:
            link = words.ways_in(self.state.welcome, teaching.code)[0]
            qr_code = Key("k", "QR code", lambda: self.open(QrCodePage(link)), when=bool(link))
            tables = Key("c", "Tables" if teaching.tables else "Pupils", self._turn_over)
            return KeyMap(
                [start, tables, qr_code, upload, admit, sign_out_key(self), self.back_key]
            )
        has_bell = is_playing and BELL in GAMES[teaching.game].verbs and not teaching.last_round
        pause = "Resume" if teaching.paused else "Pause"
        bell = self._asker("Ring the bell", "This makes it the last round.", p.LastRound())
        end = self._asker("End the games", words.END_WARNING, p.EndClass())
        delete = self._asker("Delete the class", words.DELETE_WARNING, p.DeleteClass())
        return KeyMap(
            [
                start,
                Key("z", pause, send(p.Pause(not teaching.paused)), when=is_playing),
                Key("b", "Bell", bell, when=has_bell),
                Key("e", "End", end, when=is_playing),
                Key("r", "Report", self._show_report, when=teaching.status != "open"),
                Key("c", "Code", self._turn_over),
                *self._pupil_keys(),
                upload,
                admit,
                Key("d", "Delete", delete, when=not is_playing),
                sign_out_key(self),
                self.back_key,
            ]
        )

    def _pupil_keys(self) -> list[Key]:
        if not (self._pupils and (pupil := self._pupils.item.pupil)):
            return []
        table, warning = self._pupils.item.table, f"Remove {pupil.name}? {words.REMOVE_WARNING}"

        def rename(name: str) -> None:
            self.session.send(p.RenamePupil(pupil.id, name))

        return [
            *moving_keys(self._pupils.move, 16, letters=False),
            Key("left", None, partial(self._step_aside, -1)),
            Key("right", None, partial(self._step_aside, 1)),
            Key("w", "Watch", lambda: self.session.sit(p.Watch(table)), when=bool(table)),
            Key("n", "Rename", lambda: self.read_line(f"Rename {pupil.name}:", p.MAX_NAME, rename)),
            Key("x", "Remove", self._asker("Remove", warning, p.RemovePupil(pupil.id))),
        ]

    def _sender(self, request: p.Request) -> Callable[[], None]:
        return partial(self.session.send, request)

    def _asker(self, deed: str, warning: str, request: p.Request) -> Callable[[], None]:
        def ask() -> None:
            self._to_confirm = Key("y", deed, self._sender(request))
            self._warning = warning

        return ask

    def take(self, name: str, typed: str) -> bool:
        """Any key answers a question, and only one says yes."""
        if not (asked := self._to_confirm):
            return super().take(name, typed)
        self._to_confirm = None
        if name == asked.name:
            asked.run()
        return True

    def _step_aside(self, by: int) -> None:
        groups = [own for card in self._cards if (own := [x for x in card.places if x.pupil])]
        at = next(n for n, group in enumerate(groups) if self._pupils.item in group)
        self._point(groups[(at + by) % len(groups)][0])

    def _point(self, place: Place) -> None:
        if place in self._pupils.items:
            self._pupils.point(self._pupils.items.index(place))

    def _turn_over(self) -> None:
        self._shows_wall = not self._shows_wall

    def _show_report(self) -> None:
        self.open(ReportPage(self.session, self._teaching.code))

    def close(self) -> None:
        self.session.sit(p.LeaveClass())

    # The picture

    def paint_window(self, window: Pane) -> None:
        if not self._shows_wall:
            super().paint_window(window)
            return
        bottom = window.height - self.key_map().paint(window.part(1, 0))
        paint_wall(window.part(0, 0, height=bottom), self.state.welcome, self._teaching)
        if self.note:
            window.clear_row(bottom - 1)
            window.line(1, bottom - 1, self.note)

    def paint(self, pane: Pane) -> None:
        foot, ink = self._foot()
        rows = len(wrap(foot, pane.width - 2)) if foot else 0
        paragraph(pane.part(1, pane.height - rows, pane.width - 2, rows), foot, ink)
        pane = pane.part(0, 0, height=pane.height - rows)
        if not self._cards:
            centred(pane, "Nobody has joined yet.", Ink.MUTED)
            return
        chosen = self._pupils.item if self._pupils else None
        paint_cards(pane, self._cards, chosen, self._scroll, self._point)

    def _foot(self) -> tuple[str, Ink]:
        """A warning stands here, since a note would be cut short in a small window."""
        if self._to_confirm:
            return self._warning, Ink.GOLD
        closed = f"{words.CLOSED} Press o to open." if self._teaching.closed else ""
        if self._teaching.fault:
            return f"{self._teaching.fault} {closed}".rstrip(), Ink.BAD
        if closed:
            return closed, Ink.GOLD
        if self._teaching.status == "playing":  # The tables need every row.
            return "", Ink.MUTED
        return class_is_kept(self._teaching.keep_days, time()), Ink.MUTED
