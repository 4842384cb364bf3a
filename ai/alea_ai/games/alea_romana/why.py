"""One line on what speaks for a move of Alea Romana."""

from alea.games.alea_romana import AleaRomana, AleaRomanaState
from alea.text import counted
from alea_ai.games.alea_romana.outlook import futures, gaps
from alea_ai.games.alea_romana.turn import SheetTurn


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
        chance = _chance_to_fit(game, after, above=game.readings[state.hand][-1])
        return f"Rolling on makes a higher number that fits in {chance:.0%} of tries."
    card = "the card" if verb in state.cards[seat] else "the joker"
    chance = _chance_to_fit(game, after)
    return f"For the 5 points of {card}, a number fits in {chance:.0%} of tries."


def _why_write(state: AleaRomanaState, after: AleaRomanaState, move: str) -> str:
    seat = state.turn
    gain, sheet = after.scores[seat] - state.scores[seat], after.sheets[seat]
    if all(sheet):
        return f"{counted(gain, 'point')} and a full sheet: this round is the last."
    number = int(move.partition(":")[2].partition("@")[0])
    rooms = [
        f"{counted(gap.slots, 'slot')} {'below' if gap.high == number else 'above'}"
        for gap in gaps(sheet)
        if number in (gap.low, gap.high)
    ]
    room = f"leaves {' and '.join(rooms)} it" if rooms else "closes a gap"
    return f"It gains {gain} and {room}."


def _why_pass(game: AleaRomana, state: AleaRomanaState) -> str:
    verbs = {move.partition(":")[0] for move in game.legal(state)}
    if verbs & {"enter", "twin"}:
        return "The slot is worth more kept for another number."
    if verbs - {"pass", "roll"}:
        return "A card that you keep is worth 5 points."
    return "Nothing fits."


def _chance_to_fit(game: AleaRomana, state: AleaRomanaState, above: int = 0) -> float:
    """Returns the chance of entering a number above some other, with no further card."""
    sheet = state.sheets[state.turn]
    counts = (futures(sheet).numbers > above).astype(float)
    return SheetTurn(game, sheet, lambda cards: counts).worth(state, depth=0)
