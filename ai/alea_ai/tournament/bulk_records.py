"""The records of games played in bulk. The rules play each different turn once, to write it."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np

from alea.game import who_won
from alea.numerals import FACES
from alea.records import Record, write_heading, write_turns, written_names
from alea_ai.exact.bulk import BulkGames, BulkTurns
from alea_ai.games.hands import Ints
from alea_ai.games.turn_graph import FIRST_DIE, OFFER, TurnGraph, openings

_NAME_FIELDS = ("{0}", "{1}")  # for `str.format`, so that a turn's lines serve every seating
_WINNERS = {1: [0], 0.5: [0, 1], 0: [1]}  # by the first seat's share


class BulkRecorder:
    def __init__(self, graph: TurnGraph[Any], names: Sequence[str]) -> None:
        self._graph, self._names, self._written_names = graph, names, written_names(names)
        self._lines_of = cache(self._write_turn)  # There are only a few thousand different turns.

    def write(self, games: BulkGames, seeds: Sequence[int], seatings: Ints) -> str:
        """Returns the records, with a blank line after each. Game `n` has the seed `seeds[n]`."""
        assert games.turns
        shares, turns = games.first_share.tolist(), self._turns_of_each(games.turns)
        records: list[str] = []
        for seed, seating, share, lines in zip(
            seeds, seatings.tolist(), shares, turns, strict=True
        ):
            players = tuple(self._names[bot] for bot in seating)
            result = who_won([players[seat] for seat in _WINNERS[share]]) + "."
            notes = {"seed": str(seed), "result": result}
            heading = write_heading(Record(self._graph.game, players, (), notes))
            records += heading, lines.format(*[self._written_names[bot] for bot in seating]), "\n"
        return "".join(records)

    def _turns_of_each(self, turns: BulkTurns) -> Iterator[str]:
        """Yields the lines of each game's turns, with fields in place of the names."""
        order = np.argsort(turns.game, kind="stable")
        seats, endings, places = turns.seat[order], turns.ending[order], turns.place[order]
        faces, ends = turns.faces.tobytes(), places + self._graph.thrown[endings]
        hands = [
            faces[place:end] for place, end in zip(places.tolist(), ends.tolist(), strict=True)
        ]
        lines = list(map(self._lines_of, seats.tolist(), endings.tolist(), hands))
        first = 0
        for count in np.bincount(turns.game).tolist():
            yield "".join(lines[first : first + count])
            first += count

    def _write_turn(self, seat: int, ending: int, faces: bytes) -> str:
        """Returns a turn's lines. They do not depend on the scores, so it is played from 0 all."""
        graph, hand = self._graph, "".join(FACES[face] for face in faces)
        moves = [move for face in hand for move in ("roll", face)]
        if graph.endings[ending].kind == "stop":
            spot = graph.hands.index(hand)
            moves.append(graph.legal[spot][graph.after_move[spot].tolist().index(ending)])
        start = openings(1)._replace(turn=np.array([seat]))
        [state] = graph.states(start, np.array([FIRST_DIE if hand else OFFER]))
        return write_turns(graph.game.steps(moves, state), _NAME_FIELDS)
