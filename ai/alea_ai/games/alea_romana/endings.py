"""The mover's chance after each way to end a turn: computed near the end, and else the net's."""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from itertools import combinations

import numpy as np

from alea.games.alea_romana import CARD_POINTS, AleaRomana, AleaRomanaState
from alea_ai.games.alea_romana import last_round
from alea_ai.games.alea_romana.inputs import seats_of
from alea_ai.games.alea_romana.net import Net, NetEndings
from alea_ai.games.alea_romana.outlook import futures
from alea_ai.games.alea_romana.turn import CARDS_AHEAD, Cards, SheetTurn
from alea_ai.games.hands import Floats, Ints

_FEW_FUTURES = 40


@cache
def within_reach(cards: Cards) -> tuple[Cards, ...]:
    """Returns the cards, and all that spending up to CARDS_AHEAD of them can leave."""
    counts = range(CARDS_AHEAD + 1)
    return tuple(cards - set(spent) for n in counts for spent in combinations(sorted(cards), n))


class Endings:
    def __init__(self, game: AleaRomana, net: Net, state: AleaRomanaState) -> None:
        self._game, self._state, self._sheet = game, state, state.sheets[state.turn]
        self._numbers, self._net = futures(self._sheet).numbers, None
        self._known: dict[Cards, Floats] = {}
        if not last_round.is_last_round(game, state):
            passed = seats_of(game.apply(state, "pass"), game.order, game.rounds)
            self._net = NetEndings(net, state, passed)

    def __call__(self, cards: Cards) -> Floats:
        """Returns the chance after each future, with those cards left."""
        if cards not in self._known:
            hands = [left for left in within_reach(cards) if left not in self._known]
            self._known.update(zip(hands, self.chances(hands), strict=True))
        return self._known[cards]

    def chances(self, hands: Sequence[Cards], chosen: Ints | slice = slice(None)) -> Floats:
        """Returns a row for each set of cards left, with a column for each chosen future."""
        if self._net and self._sheet.count(0) > 1:
            return self._net.chances(hands, chosen)
        numbers = self._numbers[chosen]
        kept = np.array([[CARD_POINTS * len(cards)] for cards in hands])
        chances = last_round.holding(self._game, self._state, sum(self._sheet) + kept + numbers)
        if self._net:  # Any number fills the sheet, but after a pass the game goes on.
            chances[:, numbers == 0] = self._net.chances(hands, slice(1))
        return chances


def plan_turn(
    game: AleaRomana, net: Net, start: AleaRomanaState, in_full: Collection[Cards] = ()
) -> SheetTurn:
    """Returns a turn that values each ending by the mover's chance of winning after it.

    Every future is valued with the cards held, and with the hands `in_full`.
    """
    sheet, endings = start.sheets[start.turn], Endings(game, net, start)
    if len(futures(sheet).numbers) <= _FEW_FUTURES:
        return SheetTurn(game, sheet, endings)
    return SheetTurn(game, sheet, _shortlisted(endings, start, in_full))


def _shortlisted(
    endings: Endings, start: AleaRomanaState, in_full: Collection[Cards]
) -> Callable[[Cards], Floats]:
    """Returns quicker endings, which take a number's best slot not to depend on the cards spent.

    The other slots count as 0, and so do the numbers that are worse than a pass.
    """
    numbers = futures(start.sheets[start.turn]).numbers
    held, *fewer = within_reach(start.cards[start.turn])
    known: dict[Cards, Floats] = dict(
        zip([held, *in_full], endings.chances([held, *in_full]), strict=True)
    )
    fewer = [cards for cards in fewer if cards not in known]
    ranked = np.lexsort((-known[held], numbers))
    chosen = ranked[np.diff(numbers[ranked], prepend=-1) > 0]
    chosen = chosen[known[held][chosen] >= known[held][0]]

    def shortlisted(cards: Cards) -> Floats:
        if cards not in known:
            hands = fewer if cards in fewer else [cards]
            chances = np.zeros((len(hands), len(numbers)))
            chances[:, chosen] = endings.chances(hands, chosen)
            known.update(zip(hands, chances, strict=True))
        return known[cards]

    return shortlisted
