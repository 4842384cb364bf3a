"""Dado Romano's rules of thumb."""

from alea.game import ANSWER
from alea.games.dado_romano import DadoRomano, DadoRomanoState
from alea.games.dado_romano.pairs import PAIRS
from alea.games.dado_romano.rules import CALLS, DECLARATIONS
from alea.games.dado_romano.state import GOAL
from alea_ai.course.lesson import RuleOfThumb

_BY_HEART = {149: "declare:5-4", 170: "declare:5-4", 140: "declare:6-5", 160: "declare:6-5"}


def newcomer(game: DadoRomano, state: DadoRomanoState) -> str:
    """Always answers, never duels, and declares the 6-4 that goes to 149."""
    legal = game.legal(state)
    return next(move for move in (ANSWER, "pass", "declare:6-4", "call:6") if move in legal)


def _distance(state: DadoRomanoState, seat: int) -> int:
    return abs(state.scores[seat] - GOAL)


def _answer_to_get_nearer(game: DadoRomano, state: DadoRomanoState) -> str | None:
    if state.phase != "quiz":
        return None
    pair = PAIRS[state.pair]
    if_right = _distance(state.with_effect(pair.effect), state.turn)
    if_passed = _distance(state.with_effect(pair.if_wrong), state.turn)
    return "pass" if if_passed < if_right else ANSWER


def _duel_from_behind(game: DadoRomano, state: DadoRomanoState) -> str | None:
    if state.phase != "challenge":
        return None
    rivals = [seat for seat in range(game.seats) if seat != state.turn and seat not in state.out]
    leader = min(rivals, key=lambda seat: _distance(state, seat))
    is_behind = _distance(state, state.turn) - _distance(state, leader) >= 20
    return f"challenge:{leader + 1}" if is_behind else "pass"


def _four_three_five_three(game: DadoRomano, state: DadoRomanoState) -> str | None:
    if game.legal(state) == CALLS:
        return "call:3"
    if game.legal(state) != DECLARATIONS:
        return None
    return "declare:4-3" if state.scores[state.turn] < 70 else "declare:5-3"


def _aim_at_the_goal(game: DadoRomano, state: DadoRomanoState) -> str | None:
    if game.legal(state) != DECLARATIONS:
        return None
    if by_heart := _BY_HEART.get(state.scores[state.turn]):
        return by_heart
    paid = state.gain(state.turn, 50)
    for (first, second), pair in PAIRS.items():
        is_plain = pair.kind in ("score", "riddle", "question") and not pair.dice
        if is_plain and paid.with_effect(pair.effect).scores[state.turn] == GOAL:
            return f"declare:{first}-{second}"
    return None


RULES = (
    RuleOfThumb(
        "answer-to-get-nearer",
        "Look before you answer",
        "Work out where a right answer would leave you, and where a pass would. If the pass"
        " leaves you nearer 150, pass. Otherwise answer.",
        _answer_to_get_nearer,
    ),
    RuleOfThumb(
        "duel-from-behind",
        "Duel from 20 behind",
        "A duel often swaps the scores. Challenge the rival who is nearest 150, if they are at"
        " least 20 nearer than you. Otherwise pass.",
        _duel_from_behind,
    ),
    RuleOfThumb(
        "four-three-five-three",
        "Declare IV-III, then V-III",
        "Declare IV-III while you have less than 70, and V-III from 70 up. The next lesson has"
        " the exceptions. When Nerone has put you out, call III: no number is better than"
        " another.",
        _four_three_five_three,
    ),
    RuleOfThumb(
        "aim-at-the-goal",
        "Declare so as to land on 150",
        "On 149 or 170 declare V-IV, and on 140 or 160 declare VI-V. On any other score, look"
        " for a pair that would make exactly 150, with the 50 for declaring it and no more dice."
        " If there is one, declare it.",
        _aim_at_the_goal,
        precedence=1,
    ),
)
