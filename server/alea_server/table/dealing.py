"""A class's tables: who sits where, and what each round asks."""

from collections.abc import Sequence
from math import ceil
from random import Random

from alea.game import SEATS
from alea.quiz import Item, Pack
from alea_server.table.saved_table import Progress, SavedSeat, SavedTable, TableConfig
from alea_server.words import codes
from alea_server.words.names import BOT_NAMES, skeleton

MOST_ROUNDS_ASKED = 100


def deal(pupils: Sequence[SavedSeat], most: int, config: TableConfig) -> list[SavedTable]:
    """Returns as few tables as will do, under way, of sizes that differ by one at most."""
    shuffled, count = Random().sample(pupils, len(pupils)), ceil(len(pupils) / most)
    groups = [shuffled[first::count] for first in range(count)]
    for seats in groups:
        if len(seats) < SEATS[0]:
            seats.append(bot_among(seats, config))
    return [SavedTable(codes.table_code(), config, seats, Progress("playing")) for seats in groups]


def bot_among(seats: Sequence[SavedSeat], config: TableConfig) -> SavedSeat:
    taken = {skeleton(seat.name) for seat in seats}
    return SavedSeat(next(n for n in BOT_NAMES if skeleton(n) not in taken), bot=config.bots[-1])


def item_of_round(pack: Pack, seed: str, round_: int, keys: Sequence[str]) -> Item:
    """Returns the same for the whole class, so that a report by question compares like with like.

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
