import numpy as np

from alea.games.dado_romano import DadoRomano, DadoRomanoState
from alea.games.dado_romano.pairs import PAIRS
from alea.games.dado_romano.state import GOAL
from alea.options import Options
from alea_ai.brain import Brain, Chart, OnProgress, Strategy
from alea_ai.games.dado_romano import solitaire
from alea_ai.games.dado_romano.evaluator import DadoRomanoEvaluator, Nearness
from alea_ai.games.dado_romano.look_ahead import LookAhead
from alea_ai.games.dado_romano.race import GoalRace
from alea_ai.games.dado_romano.turn import HITS, SCORES, PairTurn


class DadoRomanoBrain(Brain[DadoRomano, DadoRomanoState]):
    noise_by_level = (2, 0.1, 0.025)

    def __init__(self, game: DadoRomano) -> None:
        super().__init__(game)
        nearness = -abs(np.tile(SCORES, 3) - GOAL).astype(float)
        self._ahead = LookAhead(
            game,
            lambda states: [nearness] * len(states),
            lambda state, seat: -abs(state.scores[seat] - GOAL),
        )

    def expectations(self, state: DadoRomanoState) -> dict[str, float]:
        """Returns, for each move, minus the expected distance from 150 when the turn ends."""
        return self._ahead.moves(state)

    @property
    def strategy_options(self) -> Options:
        return {name: value for name, value in self.game.options.items() if name != "minutes"}

    def solve(self, progress: OnProgress) -> Strategy:
        turn = PairTurn(self.game.knowledge, self.game.miss)
        return solitaire.solve(turn, solitaire.calendars(self.game), progress)

    def evaluator(self, strategy: Strategy | None) -> DadoRomanoEvaluator:
        odds = Nearness() if strategy is None else GoalRace(self.game, strategy)
        return DadoRomanoEvaluator(self.game, odds)

    def charts(self) -> list[Chart]:
        pairs = [(f"{a}-{b}", pair.roman, pair.says) for (a, b), pair in PAIRS.items()]
        outcomes = (("neither", -self.game.miss), ("one", 10), ("both", 50))
        declaring = [
            (right, f"{(HITS[0] == hits).sum()} in 36", f"{points:+}")
            for hits, (right, points) in enumerate(outcomes)
        ]
        return [
            Chart("The 36 pairs, each 1 in 36", ("Pair", "Name", "Effect"), pairs),
            Chart("A declaration", ("Dice right", "Chance", "Points"), declaring),
        ]
