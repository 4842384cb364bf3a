"""Questions and riddles, and which of them a player meets next."""

import hashlib
import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from alea.quiz.matching import quiz_roman, spellings
from alea.text import clean, without_joiners

KINDS = ("question", "riddle")
_LONGEST_TYPED = 200


@dataclass(frozen=True)
class Item:
    """A question or a riddle. The first of `answers` is shown; with no `wrong` it is typed."""

    kind: str
    text: str
    answers: tuple[str, ...]
    wrong: tuple[str, ...] = ()
    explanation: str = ""
    about: str = ""

    @cached_property
    def key(self) -> str:
        """Identifies the item in a player's stored history, so the recipe must never change.

        The answer is part of it, since a pack may ask "Which is the odd one out?" many times.
        """
        words = "".join(without_joiners(f"{self.text}|{self.answers[0]}").casefold().split())
        return hashlib.sha256(words.encode()).hexdigest()[:12]

    @cached_property
    def roman(self) -> str | None:
        """Returns the Roman whose pair prefers this item, if any."""
        return quiz_roman(self.about)

    def accepts(self, typed: str) -> bool:
        """Returns whether a typed answer, or the text of a choice, is right."""
        typed = clean(typed, _LONGEST_TYPED)
        if typed in self.answers:
            return True
        forms = spellings(typed)
        # Choices may differ by an accent alone (rosa, rosā); then only the exact one is right.
        if any(forms & spellings(wrong) for wrong in self.wrong):
            return False
        return any(forms & spellings(answer) for answer in self.answers)

    def choices(self, rng: random.Random) -> tuple[str, ...]:
        """Returns the answer and the wrong choices, shuffled, or nothing if the answer is typed."""
        if not self.wrong:
            return ()
        return tuple(rng.sample((self.answers[0], *self.wrong), len(self.wrong) + 1))


@dataclass(frozen=True)
class Pack:
    name: str
    items: tuple[Item, ...]

    def pool(self, kind: str) -> tuple[Item, ...]:
        """Returns the items of one kind, or all of them if the pack has none of that kind."""
        return tuple(item for item in self.items if item.kind == kind) or self.items

    def draw(self, kind: str, about: str, seen: Sequence[str], rng: random.Random) -> Item:
        """Picks an item for the pair of the Roman `about`, for a player who has met `seen`.

        `seen` runs from oldest to newest, and may repeat keys or hold those of other packs.
        """
        pool = self.pool(kind)
        last_met = {key: when for when, key in enumerate(seen)}
        fresh = [item for item in pool if item.key not in last_met]
        if not fresh:
            stalest = sorted(pool, key=lambda item: last_met[item.key])
            return rng.choice(stalest[: max(1, len(pool) // 4)])
        roman = quiz_roman(about)
        own = [item for item in fresh if item.roman == roman]
        unclaimed = [item for item in fresh if item.roman is None]
        return rng.choice(own or unclaimed or fresh)
