"""One line on what speaks for a move of Dado Romano."""

from alea.game import ANSWER, RIGHT, WRONG
from alea.games.dado_romano import DadoRomano, DadoRomanoState
from alea.games.dado_romano.rules import DECLARATIONS
from alea.games.dado_romano.state import GOAL
from alea_ai.games.dado_romano.look_ahead import score_and_reversal
from alea_ai.games.dado_romano.solitaire import DISTANCES
from alea_ai.games.dado_romano.turn import RETURNING, PairTurn


def why(game: DadoRomano, state: DadoRomanoState, move: str) -> str:
    verb, _, detail = move.partition(":")
    if state.phase == "quiz":
        return _why_quiz(game, state, move)
    if verb == "challenge":
        mine, theirs = state.scores[state.turn], state.scores[int(detail) - 1]
        return f"15 duels in 36 swap your {mine} for their {theirs}."
    if verb == "pass":
        is_reversed = state.turn in state.reversed
        return f"15 duels in 36 would {'add 40 to' if is_reversed else 'take 40 from'} your score."
    if verb == "call":
        return f"Every number brings you back {RETURNING:.0%} of the time."
    if verb == "declare":
        return _why_declare(game, state, move)
    return "There is nothing to choose."


def _why_quiz(game: DadoRomano, state: DadoRomanoState, move: str) -> str:
    answering = game.apply(state, ANSWER)
    right, wrong = (game.apply(answering, verdict).scores[state.turn] for verdict in (RIGHT, WRONG))
    if move == ANSWER:
        return f"Right leaves you on {right}; wrong, like a pass, on {wrong}."
    return f"A pass leaves you on {wrong}; a right answer on {right}."


def _why_declare(game: DadoRomano, state: DadoRomanoState, move: str) -> str:
    turn = PairTurn(game.knowledge, game.miss)
    landing = turn.declarations((DISTANCES == 0).astype(float), *score_and_reversal(state))
    chance = landing[DECLARATIONS.index(move)]
    if chance > landing.mean() and chance >= 0.01:
        return f"It lands on {GOAL} this turn {chance:.1%} of the time."
    near = turn.declarations((DISTANCES <= 20).astype(float), *score_and_reversal(state))
    return f"It ends within 20 of {GOAL} in {near[DECLARATIONS.index(move)]:.0%} of turns."
