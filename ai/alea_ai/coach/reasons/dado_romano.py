"""One line on what speaks for a move of Dado Romano."""

from alea.game import ANSWER, RIGHT, WRONG
from alea.games.dado_romano import DadoRomano, DadoRomanoState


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
        return "Every number brings you back 42% of the time."
    if verb == "declare":
        return "This pair does the most for your score."
    return "There is nothing to choose."


def _why_quiz(game: DadoRomano, state: DadoRomanoState, move: str) -> str:
    answering = game.apply(state, ANSWER)
    right, wrong = (game.apply(answering, verdict).scores[state.turn] for verdict in (RIGHT, WRONG))
    if move == ANSWER:
        return f"Right leaves you on {right}; wrong, like a pass, on {wrong}."
    return f"A pass leaves you on {wrong}; a right answer on {right}."
