"""One line on what speaks for a move of Alea Romana."""

from alea.games.alea_romana import AleaRomana, AleaRomanaState
from alea.text import counted


def why(game: AleaRomana, state: AleaRomanaState, move: str) -> str:
    seat, verb = state.turn, move.partition(":")[0]
    after = game.apply(state, move)
    if game.winners(after) == (seat,):
        return "This ends the game with you ahead."
    if verb in ("enter", "twin"):
        return _why_write(state, after, move)
    if verb == "pass":
        return _why_pass(game, state)
    if verb == "roll":
        if not state.hand:
            return "A turn starts with a roll."
        return "Rolling on may make a higher number that fits."
    card = "the card" if verb in state.cards[seat] else "the joker"
    return f"Mending the roll is worth the 5 points of {card}."


def _why_write(state: AleaRomanaState, after: AleaRomanaState, move: str) -> str:
    seat = state.turn
    gain, sheet = after.scores[seat] - state.scores[seat], after.sheets[seat]
    if all(sheet):
        return f"{counted(gain, 'point')} and a full sheet: this round is the last."
    return f"It gains {gain}."


def _why_pass(game: AleaRomana, state: AleaRomanaState) -> str:
    verbs = {move.partition(":")[0] for move in game.legal(state)}
    if verbs & {"enter", "twin"}:
        return "The slot is worth more kept for another number."
    if verbs - {"pass", "roll"}:
        return "A card that you keep is worth 5 points."
    return "Nothing fits."
