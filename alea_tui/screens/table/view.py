"""What one viewer has open at the table, besides the game itself."""

from __future__ import annotations

from functools import partial
from typing import Literal

from alea.client.table_view import TableView
from alea.game import ANSWER, CHANCE
from alea.protocol import MAX_CHAT, Answered, Leave, Proceed, Request
from alea_tui.games import painter_for
from alea_tui.games.painter import AnyPainter, Scene
from alea_tui.kit.line_editor import Entry
from alea_tui.screens.base import AleaScreen
from alea_tui.screens.table.turn import Turn

# What has the screen's attention, instead of the game.
Aside = Literal["", "log", "more", "leave", "bell"]

PACES = (0, 0.2, 0.4, 0.8, 1.2, 2, 3, 5)
MAX_ANSWER = 100
PAGE = 10  # rows of the log


class View:
    def __init__(self, screen: AleaScreen) -> None:
        self.screen, self.app = screen, screen.alea
        self.latest: Turn | None = None
        self.aside: Aside = ""
        self.entry: Entry | None = None
        self.notice = ""  # stays until the next key
        self.notice_is_error = False
        self.scroll = 0  # in the quiz from its top, in the log from its end; painting bounds it
        self.spoken_to = False  # by chat, or by the hub
        self.flipped = False
        self.frame = 0
        self.compact = self.too_small = False
        self.read: Answered | None = None

    # What is going on

    @property
    def sitting(self) -> TableView:
        assert self.app.sitting is not None
        return self.app.sitting

    @property
    def turn(self) -> Turn | None:
        """The latest turn, while its prompt is open."""
        return self.latest if self.latest and self.latest.prompt is self.sitting.prompt else None

    @property
    def shows_quiz(self) -> bool:
        sitting = self.sitting
        if sitting.asked is None:
            return False
        if sitting.answered:
            return sitting.answered is not self.read
        return sitting.game.topic(sitting.state) is not None

    @property
    def has_company(self) -> bool:
        """Whether people at other keyboards have seats here."""
        seats = enumerate(self.sitting.table.seats)
        return any(not who.bot and seat not in self.sitting.mine for seat, who in seats)

    def painter(self) -> AnyPainter:
        sitting, turn = self.sitting, self.turn
        scene = Scene(
            sitting.game,
            sitting.state,
            sitting.last,
            sitting.table.seats,
            you=sitting.mine[0] if len(sitting.mine) == 1 else None,
            legal=turn.prompt.legal if turn else (),
            frame=self.frame,
            show_odds=self.app.settings.show_odds,
            flipped=self.flipped,
        )
        if turn and turn.prompt.seat != CHANCE:
            scene = scene._replace(picking=turn.menu(painter_for(scene)).picking)
        painter = painter_for(scene)
        painter.compact = self.compact
        return painter

    # What a player can do to it

    def sender(self, request: Request) -> partial[None]:
        return partial(self.app.link.send, request)

    def open(self, aside: Aside) -> None:
        self.aside, self.scroll = "" if aside == self.aside else aside, 0

    def back(self) -> None:
        if self.aside:
            self.aside, self.scroll = "", 0
        elif self.turn and self.turn.menus:
            self.turn.menus.pop()

    def leave(self) -> None:
        if self.has_company and self.sitting.mine and not self.sitting.is_over:
            self.aside = "leave"
        else:
            self.app.link.send(Leave())

    def scroll_by(self, lines: int) -> None:
        """Up from the game opens the log, and down from its end closes it."""
        if self.aside == "log" and lines > 0 and not self.scroll:
            self.back()
        elif self.aside == "log":
            self.scroll = max(0, self.scroll - lines)
        elif self.shows_quiz:
            self.scroll = max(0, self.scroll + lines)
        elif lines < 0:
            self.open("log")

    def hint(self) -> None:
        if self.turn and self.turn.is_choice:
            self.turn.toggle_hint()
        else:
            self.tell("You have no choice to make just now.")

    def flip(self) -> None:
        self.flipped = not self.flipped

    def proceed(self) -> None:
        self.read = self.sitting.answered
        if self.read and self.read.seat in self.sitting.mine:
            self.app.link.send(Proceed())

    def chat(self) -> None:
        self.entry = Entry("Say:", MAX_CHAT, self.app.say)

    def type_answer(self) -> None:
        if turn := self.turn:
            self.entry = Entry("Answer:", MAX_ANSWER, partial(turn.play, ANSWER), turn.prompt)

    def change_pace(self, faster: bool) -> None:
        now = self.app.settings.pace
        if faster:
            pace = max((pace for pace in PACES if pace < now), default=PACES[0])
        else:
            pace = min((pace for pace in PACES if pace > now), default=PACES[-1])
        self.app.change_settings(pace=float(pace))
        self.tell(f"Bots wait {pace:g} s before a move." if pace else "Bots move at once.")

    def tell(self, notice: str, error: bool = False) -> None:
        self.notice, self.notice_is_error = notice, error
