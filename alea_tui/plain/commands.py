"""The words that can be typed besides moves: a place's actions, and the ways to hear it."""

from collections.abc import Callable, Iterable
from functools import partial
from time import monotonic

from alea.client.table_view import TableView
from alea.client.turns import clock_reading
from alea.errors import AleaError
from alea.text import quoted
from alea_tui.places.actions import Action, Effect, GoTo, Tell, WithText
from alea_tui.places.classroom.teacher import TeacherPlace
from alea_tui.places.events.event import EventPlace
from alea_tui.places.events.words import standing_sentence, table_sentences
from alea_tui.places.lobby import LobbyPlace
from alea_tui.places.place import Place
from alea_tui.places.shortcuts import shortcuts
from alea_tui.plain import coach, narration
from alea_tui.plain.dialogue import Dialogue

ALIASES = {"?": "help", "h": "hint", "q": "quit", "exit": "quit", "score": "scores", "u": "undo"}
_HOW_TO_MOVE = (
    "To move, type a choice's number, or the move as a record spells it, such as roll or "
    "stop:19. r rolls, s stops and p passes. You can also type:"
)


def commands(dialogue: Dialogue) -> dict[str, Action]:
    """Returns those of the current place by their names, with those that are not enabled."""
    place = dialogue.place
    help = WithText(partial(_help, dialogue))
    about = "this list, or what may follow one of its commands"
    return by_name(
        (
            *place.actions(),
            *_readings(place),
            *shortcuts(place),
            Action("help", "Help", "", help, help=about, takes="[COMMAND]"),
        )
    )


def by_name(actions: Iterable[Action]) -> dict[str, Action]:
    """Of several actions with one name, the first that is enabled counts."""
    named: dict[str, Action] = {}
    for action in actions:
        earlier = named.get(action.name)
        if earlier is None or (action.enabled and not earlier.enabled):
            named[action.name] = action
    return named


def _help(dialogue: Dialogue, name: str) -> Effect:
    known = commands(dialogue)
    if not name:
        return _tell([_HOW_TO_MOVE] if dialogue.state.view else [], _usages(known.values()))
    action = known.get(name.lower())
    if not (action and action.enabled):
        raise AleaError(f"{quoted(name)} is no command here; help lists them")
    way = action.typed or action.effect
    if not isinstance(way, GoTo):
        return _tell(_usages([action]))

    async def list_further_commands() -> Effect:
        place = way.make(dialogue.session)
        await place.load()
        return _tell(_usages([action]), _usages(place.actions(), after=action.name))

    return list_further_commands


def _usages(actions: Iterable[Action], after: str = "") -> list[str]:
    usages = []
    for action in actions:
        if action.enabled:
            usage = " ".join(filter(None, (after, action.name, action.takes)))
            usages.append(f"{usage}: {action.help or action.label.lower()}.")
    return usages


def _tell(*groups: Iterable[str]) -> Effect:
    return [Tell(line) for lines in groups for line in lines]


def _readings(place: Place) -> list[Action]:
    """Lists the commands that read out a part of what a page would show all the time."""
    readings = {}
    if view := place.state.view:
        readings = {
            "scores": ("everybody's score", lambda: [narration.scores(view)]),
            "board": ("the whole position", lambda: _board(view)),
            "time": ("whose clock is running, and what is left of it", lambda: [_clock(view)]),
            "odds": ("what the next die may bring", lambda: coach.odds(view)),
        }
    elif isinstance(place, LobbyPlace):
        readings = {"tables": ("the open tables and running games", place.sentences)}
    elif isinstance(place, EventPlace):
        readings = {
            "standings": ("hear the leaders, and your own place", place.sentences),
            "everybody": (
                "hear the whole standings",
                lambda: [*map(standing_sentence, place.items)],
            ),
            "tables": ("hear every table", lambda: table_sentences(place.event)),
            "invite": ("hear the code", place.ways_in),
        }
    elif isinstance(place, TeacherPlace):
        readings = {
            "tables": ("hear every table", place.sentences),
            "standings": ("hear who is in the lead", place.standings_sentences),
            "code": ("hear the code", lambda: ways_into_class(place)),
        }
    return [
        Action(name, help.capitalize(), "", partial(_read_out, lines), help=help)
        for name, (help, lines) in readings.items()
    ]


def _read_out(lines: Callable[[], Iterable[str]]) -> Effect:
    return _tell(lines())


def ways_into_class(place: TeacherPlace) -> list[str]:
    code = f"The code is {place.teaching.code}. Pupils join with:"
    return list(filter(None, (code, place.link, place.invitation, place.how_long_kept)))


def _board(view: TableView) -> list[str]:
    game, state = view.game, view.state
    lines = list(game.board(state, [name or "A free seat" for name in view.names]))
    situation = game.situation(state, view.names) if state.to_move >= 0 and not view.is_over else ""
    if situation and situation not in lines:
        lines.append(situation)
    return lines


def _clock(view: TableView) -> str:
    seconds = view.seconds_left(monotonic())
    if view.clock is None or seconds is None:
        return "No clock is running."
    has = "You have" if view.clock.seat in view.mine else f"{view.names[view.clock.seat]} has"
    return f"{has} {clock_reading(seconds)}."
