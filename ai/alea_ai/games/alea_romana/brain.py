from collections.abc import Callable
from functools import lru_cache

from alea.games.alea_romana import CARD_POINTS, AleaRomana, AleaRomanaState, ScoreSheet
from alea.numerals import NUMBERS
from alea_ai.brain import Brain, Chart, OnProgress, Strategy
from alea_ai.games.alea_romana.evaluator import AleaRomanaEvaluator
from alea_ai.games.alea_romana.last_round import is_last_round
from alea_ai.games.alea_romana.net import shipped_net
from alea_ai.games.alea_romana.outlook import DISCOUNT, futures, promises
from alea_ai.games.alea_romana.turn import SheetTurn
from alea_ai.games.dice_charts import dice_charts, percent
from alea_ai.games.hands import hands_for, reach


class AleaRomanaBrain(Brain[AleaRomana, AleaRomanaState]):
    noise_by_level = (3, 0.25, 0.1)

    def __init__(self, game: AleaRomana) -> None:
        super().__init__(game)
        self._turn = lru_cache(maxsize=8)(self._plan)

    def expectations(self, state: AleaRomanaState) -> dict[str, float]:
        """Returns the expected score after each move's turn, plus what the gaps promise later."""
        is_last = is_last_round(self.game, state)
        return self._turn(state.sheets[state.turn], is_last).moves(state, depth=1)

    def _plan(self, sheet: ScoreSheet, is_last: bool) -> SheetTurn:
        """Returns a turn that values each ending by its points, now and to come."""
        order, discount = self.game.order, 0 if is_last else DISCOUNT
        worth = sum(sheet) + futures(sheet).numbers + discount * promises(order, sheet)
        return SheetTurn(self.game, sheet, lambda cards: worth + CARD_POINTS * len(cards))

    def threshold(self, enough: int) -> Callable[[AleaRomanaState], str]:
        """Returns a `choose` that rolls on below `enough` while a higher number fits.

        It writes where `ev` would, and spends no cards.
        """

        def choose(state: AleaRomanaState) -> str:
            legal, sheet = self.game.legal(state), state.sheets[state.turn]
            in_hand = max(self.game.readings[state.hand], default=0)
            highest = max(set(futures(sheet).numbers.tolist()) - set(sheet), default=0)
            entries = [move for move in legal if move.startswith("enter")]
            if "roll" in legal and (not entries or in_hand < min(enough, highest)):
                return "roll"
            return max(entries, key=self.expectations(state).__getitem__) if entries else "pass"

        return choose

    def is_plausible_mistake(self, state: AleaRomanaState, move: str) -> bool:
        """Returns False for a pass or a card while one can still roll or enter a number."""
        free = [other for other in self.game.legal(state) if other.startswith(("roll", "enter"))]
        return move in free or not free

    @property
    def has_strategy(self) -> bool:
        return False

    def solve(self, progress: OnProgress) -> Strategy:
        return {}

    def evaluator(self, strategy: Strategy | None) -> AleaRomanaEvaluator:
        return AleaRomanaEvaluator(self.game, shipped_net(self.game.order))

    def charts(self) -> list[Chart]:
        hands, alone = hands_for(self.game.order), reach(self.game.order)
        rows = []
        for number in NUMBERS:
            above, below = range(number + 1, NUMBERS[-1] + 1), range(1, number)
            chances = (alone[number], hands.chance(above), hands.chance(below))
            rows.append((str(number), *map(percent, chances)))
        columns = ("Number", "Exactly", "Any higher", "Any lower")
        title = "The chance of fitting a gap, if you roll for it without cards"
        return [*dice_charts(self.game.order), Chart(title, columns, rows)]
