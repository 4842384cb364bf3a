"""Plays thousands of games at once, a turn at a time: the very games that the rules would give."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np

from alea.numerals import DICE, FACE_ODDS
from alea_ai.exact.tables import Costs, FixedBots, uses_scores
from alea_ai.games.hands import Floats, Ints
from alea_ai.games.turn_graph import Starts, TurnGraph, openings


class BulkMistakes(NamedTuple):
    """The choices that gave some chance of winning away."""

    game: Ints
    seat: Ints
    cell: Ints  # the same for the same move in positions that are alike
    cost: Floats


class BulkTurns(NamedTuple):
    """The turns that were played, each game's in their order."""

    game: Ints
    seat: Ints
    ending: Ints
    place: Ints  # where the turn's dice begin in `faces`
    faces: Ints


class BulkGames(NamedTuple):
    first_share: Floats
    moves: Ints
    mistakes: BulkMistakes | None  # if they were looked for
    turns: BulkTurns | None  # if they were kept


def throw_faces(seeds: Sequence[int], count: int) -> Ints:
    """Returns the first `count` faces that `Dice` gives for each seed, one seed after another."""
    rng, drawn = Random(), []
    for seed in seeds:
        rng.seed(seed)
        drawn.append(rng.randbytes(8 * count))
    # `random()` makes a float of 27 bits from one word of the stream and 26 from the next.
    words = np.frombuffer(b"".join(drawn), "<u4")
    return faces_for(((words[::2] >> 5) * 2.0**26 + (words[1::2] >> 6)) / 2.0**53)


def faces_for(left: Floats) -> Ints:
    """Returns the face that `Dice` makes of each random number below 1. It uses the numbers up."""
    faces = np.zeros(len(left), np.int8)
    for _, odds in FACE_ODDS[:-1]:
        left -= odds
        faces += left >= 0
    return faces  # type: ignore[return-value]


class _Dice:
    """A stream of faces for each game, drawn again and longer when a game nears its end."""

    def __init__(self, seeds: Sequence[int], deals: Ints, count: int) -> None:
        self._seeds, self._deals = seeds, deals
        self.faces = throw_faces(seeds, count)
        self.thrown = np.zeros_like(deals)
        self._begin, self._count = deals * count, np.full_like(deals, count)

    def places(self, games: Ints) -> Ints:
        """Returns where in `faces` each game's next turn begins, drawing more faces if needed."""
        thrown = self.thrown.take(games)
        short = games[thrown + DICE > self._count.take(games)]
        if len(short):
            count = 2 * int(self._count[short].max())
            self._begin[short] = len(self.faces) + count * np.arange(len(short))
            self._count[short] = count
            seeds = [self._seeds[deal] for deal in self._deals[short].tolist()]
            self.faces = np.concatenate([self.faces, throw_faces(seeds, count)])
        return self._begin.take(games) + thrown


class BulkPlayer:
    def __init__(self, graph: TurnGraph[Any], specs: Sequence[str], finds_mistakes: bool) -> None:
        self._graph, self._finds_mistakes = graph, finds_mistakes
        self._costs = Costs(graph) if finds_mistakes or any(map(uses_scores, specs)) else None
        self._bots = FixedBots(graph, specs, self._costs)
        self._dice_wanted = 128  # It follows the games: drawing twice is slow, and so is too much.

    def play(
        self, seeds: Sequence[int], deals: Ints, seatings: Ints, keeps_turns: bool = False
    ) -> BulkGames:
        """Plays the games.

        Game `n` has the dice of `seeds[deals[n]]` and the bots `seatings[n]`.
        """
        graph, count = self._graph, len(deals)
        dice = _Dice(seeds, deals, self._dice_wanted)
        shares, moves = np.empty(count), np.zeros(count, np.intp)
        games, starts = np.arange(count), openings(count)
        mistakes: list[BulkMistakes] = []
        turns = []
        while len(games):
            endings = self._play_turns(games, starts, seatings, dice, mistakes)
            if keeps_turns:
                turns.append((games, starts.turn, endings, dice.places(games)))
            dice.thrown[games] += graph.thrown.take(endings)
            moves[games] += graph.length.take(endings)
            starts, is_over = graph.after(starts, endings)
            if is_over.any():
                over, going = np.flatnonzero(is_over), np.flatnonzero(~is_over)
                shares[games[over]] = starts.take(over).first_share()
                games, starts = games.take(going), starts.take(going)
        self._dice_wanted = int(np.percentile(dice.thrown, 95)) + DICE
        found = (
            BulkMistakes(*map(np.concatenate, zip(*mistakes, strict=True))) if mistakes else None
        )
        kept = BulkTurns._make([*np.hstack(turns), dice.faces]) if turns else None
        return BulkGames(shares, moves, found, kept)

    def _play_turns(
        self, games: Ints, starts: Starts, seatings: Ints, dice: _Dice, mistakes: list[BulkMistakes]
    ) -> Ints:
        """Plays each game's next turn and returns the endings. It adds to `mistakes`."""
        graph, costs = self._graph, self._costs
        keys, places = graph.keys(starts), dice.places(games)
        if costs:
            costs.learn(starts, keys)
        sides = 2 if graph.alternates else 1
        seats = [graph.movers(starts.turn, thrown) for thrown in range(sides)]
        rows = [self._bots.rows(seatings.take(2 * games + seat), starts, keys) for seat in seats]
        endings = np.empty_like(games)
        going, spots = np.arange(len(games)), starts.first_spots()
        for thrown in range(DICE):
            side = thrown % len(seats)
            moves = self._bots.moves(rows[side].take(going), spots, starts, going)
            if costs and self._finds_mistakes:
                cells = costs.cells(keys.take(going), spots, moves)
                cost = costs.of(cells)
                costly = np.flatnonzero(cost)
                where = going.take(costly)
                mistakes.append(
                    BulkMistakes(games[where], seats[side][where], cells[costly], cost[costly])
                )
            faces = dice.faces.take(places.take(going) + thrown)
            endings[going] = spots = graph.step(spots, moves, faces)
            still = np.flatnonzero(spots < graph.spots)
            going, spots = going.take(still), spots.take(still)
        return endings
