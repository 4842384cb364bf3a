from collections.abc import Callable
from functools import lru_cache

from alea.games.lotto import SIDE, Lotto, LottoState
from alea_ai.brain import Brain, Chart, OnProgress, Strategy
from alea_ai.games.dice_charts import dice_charts, percent
from alea_ai.games.hands import WIDTH, hands_for, reach
from alea_ai.games.lotto.evaluator import LottoEvaluator
from alea_ai.games.lotto.pace import FINE, ROUGH, Pace, solve
from alea_ai.games.lotto.solitaire import Goal, collect


class LottoBrain(Brain[Lotto, LottoState]):
    version = 2
    noise_by_level = (2.5, 0.3, 0.08)

    def __init__(self, game: Lotto) -> None:
        super().__init__(game)
        self._hands = hands_for(game.order)
        self._worth = lru_cache(maxsize=64)(self._worth_of_marks)

    def expectations(self, state: LottoState) -> dict[str, float]:
        """Returns each move's expected marks in the fullest line through the square marked."""
        marking, rolling = self._worth(state.marks[state.turn])
        stops = {f"stop:{n}": marking[n] for n in self.game.markable(state, state.hand)}
        return stops | {"roll": rolling[self._hands.node[state.hand]]}

    def _worth_of_marks(self, marks: int) -> tuple[list[float], list[float]]:
        marking = [0.0] * WIDTH
        for line in sorted(self.game.lines, key=lambda line: (line & marks).bit_count()):
            for number in self.game.numbers(line & ~marks):
                marking[number] = (line & marks).bit_count() + 1
        return marking, self._hands.aiming(marking)

    def threshold(self, enough: int) -> Callable[[LottoState], str]:
        """Returns a `choose` that marks the first open number from `enough` up.

        Once the pattern needs no such number, it marks any.
        """

        def choose(state: LottoState) -> str:
            markable = self.game.markable(state, state.hand)
            if not markable:
                return "roll"
            highest_wanted = max(map(max, self.game.missing(state.marks[state.turn])))
            stops = markable[-1] >= enough or highest_wanted < enough
            return f"stop:{markable[-1]}" if stops else "roll"

        return choose

    def solve(self, progress: OnProgress) -> Strategy:
        return solve(self.game, FINE, progress)

    def evaluator(self, strategy: Strategy | None) -> LottoEvaluator:
        game = self.game
        cut = ROUGH if strategy is None else FINE
        return LottoEvaluator(game, Pace(game, cut, strategy or solve(game, ROUGH)))

    def charts(self) -> list[Chart]:
        game, charts = self.game, dice_charts(self.game.order)
        chances = [f"{n}: {percent(reach(game.order)[n])}" for n in game.card]
        rows = [chances[start : start + SIDE] for start in range(0, len(chances), SIDE)]
        columns = [f"Column {column + 1}" for column in range(SIDE)]
        charts.append(Chart("The chance of each square, if you roll for it", columns, rows))
        lines = [game.numbers(line) for line in game.lines]
        if len(lines[0]) <= FINE.squares:
            ways = sorted((collect(self._hands, Goal([line]))[0, -1], line) for line in lines)
            rows = [[" ".join(map(str, line)), f"{turns:.1f}"] for turns, line in ways]
            title = "Each way to win, if you play for it alone"
            charts.append(Chart(title, ("Numbers", "Turns on average"), rows))
        return charts
