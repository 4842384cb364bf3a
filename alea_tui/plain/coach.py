"""The coach at the table in plain mode: the tutor, hints and odds."""

from functools import partial
from typing import Any

from alea.client.table_view import TableView
from alea.errors import AleaError
from alea.game import CHANCE, AnyGame
from alea.games.numeral_game import NumeralGame
from alea.text import listed
from alea_tui.client.turn import Turn
from alea_tui.places.chances import first_with_dice, times_in
from alea_tui.places.table_words import hinted_moves
from alea_tui.plain.dialogue import Dialogue

MOVES_IN_A_HINT = 4


async def play(dialogue: Dialogue, turn: Turn, move: str, answer: str) -> None:
    """Makes a move, or else says what the tutor has against it."""
    turn.play(move, answer)
    await dialogue.session.until(lambda: not (turn.doubted and turn.is_consulting))
    if turn.doubted and (advice := turn.advice):
        turn.think_again()
        better = turn.view.game.label(turn.state, advice.best)
        dialogue.say(
            f"Tutor: that would give away {100 * advice.cost(move):.0f} in 100 of your chance to "
            f"win. Better: {better}. {advice.why} If you mean it, type it again."
        )


async def tell_hint(dialogue: Dialogue, turn: Turn) -> None:
    turn.shows_hint = False  # Lines cannot be taken back, so the next request shows it anew.
    await dialogue.session.until(lambda: not turn.is_consulting)
    if not (advice := turn.advice):
        return
    game, state = turn.view.game, turn.state
    dialogue.say(f"Hint: {game.label(state, advice.best)}. {advice.why}")
    about = "" if advice.exact else "about "
    for place, (move, win) in enumerate(advice.moves):
        if place < MOVES_IN_A_HINT or "@" in move:  # Every slot is ranked.
            dialogue.say(f"{game.label(state, move)}: you win {about}{win:.0%} of the time.")
    if thrown := first_with_dice(hinted_moves(advice, partial(game.label, state), MOVES_IN_A_HINT)):
        dialogue.say(thrown.sentence)


def odds(view: TableView) -> list[str]:
    """Says what each face of the next die would bring. Raises AleaError if none can be thrown."""
    game, state = view.game, view.state
    if state.to_move >= 0:
        throws = (game.apply(state, move) for move in game.legal(state))
        state = next((after for after in throws if after.to_move == CHANCE), state)
    if view.is_over or state.to_move != CHANCE or game.topic(state):
        raise AleaError("no die can be thrown just now")
    lines = []
    for face, probability in game.odds(state):
        lines.append(f"{face} falls {times_in(probability)}{_makes(game, state, face)}.")
    return lines


def _makes(game: AnyGame, state: Any, face: str) -> str:
    if not isinstance(game, NumeralGame):
        return ""
    readings = game.readings[state.hand + face]
    maximum = ", a maximum" if state.hand + face in game.maxima else ""
    return f" and makes {listed(readings, 'or')}{maximum}" if readings else " and busts"
