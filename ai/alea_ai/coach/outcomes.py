"""Where a move's chance comes from: what the dice that follow it make, and the chance then."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from alea.game import CHANCE, OVER, RIGHT, AnyGame
from alea.games.dado_romano import DadoRomano, DadoRomanoState
from alea.games.dado_romano.pairs import PAIRS
from alea.games.numeral_game import NumeralGame, spaced
from alea.numerals import roman
from alea.protocol import DieOutcome as Outcome
from alea.text import listed
from alea_ai.brain import Evaluator
from alea_ai.coach.grades import probability

__all__ = ["MOST_OUTCOMES", "Outcome", "outcomes_of", "throws"]

MOST_OUTCOMES = 6
_ROUNDING = 1e-9

_PAIR_KINDS = {
    "score": ("Points", "a new score"),
    "riddle": ("Quiz", "a question"),
    "question": ("Quiz", "a question"),
    "again": ("Again", "a new pair"),
    "challenge": ("Duel", "a challenge"),
}


class Throw(NamedTuple):
    """One way in which the dice after a move can fall."""

    odds: float
    faces: tuple[str, ...]
    after: Any


def throws(game: AnyGame, state: Any, faces: tuple[str, ...] = ()) -> Iterator[Throw]:
    """Yields each way in which the dice in the air can fall, up to a choice or a whole pair."""
    for face, odds in game.odds(state):
        after, shown = game.apply(state, face), (*faces, face)
        is_a_pair = isinstance(game, DadoRomano) and state.phase == "pair" and len(shown) == 2
        if after.to_move == CHANCE and not is_a_pair:
            later = throws(game, after, shown)
            yield from (throw._replace(odds=odds * throw.odds) for throw in later)
        elif odds:
            yield Throw(odds, shown, after)


def outcomes_of(
    evaluator: Evaluator[Any, Any], state: Any, chances: dict[str, float]
) -> dict[str, tuple[Outcome, ...]]:
    """Returns the outcomes of the moves whose chances are given. With no dice, there are none."""
    known: dict[Any, float] = {}
    return {move: _outcomes(evaluator, state, move, win, known) for move, win in chances.items()}


def _outcomes(
    evaluator: Evaluator[Any, Any], state: Any, move: str, chance: float, known: dict[Any, float]
) -> tuple[Outcome, ...]:
    game = evaluator.game
    thrown = game.apply(state, move)
    if thrown.to_move != CHANCE:
        return ()
    fallen = list(throws(game, thrown))
    wins = []
    for throw in fallen:
        after = throw.after
        if isinstance(game, DadoRomano):  # All 36 declarations then share their few positions.
            after = after._replace(declared=())
        if after not in known:
            known[after] = probability(evaluator.shares(after)[state.to_move])
        wins.append(known[after])

    groups = defaultdict(list)
    for throw, win in zip(fallen, _reconciled(state, fallen, wins, chance), strict=True):
        if isinstance(game, NumeralGame):
            label, makes = spaced("".join(throw.faces)), _numeral(game, thrown.hand, throw.faces)
        else:
            label, makes = _dado_words(thrown, throw)
        groups[makes].append(Outcome(label, throw.odds, makes, win))
    merged = [_merged(group, _label(group), makes) for makes, group in groups.items()]
    if len(merged) <= MOST_OUTCOMES:
        return tuple(merged)
    merged.sort(key=lambda outcome: -outcome.odds)
    rest = _merged(merged[MOST_OUTCOMES - 1 :], "other", "another hand")
    return (*merged[: MOST_OUTCOMES - 1], rest)


def _reconciled(state: Any, fallen: list[Throw], wins: list[float], chance: float) -> list[float]:
    """Returns the wins, moved so that their mean is the move's own chance.

    An estimate made after a turn differs a little from one made within it. The throws that hand
    the dice on take up the difference; what they cannot, all take that do not end the game.
    """
    playing = [at for at, throw in enumerate(fallen) if throw.after.to_move != OVER]
    handing_on = [at for at in playing if fallen[at].after.turn != state.turn]
    wins = list(wins)
    for places in (handing_on, playing):
        short = chance - sum(throw.odds * win for throw, win in zip(fallen, wins, strict=True))
        limit = 1 if short > 0 else 0
        room = sum(fallen[at].odds * (limit - wins[at]) for at in places)
        if room and abs(short) > _ROUNDING:
            for at in places:
                wins[at] += min(1, short / room) * (limit - wins[at])
    return wins


def _numeral(game: NumeralGame[Any], hand: str, faces: Sequence[str]) -> str:
    """Words what a hand makes with some more dice, such as 'XXIX = 29'."""
    hand += "".join(faces)
    if game.is_bust(hand):
        return "bust"
    *lower, highest = game.readings[hand]
    if lower:
        return f"{lower[0]} or {highest}"
    return f"{highest}, a maximum" if hand in game.maxima else f"{roman(highest)} = {highest}"


def _dado_words(thrown: DadoRomanoState, throw: Throw) -> tuple[str, str]:
    """Returns what to call a throw of Dado Romano, and what it makes."""
    seat, after = thrown.turn, throw.after
    score = after.scores[seat]
    if thrown.phase == "verdict":
        is_right = throw.faces == (RIGHT,)
        return ("Right", f"you go to {score}") if is_right else ("Wrong", f"you are on {score}")
    if thrown.phase == "call":
        return ("Miss", "still out") if seat in after.out else ("Hit", "back in")
    if thrown.phase == "duel":
        mine, theirs = throw.faces
        if mine < theirs:
            return "Lower", f"a swap, to {score}"
        return ("Equal" if mine == theirs else "Higher"), f"you go to {score}"
    pair = tuple(map(int, throw.faces))
    if not thrown.declared:
        return _PAIR_KINDS.get(PAIRS[pair].kind, ("Other", "a setback"))
    hits = sum(said == shown for said, shown in zip(thrown.declared, pair, strict=True))
    change = next(each for each in after.changes if each.cause == "declaration")
    return ("Neither", "One", "Both")[hits], f"{change.new - change.old:+}, then the pair"


def _label(group: list[Outcome]) -> str:
    labels = list(dict.fromkeys(outcome.label for outcome in group))
    is_short = len(labels) <= 2 or all(len(label) == 1 for label in labels)
    return listed(labels, "or") if is_short else f"{labels[0]} etc."


def _merged(group: list[Outcome], label: str, makes: str) -> Outcome:
    odds = sum(outcome.odds for outcome in group)
    return Outcome(label, odds, makes, sum(each.odds * each.win for each in group) / odds)
