import pytest

from alea.games import new_game
from alea.games.alea_romana import CARDS, AleaRomanaState
from alea_ai.course import deciding_rule

EMPTY = (0,) * 7
LACKS_A_SMALL_ONE = (0, 18, 23, 28, 0, 33, 37)
LACKS_THE_FIFTH = (13, 18, 23, 28, 0, 33, 37)  # 152 points


def decision(sheet, cards, hand, rival=EMPTY):
    """The second of two seats is to move, and the first holds no card."""
    held = (frozenset(), frozenset(cards))
    state = AleaRomanaState(1, 1, (rival, sheet), held, 9, hand, cup=6 - len(hand))
    rule, move = deciding_rule(new_game("alea-romana", 2, {}), state)
    return f"{rule.name} {move}"


@pytest.mark.parametrize(
    ("sheet", "cards", "hand", "expected"),
    [
        (EMPTY, CARDS, "XVIII", "give-it-its-slot enter:18@2"),
        ((0, 17, 0, 0, 0, 0, 0), CARDS, "XVIII", "give-it-its-slot enter:18@3"),
        (EMPTY, CARDS, "VIII", "count-the-safe-sides roll"),
        (EMPTY, CARDS, "XVII", "count-the-safe-sides roll"),  # Only a V busts.
        (EMPTY, ["twin"], "XVII", "give-it-its-slot enter:17@1"),
        ((0, 0, 0, 0, 0, 0, 20), [], "XXI", "count-the-safe-sides pass"),
        (EMPTY, CARDS, "XIIII", "mend-a-dead-hand redo-i:4"),
        (EMPTY, ["drop"], "XXVIIV", "mend-a-dead-hand drop:3"),
        (EMPTY, ["drop"], "XVIIIV", "count-the-safe-sides pass"),  # 18 is not worth a card.
        ((0, 0, 0, 28, 0, 0, 0), CARDS, "XXVIII", "repeat-a-big-number twin:28@3"),
        ((0, 18, 0, 0, 0, 0, 27), ["twin"], "VXIII", "count-the-safe-sides pass"),
        (LACKS_A_SMALL_ONE, [], "XIII", "hurry-at-the-end enter:13@1"),
        (LACKS_A_SMALL_ONE, ["drop"], "XIIII", "hurry-at-the-end drop:2"),
    ],
)
def test_alea_romana_does_as_its_lessons_say(sheet, cards, hand, expected):
    assert decision(sheet, cards, hand) == expected


@pytest.mark.parametrize(
    ("rivals_lowest", "hand", "expected"),
    [(11, "XXX", "enter:30@5"), (12, "XXX", "roll"), (15, "XXXII", "pass")],
)
def test_it_fills_its_sheet_only_when_ahead(rivals_lowest, hand, expected):
    rival = (0, rivals_lowest, 29, 32, 33, 37, 39)  # 170 points, and the lowest
    assert decision(LACKS_THE_FIFTH, [], hand, rival) == f"finish-ahead {expected}"
