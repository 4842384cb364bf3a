"""A class's tables: who sits where, and what each round asks."""

from collections.abc import Sequence
from math import ceil
from random import Random

from alea.game import SEATS
from alea.quiz import Item, Pack
from alea_server.store.classes import Lesson
from alea_server.table.opening import new_bot_seat
from alea_server.table.saved_table import Progress, SavedSeat, SavedTable, TableConfig
from alea_server.words import codes

MOST_ROUNDS_ASKED = 100


def deal(pupils: Sequence[SavedSeat], most: int, config: TableConfig) -> list[SavedTable]:
    """Returns as few tables as will do, under way, of sizes that differ by one at most."""
    shuffled = Random().sample(pupils, len(pupils))
    count = ceil(len(pupils) / most)
    groups = [shuffled[first::count] for first in range(count)]
    for seats in groups:
        if len(seats) < SEATS[0]:
            seats.append(new_bot_seat(seats, config))
    return [SavedTable(codes.table_code(), config, seats, Progress("playing")) for seats in groups]


def item_of_lesson(lesson: Lesson, pack: Pack, round_: int) -> Item:
    """Returns the item that a class is asked in this round of its present game."""
    return item_of_round(pack, f"{lesson.seed}/{lesson.games}", round_, lesson.round_keys)


def item_of_round(pack: Pack, seed: str, round_: int, keys: Sequence[str]) -> Item:
    """Returns a round's item. It is the same for the whole class, so a report can compare.

    The first rounds keep the items with these `keys`, which they had when the pack was corrected.
    """
    drawn = Random(seed).sample(pack.items, min(len(pack.items), MOST_ROUNDS_ASKED))
    by_key = {item.key: item for item in pack.items} if keys else {}
    kept = {number: by_key[key] for number, key in enumerate(keys, 1) if key in by_key}
    if round_ in kept:
        return kept[round_]
    unasked_first = sorted(drawn, key=lambda item: item.key in keys)
    earlier_draws = sum(number not in kept for number in range(1, round_))
    return unasked_first[earlier_draws % len(drawn)]
