"""What one viewer has open at the table, besides the game itself."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Literal

from alea.client.chat import Line
from alea.client.giving_up import resignation_warning
from alea.client.phrases import sentence
from alea.client.table_view import TableView
from alea.errors import AleaError
from alea.game import ANSWER, CHANCE
from alea.protocol import Answered, Proceed, Request, Resign, Undo
from alea_tui.client.turn import HintResignsError, Turn, no_hint
from alea_tui.games.menu import MoveMenu
from alea_tui.games.painter import AnyPainter, Scene
from alea_tui.games.registry import painter_for
from alea_tui.kit.grid import Pane
from alea_tui.kit.listing import Scroll
from alea_tui.kit.page import InputLine
from alea_tui.screens.base import SessionPage

# What has the viewer's attention, instead of the game.
Overlay = Literal["", "log", "more", "leave", "bell", "resign"]

LARGEST = (120, 44)
_PACES = (0, 0.2, 0.4, 0.8, 1.2, 2, 3, 5)
LONGEST_ANSWER = 100
_FACES_AHEAD = 6
_LONGEST_CONSENT = 10


def board_of(pane: Pane) -> Pane:
    """It leaves the heading, two rows of keys and a line of the log; or two, if it can."""
    return pane.part(0, 1, height=pane.height - 4 - (pane.height >= 24))


class Viewer:
    def __init__(self, page: SessionPage, view: TableView) -> None:
        self.page, self.session, self.view = page, page.session, view
        self.overlay: Overlay = ""
        self.scroll = Scroll()  # in the quiz from its top, in the log from its end
        self.spoken_to = False  # by chat or by the hub, since the latest move
        self.unread: Line | None = None  # a line of the log that stands out until the next key
        self.has_undone = False
        self.flipped = False
        self.frame = 0
        self.wants_hint = False
        self.menus: list[MoveMenu] = []  # the further choices that are open, innermost last
        self.faces: deque[str] = deque(maxlen=_FACES_AHEAD)  # typed for prompts yet to come
        self._warning = ""  # what the latest request for a yes was about
        self._consent_line: InputLine | None = None
        self._read: Answered | None = None
        self._answering: Turn | None = None  # what the input line is for, and does not outlive

    # What is going on

    @property
    def turn(self) -> Turn | None:
        turn = self.session.turn
        return turn if turn and turn.view is self.view else None

    @property
    def you(self) -> int | None:
        """The viewer's seat, if they have exactly one."""
        return self.view.mine[0] if len(self.view.mine) == 1 else None

    @property
    def is_chatting(self) -> bool:
        return self.page.chat_draft is not None

    @property
    def warning(self) -> str:
        """What it would cost to type yes, while that is being asked for."""
        line = self.page.input_line
        return self._warning if line and line is self._consent_line else ""

    @property
    def shows_quiz(self) -> bool:
        view = self.view
        if view.asked is None or (view.table.paused and not view.is_over):
            return False
        if view.answered:
            return view.answered is not self._read
        return view.game.topic(view.state) is not None

    def painter(self) -> AnyPainter:
        view, turn, page = self.view, self.turn, self.page
        scene = Scene(
            view.game,
            view.state,
            view.last,
            view.table.seats,
            you=self.you,
            legal=turn.prompt.legal if turn else (),
            frame=self.frame,
            show_odds=page.state.settings.show_odds,
            flipped=self.flipped,
            forfeits=view.table.forfeits,
            is_decided=view.is_over,
        )
        if turn and turn.prompt.seat != CHANCE:
            scene = scene._replace(picking=self.menu(painter_for(scene)).picking)
        board = board_of(Pane(page.canvas.grid, 0, 0, *page.window))
        return painter_for(scene).measure(board.width, board.height)

    def menu(self, painter: AnyPainter) -> MoveMenu:
        return self.menus[-1] if self.menus else painter.menu(painter.scene.legal)

    # Answering a prompt

    def begin_turn(self) -> None:
        self.menus.clear()
        self.wants_hint = False
        typed_ahead = list(self.faces)
        self.faces.clear()
        if self.turn and (self.turn.prompt.seat == CHANCE or "roll" in self.turn.prompt.legal):
            for face in typed_ahead:
                self.type_face(face)
        self.offer_typing()

    def choose(self, then: str | MoveMenu) -> None:
        if isinstance(then, MoveMenu):
            self.menus.append(then)
        else:
            self.play(then)

    def play(self, move: str, answer: str = "", sure: bool = False) -> None:
        if self.turn and not self.turn.sent:
            self.menus.clear()
            self.turn.play(move, answer, sure=sure)

    def type_face(self, face: str) -> None:
        """A real die. Where the action `roll` is due, the face implies it."""
        if self.turn and self.turn.prompt.seat == CHANCE and not self.turn.sent:
            self.play(face)
        else:
            self.faces.append(face)
            self.play("roll", sure=True)

    def undo(self) -> None:
        self.has_undone = True
        self.session.send(Undo(with_roll=True))  # One key made both, in `type_face`.

    def type_answer(self) -> None:
        self._answering, answer = self.turn, partial(self.play, ANSWER)
        self.page.read_line("Answer:", LONGEST_ANSWER, answer, when_empty="Pass, or other keys")

    def offer_typing(self) -> None:
        """Opens the line for a typed answer, unless a referee may want to judge by key."""
        asked, turn = self.view.asked, self.turn
        if not asked or asked.choices or self.view.table.refereed:
            return
        if turn and ANSWER in turn.prompt.legal and not self.page.input_line and not self.overlay:
            self.type_answer()

    def drop_stale_questions(self) -> None:
        if self.view.is_over and self.warning:
            self.page.input_line = None
        if self.view.is_over and self.overlay in ("leave", "bell", "resign"):
            self.overlay = ""
        if self._answering and self._answering is not self.turn:
            self._answering = self.page.input_line = None

    def chat(self) -> None:
        self._answering = None
        self.page.chat()

    def toggle_hint(self) -> None:
        turn = self.turn
        try:
            if not turn:
                raise no_hint(self.view)
            turn.ask_for_hint()
        except HintResignsError as error:
            resign = partial(self.page.work_beyond_page, self.session.resign_for_hint, turn)
            self._confirm_resignation(str(error), resign)
        except AleaError as error:
            self.page.tell(sentence(str(error)))
        else:
            self.wants_hint = not self.wants_hint

    def proceed(self) -> None:
        self._read = self.view.answered
        if self._read and self._read.seat in self.view.mine:
            self.session.send(Proceed())

    # Giving up

    def resign(self) -> None:
        seats = self.view.playing_seats
        if len(seats) > 1:
            self.toggle("resign")
        else:
            self.resign_seat(seats[0])

    def resign_seat(self, seat: int) -> None:
        self._confirm_resignation(resignation_warning(self.view, seat), self.sender(Resign(seat)))

    def _confirm_resignation(self, warning: str, resign: Callable[[], object]) -> None:
        """Asks for a whole word, since any one key or button can be hit by a slip."""

        def take(answer: str) -> None:
            if answer.casefold() == "yes":
                resign()
            else:
                self.page.tell("You play on. To resign takes the word yes.")

        self.page.read_line("Type yes to resign:", _LONGEST_CONSENT, take, when_empty="Play on")
        self._warning, self._consent_line, self._answering = warning, self.page.input_line, None
        self.toggle("")

    # Looking about

    def sender(self, request: Request) -> partial[None]:
        return partial(self.session.send, request)

    def toggle(self, overlay: Overlay) -> None:
        self.overlay, self.scroll = "" if overlay == self.overlay else overlay, Scroll()

    def back(self) -> None:
        if self.overlay:
            self.toggle("")
        else:
            self.menus.pop()

    def leave(self) -> None:
        view = self.view
        is_live = not (view.is_over or view.table.is_correspondence)
        if view.has_company and view.playing_seats and is_live:
            self.toggle("leave")
        else:
            self.page.close()

    def scroll_by(self, rows: int) -> None:
        """Up from the game opens the log, and down from its end closes it."""
        if self.overlay == "log" and rows > 0 and not self.scroll.top:
            self.back()
        elif self.overlay == "log":
            self.scroll.move(-rows)
        elif self.shows_quiz:
            self.scroll.move(rows)
        elif rows < 0:
            self.toggle("log")

    def flip(self) -> None:
        self.flipped = not self.flipped

    def change_pace(self, faster: bool) -> None:
        now = self.page.state.settings.pace
        if faster:
            pace = max((pace for pace in _PACES if pace < now), default=_PACES[0])
        else:
            pace = min((pace for pace in _PACES if pace > now), default=_PACES[-1])
        self.session.change_settings(pace=float(pace))
        self.page.tell(f"Bots wait {pace:g} s before a move." if pace else "Bots move at once.")
