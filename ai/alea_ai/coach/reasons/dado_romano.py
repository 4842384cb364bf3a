"""What decides a choice in Dado Romano."""

from collections.abc import Iterable, Iterator

from alea.game import ANSWER, OVER, RIGHT, WRONG
from alea.games.dado_romano import DadoRomano, DadoRomanoState
from alea.games.dado_romano.state import GOAL
from alea.games.dado_romano.story import numerals
from alea.text import listed
from alea_ai.coach.outcomes import Branch
from alea_ai.coach.reasons.choice import Choice, Fact

_Choice = Choice[DadoRomano, DadoRomanoState]


def facts(choice: _Choice) -> Iterator[Fact]:
    if choice.state.phase == "quiz":
        return _quiz(choice)
    return _duel(choice) if choice.state.phase == "challenge" else _declaration(choice)


def _distance(score: int) -> int:
    return abs(score - GOAL)


def _spelt(faces: Iterable[str]) -> str:
    """Writes dice as the table shows them, such as 'V-IV'."""
    return numerals(tuple(map(int, faces)))


def _called(declaration: str) -> list[str]:
    return declaration.partition(":")[2].split("-")


def _quiz(choice: _Choice) -> Iterator[Fact]:
    """Yields where a right answer leads, which is all that tells an answer from a pass."""
    answering = choice.after(ANSWER)
    right, wrong = (
        choice.game.apply(answering, verdict).scores[choice.seat] for verdict in (RIGHT, WRONG)
    )
    kept, lost = (right, wrong) if choice.best == ANSWER else (wrong, right)
    if kept == GOAL:
        move = "A right answer" if choice.best == ANSWER else "A pass"
        yield Fact("lands", f"{move} lands you on exactly {GOAL}.", 0)
    both = f"A right answer leaves you on {right}, a pass on {wrong}"
    if _distance(kept) < _distance(lost):
        yield Fact("nearer", f"{both}: {kept} is nearer to {GOAL}.", 0)
    else:
        yield Fact("better placed", f"{both}: {kept} is the better place to throw from.", 0)


def _duel(choice: _Choice) -> Iterator[Fact]:
    duel = choice.other if choice.best == "pass" else choice.best
    mine, branches = choice.state.scores[choice.seat], choice.branches(duel)
    found = []
    for kind, ways in (
        ("swap", [each for each in branches if each.faces[0] < each.faces[1]]),
        ("higher", [each for each in branches if each.faces[0] > each.faces[1]]),
        ("equal", [each for each in branches if each.faces[0] == each.faces[1]]),
    ):
        after = ways[0].after
        score, theirs = after.scores[choice.seat], after.scores[after.rival]
        would = " would" if choice.best == "pass" else ""
        if kind == "swap":
            words = f"{len(ways)} duels in 36{would} swap your {mine} for their {score}"
        else:
            words = f"{len(ways)} duels in 36{would} take you to {score} and your rival to {theirs}"
        verdict = "Too risky" if choice.best == "pass" else "Worth a try"
        found.append(Fact(kind, f"{verdict}: {words}.", choice.margin_without(ways, duel)))
    yield from sorted(found, key=lambda fact: fact.left)


def _declaration(choice: _Choice) -> Iterator[Fact]:
    """Yields the pairs that the best declaration gains most on, against the other one."""
    seat, called = choice.seat, _called(choice.best)
    ours, others = choice.branches(choice.best), choice.branches(choice.other)
    gains = {own: own.odds * (own.win - other.win) for own, other in zip(ours, others, strict=True)}

    def without(named: list[Branch]) -> float:
        return choice.margin - sum(gains[branch] for branch in named)

    landing = [each for each in ours if each.after.to_move == OVER and each.win > 0]
    landing = [each for each in landing if each.after.scores[seat] == GOAL]
    if landing:
        pairs = listed((_spelt(each.faces) for each in landing), "or")
        named = f"a throw of {pairs} lands" if len(landing) <= 3 else f"{len(landing)} pairs land"
        yield Fact("lands", f"With this call, {named} you on exactly {GOAL}.", without(landing))
    top = max(gains, key=gains.__getitem__)
    if top.after.phase == "start":
        score, otherwise = top.after.scores[seat], others[ours.index(top)].after.scores[seat]
        pair, call = _spelt(top.faces), _spelt(_called(choice.other))
        words = f"If {pair} comes, calling {call} leaves you on {otherwise}; this call, on {score}"
        words += f", nearer to {GOAL}." if _distance(score) < _distance(otherwise) else "."
        yield Fact("pair", words, without([top]))
    halves = []
    for place, name in enumerate(("first", "second")):
        sharing = [each for each in ours if each.faces[place] == called[place]]
        words = f"This call matches every pair with a {name} die of {_spelt(called[place])}"
        halves.append(Fact("die", f"{words}, and those matter most here.", without(sharing)))
    yield from sorted(halves, key=lambda fact: fact.left)
