"""Tributum's rules of thumb. To stop is to take the highest reading, or decline an extra turn."""

from alea.games.tributum import Tributum, TributumState, net
from alea_ai.course.lesson import RuleOfThumb
from alea_ai.course.rules.counting import best_rival_score, busting_faces, number_of


def newcomer(game: Tributum, state: TributumState) -> str:
    """Stops as soon as the hand shows a profit."""
    return _stop_if(_profit(game, state) > 0, game, state)


def _roll_while_safe(game: Tributum, state: TributumState) -> str:
    can_bust = bool(busting_faces(game, state.hand))
    return _stop_if(can_bust and state.hand != "III", game, state)


def _fours_and_sevens(game: Tributum, state: TributumState) -> str | None:
    if busting_faces(game, state.hand) != "V":
        return None
    return _stop_if(number_of(game, state.hand) % 10 not in (4, 7), game, state)


def _mind_the_gap(game: Tributum, state: TributumState) -> str | None:
    lead = _lead_on_stopping(game, state)
    if busting_faces(game, state.hand) != "V" or abs(lead) < 20:
        return None
    return _stop_if(lead > 0, game, state)


def _last_turn(game: Tributum, state: TributumState) -> str | None:
    if state.round < game.turns:
        return None
    is_ahead = _lead_on_stopping(game, state) > 0
    if is_ahead and state.turn < game.seats - 1:
        return None
    return _stop_if(is_ahead, game, state)


def _profit(game: Tributum, state: TributumState) -> int:
    return net(state.hand, number_of(game, state.hand))


def _lead_on_stopping(game: Tributum, state: TributumState) -> int:
    return state.scores[state.turn] + _profit(game, state) - best_rival_score(state)


def _stop_if(stops: bool, game: Tributum, state: TributumState) -> str:
    return game.legal(state)[-1] if stops else "roll"


RULES = (
    RuleOfThumb(
        "roll-while-safe",
        "Roll while you cannot bust",
        "A die that cannot bust is worth its tax, so roll it, and take every extra turn. Once the"
        " next die could bust, stop, even at a loss. Only a bare III has so little to lose that it"
        " rolls on.",
        _roll_while_safe,
    ),
    RuleOfThumb(
        "fours-and-sevens",
        "Fours and sevens roll on",
        "When only a second V can bust you, look at your number. If it ends in 4 or 7, roll: an I"
        " adds three to a 4, and a 7 has its dearest dice behind it. If it ends in 5 or 6, stop.",
        _fours_and_sevens,
        precedence=1,
    ),
    RuleOfThumb(
        "mind-the-gap",
        "Twenty up, twenty down",
        "When only a second V can bust you, see where stopping would leave you. If it is 20 or more"
        " ahead of everybody, stop. If it is 20 or more behind the leader, roll.",
        _mind_the_gap,
        precedence=2,
    ),
    RuleOfThumb(
        "last-turn",
        "Never end the game behind",
        "In your last turn, roll on until stopping would put you ahead of everybody, whatever the"
        " risk. If nobody plays after you, stop the moment it does, and decline an extra turn.",
        _last_turn,
        precedence=3,
    ),
)
