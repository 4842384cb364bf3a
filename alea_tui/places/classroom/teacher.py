"""The teacher's place: the code and the leaders for the wall, every table, and the orders."""

from dataclasses import replace
from time import monotonic, time

from alea import protocol as p
from alea.client.keeping import class_is_kept
from alea.errors import AleaError
from alea.game import BELL
from alea.games import GAMES
from alea.protocol.classes import leaders
from alea.text import counted, quoted
from alea_tui.client.session import News, Session
from alea_tui.places.account import sign_out_action
from alea_tui.places.actions import Action, Ask, Confirm, Effect, ForRow, Tone
from alea_tui.places.classroom.waits import Wait, waits_of
from alea_tui.places.new_game.game_form import upload_action
from alea_tui.places.place import ListPlace, Row, Words
from alea_tui.places.podium import podium_sentences, points_words
from alea_tui.places.report import NO_ANSWERS, report_action
from alea_tui.places.waiting import qr_code_action

CLOSED = "Closed to newcomers."
_IN_BACKUPS = f"The server's backups keep them for {p.BACKUP_DAYS} more days of running."


class TeacherPlace(ListPlace[p.Pupil]):
    """Its items are the pupils, table by table, and then those who have no table yet."""

    which = "Which pupil?"
    when_empty = "Nobody has joined yet."
    when_nobody_leads = "A right answer is a point, and so is a win."
    when_nobody_wins = "The games are over, and nobody has scored."

    def __init__(self, session: Session, teaching: p.Teaching) -> None:
        super().__init__(session)
        self.address = f"join/{teaching.code}"
        self.waits: list[Wait] = []
        self._take(teaching)

    def _take(self, teaching: p.Teaching) -> None:
        self.teaching = teaching
        self.waits = waits_of(teaching, self.waits, monotonic())
        self._table_codes = {
            seat.pupil: table.code for table in teaching.tables for seat in table.seats
        }
        pupils = {pupil.id: pupil for pupil in teaching.pupils}
        seated = [pupils.pop(number) for number in self._table_codes if number in pupils]
        self.items = [*seated, *pupils.values()]

    def follow(self, news: News) -> Effect:
        if isinstance(news, p.Teaching):
            self._take(news)
        return None

    # What it shows

    @property
    def heading(self) -> str:
        return " · ".join(filter(None, (self.title, self.progress, self.time_left)))

    @property
    def title(self) -> str:
        return self.teaching.name or f"Class {self.teaching.code}"

    @property
    def time_left(self) -> str:
        minutes = self.teaching.minutes_left
        return f"{minutes} min left" if minutes and self.teaching.status == "playing" else ""

    @property
    def leaders(self) -> tuple[p.Standing, ...]:
        return leaders(self.teaching.standings)

    @property
    def longest_waits(self) -> list[Wait]:
        """Lists the waits for those who are away, and then the others from the longest on."""
        return sorted(self.waits, key=lambda wait: (wait.pupil.present, wait.since))

    @property
    def corner(self) -> str:
        is_anybody_away = not all(pupil.present for pupil in self.items)
        return f"{self.attendance} (!)" if is_anybody_away else self.attendance

    @property
    def attendance(self) -> str:
        count = counted(len(self.items), "pupil")
        away = sum(not pupil.present for pupil in self.items)
        return f"{count}, {away} away" if away else count

    @property
    def progress(self) -> str:
        teaching = self.teaching
        if teaching.status != "playing":
            return "finished" if teaching.status == "over" else "not started"
        if teaching.paused:
            return "paused"
        return "last round" if teaching.last_round else "playing"

    @property
    def link(self) -> str:
        """Returns the link that leads into the class. A server may have none."""
        site = self.state.welcome.link
        return f"{site}/join/{self.teaching.code}" if site else ""

    @property
    def invitation(self) -> str:
        return f"{self.state.welcome.invite.rstrip()} {self.teaching.code}"

    @property
    def how_long_kept(self) -> str:
        return class_is_kept(self.teaching.keep_days, time())

    def paragraphs(self) -> list[Words]:
        """Says whatever keeps the class from playing, or pupils from joining."""
        fault = [Words(self.teaching.fault, Tone.BAD)] if self.teaching.fault else []
        closed = [Words(CLOSED, Tone.ACCENT)] if self.teaching.closed else []
        return [*fault, *closed]

    def id_of(self, pupil: p.Pupil) -> str:
        return str(pupil.id)

    def row(self, pupil: p.Pupil) -> Row:
        return Row(Words(pupil.name), pupil.name if pupil.present else f"{pupil.name} (away)")

    async def find(self, text: str) -> p.Pupil:
        for pupil in self.items:
            if pupil.name.casefold() == text.casefold():
                return pupil
        raise AleaError(f"no pupil is called {quoted(text)}")

    def sentences(self) -> list[str]:
        names = ", ".join(self.row(pupil).sentence for pupil in self.teaching.pupils)
        count = counted(len(self.items), "pupil")
        sentences = [f"{count}: {names}." if names else f"{count}."]
        for number, table in enumerate(self.teaching.tables, 1):
            scores = ", ".join(f"{seat.name} {seat.score}" for seat in table.seats)
            sentences.append(f"Table {number}, {stage(table)}: {scores}.")
        for wait in self.longest_waits:
            sentences.append(f"Table {wait.table} waits for {self.row(wait.pupil).sentence}.")
        return [*sentences, f"{self.time_left}."] if self.time_left else sentences

    def standings_sentences(self) -> list[str]:
        if self.teaching.status == "over":
            return podium_sentences(self.leaders) or [self.when_nobody_wins]
        rows = [f"{row.place}. {row.name}, {points_words(row.points)}." for row in self.leaders]
        return rows or ["Nobody has scored yet."]

    # What can be done

    def actions(self) -> list[Action]:
        teaching = self.teaching
        is_playing = teaching.status == "playing"
        has_bell = BELL in GAMES[teaching.game].verbs and not teaching.last_round
        start = "Play again" if teaching.status == "over" else "Start"
        bell = Confirm("This makes it the last round.", p.LastRound(), yes="Ring the bell")
        warning = "This stops every game where it stands. The answers are kept."
        end = Confirm(warning, p.EndClass(), yes="End the games")
        warning = f"This deletes the pupils' names, their answers and their games. {_IN_BACKUPS}"
        delete = Confirm(warning, p.DeleteClass(), yes="Delete the class")
        report = report_action(teaching.code, "r", enabled=teaching.status != "open")
        return [
            Action("start", start, "s", p.Start(), not is_playing),
            Action("pause", "Pause", "z", p.Pause(on=True), is_playing and not teaching.paused),
            Action("resume", "Resume", "z", p.Pause(on=False), is_playing and teaching.paused),
            Action("bell", "Ring the bell", "b", bell, is_playing and has_bell, short="Bell"),
            Action("end", "End the games", "e", end, is_playing, short="End"),
            replace(report, why_not=NO_ANSWERS),
            *self._pupil_actions(),
            qr_code_action(self.link),
            upload_action(self.session, f"/packs/{teaching.code}"),
            self._door_action(),
            Action("delete", "Delete the class", "d", delete, not is_playing, short="Delete"),
            sign_out_action(self.state),
            Action("leave", "Back to the lobby", "q escape", self.close, short="Back"),
        ]

    def _pupil_actions(self) -> list[Action]:
        tables = self._table_codes
        watch = ForRow(lambda pupil: p.Watch(tables[pupil.id]), lambda pupil: pupil.id in tables)

        def for_a_pupil(verb: str, key: str, effect: ForRow) -> Action:
            return Action(
                verb.lower(),
                f"{verb} a pupil",
                key,
                effect,
                enabled=any(map(effect.suits, self.items)),
                short=verb,
                takes="[NAME]",
                why_not="no pupil has a table yet" if self.items else "nobody has joined yet",
            )

        awaited = {wait.pupil.id for wait in self.waits}
        play_for = ForRow(lambda pupil: p.PlayFor(pupil.id), lambda pupil: pupil.id in awaited)
        return [
            Action(
                "bot",
                "Have a bot play one turn for a pupil",
                "p",
                play_for,
                enabled=bool(awaited),
                short="Bot's turn",
                takes="[NAME]",
                why_not="no table is waiting for a pupil",
            ),
            for_a_pupil("Watch", "w", watch),
            for_a_pupil("Rename", "n", ForRow(_rename)),
            for_a_pupil("Remove", "x", ForRow(_remove)),
        ]

    def _door_action(self) -> Action:
        if self.teaching.closed:
            return Action("open", "Open to newcomers", "o", p.Admit(on=True), short="Open door")
        return Action("close", "Close to newcomers", "o", p.Admit(on=False), short="Close door")

    def close(self) -> Effect:
        return p.LeaveClass()


def stage(table: p.ClassTable) -> str:
    if table.winners:
        return "finished"
    return f"round {table.round}" if table.round else "stopped"


def _rename(pupil: p.Pupil) -> Effect:
    return Ask(f"Rename {pupil.name}:", p.MAX_NAME, lambda name: p.RenamePupil(pupil.id, name))


def _remove(pupil: p.Pupil) -> Effect:
    warning = (
        f"Remove {pupil.name}? The class closes to newcomers until you open it. "
        f"Their name and answers are deleted. {_IN_BACKUPS}"
    )
    return Confirm(warning, p.RemovePupil(pupil.id), yes="Remove")
