"""Pairs from which a small field can go on until all have met once.

Pairs that are all new can still be a dead end: after three rounds, six players may be left as two
threes who have each met everybody in the other.
"""

from collections.abc import Iterator

Unmet = dict[int, list[int]]  # each player's rivals yet to be met, the most wanted first
Pairs = list[tuple[int, int]]

MOST_PLAYERS = 16  # The search is exhaustive.


def next_pairs(unmet: Unmet) -> Pairs | None:
    """Returns the most wanted pairs that lead to no dead end, or None if it knows of none.

    Earlier players choose first. There are none once some have more rivals left than others.
    """
    if len(unmet) > MOST_PLAYERS or len({len(rivals) for rivals in unmet.values()}) > 1:
        return None
    ways = _ways_to_pair(list(unmet), unmet)
    return next((pairs for pairs in ways if _can_finish(_after(pairs, unmet))), None)


def _can_finish(unmet: Unmet) -> bool:
    """Says whether whole rounds can use up the meetings that are left."""
    if not any(unmet.values()):
        return True
    first = next(iter(unmet))
    in_one_order = unmet | {first: unmet[first][:1]}  # The order of the rounds does not matter.
    ways = _ways_to_pair(list(unmet), in_one_order)
    return any(_can_finish(_after(pairs, unmet)) for pairs in ways)


def _ways_to_pair(players: list[int], unmet: Unmet) -> Iterator[Pairs]:
    if not players:
        yield []
        return
    first, *others = players
    for rival in unmet[first]:
        if rival in others:
            for pairs in _ways_to_pair([other for other in others if other != rival], unmet):
                yield [(first, rival), *pairs]


def _after(pairs: Pairs, unmet: Unmet) -> Unmet:
    mates = dict(pairs) | {other: one for one, other in pairs}
    return {one: [r for r in rivals if r != mates[one]] for one, rivals in unmet.items()}
