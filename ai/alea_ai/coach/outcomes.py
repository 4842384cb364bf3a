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

__all__ = ["MOST_OUTCOMES", "Branch", "Outcome", "branches_of", "outcomes_of"]

MOST_OUTCOMES = 6
_ROUNDING = 1e-9

_PAIR_KINDS = {
    "score": ("Points", "a new score"),
    "riddle": ("Quiz", "a question"),
    "question": ("Quiz", "a question"),
    "again": ("Again", "a new pair"),
    "challenge": ("Duel", "a challenge"),
}


class Branch(NamedTuple):
    """One way in which the dice after a move can fall."""

    odds: float
    faces: tuple[str, ...]
    after: Any
    win: float = 0.0  # the mover's chance then


def outcomes_of(
    evaluator: Evaluator[Any, Any], state: Any, chances: dict[str, float]
) -> dict[str, tuple[Outcome, ...]]:
    """Returns the outcomes of the moves whose chances are given. With no dice, there are none."""
    game = evaluator.game
    known: dict[Any, float] = {}
    return {
        move: _outcomes(
            game, game.apply(state, move), branches_of(evaluator, state, move, win, known)
        )
        for move, win in chances.items()
    }


def branches_of(
    evaluator: Evaluator[Any, Any], state: Any, move: str, chance: float, known: dict[Any, float]
) -> list[Branch]:
    """Returns the branches of a move that has some chance. `known` caches the mover's wins."""
    game = evaluator.game
    thrown = game.apply(state, move)
    if thrown.to_move != CHANCE:
        return []
    branches = []
    for branch in _throws(game, thrown):
        after = branch.after
        if isinstance(game, DadoRomano):  # All 36 declarations then share their few positions.
            after = after._replace(declared=())
        if after not in known:
            known[after] = probability(evaluator.shares(after)[state.to_move])
        branches.append(branch._replace(win=known[after]))
    return _reconciled(branches, state.turn, chance)


def _throws(game: AnyGame, state: Any, faces: tuple[str, ...] = ()) -> Iterator[Branch]:
    """Yields each way in which the dice in the air can fall, up to a choice or a whole pair."""
    for face, odds in game.odds(state):
        after, shown = game.apply(state, face), (*faces, face)
        is_a_pair = isinstance(game, DadoRomano) and state.phase == "pair" and len(shown) == 2
        if after.to_move == CHANCE and not is_a_pair:
            later = _throws(game, after, shown)
            yield from (branch._replace(odds=odds * branch.odds) for branch in later)
        elif odds:
            yield Branch(odds, shown, after)


def _reconciled(branches: list[Branch], seat: int, chance: float) -> list[Branch]:
    """Returns the branches, with their wins moved so that the mean is the move's own chance.

    An estimate made after a turn differs a little from one made within it. The branches that hand
    the dice on take up the difference; what they cannot, all take that do not end the game.
    """
    playing = [at for at, branch in enumerate(branches) if branch.after.to_move != OVER]
    handing_on = [at for at in playing if branches[at].after.turn != seat]
    branches = list(branches)
    for places in (handing_on, playing):
        short = chance - sum(branch.odds * branch.win for branch in branches)
        limit = 1 if short > 0 else 0
        room = sum(branches[at].odds * (limit - branches[at].win) for at in places)
        if room and abs(short) > _ROUNDING:
            for at in places:
                win = branches[at].win
                branches[at] = branches[at]._replace(win=win + min(1, short / room) * (limit - win))
    return branches


def _outcomes(game: AnyGame, thrown: Any, branches: list[Branch]) -> tuple[Outcome, ...]:
    """Words the branches, and merges those that make the same."""
    groups = defaultdict(list)
    for branch in branches:
        if isinstance(game, NumeralGame):
            label, makes = spaced("".join(branch.faces)), _numeral(game, thrown.hand, branch.faces)
        else:
            label, makes = _dado_words(thrown, branch)
        groups[makes].append(Outcome(label, branch.odds, makes, branch.win))
    merged = [_merged(group, _label(group), makes) for makes, group in groups.items()]
    if len(merged) <= MOST_OUTCOMES:
        return tuple(merged)
    merged.sort(key=lambda outcome: -outcome.odds)
    rest = _merged(merged[MOST_OUTCOMES - 1 :], "other", "another hand")
    return (*merged[: MOST_OUTCOMES - 1], rest)


def _numeral(game: NumeralGame[Any], hand: str, faces: Sequence[str]) -> str:
    """Words what a hand makes with some more dice, such as 'XXIX = 29'."""
    hand += "".join(faces)
    if game.is_bust(hand):
        return "bust"
    *lower, highest = game.readings[hand]
    if lower:
        return f"{lower[0]} or {highest}"
    return f"{highest}, a maximum" if hand in game.maxima else f"{roman(highest)} = {highest}"


def _dado_words(thrown: DadoRomanoState, branch: Branch) -> tuple[str, str]:
    """Returns what to call a throw of Dado Romano, and what it makes."""
    seat, after = thrown.turn, branch.after
    score = after.scores[seat]
    if thrown.phase == "verdict":
        is_right = branch.faces == (RIGHT,)
        return ("Right", f"you go to {score}") if is_right else ("Wrong", f"you are on {score}")
    if thrown.phase == "call":
        return ("Miss", "still out") if seat in after.out else ("Hit", "back in")
    if thrown.phase == "duel":
        mine, theirs = branch.faces
        if mine < theirs:
            return "Lower", f"a swap, to {score}"
        return ("Equal" if mine == theirs else "Higher"), f"you go to {score}"
    pair = tuple(map(int, branch.faces))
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
