"""Many games at once between a caller, who chooses a move at a time, and a built-in rival."""

from itertools import product
from random import Random
from typing import Any

import numpy as np

from alea.numerals import DICE, FACES
from alea_ai.exact.bulk import faces_for
from alea_ai.exact.rivals import Rival, rival_for
from alea_ai.games.hands import Flags, Floats, Ints
from alea_ai.games.turn_graph import FIRST_DIE, MOVES, OFFER, Starts, TurnGraph, openings

_ROLL = 0  # The first legal move is always a roll.


class _Turns:
    """Holds where each throw of all the dice leads a player who never stops.

    A whole turn is then its path as far as the first move that is not a roll.
    """

    def __init__(self, graph: TurnGraph[Any]) -> None:
        shape = (len((OFFER, FIRST_DIE)), *[len(FACES)] * DICE)
        spots, *throws = np.array(list(product(*map(range, shape)))).T
        paths = []
        for faces in throws:
            # A path that has ended is filled up with the first die, where all must roll.
            is_going = spots < graph.spots
            paths.append(np.where(is_going, spots, FIRST_DIE))
            spots = np.where(is_going, graph.step(paths[-1], np.array(_ROLL), faces), spots)
        self._paths = np.column_stack(paths)
        # The ending of each throw, by the die and the move that first stop it. Rolls never do.
        self._endings = graph.after_move[self._paths]
        self._endings[..., _ROLL] = spots[:, None]
        # That die and move as one index, for each row of moves.
        moves = np.array(list(product(range(MOVES), repeat=DICE)))
        dice = (moves != _ROLL).argmax(1)
        self._stops = dice * MOVES + moves[range(len(moves)), dice]
        # Rows of faces and of moves are numbered as if they were digits.
        self._face_places = len(FACES) ** np.arange(DICE)[::-1]
        self._move_places = MOVES ** np.arange(DICE)[::-1]

    def play(self, rival: Rival, starts: Starts, faces: Ints) -> Ints:
        """Returns the endings of the turns from these starts, with a row of faces for each."""
        throws = starts.first_spots() * len(FACES) ** DICE + faces.dot(self._face_places)
        moves = rival.moves(starts, self._paths.take(throws, 0))
        stops = self._stops.take(moves.dot(self._move_places))
        endings: Ints = self._endings.take(throws * (DICE * MOVES) + stops)
        return endings


class Duels:
    """Between calls, every game is over or waits for the caller's choice."""

    def __init__(self, graph: TurnGraph[Any], count: int, rival: str) -> None:
        self._graph, self._turns = graph, _Turns(graph)
        self._rival_rng = Random()
        self._rival = rival_for(graph, rival, self._rival_rng)
        self._starts = np.array(openings(count))
        self.starts = Starts(*self._starts)
        self.spots = self.starts.first_spots()
        self.seats = np.zeros(count, np.intp)  # the caller's
        self.is_over: Flags = np.zeros(count, np.bool_)
        self.seed(np.random.default_rng())

    def seed(self, rng: np.random.Generator) -> None:
        """Takes the dice, the seats and the rival's randomness from this generator."""
        self._rng = rng
        self._rival_rng.seed(rng.bytes(8))
        self._faces: Ints = np.empty(0, np.intp)

    def play(self, games: Ints, moves: Ints, new_games: Ints) -> None:
        """Makes a move in each of `games`, begins `new_games` afresh, and lets the rival reply."""
        graph, spots = self._graph, self.spots.take(games)
        # To take an extra turn is to throw its first die, which the graph makes a second step.
        spots[(spots == OFFER) & (moves == _ROLL)] = FIRST_DIE
        self.spots[games] = graph.step(spots, moves, self._throw(games, 1))
        self._starts[:, new_games] = np.array(openings(1))
        self.spots[new_games], self.is_over[new_games] = FIRST_DIE, False
        self.seats[new_games] = self._rng.random(len(new_games)) < 1 / 2
        games = self._with_rival_to_move(np.concatenate([games, new_games]))
        if graph.alternates:
            self._reply_by_moves(games)
        else:
            self._reply_by_turns(games)

    def _reply_by_moves(self, games: Ints) -> None:
        """Plays the rival's moves, in a game whose seats take turns at the dice of one hand."""
        while len(games):
            starts, spots = Starts(*self._starts.take(games, 1)), self.spots.take(games)
            moves = self._rival.moves(starts, spots[:, None]).ravel()
            self.spots[games] = self._graph.step(spots, moves, self._throw(games, 1))
            games = self._with_rival_to_move(games)

    def _reply_by_turns(self, games: Ints) -> None:
        """Plays the rival's whole turns. A lone chase may take many, so each has few calls."""
        waiting = games
        while len(waiting):
            before = Starts(*self._starts.take(waiting, 1))
            faces = self._throw(waiting, DICE).reshape(-1, DICE)
            endings = self._turns.play(self._rival, before, faces)
            after, is_over = self._graph.after(before, endings)
            self._starts[:, waiting], self.is_over[waiting] = after, is_over
            waiting = waiting[(after.turn == before.turn) & ~is_over]
        self.spots[games] = self.starts.first_spots().take(games)

    def _with_rival_to_move(self, games: Ints) -> Ints:
        """Scores the turns that have ended, and returns the games that wait for the rival."""
        graph = self._graph
        ended = games[self.spots.take(games) >= graph.spots]
        starts = Starts(*self._starts.take(ended, 1))
        starts, self.is_over[ended] = graph.after(starts, self.spots.take(ended))
        self._starts[:, ended], self.spots[ended] = starts, starts.first_spots()
        movers = graph.movers(self.starts.turn.take(games), graph.dice.take(self.spots.take(games)))
        waiting: Ints = games[(movers != self.seats.take(games)) & ~self.is_over.take(games)]
        return waiting

    def _throw(self, games: Ints, dice: int) -> Ints:
        """Returns so many faces for each game, from a stock that is drawn many at a time."""
        wanted = len(games) * dice
        if wanted > len(self._faces):
            self._faces = faces_for(self._rng.random(wanted + 2**14)).astype(np.intp)
        faces, self._faces = self._faces[:wanted], self._faces[wanted:]
        return faces

    def scores(self) -> tuple[Ints, Ints]:
        """Returns the caller's scores, and the rival's."""
        starts = self.starts.handed_over(self.starts.turn != self.seats)
        return starts.own, starts.other

    def shares(self) -> Floats:
        """Returns the caller's share of each game that is over, and 0 for the rest."""
        shares: Floats = np.abs(self.seats - self.starts.first_share()) * self.is_over
        return shares
