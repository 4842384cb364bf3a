"""What becomes of a question, and of its answers, when its pack is sent again."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from random import Random
from typing import NamedTuple

from alea.quiz import Item, Pack

Trait = Callable[[Item], Hashable]

# A pack may ask "Which is the odd one out?" many times, so the text alone is tried last.
_TRAITS: tuple[Trait, ...] = (
    lambda item: (item.text, _offered(item)),
    lambda item: (item.text, item.answers[0]),
    lambda item: item.text,
)


class ShownItem(NamedTuple):
    """A shown item is one that somebody is being asked, with its pack and its choices in order."""

    item: Item
    pack: Pack
    choices: tuple[str, ...]

    def corrected_by(self, pack: Pack) -> "ShownItem":
        """Returns the same question as that pack has it. One that it lacks keeps its own key."""
        text = self.item.text
        old = [item for item in self.pack.items if item.text == text]
        new = [item for item in pack.items if item.text == text]
        if (item := successors(old, new).get(self.item)) is None:
            return self
        choices = item.choices(Random())
        return ShownItem(item, pack, self.choices if {*choices} == {*self.choices} else choices)


def successors(old: Iterable[Item], new: Iterable[Item]) -> dict[Item, Item]:
    """Pairs each old item with the new one that is the same question, where there is no doubt."""
    pairs: dict[Item, Item] = {}
    old_left = set(old)
    new_left = set(new)
    for trait in _TRAITS:
        candidates = _unique_by(trait, new_left)
        for value, item in _unique_by(trait, old_left).items():
            if (successor := candidates.get(value)) and _share_choices(item, successor):
                pairs[item] = successor
                old_left.remove(item)
                new_left.remove(successor)
    return pairs


def is_right_now(given: str, was_right: bool, old: Item, new: Item) -> bool:
    """Marks an answer again. A choice that is gone keeps its mark: it may have been respelt."""
    is_gone = old.wrong and new.wrong and given not in _offered(new)
    return new.accepts(given) or bool(is_gone and was_right)


def returned_items(old: Iterable[Item], new: Iterable[Item]) -> dict[Hashable, Item]:
    """Returns, by their text, the new items whose text is theirs alone and is no old item's."""
    texts = {item.text for item in old}
    return _unique_by(lambda item: item.text, {item for item in new if item.text not in texts})


def could_have_had(item: Item, answer: str) -> bool:
    """Says whether an earlier question with this item's text and that answer is this item."""
    return not item.wrong or answer in _offered(item)


def _offered(item: Item) -> frozenset[str]:
    """Returns the choices that an item offers, right and wrong."""
    return frozenset((item.answers[0], *item.wrong))


def _unique_by(trait: Trait, items: Iterable[Item]) -> dict[Hashable, Item]:
    """Returns the items by their value of a trait, leaving out any that share a value."""
    groups = defaultdict(list)
    for item in items:
        groups[trait(item)].append(item)
    return {value: group[0] for value, group in groups.items() if len(group) == 1}


def _share_choices(old: Item, new: Item) -> bool:
    """Says whether two items with the same text have the same answer or half their choices."""
    if not (old.wrong and new.wrong) or old.answers[0] == new.answers[0]:
        return True
    before = _offered(old)
    after = _offered(new)
    return 2 * len(before & after) >= min(len(before), len(after))
