"""The legal moves, arranged under keys."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple


class MoveKey(NamedTuple):
    """A key that makes a move, or that opens a further choice."""

    key: str
    label: str | None  # None for a shortcut that the board itself shows
    then: "str | MoveMenu"


class MoveMenu(NamedTuple):
    offers: tuple[MoveKey, ...]
    caption: str = ""
    picking: str = ""  # tells the painter what is being chosen


def branch(
    key: str, label: str, caption: str, offers: Iterable[MoveKey], picking: str = ""
) -> MoveKey:
    return MoveKey(key, label, MoveMenu(tuple(offers), caption, picking))


def moves_under(offer: MoveKey) -> Iterator[str]:
    """Yields the move that a key makes, or all those that it leads to."""
    if isinstance(offer.then, MoveMenu):
        for further in offer.then.offers:
            yield from moves_under(further)
    else:
        yield offer.then


def best_first(
    menu: MoveMenu, ranked: Iterable[tuple[str, float]]
) -> list[tuple[MoveKey, str, float]]:
    """Lists a menu's keys, each with the first of the ranked moves behind it and that chance."""
    offers = {move: offer for offer in menu.offers for move in moves_under(offer)}
    best: dict[str, tuple[MoveKey, str, float]] = {}
    for move, win in ranked:
        if offer := offers.get(move):
            best.setdefault(offer.key, (offer, move, win))
    return list(best.values())


def details(legal: Iterable[str], verb: str) -> list[str]:
    """Returns what follows the colon, in each legal move with that verb."""
    return [move.partition(":")[2] for move in legal if move.startswith(f"{verb}:")]
