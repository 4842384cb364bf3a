"""Follows the probability of a game from its opening to its ends, stage by stage."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from alea.numerals import FACE_ODDS
from alea_ai.brain import OnProgress
from alea_ai.exact.tables import Costs
from alea_ai.games.hands import Floats, Ints
from alea_ai.games.turn_graph import Starts, TurnGraph, openings

KEPT_POSITIONS = 10
_AT_ONCE = 4096  # starts
_NOISE = 1e-12  # of a cost
_FIELD_SIZES, _ZERO = (2, 1 << 16, 1 << 16, 64, 2), 1 << 15  # of a start as one number

BulkChooser = Callable[[Starts, Ints], Ints]  # the moves at these spots of these starts

# From a start, by its row in the stage, to the next start or to a first seat's share.
_LINK = np.dtype([("row", np.intp), ("code", np.int64), ("stage", np.intp), ("odds", float)])
_MISTAKE = np.dtype(
    [("row", np.intp), ("spot", np.intp), ("move", np.intp), ("odds", float), ("cost", float)]
)


class WeightedMistake(NamedTuple):
    loss: float
    frequency: float  # how often a game meets it
    cost: float
    state: Any
    move: int


class _Turns(NamedTuple):
    """What follows from some starts."""

    codes: Ints
    first_share: Floats  # from the games that end with this turn
    links: Any
    mistakes: Any


class Flow:
    """Follows one seating.

    A start less likely than `cutoff` is dropped, and counts as unresolved.
    """

    def __init__(
        self,
        graph: TurnGraph[Any],
        choosers: Sequence[BulkChooser],
        costs: Costs,
        seat: int,
        by_lead: bool,
        cutoff: float,
    ) -> None:
        self._graph = graph
        self._choosers = choosers
        self._costs = costs
        self._seat = seat
        self._by_lead = by_lead
        self._cutoff = cutoff
        self.first_share = self.unresolved = self.loss = 0.0
        self.mistakes: list[WeightedMistake] = []  # the costliest of the bot in `seat`
        self._waiting: dict[int, list[tuple[Ints, Floats]]] = defaultdict(list)

    def run(self, progress: OnProgress) -> None:
        """Passes the probability on from stage to stage, until every game has ended."""
        self._waiting[0].append((_encode(openings(1)), np.ones(1)))
        while self._waiting:
            stage = min(self._waiting)
            turns, visits = self._run_stage(stage)
            self.first_share += float(visits @ turns.first_share)
            self._note_mistakes(turns, visits)
            links = turns.links[turns.links["stage"] > stage]
            links = links[np.argsort(links["stage"], kind="stable")]
            stages, firsts = np.unique(links["stage"], return_index=True)
            for later, some in zip(stages.tolist(), np.split(links, firsts)[1:], strict=True):
                self._waiting[later].append((some["code"], visits[some["row"]] * some["odds"]))
            progress(stage / self._graph.last_stage)

    def _run_stage(self, stage: int) -> tuple[_Turns, Floats]:
        """Returns the turns of a stage, and how often a game passes each of their starts.

        A turn can lead back into its own stage, so this goes on until too little probability is
        left.
        """
        codes, mass = _merged(*map(np.concatenate, zip(*self._waiting.pop(stage), strict=True)))
        turns = _Turns(codes[:0], mass[:0], np.empty(0, _LINK), np.empty(0, _MISTAKE))
        rows: dict[int, int] = {}
        visits, inner = mass[:0], turns.links
        while len(codes):
            is_likely = mass >= self._cutoff
            self.unresolved += float(mass[~is_likely].sum())
            likely = codes[is_likely].tolist()
            if new := [code for code in likely if code not in rows]:
                parts = [turns]
                for first in range(0, len(new), _AT_ONCE):
                    parts.append(
                        self._follow_turns(np.array(new[first : first + _AT_ONCE]), len(rows))
                    )
                    rows.update((code, len(rows)) for code in new[first : first + _AT_ONCE])
                turns = _Turns(*map(np.concatenate, zip(*parts, strict=True)))
                visits = np.pad(visits, (0, len(new)))
                inner = turns.links[turns.links["stage"] == stage]
            arriving = np.zeros(len(rows))
            arriving[[rows[code] for code in likely]] = mass[is_likely]
            visits += arriving
            codes, mass = _merged(inner["code"], arriving[inner["row"]] * inner["odds"])
        return turns, visits

    def _follow_turns(self, codes: Ints, first_row: int) -> _Turns:
        """Works out what follows from some starts, asking the bots at each spot that they reach."""
        graph, starts, count = self._graph, _decode(codes), len(codes)
        keys = graph.keys(starts)
        self._costs.learn(starts, keys)
        reach = np.zeros((len(graph.endings), count))
        reach[starts.first_spots(), np.arange(count)] = 1
        mistakes = []
        for thrown, layer in enumerate(graph.layers):
            spots, at = np.nonzero(reach[layer])
            spots += layer.start
            odds, movers = reach[spots, at], graph.movers(starts.turn[at], thrown)
            moves = np.empty_like(spots)
            for seat, choose in enumerate(self._choosers):
                own = np.flatnonzero(movers == seat)
                moves[own] = choose(starts.take(at[own]), spots[own])
            cost = self._costs.of(self._costs.cells(keys[at], spots, moves))
            mistake = np.rec.fromarrays([first_row + at, spots, moves, odds, cost], _MISTAKE)
            mistakes.append(np.asarray(mistake[(cost > _NOISE) & (movers == self._seat)]))
            reached = graph.after_die[graph.after_move[spots, moves]]
            for face, (_, chance) in enumerate(FACE_ODDS):
                np.add.at(reach.ravel(), reached[:, face] * count + at, odds * chance)

        endings, at = np.nonzero(reach[graph.spots :])
        endings += graph.spots
        odds = reach[endings, at]
        after, is_over = graph.after(starts.take(at), endings)
        shares = np.bincount(at, odds * is_over * after.first_share(), count).astype(float)
        if self._by_lead:
            lead = after.own - after.other
            after = after._replace(own=lead.clip(0), other=(-lead).clip(0))
        links = np.rec.fromarrays(
            [first_row + at, _encode(after), graph.stages(after), odds], _LINK
        )
        return _Turns(codes, shares, np.asarray(links[~is_over]), np.concatenate(mistakes))

    def _note_mistakes(self, turns: _Turns, visits: Floats) -> None:
        """Adds a stage's costly choices to `loss`, and keeps the costliest in `mistakes`.

        Hands that read alike count as one position, and the first of them stands for all.
        """
        mistakes = turns.mistakes
        cells = self._costs.cells(mistakes["row"], mistakes["spot"], mistakes["move"])
        _, firsts, places = np.unique(cells, return_index=True, return_inverse=True)
        frequencies = np.bincount(places, visits[mistakes["row"]] * mistakes["odds"])
        losses = frequencies * mistakes["cost"][firsts]
        self.loss += float(losses.sum())
        costliest = np.argsort(-losses, kind="stable")[:KEPT_POSITIONS]
        mistakes = mistakes[firsts[costliest]]
        states = self._graph.states(_decode(turns.codes[mistakes["row"]]), mistakes["spot"])
        figures = (
            losses[costliest].tolist(),
            frequencies[costliest].tolist(),
            mistakes["cost"].tolist(),
        )
        self.mistakes += map(WeightedMistake, *figures, states, mistakes["move"].tolist())
        self.mistakes = sorted(self.mistakes, key=lambda mistake: -mistake.loss)[:KEPT_POSITIONS]


def _merged(codes: Ints, mass: Floats) -> tuple[Ints, Floats]:
    """Returns each start that has any probability, once, and the sum of its probabilities."""
    different, places = np.unique(codes[mass > 0], return_inverse=True)
    return different, np.bincount(places, mass[mass > 0], len(different)).astype(float)


def _encode(starts: Starts) -> Ints:
    """Packs each start into one number."""
    fields = starts._replace(own=starts.own + _ZERO, other=starts.other + _ZERO)
    return np.asarray(np.ravel_multi_index(fields, _FIELD_SIZES))


def _decode(codes: Ints) -> Starts:
    turn, own, other, round_, extra = np.unravel_index(codes, _FIELD_SIZES)
    return Starts(turn, own - _ZERO, other - _ZERO, round_, extra)
