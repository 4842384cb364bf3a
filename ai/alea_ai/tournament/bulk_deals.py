"""Deals among built-in bots with no randomness, in a solved game, played all at once."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from alea_ai.exact.bulk import BulkMistakes, BulkPlayer
from alea_ai.exact.tables import MAX_STARTS, is_fixed, uses_scores
from alea_ai.games import brain_for, graph_for
from alea_ai.games.hands import Floats, Ints
from alea_ai.strategies import evaluator_for
from alea_ai.tournament.bulk_records import BulkRecorder
from alea_ai.tournament.luck import NOISE
from alea_ai.tournament.plan import Lineup, Plan, chunks
from alea_ai.tournament.results import KEPT_MISTAKES, Conduct, Results, Sums, dice_groups

_CHUNK = 4000  # deals
_RECORDED_CHUNK = 500  # Its records are in memory together.
FEWEST = 100  # Fewer deals are played sooner one by one.
_SAME_COST = 1e-9


class BulkBatch(NamedTuple):
    results: Results  # with no mistakes and no times, which come from games played one by one
    with_mistakes: list[tuple[Lineup, int]]  # the seating and seed of those that hold the worst
    records: str


def suits_bulk(plan: Plan) -> bool:
    """Returns whether the deals can be played in bulk: fixed bots in a solved game."""
    rules = plan.rules()
    if plan.objects or not (brain_for(rules).exact and all(map(is_fixed, plan.bots))):
        return False
    needs_costs = plan.adjust or any(map(uses_scores, plan.bots))
    return not needs_costs or graph_for(rules).key_count <= MAX_STARTS


def chunks_for(plan: Plan, deals: int, is_sequential: bool) -> Iterator[range]:
    """Splits the deals into chunks, which are large for play in bulk.

    They stay small for a sequential test, which looks at the results after each.
    """
    if is_sequential or not suits_bulk(plan):
        return chunks(deals)
    size = _RECORDED_CHUNK if plan.records else _CHUNK
    return (range(start, min(start + size, deals)) for start in range(0, deals, size))


class BulkDealer:
    def __init__(self, plan: Plan) -> None:
        self._plan, self._rules = plan, plan.rules()
        graph = graph_for(self._rules)
        self._player = BulkPlayer(graph, plan.bots, plan.adjust)
        self._recorder = BulkRecorder(graph, plan.names)

    def play_deals(self, deals: range) -> BulkBatch:
        """Plays the deals. Game `2n` is deal `n` in lineup order, and the next swaps the seats."""
        plan = self._plan
        seeds = [plan.deal(number)[0] for number in deals]
        places = np.arange(deals.start, deals.stop) % len(plan.lineups)
        seatings = np.array(plan.lineups)[places][:, [0, 1, 1, 0]].reshape(-1, 2)
        games = self._player.play(seeds, np.arange(len(seatings)) // 2, seatings, plan.records)

        fair = games.first_share
        lost = np.zeros(len(plan.bots))
        suspects = []
        if mistakes := games.mistakes:
            # With the luck taken out, a game is its opening chance less the cost of its choices.
            opening = evaluator_for(self._rules, wait=True).shares(self._rules.start())[0]
            fair = opening + np.bincount(
                mistakes.game, mistakes.cost * (2 * mistakes.seat - 1), len(fair)
            )
            mistakes = BulkMistakes(*(field[mistakes.cost > NOISE] for field in mistakes))  # type: ignore[arg-type]
            bots = seatings[mistakes.game, mistakes.seat]
            lost = np.bincount(bots, mistakes.cost, len(plan.bots)).astype(float)
            suspects = sorted(
                {game for bot in np.unique(bots) for game in _worst(mistakes, bots == bot)}
            )

        step = len(plan.lineups)
        first_rows = {plan.lineups[place]: row for row, place in enumerate(places[:step].tolist())}

        def rows(first: Floats, second: Floats) -> dict[Lineup, Floats]:
            """Returns each lineup's rows: a deal's mean share for the first bot, and the rest."""
            mean = (first[::2] + second[1::2]) / 2
            table = np.column_stack([mean, 1 - mean])
            return {lineup: table[row::step] for lineup, row in first_rows.items()}

        def sums(first: Floats, second: Floats) -> dict[Lineup, Sums]:
            return {lineup: Sums.of(its_rows) for lineup, its_rows in rows(first, second).items()}

        share, finished = games.first_share, np.bincount(seatings.ravel()).tolist()
        results = Results(
            len(seatings),
            moves=int(games.moves.sum()),
            won=sums(share, 1 - share),
            adjusted=sums(fair, 1 - fair),
            by_seat=sums(share, share),
            conduct={
                bot: Conduct(lost=float(lost[bot]), finished=count)
                for bot, count in enumerate(finished)
                if count
            },
            by_dice={
                lineup: dice_groups(plan, deals[first_rows[lineup] :: step], its_rows)
                for lineup, its_rows in rows(fair, 1 - fair).items()
                if plan.same_dice
            },
        )
        with_mistakes = [(tuple(seatings[n].tolist()), seeds[n // 2]) for n in suspects]
        if not plan.records:
            return BulkBatch(results, with_mistakes, "")
        records = self._recorder.write(games, np.repeat(seeds, 2).tolist(), seatings)
        return BulkBatch(results, with_mistakes, records)


def _worst(mistakes: BulkMistakes, are_own: Ints) -> Iterator[int]:
    """Yields the first game with each of one bot's costliest mistakes, ties included."""
    games, cells, costs = mistakes.game[are_own], mistakes.cell[are_own], mistakes.cost[are_own]
    ranked = np.unique(costs)
    different = ranked[np.diff(ranked, prepend=-1) > _SAME_COST]
    is_costly = costs >= different[-KEPT_MISTAKES:][0]
    for cell in np.unique(cells[is_costly]):
        yield int(games[is_costly][cells[is_costly] == cell].min())
