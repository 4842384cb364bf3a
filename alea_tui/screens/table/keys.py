"""The table's key map: the moves, the place's actions, and the keys that look about."""

from collections.abc import Sequence
from functools import partial

from alea.game import ANSWER, CHANCE
from alea_tui.client.turn import Turn
from alea_tui.games.painter import AnyPainter
from alea_tui.kit.keys import Key, KeyMap, key_caption, moving_keys
from alea_tui.places.actions import Confirm
from alea_tui.places.table_words import ROLLING_ON
from alea_tui.screens.table.quiz import answer_keys
from alea_tui.screens.table.viewer import Viewer

Choices = tuple[str, Sequence[Key]]  # after a few words on them

_PAGE = 10  # rows of the log
_MOVES_HELP = (
    ("r, Space", "Roll"),
    ("s", "Stop, or enter the numeral"),
    ("a", "The same with the lower of two readings"),
    ("p", "Pass"),
    ("1 to 7", "Pick a slot, a die, a rival or an answer"),
    ("Enter", "Skip the bots' pauses"),
    ("l", "Read back in the log; or press ↑"),
    ("m", "The keys for which the foot has no room"),
)


def table_keys(viewer: Viewer, painter: AnyPainter) -> KeyMap:
    """Returns all but the keys that scroll, which are never on show."""
    side_keys = all_side_keys = _side_keys(viewer, painter)
    caption, choices = ("", side_keys) if viewer.overlay == "more" else _choices(viewer, painter)
    if viewer.is_looking_away:
        side_keys = [key._replace(label=None) for key in side_keys]
    else:  # An answer may have a letter that is otherwise Chat's or the bell's.
        taken = {key.name for key in choices if key.when}
        side_keys = [key for key in side_keys if key.name not in taken]
    rules, leave = map(viewer.page.key_for, viewer.place.standing_actions())
    if viewer.is_looking_away or (viewer.turn and viewer.menus):
        leave = Key(leave.names, "Back", viewer.back)
    foot = KeyMap(side_keys, pinned=[rules, leave])
    is_all_in_foot = side_keys == all_side_keys and foot.shows_all(viewer.foot_width(painter))
    more = Key("m", None if is_all_in_foot else "More", partial(viewer.toggle, "more"))
    return KeyMap(side_keys, choices, caption, [rules, more, leave])


def scroll_keys(viewer: Viewer) -> list[Key]:
    return moving_keys(viewer.scroll_by, _PAGE, letters=False)


def table_key_help(viewer: Viewer) -> list[tuple[str, str]]:
    """Lists the keys that come and go too, whether or not they work just now."""
    helps = list(_MOVES_HELP)
    for action in (*viewer.place.side_actions(), *viewer.place.standing_actions()):
        if action.enabled or action.name in ("hint", "say", "faster", "slower", "resign"):
            keys = ", ".join(map(key_caption, action.key.split()))
            helps.append((keys, f"{action.label}: {action.help}"))
    return helps


def _side_keys(viewer: Viewer, painter: AnyPainter) -> list[Key]:
    """Returns the keys that are never moves, the most wanted first."""
    place, keys = viewer.place, []
    for action in place.side_actions():
        if action.name == "claim" and painter.narrow:
            action.short = "Claim"
        if action.enabled:
            keys.append(viewer.page.key_for(action))
        if action.name == "hint" and _can_flip(viewer, painter):
            keys.append(Key("t", "Dice" if viewer.flipped else painter.reference, viewer.flip))
        if action.name == "bell":
            keys.append(Key("l", "Log", partial(viewer.toggle, "log")))
    return keys


def _can_flip(viewer: Viewer, painter: AnyPainter) -> bool:
    shows_board = not (viewer.place.shows_quiz or viewer.view.is_over)
    return painter.compact and bool(painter.reference) and shows_board


def _choices(viewer: Viewer, painter: AnyPainter) -> Choices:
    place, page = viewer.place, viewer.page
    if page.question and viewer.is_asked_by_key:
        is_grave = isinstance(page.question, Confirm) and page.question.is_grave
        caption = "" if is_grave or not page.warning else page.warning[0]  # Else it is a note.
        return caption, page.question_keys(page.question)
    if viewer.overlay == "log":
        older = Key("k", "Older", partial(viewer.scroll_by, -_PAGE))
        return "", [older, Key("j", "Newer", partial(viewer.scroll_by, _PAGE))]
    stage = place.stage
    if stage == "turn" and viewer.turn:
        return _turn_choices(viewer, viewer.turn, painter)
    keys = [page.key_for(action) for action in place.choices()]
    if stage == "quiz" and place.must_answer and not viewer.view.answered:
        return _quiz_choices(viewer, painter, keys)
    return place.caption(painter.short_name), keys


def _turn_choices(viewer: Viewer, turn: Turn, painter: AnyPainter) -> Choices:
    view, legal = viewer.view, turn.prompt.legal

    def face_keys(faces: Sequence[str]) -> list[Key]:
        return [Key(f.lower(), painter.face(f), partial(viewer.type_face, f)) for f in faces]

    if turn.doubted and turn.advice:
        anyway = Key("y", "Play it anyway", partial(viewer.play, turn.doubted))
        return "", [anyway, Key("n", "Think again", turn.think_again)]
    if turn.prompt.seat == CHANCE:
        thrower = turn.state.turn
        whose = "The die" if thrower in view.mine else f"{painter.short_name(thrower)}'s die"
        return f"{whose} shows:", face_keys(legal)
    menu = viewer.menu(painter)
    keys = [
        Key("r space" if name == "r" else name, label, partial(viewer.choose, then))
        for name, label, then in menu.offers
    ]
    may_roll = "roll" in legal and not viewer.menus
    if may_roll and turn.rolls_itself:
        return ROLLING_ON, [key._replace(label=None) for key in keys]
    if may_roll and view.table.manual_dice:
        faces = face_keys(view.game.legal(view.game.apply(turn.state, "roll")))
        keys = [key._replace(label=None) if key.name == "r" else key for key in keys]
        return "Throw, and type:", [*faces, *keys]
    return menu.caption, keys


def _quiz_choices(viewer: Viewer, painter: AnyPainter, referees_keys: list[Key]) -> Choices:
    view = viewer.view
    assert view.asked is not None
    choices = view.asked.choices
    caption, answers = answer_keys(choices, partial(viewer.play, ANSWER))
    taken = {key.name for key in answers}
    passing = "Pass" if view.table.refereed else "Pass (counts as wrong)"
    type_answer = partial(viewer.page.do, viewer.place.ask_for_answer)
    return "" if painter.compact else caption, [
        *answers,
        Key("enter", "Answer", type_answer, when=not choices),
        Key("p", passing, partial(viewer.play, "pass")),
        *(key for key in referees_keys if key.name not in taken),
    ]
