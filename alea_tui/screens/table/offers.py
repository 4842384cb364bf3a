"""Which keys mean something at the table just now."""

from collections.abc import Iterator
from functools import partial

from alea.game import ANSWER, BELL
from alea.protocol import Hurry, Join, LastRound, Leave, Pause, Rematch, Replace, Undo, Verdict
from alea_tui.games.painter import AnyPainter
from alea_tui.kit.grid import fit
from alea_tui.screens.table.keys import Bar, Key
from alea_tui.screens.table.view import PAGE, View

_HELP = (
    ("r, Space", "Roll"),
    ("s", "Stop, or enter the numeral"),
    ("a", "The same with the lower of two readings"),
    ("p", "Pass"),
    ("1 to 7", "Pick a slot, a die, a rival or an answer"),
    ("h", "Hint"),
    ("Enter", "Skip the bots' pauses"),
    ("+, -", "Faster or slower bots"),
    ("l, ↑", "Read back in the log"),
    ("c", "Chat, on a server; /mute NAME silences somebody"),
    ("m", "All the other keys that work just now"),
    ("q, Esc", "Back, or leave; the game is kept"),
)


def bar(view: View, painter: AnyPainter) -> Bar:
    sitting = view.sitting
    if view.aside:
        return _aside_bar(view, painter)
    if sitting.is_covered and not sitting.is_over:
        back = Key("j", "Take it back", view.sender(Join(sitting.table.code)))
        return Bar("A bot is keeping your seat.", [back])
    if sitting.table.paused and not sitting.is_over:
        resume = Key("z", "Resume", view.sender(Pause(on=False)))
        return Bar("Paused.", [resume] * sitting.table.refereed)
    if view.shows_quiz:
        return _quiz_bar(view)
    if sitting.is_over:
        return Bar("", list(_end_keys(view)))
    if turn := view.turn:
        return turn.bar(painter)
    mover = sitting.state.turn
    if mover in sitting.mine:
        return Bar()
    name = sitting.names[mover]
    if not sitting.mine:
        return Bar(f"You are watching {name} play.")
    if sitting.table.seats[mover].bot:
        return Bar(f"{fit(name, 16)} is playing…", [Key("enter", "Skip", view.sender(Hurry()))])
    if sitting.table.seats[mover].covered:
        return Bar(f"A bot is playing for {name}.")
    return Bar(f"Waiting for {name}…")


def _aside_bar(view: View, painter: AnyPainter) -> Bar:
    if view.aside == "more":
        return Bar("", list(side_keys(view, painter)))
    if view.aside == "log":
        older = Key("k", "Older", partial(view.scroll_by, -PAGE))
        return Bar("", [older, Key("j", "Newer", partial(view.scroll_by, PAGE))])
    if view.aside == "leave":
        question = "Leave the others?"
        yes = Key("y", "Leave", view.sender(Leave()))
    else:
        sitting = view.sitting
        rings_now = sitting.game.allows(sitting.state, BELL)
        question = "Make this the last round?" if rings_now else "Ring after this turn?"
        yes = Key("y", "Ring the bell", view.sender(LastRound()))
    return Bar(question, [yes, Key("n", "Play on", view.back)])


def _quiz_bar(view: View) -> Bar:
    sitting, turn = view.sitting, view.turn
    assert sitting.asked is not None
    refereed, keys = sitting.table.refereed, []
    if answered := sitting.answered:
        if answered.seat not in sitting.mine and not sitting.is_over:
            return Bar(f"{sitting.names[answered.seat]} is reading…")
        overrule = Verdict(right=not answered.right)
        keys.append(Key("enter", "Continue", view.proceed))
        if refereed:
            name, word = ("y", "right") if overrule.right else ("n", "wrong")
            keys.append(Key(name, f"Overrule: {word}", view.sender(overrule)))
        return Bar("", keys)
    if turn is None or ANSWER not in turn.prompt.legal:
        return Bar(f"{sitting.names[sitting.asked.seat]} is thinking…")
    for number, choice in enumerate(sitting.asked.choices, 1):
        keys.append(Key(str(number), None, partial(turn.play, ANSWER, choice)))
    if not keys:
        keys.append(Key("enter", "Answer", view.type_answer))
    keys.append(
        Key("p", "Pass" + " (counts as wrong)" * (not refereed), partial(turn.play, "pass"))
    )
    if refereed:
        keys.append(Key("y", "Right", view.sender(Verdict(right=True))))
        keys.append(Key("n", "Wrong", view.sender(Verdict(right=False))))
        keys.append(Key("e", "Replace", view.sender(Replace())))
    choices = len(sitting.asked.choices)
    return Bar(f"Choose 1 to {choices}, or" if choices and not view.compact else "", keys)


def _end_keys(view: View) -> Iterator[Key]:
    app, sitting = view.app, view.sitting
    seat = sitting.mine[0] if len(sitting.mine) == 1 else None
    if sitting.mine:
        yield Key("n", "Rematch", view.sender(Rematch()))
    yield Key("v", "Review", lambda: app.show_review(sitting.record, seat))
    yield Key("w", "Save record", lambda: view.screen.save_record(sitting.record))


def side_keys(view: View, painter: AnyPainter) -> Iterator[Key]:
    """The keys that are never moves, the most wanted first."""
    sitting = view.sitting
    table, playing = sitting.table, bool(sitting.mine) and not sitting.is_over
    has_bots = any(seat.bot for seat in table.seats)
    if playing and not table.rated and not view.shows_quiz:
        yield Key("h", "Hint", view.hint)
    if view.compact and painter.reference and not sitting.is_over and not view.shows_quiz:
        yield Key("t", "Dice" if view.flipped else painter.reference, view.flip)
    if not view.app.welcome.local:
        yield Key("c", "Chat", view.chat)
    if table.refereed and sitting.moves:
        yield Key("u", "Undo", view.sender(Undo()))
    if table.refereed and playing:
        yield Key("z", "Resume" if table.paused else "Pause", view.sender(Pause(not table.paused)))
        if BELL in sitting.game.verbs and BELL not in sitting.moves:
            yield Key("b", "Last round", partial(view.open, "bell"))
    yield Key("l", "Log", partial(view.open, "log"))
    if playing and has_bots:
        yield Key("+", "Faster", partial(view.change_pace, faster=True))
        yield Key("-", "Slower", partial(view.change_pace, faster=False))
    yield Key("o", "Settings", view.app.show_settings)


def fixed_keys(view: View) -> list[Key]:
    turn = view.turn
    can_go_back = view.aside or (turn and turn.menus)
    return [
        Key("?", "Rules", partial(view.app.show_rules, view.sitting.game, _HELP)),
        Key("m", "More", partial(view.open, "more")),
        Key("q", "Back", view.back) if can_go_back else Key("q", "Leave", view.leave),
    ]
