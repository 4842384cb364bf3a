"""Which keys mean something at the table just now."""

from collections.abc import Sequence
from functools import partial

from alea.client.giving_up import OUT_OF_THE_GAME, claim_prize, may_claim
from alea.client.ladder import next_level
from alea.game import ANSWER, BELL, CHANCE
from alea.protocol import Claim, Hurry, Join, LastRound, Pause, Redo, Rematch, Replace, Verdict
from alea_tui.client.turn import Turn
from alea_tui.games.painter import AnyPainter
from alea_tui.kit.keys import Key, KeyMap, moving_keys
from alea_tui.screens.table.quiz import answer_keys
from alea_tui.screens.table.viewer import Viewer
from alea_tui.screens.ways_back import guest_code_keys, sign_out_key

Choices = tuple[str, Sequence[Key]]  # after a few words on them

_PAGE = 10  # rows of the log
# These come and go with the position, and the help lists them always.
_MOVES_HELP = (
    ("r, Space", "Roll"),
    ("s", "Stop, or enter the numeral"),
    ("a", "The same with the lower of two readings"),
    ("p", "Pass"),
    ("1 to 7", "Pick a slot, a die, a rival or an answer"),
    ("Enter", "Skip the bots' pauses"),
)


def table_keys(viewer: Viewer, painter: AnyPainter) -> KeyMap:
    side_keys = _side_keys(viewer, painter)
    caption, choices = ("", side_keys) if viewer.overlay == "more" else _choices(viewer, painter)
    if viewer.overlay:
        side_keys = [key._replace(label=None) for key in side_keys]
    else:  # An answer may have a letter that is otherwise Chat's or the bell's.
        taken = {key.name for key in choices if key.when and len(key.name) == 1}
        side_keys = [key for key in side_keys if key.name not in taken]
    can_go_back = viewer.overlay or (viewer.turn and viewer.menus)
    label, go = ("Back", viewer.back) if can_go_back else ("Leave", viewer.leave)
    pinned = [
        Key("?", "Rules", partial(_show_rules, viewer)),
        Key("m", "More", partial(viewer.toggle, "more"), "All the other keys that work just now"),
        Key("q escape", label, go, "Back, or leave; the game is kept"),
    ]
    return KeyMap([*side_keys, *scroll_keys(viewer)], choices, caption, pinned)


def scroll_keys(viewer: Viewer) -> list[Key]:
    return moving_keys(viewer.scroll_by, _PAGE, letters=False)


def _show_rules(viewer: Viewer) -> None:
    viewer.page.show_rules(type(viewer.view.game), [*_MOVES_HELP, *viewer.page.key_map().help()])


def _side_keys(viewer: Viewer, painter: AnyPainter) -> list[Key]:
    """The keys that are never moves, the most wanted first."""
    view, page, send = viewer.view, viewer.page, viewer.sender
    table, playing = view.table, bool(view.playing_seats) and not view.is_over
    shows_board, referees = not viewer.shows_quiz, table.refereed and playing
    can_hint = playing and shows_board and not table.rated
    can_flip = painter.compact and bool(painter.reference) and shows_board and not view.is_over
    can_ring = referees and BELL in view.game.verbs and BELL not in view.moves
    has_bots = playing and any(seat.bot for seat in table.seats)
    may_chat = not (page.state.welcome.local or page.state.classroom)
    chat_help = "Chat, on a server; /mute NAME silences somebody"
    may_resign = playing and not page.state.classroom
    # Where the game waits, Claim is the choice. Elsewhere it must not take a move's place.
    claim = _claim_key(viewer, short=painter.narrow)
    return [
        claim._replace(when=claim.when and (not table.paused or bool(viewer.overlay))),
        Key("h", "Hint", viewer.toggle_hint, "Hint", can_hint),
        Key("t", "Dice" if viewer.flipped else painter.reference, viewer.flip, when=can_flip),
        Key("c", "Chat", viewer.chat, chat_help, may_chat),
        Key("u", "Undo", viewer.undo, when=table.refereed and bool(view.moves)),
        Key("g", "Redo", send(Redo()), when=viewer.has_undone and view.is_just_seated),
        Key(
            "z", "Resume" if table.paused else "Pause", send(Pause(not table.paused)), "", referees
        ),
        Key("b", "Last round", partial(viewer.toggle, "bell"), when=can_ring),
        Key("l", "Log", partial(viewer.toggle, "log"), "Read back in the log; or press ↑"),
        Key("+ =", "Faster", partial(viewer.change_pace, True), "Faster bots", has_bots),
        Key("-", "Slower", partial(viewer.change_pace, False), "Slower bots", has_bots),
        Key("o", "Settings", partial(_show_settings, viewer)),
        Key("!", "Resign", viewer.resign, "Resign; you are asked first", may_resign),
        *guest_code_keys(page),
        sign_out_key(page),
    ]


def _claim_key(viewer: Viewer, short: bool = False) -> Key:
    label = "Claim" if short else f"Claim {claim_prize(viewer.view)}"
    return Key("w", label, viewer.sender(Claim()), when=may_claim(viewer.view))


def _choices(viewer: Viewer, painter: AnyPainter) -> Choices:
    view, send = viewer.view, viewer.sender
    if viewer.overlay:
        return _overlay_choices(viewer)
    if view.is_out:
        return OUT_OF_THE_GAME, []
    if view.table.paused and may_claim(view):
        return "", [_claim_key(viewer)]
    if view.is_covered and not view.is_over:
        return "A bot is keeping your seat.", [
            Key("j", "Take it back", send(Join(view.table.code)))
        ]
    if view.table.paused and not view.is_over:
        resume = Key("z", "Resume", send(Pause(on=False)))
        return "Paused.", [resume] if view.table.refereed else []
    if viewer.shows_quiz:
        return _quiz_choices(viewer, painter)
    if view.is_over:
        return "", _end_keys(viewer)
    if viewer.turn:
        return _turn_choices(viewer, viewer.turn, painter)
    mover = view.state.turn
    name, seat = painter.short_name(mover), view.table.seats[mover]
    if mover in view.playing_seats:
        return "", []
    if not view.mine:
        return f"You are watching {name} play.", []
    if seat.bot:
        return f"{name} is playing…", [Key("enter", "Skip", send(Hurry()))]
    if seat.covered:
        return f"A bot is playing for {name}.", []
    if view.table.waits_for_absent_player:
        return f"{name} is away. You may go.", []
    return f"Waiting for {name.removesuffix('…')}…", []


def _overlay_choices(viewer: Viewer) -> Choices:
    view, no = viewer.view, Key("n", "Play on", viewer.back)
    if viewer.overlay == "log":
        older = Key("k", "Older", partial(viewer.scroll_by, -_PAGE))
        return "", [older, Key("j", "Newer", partial(viewer.scroll_by, _PAGE))]
    if viewer.overlay == "resign":
        seats = [
            Key(str(seat + 1), view.names[seat], partial(viewer.resign_seat, seat))
            for seat in view.playing_seats
        ]
        return "Who resigns?", [*seats, no]
    if viewer.overlay == "leave":
        if view.leaving_forfeits:
            return "", [Key("y", "Leave and forfeit", viewer.page.close), no]
        return "Leave the others?", [Key("y", "Leave", viewer.page.close), no]
    rings_now = view.game.allows(view.state, BELL)
    question = "Make this the last round?" if rings_now else "Ring after this turn?"
    return question, [Key("y", "Ring the bell", viewer.sender(LastRound())), no]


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
        return "No choice here: rolling on…", [key._replace(label=None) for key in keys]
    if may_roll and view.table.manual_dice:
        faces = face_keys(view.game.legal(view.game.apply(turn.state, "roll")))
        keys = [key._replace(label=None) if key.name == "r" else key for key in keys]
        return "Throw, and type:", [*faces, *keys]
    return menu.caption, keys


def _quiz_choices(viewer: Viewer, painter: AnyPainter) -> Choices:
    view, turn, send = viewer.view, viewer.turn, viewer.sender
    assert view.asked is not None
    refereed, choices = view.table.refereed, view.asked.choices
    if answered := view.answered:
        if answered.seat not in view.mine and not view.is_over:
            return f"{painter.short_name(answered.seat)} is reading…", []
        name, word = ("n", "wrong") if answered.right else ("y", "right")
        overrule = Key(name, f"Overrule: {word}", send(Verdict(not answered.right)), when=refereed)
        return "", [Key("enter", "Continue", viewer.proceed), overrule]
    if turn is None or ANSWER not in turn.prompt.legal:
        return f"{painter.short_name(view.asked.seat)} is thinking…", []
    caption, keys = answer_keys(choices, partial(viewer.play, ANSWER))
    can_replace = refereed and all(key.name != "e" for key in keys)
    if painter.compact:
        caption = ""
    return caption, [
        *keys,
        Key("enter", "Answer", viewer.type_answer, when=not choices),
        Key("p", "Pass" if refereed else "Pass (counts as wrong)", partial(viewer.play, "pass")),
        Key("y", "Right", send(Verdict(right=True)), when=refereed),
        Key("n", "Wrong", send(Verdict(right=False)), when=refereed),
        Key("e", "Replace", send(Replace()), when=can_replace),
    ]


def _end_keys(viewer: Viewer) -> list[Key]:
    view, page = viewer.view, viewer.page
    in_class = bool(page.state.classroom)
    has_report = page.state.welcome.local and ANSWER in view.game.verbs
    return [
        *_next_level_key(viewer),
        Key("n", "Rematch", viewer.sender(Rematch()), when=bool(view.mine) and not in_class),
        Key("v", "Review", partial(_show_review, viewer)),
        Key(
            "w", "Save record", lambda: page.work(page.save_record, view.record), when=not in_class
        ),
        Key("e", "Report", partial(_show_report, viewer), when=has_report),
    ]


# These are imported late, which keeps the first screen quick.


def _show_settings(viewer: Viewer) -> None:
    from alea_tui.screens.settings import SettingsPage

    viewer.page.open(SettingsPage(viewer.session))


def _show_review(viewer: Viewer) -> None:
    from alea_tui.screens.review import ReviewPage

    viewer.page.open(ReviewPage(viewer.view.record, viewer.you, viewer.session))


def _show_report(viewer: Viewer) -> None:
    from alea_tui.screens.report import ReportPage

    viewer.page.open(ReportPage(viewer.session, viewer.view.table.code))


def _next_level_key(viewer: Viewer) -> list[Key]:
    if viewer.page.state.classroom or not (request := next_level(viewer.view)):
        return []

    def move_up() -> None:
        viewer.session.remember_level(request.bots[0])
        viewer.session.sit(request)

    return [Key("x", f"Next: {request.bots[0]}", move_up)]
