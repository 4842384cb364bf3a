"""What decides a choice in Lotto."""

from collections.abc import Callable, Iterator

from alea.game import put
from alea.games.lotto import Lotto, LottoState
from alea.text import listed
from alea_ai.coach.outcomes import Branch
from alea_ai.coach.reasons.choice import Choice, Fact, turn_ends
from alea_ai.coach.reasons.next_die import NextDie, number_in_hand, other_reading
from alea_ai.coach.reasons.words import how_often
from alea_ai.games.hands import reach

_Choice = Choice[Lotto, LottoState]
_MOST_NAMED = 3  # squares in one sentence
_RARE = 1 / 8  # A turn that aims for a rare number makes it less often than this.


def facts(choice: _Choice) -> Iterator[Fact]:
    if choice.best == "roll":
        yield from _roll(choice)
    else:
        yield from _line(choice, number_in_hand(choice))
        yield from other_reading(choice)
        yield from _stop(choice)


def _best_line(choice: _Choice, number: int) -> int:
    """Returns the way of winning through a number that lacks the fewest marks, or 0 for none."""
    game, marks = choice.game, choice.state.marks[choice.seat]
    lines = (line for line in game.lines if line & game.square_of[number])
    return min(lines, key=lambda line: (line & ~marks).bit_count(), default=0)


def _lacking(choice: _Choice, number: int) -> list[int]:
    """Returns what the best line through a number would still lack, with that number marked."""
    game, marks = choice.game, choice.state.marks[choice.seat]
    return sorted(game.numbers(_best_line(choice, number) & ~marks & ~game.square_of[number]))


def _marked(choice: _Choice, end: Branch) -> int:
    """Returns the number that an end of the turn marks, or 0 for none."""
    fresh = end.after.marks[choice.seat] & ~choice.state.marks[choice.seat]
    return max(choice.game.numbers(fresh), default=0)


def _better_squares(choice: _Choice, ends: list[Branch], than: str) -> dict[int, list[Branch]]:
    """Returns the squares that rolling on may mark and that beat a stop, the most telling first."""
    stop = choice.chances[than]
    squares: dict[int, list[Branch]] = {}
    for end in ends:
        if (number := _marked(choice, end)) and _best_line(choice, number):
            squares.setdefault(number, []).append(end)
    gains = {n: sum(end.odds * (end.win - stop) for end in own) for n, own in squares.items()}
    return {n: squares[n] for n in sorted(gains, key=lambda n: -gains[n]) if gains[n] > 0}


def _roll(choice: _Choice) -> Iterator[Fact]:
    number, odds = number_in_hand(choice), reach(choice.game.order)
    if not _best_line(choice, number):
        yield Fact("useless", f"{number} is no part of the pattern, so roll for one that is.", 0)
    better = _better_squares(choice, turn_ends(choice), choice.other)
    short = len(_lacking(choice, number))

    def aiming(kind: str, is_named: Callable[[int], bool], words: str) -> list[Fact]:
        named = [square for square in better if is_named(square)][:_MOST_NAMED]
        ends = [end for square in named for end in better[square]]
        advice = f"Roll for {listed(sorted(named), 'or')}{words}."
        return [Fact(kind, advice, choice.margin_without(ends, "roll"))] if named else []

    def is_nearer(square: int) -> bool:
        return len(_lacking(choice, square)) < short

    def is_rarer(square: int) -> bool:
        return odds[number] > max(odds[square], _RARE)

    yield from aiming("winner", lambda n: not _lacking(choice, n), ", which would win the game")
    particular = [
        *aiming("fuller line", is_nearer, f": the lines through {number} have fewer marks"),
        *aiming("rarer", is_rarer, f": {number} is easier to make, and can wait"),
    ]
    yield from sorted(particular, key=lambda fact: fact.left)
    yield from aiming("better square", lambda n: True, f", which would help you more than {number}")
    left = choice.margin_without((end for own in better.values() for end in own), "roll")
    yield Fact("better squares", f"Many squares in reach would help you more than {number}.", left)


def _line(choice: _Choice, number: int) -> Iterator[Fact]:
    """Yields the fact that a number's line has marks already, if it has."""
    state, line = choice.state, _best_line(choice, number)
    marks, lacking = state.marks[choice.seat], _lacking(choice, number)
    if line & marks and len(lacking) <= _MOST_NAMED:
        emptied = state._replace(marks=put(state.marks, choice.seat, marks & ~line))
        words = f"With {number} marked, you need only {listed(lacking)} to win."
        yield Fact("line", words, choice.margin_in(emptied))


def _stop(choice: _Choice) -> Iterator[Fact]:
    number, ends = number_in_hand(choice), turn_ends(choice)
    better = _better_squares(choice, ends, choice.best)
    worse = [end for end in ends if _marked(choice, end) not in better]
    left = choice.margin_without(worse, "roll")
    if (odds := reach(choice.game.order)[number]) < _RARE:
        words = f"{number} is rare: a turn that aims for it makes it only {odds:.0%} of the time."
        yield Fact("rare", words, left)
    die = NextDie(choice)
    if die.busts:
        yield Fact("risk", f"Take the sure mark: {die.risk}.", die.without_busts)
    words = f"Take the sure mark: rolling on ends with less {how_often(worse)}."
    if not better:
        words = f"Rolling on promises no better square than {number}."
    yield Fact("long odds", words, left)
