"""Centurion's rules of thumb. To bank is to stop at the hand's highest reading."""

from alea.games.centurion import Centurion, CenturionState
from alea_ai.course.lesson import RuleOfThumb
from alea_ai.course.rules.counting import best_rival_score, busting_faces, number_of


def newcomer(game: Centurion, state: CenturionState) -> str:
    """Banks 20 or more, whatever the scores."""
    return _bank_if(number_of(game, state.hand) >= 20, game, state)


def _bank_big(game: Centurion, state: CenturionState) -> str | None:
    if _total(game, state) >= game.target:
        return None
    number = number_of(game, state.hand)
    return _bank_if(number == 30 or number >= 34, game, state)


def _finish_high(game: Centurion, state: CenturionState) -> str | None:
    total = _total(game, state)
    if total < game.target:
        return None
    return _bank_if(total >= game.target + 30 and total > best_rival_score(state), game, state)


def _creep_up(game: Centurion, state: CenturionState) -> str | None:
    if not _is_just_short(game, state):
        return None
    return _bank_if(state.hand != "I", game, state)


def _chase_safely(game: Centurion, state: CenturionState) -> str | None:
    if not _is_last_left(game, state) or _total(game, state) >= game.target:
        return None
    can_bust = bool(busting_faces(game, state.hand))
    return _bank_if(can_bust or _is_just_short(game, state), game, state)


def _win_by_one(game: Centurion, state: CenturionState) -> str | None:
    if not _is_last_left(game, state) or _total(game, state) < game.target:
        return None
    return _bank_if(_total(game, state) > best_rival_score(state), game, state)


def _total(game: Centurion, state: CenturionState) -> int:
    """Returns the score that banking would leave."""
    return state.scores[state.turn] + number_of(game, state.hand)


def _is_just_short(game: Centurion, state: CenturionState) -> bool:
    return game.target - 10 <= _total(game, state) < game.target


def _is_last_left(game: Centurion, state: CenturionState) -> bool:
    return game.finished(state).count(False) == 1


def _bank_if(banks: bool, game: Centurion, state: CenturionState) -> str:
    return f"stop:{number_of(game, state.hand)}" if banks else "roll"


RULES = (
    RuleOfThumb(
        "bank-big",
        "Bank only the big hands",
        "While banking leaves you short of the finishing line, bank only 30, or 34 and up. Roll on"
        " anything else, even 31 and 32: they are one die from a maximum, which earns another"
        " turn.",
        _bank_big,
    ),
    RuleOfThumb(
        "finish-high",
        "Never limp over the line",
        "Once you finish, your rivals know what to beat. So cross the line only 30 past it (130 in"
        " a game to 100) and ahead of everybody. With less, roll on: even a bust is better.",
        _finish_high,
        precedence=1,
    ),
    RuleOfThumb(
        "creep-up",
        "Creep up to the line",
        "A big finish needs a short run-up. Bank any hand that leaves you 1 to 10 short of the line"
        " (in the 90s, in a game to 100). Only a lone I is too small: roll on.",
        _creep_up,
        precedence=1,
    ),
    RuleOfThumb(
        "chase-safely",
        "Left alone, take no risk",
        "When all the others have finished, one bust loses, but you have all the turns you want."
        " Short of the line, bank if the next die could bust, or if that leaves you 1 to 10 short."
        " Otherwise roll.",
        _chase_safely,
        precedence=2,
    ),
    RuleOfThumb(
        "win-by-one",
        "Last home wins by one",
        "When all the others have finished, crossing the line ends the game. Bank as soon as that"
        " beats the best score. If it would cross the line without beating it, roll on, whatever"
        " the risk.",
        _win_by_one,
        precedence=2,
    ),
)
