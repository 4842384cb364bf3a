"""A largest matching in a graph, by Edmonds's algorithm.

A path from one unmatched vertex to another, whose edges are in turn outside and inside the
matching, enlarges it when they are exchanged. A matching with no such path is a largest one.
"""

from collections import deque
from collections.abc import Sequence

Mates = dict[int, int]  # It holds each pair both ways round.


def largest_matching(neighbours: Sequence[Sequence[int]]) -> Mates:
    """Returns a largest matching of the vertices 0, 1 and so on, whose neighbours are given.

    Each vertex in turn takes its first free neighbour. Short paths then match those left over.
    """
    mates: Mates = {}
    for vertex, own in enumerate(neighbours):
        free = [other for other in own if other not in mates]
        if free and vertex not in mates:
            mates[vertex] = free[0]
            mates[free[0]] = vertex
    for root in reversed(range(len(neighbours))):
        if root not in mates:
            _Tree(root, mates, neighbours).grow()
    return mates


class _Tree:
    """The alternating paths from one unmatched vertex.

    An outer vertex ends a path of even length. An edge between two of them closes an odd cycle,
    a blossom, which from then on counts as one outer vertex: its base.
    """

    def __init__(self, root: int, mates: Mates, neighbours: Sequence[Sequence[int]]) -> None:
        self._root = root
        self._mates = mates
        self._neighbours = neighbours
        self._bases = list(range(len(neighbours)))
        self._parents: dict[int, int] = {}  # by an edge outside the matching
        self._outer = {root}
        self._waiting = deque([root])

    def grow(self) -> None:
        """Searches until it reaches another unmatched vertex, and then matches both."""
        while self._waiting:
            vertex = self._waiting.popleft()
            for other in self._neighbours[vertex]:
                if self._bases[vertex] == self._bases[other]:
                    continue
                if other in self._outer:
                    self._shrink_blossom(vertex, other)
                elif other not in self._parents:
                    self._parents[other] = vertex
                    if other not in self._mates:
                        self._exchange_path(other)
                        return
                    self._make_outer(self._mates[other])

    def _make_outer(self, vertex: int) -> None:
        if vertex not in self._outer:
            self._outer.add(vertex)
            self._waiting.append(vertex)

    def _bases_to_root(self, vertex: int) -> list[int]:
        path = [self._bases[vertex]]
        while path[-1] != self._root:
            path.append(self._bases[self._parents[self._mates[path[-1]]]])
        return path

    def _shrink_blossom(self, one: int, other: int) -> None:
        above_one = self._bases_to_root(one)
        base = next(each for each in self._bases_to_root(other) if each in above_one)
        inside = set()
        for vertex, across in (one, other), (other, one):
            while self._bases[vertex] != base:
                mate = self._mates[vertex]
                inside |= {self._bases[vertex], self._bases[mate]}
                self._parents[vertex] = across
                vertex, across = self._parents[mate], mate
        for vertex, old_base in enumerate(self._bases):
            if old_base in inside:
                self._bases[vertex] = base
                self._make_outer(vertex)

    def _exchange_path(self, end: int) -> None:
        vertex: int | None = end
        while vertex is not None:
            parent = self._parents[vertex]
            following = self._mates.get(parent)
            self._mates[vertex] = parent
            self._mates[parent] = vertex
            vertex = following
