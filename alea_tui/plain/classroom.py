"""A class in plain mode: a pupil's name and questions, and what a teacher can type."""

from collections.abc import Iterator
from time import time

from alea import protocol as p
from alea.client import classroom as words
from alea.client.account import may_sign_out
from alea.client.choices import are_numbers
from alea.client.keeping import class_is_kept, kept_until
from alea.client.report import NO_ANSWERS, SHEETS, by_pupil, by_question
from alea.client.state import ClientState
from alea.errors import AleaError, suggest
from alea.game import ANSWER
from alea.games.dado_romano import DadoRomano
from alea.options import Whole
from alea.quiz.numerals import SIZES
from alea.text import counted, listed, quoted
from alea_tui.client.report_files import save_report, way_to_report
from alea_tui.plain.answers import TYPE_ANSWER, read_answer
from alea_tui.plain.commands import (
    choose_game,
    command,
    in_a_servers_lobby,
)
from alea_tui.plain.dialogue import Dialogue
from alea_tui.plain.lobby import SIGN_OUT
from alea_tui.plain.menu import Menu, MenuItem
from alea_tui.plain.table_options import SEAT_COUNT, name_and_options

_NUMERALS = Whole("each_round", 100, "", SIZES[0], SIZES[-1])
_QUIT = MenuItem("Quit", "quit")
_ALWAYS = (
    MenuItem("Hear every table", "class tables"),
    MenuItem("Report", "report"),
    MenuItem("Rename a pupil", "class rename"),
    MenuItem("Remove a pupil", "class remove"),
    MenuItem("Hear the code", "class code"),
    MenuItem("Back to the lobby", "class leave"),
)
_ORDERS: dict[str, tuple[p.Request, str]] = {  # with the warning that is to be confirmed
    "start": (p.Start(), ""),
    "pause": (p.Pause(on=True), ""),
    "resume": (p.Pause(on=False), ""),
    "bell": (p.LastRound(), ""),
    "end": (p.EndClass(), words.END_WARNING),
    "delete": (p.DeleteClass(), words.DELETE_WARNING),
    "open": (p.Admit(on=True), ""),
    "close": (p.Admit(on=False), ""),
    "leave": (p.LeaveClass(), ""),
}


def menu(state: ClientState) -> Menu | None:
    """What a class asks of this client just now, if anything."""
    if question := state.round_question:
        intro, key = f"Round {question.round}, for everybody: {question.text}", str(question.round)
        if are_numbers(question.choices):
            return Menu(intro, question=f"Type {listed(question.choices, 'or')}:", key=key)
        items = tuple(MenuItem(choice, f"{ANSWER} {choice}") for choice in question.choices)
        return Menu(intro, items, "" if items else TYPE_ANSWER, key)
    match state.classroom:
        case p.Attending(name="", closed=closed) if not state.view:
            return Menu(words.CLOSED_DOOR if closed else "", question=words.ASK_NAME)
        case p.Attending() as attending if not state.view:
            intro = f"Salve, {attending.name}! {words.while_waiting(attending)}"
            if may_sign_out(state):
                intro += f" Not {attending.name}? Type {SIGN_OUT.command}."
            back = (MenuItem("Go to your table", "class"), _QUIT)
            return Menu(intro, back if attending.status == "playing" else ())
        case p.Teaching() as teaching if not state.view:
            progress = f"Class {teaching.code}: {words.progress(teaching)}."
            door = words.CLOSED if teaching.closed else ""
            intro = " ".join(filter(None, (progress, door, teaching.fault)))
            sign_out = [SIGN_OUT] if may_sign_out(state) else []
            return Menu(intro, (*_orders(teaching), *_ALWAYS, _door(teaching), *sign_out))
    return None


def _orders(teaching: p.Teaching) -> list[MenuItem]:
    if teaching.status != "playing":
        return [MenuItem("Start", "class start"), MenuItem("Delete the class", "class delete")]
    pause = "resume" if teaching.paused else "pause"
    return [
        MenuItem(pause.capitalize(), f"class {pause}"),
        MenuItem("Ring the bell", "class bell"),
        MenuItem("End the games", "class end"),
    ]


def _door(teaching: p.Teaching) -> MenuItem:
    if teaching.closed:
        return MenuItem("Open to newcomers", "class open")
    return MenuItem("Close to newcomers", "class close")


async def take_name(dialogue: Dialogue, asked: Menu, line: str) -> bool:
    """Sends a pupil's name, and says whether the line was one."""
    if asked.question != words.ASK_NAME or line.lower() in ("", "quit", "help", SIGN_OUT.command):
        return False
    await dialogue.ask(words.entrance(line))
    return True


async def answer_round(
    dialogue: Dialogue, question: p.RoundQuestion, asked: Menu, line: str
) -> None:
    given = read_answer(question.choices, asked, line)
    marked = await dialogue.ask(p.AnswerRound(question.round, given), p.Marked)
    verdict = "Right." if marked.right else f"Wrong. The right answer: {marked.answer}."
    dialogue.say(f"{verdict} {marked.explanation}".rstrip())


def _describe(taught: p.ClassSummary) -> str:
    facts = words.summary(taught), kept_until(taught.expires, time())
    return f"{taught.code}: {', '.join(filter(None, facts))}"


def _tell_how_long(dialogue: Dialogue, teaching: p.Teaching) -> None:
    if kept := class_is_kept(teaching.keep_days, time()):
        dialogue.say(kept)


@command(
    "teach [GAME] [OPTIONS]",
    "open a class, as in: teach dado-romano seats=4 each_round=100 (or quiz, or no) rounds=12, "
    "or: teach quiz=NAME",
    in_a_servers_lobby,
)
async def _teach(dialogue: Dialogue, text: str) -> None:
    taught = (await dialogue.ask(p.AskClasses(), p.Classes)).classes
    if taught and not text:
        items = (MenuItem(_describe(one), one.code) for one in taught)
        chosen = await dialogue.choose(Menu("Which class?", (MenuItem("A new one", "new"), *items)))
        if chosen != "new":
            await dialogue.ask(p.Join(chosen))
            return
    name, given = name_and_options(text)
    game = await choose_game(dialogue, name or DadoRomano.name)
    seats, quiz = int(SEAT_COUNT.parse(given.pop("seats", 4))), given.pop("quiz", "")
    asks = given.pop("each_round", "quiz" if quiz else str(_NUMERALS.default)).lower()
    numerals = 0 if asks in ("no", "quiz") else int(_NUMERALS.parse(asks))
    request = p.OpenClass(game.name, dict(given), seats, quiz, asks != "no", numerals)
    if words.leaves_pack_unasked(request):
        raise AleaError(f"{game.title} asks your quiz only with each_round=quiz")
    await dialogue.ask(request)
    await _class(dialogue, "code")


@command("class WORD", "what the class's menu offers", lambda state: state.classroom is not None)
async def _class(dialogue: Dialogue, text: str) -> None:
    classroom, word = dialogue.state.classroom, text.lower()
    assert classroom
    if not isinstance(classroom, p.Teaching):
        await dialogue.ask(p.Join(classroom.code))
    elif word in _ORDERS:
        request, warning = _ORDERS[word]
        await _confirm(dialogue, warning)
        await dialogue.ask(request)
    elif word == "code":
        ways = filter(None, words.ways_in(dialogue.state.welcome, classroom.code))
        dialogue.say(f"The code is {classroom.code}. Pupils join with:", *ways)
        _tell_how_long(dialogue, classroom)
    elif word == "tables":
        dialogue.say(*_tables(classroom))
    elif word == "rename":
        pupil = await _choose_pupil(dialogue, classroom)
        name = await dialogue.choose(Menu("", question="Type the new name:"))
        await dialogue.ask(p.RenamePupil(pupil, name))
    elif word == "remove":
        pupil = await _choose_pupil(dialogue, classroom)
        await _confirm(dialogue, words.REMOVE_WARNING)
        await dialogue.ask(p.RemovePupil(pupil))
    else:
        known = (*_ORDERS, "code", "tables", "rename", "remove")
        raise AleaError(f"no {quoted(word)} after class: {suggest(word, known)}")


async def _confirm(dialogue: Dialogue, warning: str) -> None:
    if warning and not await dialogue.confirms(warning):
        raise AleaError("nothing is changed")


async def _choose_pupil(dialogue: Dialogue, teaching: p.Teaching) -> int:
    if not teaching.pupils:
        raise AleaError("nobody has joined yet")
    numbers = {pupil.name.casefold(): pupil.id for pupil in teaching.pupils}
    items = tuple(MenuItem(pupil.name, pupil.name) for pupil in teaching.pupils)
    if (name := await dialogue.choose(Menu("Which pupil?", items))).casefold() not in numbers:
        raise AleaError(f"no pupil is called {quoted(name)}")
    return numbers[name.casefold()]


def _tables(teaching: p.Teaching) -> Iterator[str]:
    names = [pupil.name if pupil.present else f"{pupil.name} (away)" for pupil in teaching.pupils]
    pupils = counted(len(names), "pupil")
    yield f"{pupils}: {', '.join(names)}." if names else f"{pupils}."
    for number, table in enumerate(teaching.tables, 1):
        scores = ", ".join(f"{seat.name} {seat.score}" for seat in table.seats)
        yield f"Table {number}, {words.stage(table)}: {scores}."


def _has_report(state: ClientState) -> bool:
    return isinstance(state.classroom, p.Teaching) or (state.welcome.local and bool(state.view))


@command("report [save]", "the answers to the quiz, by player and by question", _has_report)
async def _report(dialogue: Dialogue, text: str) -> None:
    state = dialogue.state
    code = state.classroom.code if state.classroom else dialogue.view.table.code
    report = await dialogue.ask(p.AskReport(code), p.Report)
    if not report.answers:
        dialogue.say(NO_ANSWERS)
        return
    for marks in (*by_pupil(report), *by_question(report)):
        dialogue.say(f"{marks.title}: {marks.right} of {len(marks.answers)} right.")
    if isinstance(state.classroom, p.Teaching):
        dialogue.say(*(way_to_report(state.welcome, code, sheet) for sheet in SHEETS))
        _tell_how_long(dialogue, state.classroom)
    else:
        dialogue.say(save_report(report) if text == "save" else "For CSV, type report save.")
