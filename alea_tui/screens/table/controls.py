"""What a key, a click or a paste does at the table."""

from alea.game import CHANCE
from alea.protocol import Leave
from alea_tui.kit.line_editor import Entry
from alea_tui.screens.table.offers import bar, fixed_keys, side_keys
from alea_tui.screens.table.view import PAGE, View

_ALIASES = {" ": "r", "=": "+", "escape": "q"}
_SCROLLS = {"up": -1, "down": 1, "pageup": -PAGE, "pagedown": PAGE}


def press(view: View, name: str) -> None:
    """A key, by its character if it has one and else by Textual's name for it."""
    view.notice = ""
    if view.too_small:  # Nobody should move without seeing the board.
        if name in ("q", "escape"):
            view.app.link.send(Leave())
        return
    if view.entry:
        _type(view, view.entry, name)
        return
    if name in _SCROLLS:
        view.scroll_by(_SCROLLS[name])
        return
    name = _ALIASES.get(name, name.lower())
    painter, aside = view.painter(), view.aside
    keys = [*bar(view, painter).keys, *fixed_keys(view), *side_keys(view, painter)]
    if key := next((key for key in keys if key.name == name), None):
        if aside != "log" and name != "q":
            view.aside = ""
        if not (aside == "more" and name == "m"):
            key.run()


def click(view: View, target: str) -> None:
    """A key on the screen, or a move on the board."""
    turn = view.turn
    if view.entry and target not in ("enter", "escape", *_SCROLLS):
        return
    if turn and target in turn.prompt.legal and turn.prompt.seat != CHANCE:
        if not view.aside and not turn.doubted:
            turn.play(target)
    else:
        press(view, target)


def paste(view: View, text: str) -> None:
    if view.entry:
        view.entry.add(text)


def _type(view: View, entry: Entry, name: str) -> None:
    if name in ("enter", "escape"):
        view.entry = None
        if name == "enter" and entry.text.strip():
            entry.submit(entry.text.strip())
    elif len(name) == 1:
        entry.add(name)
    elif name in _SCROLLS and view.shows_quiz:
        view.scroll_by(_SCROLLS[name])
    else:
        entry.edit(name)
