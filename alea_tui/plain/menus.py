"""The numbered menu of each place. People know the numbers, so the order is fixed here."""

from collections.abc import Iterable

from alea.client.choices import are_numbers
from alea.game import ANSWER, CHANCE
from alea.protocol import REMOTE, RoundQuestion
from alea.text import listed
from alea_tui.places.classroom.pupil import PupilPlace
from alea_tui.places.classroom.teacher import TeacherPlace
from alea_tui.places.events.event import EventPlace
from alea_tui.places.events.words import what_next
from alea_tui.places.lobby import LobbyPlace
from alea_tui.places.table import TablePlace
from alea_tui.places.waiting import WaitingPlace
from alea_tui.plain.answers import TYPE_ANSWER
from alea_tui.plain.commands import commands
from alea_tui.plain.dialogue import Dialogue
from alea_tui.plain.menu import Menu, MenuItem
from alea_tui.plain.moves import turn_menu

_AT_HOME = "play continue games rules quit"
_IN_THE_LOBBY = "quick new join watch continue top rules quit signout"
_FOR_A_TEACHER = (
    "start delete pause resume bell end tables report rename remove code leave open close signout"
)
# These are listed before they can be done, so that a pupil's coming changes no number.
_ALWAYS_LISTED = ("report", "rename", "remove")
_AT_AN_EVENT = "table start standings tables watch join stop end reopen withdraw leave"
_AFTER_A_GAME = "rematch leave review climb"


def menu_for(dialogue: Dialogue) -> Menu | None:
    """Returns what the moment asks of the player, or None while the hub or a bot is to act."""
    if question := dialogue.state.round_question:
        return _round_menu(question)
    match place := dialogue.place:
        case TablePlace():
            return _table_menu(dialogue, place)
        case WaitingPlace():
            return _waiting_menu(dialogue, place)
        case PupilPlace():
            return _pupils_menu(dialogue, place)
        case TeacherPlace():
            progress = f"{place.title}: {place.progress}."
            podium = place.standings_sentences() if place.teaching.status == "over" else []
            intro = " ".join((progress, *podium, *(words.text for words in place.paragraphs())))
            return Menu(intro, _items(dialogue, _FOR_A_TEACHER.split()))
        case EventPlace(awaits_table=True):
            return Menu()
        case EventPlace():
            return Menu(what_next(place.event), _items(dialogue, _AT_AN_EVENT.split()))
        case LobbyPlace():
            intro = "The lobby. You can also type who, tables, say hello, or help."
            return Menu(intro, _items(dialogue, _IN_THE_LOBBY.split()))
    return Menu("What now? You can also type help.", _items(dialogue, _AT_HOME.split()))


def _items(dialogue: Dialogue, names: Iterable[str]) -> tuple[MenuItem, ...]:
    """Returns those of these commands that are enabled, or are always listed."""
    known = commands(dialogue)
    actions = (known[name] for name in names if name in known)
    offered = (action for action in actions if action.enabled or action.name in _ALWAYS_LISTED)
    return tuple(MenuItem(action.label, action.name) for action in offered)


def _round_menu(question: RoundQuestion) -> Menu:
    intro, key = f"Round {question.round}, for everybody: {question.text}", str(question.round)
    if are_numbers(question.choices):
        return Menu(intro, question=f"Type {listed(question.choices, 'or')}:", key=key)
    items = tuple(MenuItem(choice, f"{ANSWER} {choice}") for choice in question.choices)
    return Menu(intro, items, "" if items else TYPE_ANSWER, key)


def _pupils_menu(dialogue: Dialogue, place: PupilPlace) -> Menu:
    intro = " ".join(place.sentences())
    if place.needs_name:
        return Menu(intro, question=place.name_question.caption)
    for sign_out in _items(dialogue, ["signout"]):
        intro += f" {sign_out.label} Type {sign_out.command}."
    if _items(dialogue, ["learn"]):
        intro += " Meanwhile you can type learn, for a lesson in the game."
    has_table = bool(_items(dialogue, ["class"]))
    return Menu(intro, _items(dialogue, ["class", "quit"]) if has_table else ())


def _waiting_menu(dialogue: Dialogue, place: WaitingPlace) -> Menu:
    """Its intro is said again whenever it changes."""
    facts, table = place.sentences(), place.view.table
    if not place.is_host:
        return Menu(" ".join((*facts, "Waiting for the game to start.")))
    if table.rematch:  # It has no numbers, since the 1 that asked for it may be typed twice.
        return Menu(" ".join(facts), question="Wait, or type start to play a bot, or leave:")
    intro = " ".join((*facts, "Wait here for others, or:"))
    return Menu(intro, _items(dialogue, ["start", "leave"]), key=table.code)


def _table_menu(dialogue: Dialogue, place: TablePlace) -> Menu | None:
    view = place.view
    if view.table.status == "over" and dialogue.state.event:
        return Menu("", _items(dialogue, ["standings", "review"]), key=view.table.code)
    if view.table.status == "over":
        may_rematch = bool(_items(dialogue, ["rematch"]))
        names = _AFTER_A_GAME.split() if may_rematch else ["leave", "podium"]
        return Menu("", _items(dialogue, names), key=view.table.code)
    if view.is_covered:
        return Menu("A bot is keeping your seat.", _items(dialogue, ["back"]))
    if view.table.paused:
        return Menu("", _items(dialogue, ["resume"]))
    if place.awaits_reading:
        return Menu("", _items(dialogue, ["next", "right", "wrong"]), key=str(len(view.moves)))
    if turn := place.turn:
        return None if turn.sent or turn.rolls_itself else turn_menu(view, turn.prompt)
    if not view.playing_seats:
        return Menu()
    seat = view.answered.seat if view.answered else view.state.to_move
    if seat == CHANCE:
        seat = view.state.turn
    is_another_person = seat >= 0 and seat not in view.mine
    if is_another_person and view.table.seats[seat].bot in ("", REMOTE):
        return Menu(f"Waiting for {view.names[seat]}.")
    return None
