"""Dado Romano in words."""

from collections.abc import Iterator

from alea.game import BELL, OVER, RIGHT, WITHDRAW, Names
from alea.games.dado_romano.pairs import PAIRS
from alea.games.dado_romano.state import GOAL, Change, DadoRomanoState
from alea.numerals import roman
from alea.text import counted, listed


def numerals(dice: tuple[int, ...], between: str = "-") -> str:
    return between.join(map(roman, dice))


def label(state: DadoRomanoState, move: str) -> str:
    verb, _, detail = move.partition(":")
    if verb == "challenge":
        return f"Challenge seat {detail}, on {state.scores[int(detail) - 1]}"
    if detail:
        return f"{verb.capitalize()} {numerals(tuple(map(int, detail.split('-'))))}"
    if verb == "pass":
        return "Pass, which counts as wrong" if state.phase == "quiz" else "Challenge nobody"
    return verb.capitalize()


def tell(before: DadoRomanoState, move: str, after: DadoRomanoState, names: Names) -> Iterator[str]:
    if move == BELL:
        yield "The bell rings: this is the last round."
        return
    yield from _what_happened(before, move, after, names)
    if before.phase != "start":
        for change in after.changes[len(before.changes) :]:
            if change.new != change.old:
                yield _changed(change, before, names)
    if after.phase == "start" and after.to_move != OVER:
        for seat in sorted(before.skipping - after.skipping):
            yield f"{names[seat]} skips a turn."


def _what_happened(
    before: DadoRomanoState, move: str, after: DadoRomanoState, names: Names
) -> Iterator[str]:
    name = names[before.turn]
    awaits_more_dice = after.phase == before.phase
    match before.phase:
        case "start" if after.declared:
            yield f"{name} declares {numerals(after.declared)}."
        case "pair" if len(before.pair) == 1:
            thrown = (*before.pair, int(move))
            yield f"{name} throws {numerals(thrown)}, {PAIRS[thrown].roman} ({PAIRS[thrown].says})."
        case "dice" if not awaits_more_dice:
            yield f"{name} throws {numerals(after.dice, ' ')}."
        case "quiz" | "challenge" if move == "pass":
            yield f"{name} passes."
        case "quiz" if move == WITHDRAW:
            yield f"The question for {name} is withdrawn."
        case "verdict":
            yield f"{name} answers {'rightly' if move == RIGHT else 'wrongly'}."
        case "challenge":
            yield f"{name} challenges {names[after.rival]}."
        case "duel" if not awaits_more_dice:
            mine, theirs = after.dice
            swap = ": they swap scores" if mine < theirs else ""
            yield f"{name} throws {roman(mine)} and {names[after.rival]} {roman(theirs)}{swap}."
        case "call" if not awaits_more_dice:
            fate = "still out" if before.turn in after.out else "back in"
            thrown_dice = numerals(after.dice, " ")
            yield f"{name} calls {roman(after.called)} and throws {thrown_dice}: {fate}."


def _changed(change: Change, before: DadoRomanoState, names: Names) -> str:
    if change.cause == "setting":  # which is no gain or loss, and never reversed
        return f"{names[change.seat]} goes from {change.old} to {change.new}."
    why = {"debt": " for the debt", "declaration": " for the declaration", "pair": ""}[change.cause]
    who = names[change.seat] + (f", over {GOAL}," if change.seat in before.reversed else "")
    verb = "gains" if change.new > change.old else "loses"
    return f"{who} {verb} {abs(change.new - change.old)}{why} and is on {change.new}."


def conditions(state: DadoRomanoState, seat: int) -> list[str]:
    """Returns what is special about a player just now."""
    held = {
        "reversed": seat in state.reversed,
        "out": seat in state.out,
        "skipping a turn": seat in state.skipping,
        f"holding {counted(state.debts[seat], 'debt')}": state.debts[seat] > 0,
    }
    return [condition for condition, holds in held.items() if holds]


def standing(state: DadoRomanoState, seat: int) -> str:
    special = listed(conditions(state, seat))
    return f"{state.scores[seat]}, {special}" if special else str(state.scores[seat])
