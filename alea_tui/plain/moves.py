"""The player's own turn: its prompt, and the move that a typed line means."""

import re
from contextlib import suppress

from alea.client.table_view import TableView
from alea.errors import AleaError, IllegalMoveError
from alea.game import ANSWER, CHANCE, AnyGame, State
from alea.notation import read_move
from alea.protocol import Asked, Prompt
from alea.text import listed, quoted
from alea_tui.plain.answers import TYPE_ANSWER, read_answer, way_to_pass
from alea_tui.plain.menu import LONGEST_RUN, Menu, MenuItem
from alea_tui.plain.narration import scores

SHORT_KEYS = {"r": "roll", "s": "stop", "p": "pass"}
_DETAILS = re.compile(r"[\divxlc@:,. -]*")  # what may follow a move's verb


def turn_menu(view: TableView, prompt: Prompt) -> Menu:
    game, state = view.game, view.state
    name = view.names[state.turn]
    if prompt.seat == CHANCE:
        faces = tuple(MenuItem(f"It shows {face}", face) for face in prompt.legal)
        return Menu(f"Throw a die for {name}.", faces, key=prompt.id)
    if view.asked and ANSWER in prompt.legal:
        menu = _quiz_menu(view, view.asked)
        intro = "\n".join(filter(None, (_time_to_move(view, prompt), menu.intro)))
        return menu._replace(intro=intro, key=prompt.id)
    parts = (
        f"Your turn, {name}." if len(view.mine) > 1 or _is_new_turn(view) else "",
        game.situation(state, view.names),
        _time_to_move(view, prompt),
    )
    choices = tuple(MenuItem(game.label(state, move), move) for move in prompt.legal)
    return Menu(" ".join(filter(None, parts)), choices, key=prompt.id)


def _time_to_move(view: TableView, prompt: Prompt) -> str:
    """A clock of days is told on arrival, and again only as it runs out."""
    if not prompt.seconds or (view.table.is_correspondence and prompt.seconds > 600):
        return ""
    return f"You have {prompt.seconds:.0f} seconds."


def _is_new_turn(view: TableView) -> bool:
    last = view.last
    return (
        not last or last.before.turn != last.after.turn or last.before.scores != last.after.scores
    )


def _quiz_menu(view: TableView, asked: Asked) -> Menu:
    intro = f"{scores(view)}\nA {asked.kind} for {view.names[asked.seat]}: {asked.text}"
    if view.table.refereed:
        intro += "\nThe referee may type /right, /wrong or /replace."
    if not asked.choices:
        return Menu(intro, question=TYPE_ANSWER)
    places = map(str, range(1, len(asked.choices) + 2))  # The last is the pass.
    if any(place in asked.choices for place in places):
        offers = listed((*asked.choices, way_to_pass(asked.choices)), "or")
        return Menu(intro, question=f"Type {offers}:")
    answers = (MenuItem(choice, f"{ANSWER} {choice}") for choice in asked.choices)
    return Menu(intro, (*answers, MenuItem(view.game.label(view.state, "pass"), "/pass")))


def read_entry(view: TableView, menu: Menu, line: str) -> tuple[str, str]:
    """The move that a line means, with its answer to the quiz. Raises AleaError."""
    if not line:
        raise AleaError("there is more than one choice" if menu.choices else "type something")
    if view.asked and ANSWER in view.game.legal(view.state):
        given = read_answer(view.asked.choices, menu, line)
        return ANSWER if given else "pass", given
    return read_choice(view.game, view.state, menu, line), ""


def read_choice(game: AnyGame, state: State, menu: Menu, line: str) -> str:
    """The one of a menu's moves that a line spells. Raises AleaError."""
    for spelling in _spellings(game.legal(state), line):
        with suppress(IllegalMoveError):
            move = read_move(game, state, spelling)
            if any(choice.command == move for choice in menu.choices):
                return move
    moves = [choice.command for choice in menu.choices]
    some = moves if len(moves) <= LONGEST_RUN else [f"a move (such as {moves[0]})"]
    remedy = listed(["a choice's number", *some, "help"], "or")
    raise AleaError(f"{quoted(line)} is not a choice here. Type {remedy}")


def _spellings(legal: tuple[str, ...], line: str) -> list[str]:
    """As typed; `s 19` as `stop:19`; `enter 19 4` as `enter:19@4`; `4 6` as `declare:4-6`."""
    first, *rest = line.replace(":", " ").replace(",", " ").split() or [line]
    verb = SHORT_KEYS.get(first.lower(), first)
    if first.isdecimal() and not rest:
        return [first]  # a die's face, or else a mistaken number of a choice
    details = [between.join(rest) for between in "-@"]
    spellings = [f"{verb}:{detail}" for detail in details] if rest else [verb]
    verbs = {move.partition(":")[0] for move in legal if ":" in move}
    if len(verbs) == 1:
        spellings.append(f"{verbs.pop()}:{'-'.join((first, *rest))}")
    return spellings


def looks_like_a_move(view: TableView, line: str) -> bool:
    """Whether a line typed out of turn is worth keeping for the next prompt."""
    word, _, rest = line.lower().replace(":", " ").partition(" ")
    is_verb = word in SHORT_KEYS or word in view.game.verbs
    return bool(_DETAILS.fullmatch(rest)) and (is_verb or word[:1].isdecimal())
