"""Plain mode's loop: put the question that the moment calls for, and obey the line that comes.

A line is read only while a prompt is open or other people are being waited for, never while the
hub or its bots are at work. So the same piped input and seed always give the same game.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress

from alea.client.phrases import is_host, sentence
from alea.client.settings import Settings
from alea.client.table_view import TableView
from alea.errors import AleaError, suggest
from alea.game import CHANCE
from alea.protocol import REMOTE, Link, Prompt, Request, SetPace
from alea.text import quoted
from alea_tui.plain import lobby, narration, table
from alea_tui.plain.client import Client, Finished
from alea_tui.plain.commands import COMMANDS, playing
from alea_tui.plain.console import Console
from alea_tui.plain.menu import Choice, Menu
from alea_tui.plain.turn import looks_like_a_move, read_entry, turn_menu

_ALIASES = {"?": "help", "h": "hint", "q": "quit", "exit": "quit", "score": "scores", "u": "undo"}
_LEAVE = Choice("Leave the table", "leave")
_AFTER_A_GAME = (Choice("Rematch", "rematch"), _LEAVE, Choice("Review your play", "review"))


async def run_plain(
    link: Link,
    console: Console,
    *,
    opening: Sequence[Request] = (),
    settings: Settings | None = None,
    save_settings: Callable[[Settings], None] | None = None,
    one_game: bool = False,
    scripted: bool = False,
) -> None:
    """Plays until the player quits or their input ends.

    Without `settings`, those of the account apply. With `one_game` there is no lobby: it ends
    with the game that `opening` leads to, and raises AleaError if that is refused. With
    `scripted` no roll plays itself, so that each line of input stands for one move of a record.
    """
    client = Client(link, console, save_settings)
    try:
        with suppress(Finished):
            welcome = await client.hello()
            client.settings = settings or Settings.recalled(welcome.settings)
            link.send(SetPace(0))
            await _Dialogue(client, one_game, scripted).run(opening)
    finally:
        client.close()
        if playing(client):
            client.say(narration.farewell(client.seat, client.welcome))


class _Dialogue:
    def __init__(self, client: Client, one_game: bool, scripted: bool) -> None:
        self.client = client
        self.one_game = one_game
        self.scripted = scripted
        self.shown: Menu | None = None
        self.kept: str | None = None  # a move typed before its prompt

    async def run(self, opening: Sequence[Request]) -> None:
        await self._open(opening)
        while not (self.one_game and self._game_is_done()):
            try:
                await self._step()
            except AleaError as error:
                self.client.say(sentence(str(error)))
                self._ask_again()
            await self.client.catch_up()

    async def _open(self, opening: Sequence[Request]) -> None:
        if not self.one_game:
            await lobby.greet(self.client)
        try:
            if opening:
                await self.client.settle(*opening)
        except AleaError as error:
            if self.one_game:
                raise
            self.client.say(sentence(str(error)))
        if self.one_game and not self.client.sitting:  # A private code led to an account.
            self.client.say(f"You are now {self.client.welcome.name}.")
        elif self.one_game:
            lobby.tell_guest(self.client)

    def _game_is_done(self) -> bool:
        return not self.client.sitting or self.client.sitting.table.status == "over"

    async def _step(self) -> None:
        client = self.client
        if prompt := self._forced_roll():
            await table.make_move(client, prompt, "roll")
            return
        menu = self._table_menu(client.sitting) if client.sitting else lobby.menu(client)
        if menu and menu != self.shown:
            self.shown = menu
            client.say(*[""] * (not menu.is_waiting), *filter(None, (menu.intro, *menu.lines())))
        if menu is None or (menu.is_waiting and self.kept is not None):
            await client.hear()
            return
        line, self.kept = self.kept, None
        if line is not None or (line := await client.read()) is not None:
            await self._obey(menu, line)
            self._ask_again()

    def _forced_roll(self) -> Prompt | None:
        """The open prompt, if it is for a roll that plays itself."""
        sitting = self.client.sitting
        rolls_itself = self.client.settings.auto_roll and not self.scripted
        return sitting.prompt if rolls_itself and sitting and sitting.must_roll_on else None

    def _ask_again(self) -> None:
        """If the same question still stands. The lobby's long menu is not read out again."""
        sitting = self.client.sitting
        if sitting is None and self.shown == lobby.menu(self.client):
            self.client.say(f"Choose {self.shown.numbers}, or press Enter for the list:")
        elif sitting and self.shown and self.shown == self._table_menu(sitting):
            self.client.say(*self.shown.lines())

    def _table_menu(self, sitting: TableView) -> Menu | None:
        """None while the hub or a bot is about to act."""
        info = sitting.table
        if info.status == "over":
            return Menu("", _AFTER_A_GAME if sitting.mine else (_LEAVE,), key=info.code)
        if info.status == "open" and sitting.mine and is_host(self.client.welcome, info):
            start = Choice("Start now, with bots in the free seats", "start")
            return Menu("Wait here for others, or:", (start, _LEAVE), key=info.code)
        if info.status == "open":
            return Menu("Waiting for the game to start.")
        if sitting.is_covered:
            return Menu("A bot is keeping your seat.", (Choice("Take it back", "back"),))
        if info.paused:
            return Menu("", (Choice("Resume", "resume"),) if info.refereed else ())
        if sitting.answered and sitting.answered.seat in sitting.mine:
            return self._after_an_answer(sitting)
        if sitting.prompt:
            return turn_menu(sitting, sitting.prompt)
        return self._waiting_for_others(sitting)

    def _after_an_answer(self, sitting: TableView) -> Menu | None:
        """Play waits here only for a referee, or for others who may be reading a screen."""
        go_on, key = Choice("Go on", "next"), str(len(sitting.moves))
        if sitting.table.refereed and sitting.answered:
            verdict = "wrong" if sitting.answered.right else "right"
            return Menu("", (go_on, Choice(f"Overrule: it was {verdict}", verdict)), key=key)
        if sum(not seat.bot for seat in sitting.table.seats) > len(sitting.mine):
            return Menu("", (go_on,), key=key)
        table.proceed(self.client)
        return None

    def _waiting_for_others(self, sitting: TableView) -> Menu | None:
        if not sitting.mine:
            return Menu()
        seat = sitting.answered.seat if sitting.answered else sitting.state.to_move
        seat = sitting.state.turn if seat == CHANCE else seat
        if seat < 0 or seat in sitting.mine or sitting.table.seats[seat].bot not in ("", REMOTE):
            return None
        return Menu(f"Waiting for {sitting.names[seat]}.")

    async def _obey(self, menu: Menu, line: str) -> None:
        client, sitting = self.client, self.client.sitting
        line = menu.pick(line) or line
        word, _, text = line.partition(" ")
        word = word.lower() if menu.question else _ALIASES.get(word.lower(), word.lower())
        known = COMMANDS.get(word)
        prompt = (
            sitting.prompt if sitting and sitting.prompt and menu.key == sitting.prompt.id else None
        )
        # An answer to the quiz may well begin with a command's word.
        is_answer = prompt and sitting and sitting.asked and text and word != "say"
        if known and known.place(client) and not is_answer:
            await known.run(client, text)
        elif sitting and prompt:
            await table.make_move(client, prompt, *read_entry(sitting, menu, line))
        elif not line:
            self.shown = None
        elif sitting and sitting.mine and menu.is_waiting and looks_like_a_move(sitting, line):
            self.kept = line
            client.say(f"It is not your turn yet, so {quoted(line)} is kept until it is.")
        else:
            raise AleaError(self._puzzled_by(word))

    def _puzzled_by(self, word: str) -> str:
        if word in COMMANDS:
            return f"{word} is not possible just now; help lists what is"
        remedy = suggest(word, (name for name, c in COMMANDS.items() if c.place(self.client)))
        hint = remedy if remedy.endswith("?") else "type help for what you can type"
        return f"{quoted(word)} is not a choice here: {hint}"
