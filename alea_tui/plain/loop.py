"""Plain mode's loop: put the question that the moment calls for, and obey the line that comes.

A line is read only while a prompt is open or other people are being waited for, never while the
hub or its bots are at work. So the same piped input and seed always give the same game.
"""

from contextlib import suppress

from alea.client.giving_up import may_claim
from alea.client.ladder import next_level
from alea.client.phrases import sentence
from alea.client.table_view import TableView
from alea.errors import AleaError, did_you_mean
from alea.game import ANSWER, CHANCE
from alea.protocol import REMOTE, Request
from alea.protocol.training import TRAINING_OPENINGS
from alea.text import quoted
from alea_tui.client.session import GoodbyeError, RefusedError, Session
from alea_tui.plain import classroom, coach, lobby, narration, table, training
from alea_tui.plain.answers import is_command
from alea_tui.plain.arrivals import LEAVE, Arrivals, tell_missed
from alea_tui.plain.commands import ALIASES, COMMANDS, in_the_lobby, on_a_server, playing
from alea_tui.plain.console import Console
from alea_tui.plain.dialogue import Dialogue, Finished
from alea_tui.plain.menu import Menu, MenuItem
from alea_tui.plain.moves import looks_like_a_move, read_entry, turn_menu

_AFTER_A_GAME = (MenuItem("Rematch", "rematch"), LEAVE, MenuItem("Review your play", "review"))


async def run_plain(
    session: Session,
    console: Console,
    opening: Request | None = None,
    *,
    one_game: bool = False,
    scripted: bool = False,
) -> None:
    """Plays until the player quits or their input ends. The session may be new, or under way.

    With `one_game` there is no lobby: it ends with the game that `opening` leads to, and raises
    AleaError if that is refused. With `scripted` no roll plays itself, so that each line of input
    stands for one move of a record.
    """
    dialogue = Dialogue(session, console)
    try:
        with suppress(Finished, GoodbyeError):
            session.may_auto_roll = not scripted
            await session.welcomed()
            session.fix_pace(0)
            if isinstance(opening, TRAINING_OPENINGS):
                await training.begin_with(dialogue, opening)
            else:
                await _Loop(dialogue, one_game).run(opening)
    finally:
        dialogue.close()
        if playing(dialogue.state):
            dialogue.say(narration.farewell(dialogue.view, session.state.welcome))


class _Loop:
    def __init__(self, dialogue: Dialogue, one_game: bool) -> None:
        self.dialogue, self.state = dialogue, dialogue.state
        self.one_game = one_game
        self.arrivals = Arrivals(dialogue)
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
        if in_the_lobby(self.state):
            await (tell_missed(dialogue) if self.one_game else lobby.greet(dialogue))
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
            lobby.tell_of_account(dialogue)

    def _is_done(self) -> bool:
        view = self.state.view
        is_over = not view or view.table.status == "over"
        return bool(self.state.goodbye) or (self.one_game and is_over)

    async def _step(self) -> None:
        await self.arrivals.follow()
        dialogue, view = self.dialogue, self.state.view
        menu = classroom.menu(self.state)
        menu = menu or (self._table_menu(view) if view else lobby.menu(dialogue.state))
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
            self._ask_again()

    def _ask_again(self) -> None:
        """If the same question still stands. The lobby's long menu is not read out again."""
        view = self.state.view
        if asked := classroom.menu(self.state):
            if asked == self.shown and not asked.is_waiting:
                self.dialogue.say(list(asked.lines())[-1])
        elif view is None and self.shown == lobby.menu(self.state):
            self.dialogue.say(f"Choose {self.shown.numbers}, or press Enter for the list:")
        elif view and self.shown and self.shown == self._table_menu(view):
            self.dialogue.say(*self.shown.lines())

    def _table_menu(self, view: TableView) -> Menu | None:
        """None while the hub or a bot is about to act."""
        info = view.table
        if info.status == "over":
            if not self.state.classroom and (higher := next_level(view)):
                offer = MenuItem(f"Play the next level, {higher.bots[0]}", "climb")
                return Menu("", (*_AFTER_A_GAME, offer), key=info.code)
            may_rematch = view.mine and not self.state.classroom
            return Menu("", _AFTER_A_GAME if may_rematch else (LEAVE,), key=info.code)
        if info.status == "open":
            return self.arrivals.waiting_menu(view)
        if view.is_covered:
            return Menu("A bot is keeping your seat.", (MenuItem("Take it back", "back"),))
        if info.paused:
            return Menu("", (MenuItem("Resume", "resume"),) if info.refereed else ())
        if view.answered and view.answered.seat in view.mine:
            return self._after_an_answer(view)
        if turn := self.dialogue.session.turn:
            return None if turn.sent or turn.rolls_itself else turn_menu(view, turn.prompt)
        return self._waiting_for_others(view)

    def _after_an_answer(self, view: TableView) -> Menu | None:
        """Play waits here only for a referee, or for others who may be reading a screen."""
        go_on, key = MenuItem("Go on", "next"), str(len(view.moves))
        if view.table.refereed and view.answered:
            verdict = "wrong" if view.answered.right else "right"
            return Menu("", (go_on, MenuItem(f"Overrule: it was {verdict}", verdict)), key=key)
        if view.has_company:
            return Menu("", (go_on,), key=key)
        table.proceed(self.dialogue)
        return None

    def _waiting_for_others(self, view: TableView) -> Menu | None:
        if not view.playing_seats:
            return Menu()
        seat = view.answered.seat if view.answered else view.state.to_move
        seat = view.state.turn if seat == CHANCE else seat
        if seat < 0 or seat in view.mine or view.table.seats[seat].bot not in ("", REMOTE):
            return None
        return Menu(f"Waiting for {view.names[seat]}.")

    def _choices_asked(self, menu: Menu) -> tuple[str, ...] | None:
        """Returns the choices of the quiz's question that this menu puts; None if it puts none."""
        if question := self.state.round_question:
            return question.choices if menu == classroom.menu(self.state) else None
        turn = self.dialogue.session.turn
        if turn and turn.prompt.id == menu.key and ANSWER in turn.prompt.legal and turn.view.asked:
            return turn.view.asked.choices
        return None

    async def _answer(self, menu: Menu, line: str) -> None:
        if question := self.state.round_question:
            await classroom.answer_round(self.dialogue, question, menu, line)
        elif turn := self.dialogue.session.turn:
            await coach.play(self.dialogue, turn, *read_entry(turn.view, menu, line))

    async def _obey(self, menu: Menu, line: str) -> None:
        dialogue, view = self.dialogue, self.state.view
        if await classroom.take_name(dialogue, menu, line):
            return
        choices = self._choices_asked(menu)
        # A typed question may come while a line of chat is being written.
        is_chat = not choices and line.lower().startswith("say ") and on_a_server(self.state)
        if line and choices is not None and not (is_chat or is_command(choices, line)):
            await self._answer(menu, line)
            return
        line = menu.pick(line) or line
        word, _, text = line.removeprefix("/").partition(" ")
        word = ALIASES.get(word.lower(), word.lower())
        known = COMMANDS.get(word)
        if known and text and not known.takes_text and view and view.has_company:
            known = None  # "leave it" is chat that lacks its `say`.
        turn = dialogue.session.turn
        if turn and (turn.prompt.id != menu.key or (line and choices is not None)):
            turn = None  # The line answers another question, or is a command.
        is_move = turn and text and word in turn.view.game.verbs  # `redo 3` is no command.
        if known and known.is_offered(dialogue.state) and not is_move:
            await known.run(dialogue, text)
        elif turn:
            await coach.play(dialogue, turn, *read_entry(turn.view, menu, line))
        elif not line:
            self.shown = None
        elif view and view.mine and menu.is_waiting and looks_like_a_move(view, line):
            self.kept = line
            dialogue.say(f"It is not your turn yet, so {quoted(line)} is kept until it is.")
        else:
            raise AleaError(self._why_not(word, text))

    def _why_not(self, word: str, text: str) -> str:
        known = COMMANDS.get(word)
        if known and not known.is_offered(self.state):
            return f"{word} is not possible just now; help lists what is"
        if text and self.state.view and on_a_server(self.state):
            hint = did_you_mean(word, ["say"]) or "to chat, begin with say"
            return f"{quoted(f'{word} {text}')} is not a choice here: {hint}"
        possible = (name for name, c in COMMANDS.items() if c.is_offered(self.state))
        hint = did_you_mean(word, possible) or "type help for what you can type"
        return f"{quoted(word)} is not a choice here: {hint}"
