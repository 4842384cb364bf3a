"""Romanoff's rules of thumb. With more than two players, they all come to rolling."""

from alea.games.romanoff import Romanoff, RomanoffState
from alea.numerals import FACE_ODDS
from alea_ai.course.lesson import RuleOfThumb
from alea_ai.course.rules.counting import best_rival_score


def newcomer(game: Romanoff, state: RomanoffState) -> str:
    """Passes when the next die busts half the time or more."""
    risk = sum(odds for face, odds in FACE_ODDS if game.is_bust(state.hand + face))
    return "pass" if risk >= 1 / 2 else "roll"


def _fear_no_bust(game: Romanoff, state: RomanoffState) -> str:
    return _pass_if(game.seats == 2 and state.hand == "II", game, state)


def _small_change(game: Romanoff, state: RomanoffState) -> str | None:
    if game.seats > 2 or len(state.hand) != 2 or state.hand == "II":
        return None
    return _pass_if(game.value(state.hand) < 10, game, state)


def _home_straight(game: Romanoff, state: RomanoffState) -> str | None:
    if game.seats > 2 or min(state.scores) < game.target - 30:
        return None
    return _pass_if(len(state.hand) in (2, 4), game, state)


def _pass_if(passes: bool, game: Romanoff, state: RomanoffState) -> str:
    """Returns the move, but never a pass that hands over the game."""
    loses = best_rival_score(state) + game.value(state.hand) >= game.target
    return "pass" if passes and not loses else "roll"


RULES = (
    RuleOfThumb(
        "fear-no-bust",
        "A bust is no worse than a pass",
        "A pass gives the hand up for certain, and a roll only if it busts. So roll, however bad"
        " the odds. With two players there is one exception: give away II, unless that loses the"
        " game.",
        _fear_no_bust,
    ),
    RuleOfThumb(
        "small-change",
        "Give away the small change",
        "Whoever scores must open next, and the opener wins fewer points. So with two players and"
        " two dice down, give away IV, VI and IX too, unless that loses the game. Roll on XI, XV"
        " and XX.",
        _small_change,
        precedence=1,
    ),
    RuleOfThumb(
        "home-straight",
        "Make your rival open the last hand",
        "With two players, both within 30 of the target, the next big hand decides, and you do not"
        " want to open it. Pass when two or four dice are down, unless that loses the game."
        " Otherwise roll.",
        _home_straight,
        precedence=2,
    ),
)
