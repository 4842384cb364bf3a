"""Plain mode's loop: put the question that the moment calls for, and obey the line that comes.

A line is read only while a prompt is open or other people are being waited for, never while the
hub or its bots are at work. So the same piped input and seed always give the same game.
"""

from contextlib import suppress

from alea.client import matches
from alea.client.giving_up import may_claim
from alea.client.phrases import sentence
from alea.errors import AleaError, did_you_mean
from alea.game import ANSWER
from alea.protocol import Request, RoundQuestion
from alea.protocol.training import TRAINING_OPENINGS
from alea.text import quoted
from alea_tui.client.session import GoodbyeError, RefusedError, Session
from alea_tui.places.actions import Action, ForRow
from alea_tui.places.classroom.pupil import PupilPlace, RoundQuestionPlace
from alea_tui.places.classroom.teacher import TeacherPlace
from alea_tui.places.events.event import EventPlace
from alea_tui.places.people import has_chat
from alea_tui.places.place import Place
from alea_tui.places.start import StartPlace
from alea_tui.places.table import TablePlace
from alea_tui.places.training import training_for
from alea_tui.plain import coach, narration
from alea_tui.plain.answers import is_command, read_answer
from alea_tui.plain.commands import ALIASES, commands
from alea_tui.plain.console import Console
from alea_tui.plain.dialogue import Dialogue, Finished
from alea_tui.plain.effects import perform, run_command
from alea_tui.plain.greeting import greet, tell_missed, tell_of_account
from alea_tui.plain.menu import Menu
from alea_tui.plain.menus import menu_for
from alea_tui.plain.moves import looks_like_a_move, read_entry

_NO_NAMES = ("", "?", "quit", "help", "signout")  # A pupil who types one means the command.


async def run_plain(
    session: Session,
    console: Console,
    opening: Request | None = None,
    *,
    one_game: bool = False,
    scripted: bool = False,
) -> None:
    """Plays until the player quits or their input ends. The session may be new, or under way.

    With `one_game` there is no lobby: it ends with the game or match that `opening` leads to, and
    raises AleaError if that is refused. With `scripted` no roll plays itself, so that each line of
    input stands for one move of a record.
    """
    session.input = "lines"
    dialogue = Dialogue(session, console, scripted)
    try:
        with suppress(Finished, GoodbyeError):
            session.may_auto_roll = not scripted
            await session.welcomed()
            session.fix_pace(0)
            if isinstance(opening, TRAINING_OPENINGS):
                await perform(dialogue, dialogue.place, training_for(opening))
                if session.state.view:  # A course has led to a game.
                    await _Loop(dialogue, one_game=True).run(None)
            else:
                await _Loop(dialogue, one_game).run(opening)
    finally:
        dialogue.close()
        view = session.state.view
        if view and view.mine and view.table.status == "playing":
            dialogue.say(narration.farewell(view, session.state.welcome))


class _Loop:
    def __init__(self, dialogue: Dialogue, one_game: bool) -> None:
        self.dialogue, self.state = dialogue, dialogue.state
        self.one_game = one_game
        self.place: Place | None = None  # the one that has been loaded
        self.shown: Menu | None = None
        self.kept: str | None = None  # a move typed before its prompt

    async def run(self, opening: Request | None) -> None:
        await self._open(opening)
        while not self._is_done():
            try:
                await self._step()
            except GoodbyeError:
                return
            except AleaError as error:
                self.dialogue.say(sentence(str(error)))
                self._ask_again()

    async def _open(self, opening: Request | None) -> None:
        dialogue = self.dialogue
        if isinstance(dialogue.place, StartPlace):
            await (tell_missed(dialogue) if self.one_game else greet(dialogue))
        try:
            if opening:
                await dialogue.ask(opening)
        except RefusedError as error:
            if self.one_game:
                raise
            dialogue.say(sentence(str(error)))
        if self.one_game and not self.state.view:  # A private code led to an account.
            dialogue.say(f"You are now {self.state.welcome.name}.")
        elif self.one_game:
            tell_of_account(dialogue)

    def _is_done(self) -> bool:
        view = self.state.view
        has_next_game = view and view.mine and matches.goes_on(view.table)
        is_over = not view or (view.table.status == "over" and not has_next_game)
        return bool(self.state.goodbye) or (self.one_game and is_over)

    async def _follow_place(self) -> None:
        """Does what a new place calls for, if the player has come to one."""
        while (place := self.dialogue.place) is not self.place:
            earlier, self.place = self.place, place
            if earlier and isinstance(place, StartPlace):  # At first, the greeting has told it.
                await tell_missed(self.dialogue)
            await place.load()

    async def _step(self) -> None:
        await self._follow_place()
        dialogue, view, place = self.dialogue, self.state.view, self.dialogue.place
        if isinstance(place, TablePlace) and _goes_on_unasked(place):
            await perform(dialogue, place, place.go_on)
            return
        menu = menu_for(dialogue)
        if menu and menu != self.shown:
            self.shown = menu
            gap = [] if menu.is_waiting else [""]
            dialogue.say(*gap, *filter(None, (menu.intro, *menu.lines())))
        if view and (view.is_over or view.is_out or may_claim(view)):
            self.kept = None  # Its turn may never come, and until then no other line is read.
        if menu is None or (menu.is_waiting and self.kept is not None):
            await dialogue.session.news()
            return
        if self._choices_asked(menu) is not None:  # A move typed ahead is no answer.
            self.kept = None
        line, self.kept = self.kept, None
        if line is not None or (line := await dialogue.read()) is not None:
            await self._obey(menu, line)
            if (turn := dialogue.session.turn) and turn.shows_hint:
                await coach.tell_hint(dialogue, turn)
            self._ask_again()

    def _ask_again(self) -> None:
        """Repeats the question, if it still stands. A long menu is not read out again."""
        menu, place = menu_for(self.dialogue), self.dialogue.place
        if menu is None or menu != self.shown or menu.is_waiting:
            return
        if isinstance(place, StartPlace | EventPlace):
            self.dialogue.say(f"Choose {menu.numbers}, or press Enter for the list:")
        elif self.state.round_question or isinstance(place, TeacherPlace | PupilPlace):
            self.dialogue.say(list(menu.lines())[-1])
        else:
            self.dialogue.say(*menu.lines())

    def _choices_asked(self, menu: Menu) -> tuple[str, ...] | None:
        """Returns the choices of the quiz's question that this menu puts; None if it puts none."""
        if question := self.state.round_question:
            return question.choices if menu == menu_for(self.dialogue) else None
        turn = self.dialogue.session.turn
        if turn and turn.prompt.id == menu.key and ANSWER in turn.prompt.legal and turn.view.asked:
            return turn.view.asked.choices
        return None

    async def _obey(self, menu: Menu, line: str) -> None:
        dialogue, place = self.dialogue, self.dialogue.place
        if isinstance(place, PupilPlace) and place.needs_name and _may_be_a_name(line):
            await perform(dialogue, place, place.name_question.then(line))
            return
        known, choices = commands(dialogue), self._choices_asked(menu)
        if line and choices is not None:
            # A typed question may come while a line of chat is being written.
            is_chat = not choices and line.lower().startswith("say ") and has_chat(self.state)
            if not (is_chat or is_command(choices, line, {*known, *ALIASES})):
                await self._answer(menu, line)
                return
        await self._obey_command_or_move(menu, menu.pick(line) or line, known)

    async def _answer(self, menu: Menu, line: str) -> None:
        if question := self.state.round_question:
            await self._answer_round(question, read_answer(question.choices, menu, line))
        elif turn := self.dialogue.session.turn:
            await coach.play(self.dialogue, turn, *read_entry(turn.view, menu, line))

    async def _answer_round(self, question: RoundQuestion, given: str) -> None:
        place = RoundQuestionPlace(self.dialogue.session, question)
        await place.have_marked(given)
        if verdict := place.verdict:
            mark = "Right." if verdict.right else f"Wrong. The right answer: {verdict.answer}."
            self.dialogue.say(f"{mark} {verdict.explanation}".rstrip())

    async def _obey_command_or_move(self, menu: Menu, line: str, known: dict[str, Action]) -> None:
        dialogue, view, turn = self.dialogue, self.state.view, self.dialogue.session.turn
        word, text = self._split(line)
        if turn and (
            turn.prompt.id != menu.key or (line and self._choices_asked(menu) is not None)
        ):
            turn = None  # The line answers another question, or is a command.
        action = known.get(word)
        if action and text and not action.takes and view and view.has_company:
            action = None  # "leave it" is chat that lacks its `say`.
        if action and turn and word in turn.view.game.verbs and (text or not action.enabled):
            action = None  # `redo 3` is a move.
        if action:
            await self._run(action, text)
        elif turn:
            await coach.play(dialogue, turn, *read_entry(turn.view, menu, line))
        elif not line:
            self.shown = None
        elif view and view.mine and menu.is_waiting and looks_like_a_move(view, line):
            self.kept = line
            dialogue.say(f"It is not your turn yet, so {quoted(line)} is kept until it is.")
        else:
            raise AleaError(self._why_not(word, text, known))

    def _split(self, line: str) -> tuple[str, str]:
        """Returns a line's command and the text after it. A teacher's may follow `class`."""
        word, _, text = line.removeprefix("/").partition(" ")
        if word.lower() == "class" and text and isinstance(self.dialogue.place, TeacherPlace):
            word, _, text = text.partition(" ")
        return ALIASES.get(word.lower(), word.lower()), text

    async def _run(self, action: Action, text: str) -> None:
        place = self.dialogue.place
        needs_saved_games = not action.enabled or isinstance(action.typed or action.effect, ForRow)
        if needs_saved_games and isinstance(place, StartPlace):
            await place.load()  # They may have changed since, here or in another window.
            action = commands(self.dialogue).get(action.name, action)
        await run_command(self.dialogue, place, action, text)

    def _why_not(self, word: str, text: str, known: dict[str, Action]) -> str:
        if text and self.state.view and has_chat(self.state):
            hint = did_you_mean(word, ["say"]) or "to chat, begin with say"
            return f"{quoted(f'{word} {text}')} is not a choice here: {hint}"
        possible = (name for name, action in known.items() if action.enabled)
        hint = did_you_mean(word, possible) or "type help for what you can type"
        return f"{quoted(word)} is not a choice here: {hint}"


def _may_be_a_name(line: str) -> bool:
    return line.lower() not in _NO_NAMES and not line.startswith("/")


def _goes_on_unasked(place: TablePlace) -> bool:
    """After a verdict, play waits only for a referee, or for others who may be reading a screen."""
    view = place.view
    is_watched = view.table.refereed or view.has_company
    return place.awaits_reading and view.table.status != "over" and not is_watched
