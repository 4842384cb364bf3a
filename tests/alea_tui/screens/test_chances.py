"""The outcomes of a move where there is only one row for them."""

import pytest

from alea.protocol import DieOutcome
from alea_tui.places.chances import WeighedMove
from alea_tui.screens.chances import outcome_line

TWO_DICE = (
    DieOutcome("I I etc.", 1 / 2, "bust", 0.43),
    DieOutcome("I V or V I", 1 / 6, "XXVII = 27", 0.54),
    DieOutcome("I X or X I", 1 / 3, "XXXII = 32", 0.58),
)


@pytest.mark.parametrize(
    ("width", "line"), [(40, "bust: 43%   27: 54%   32: 58%"), (24, "bust: 43%  27: 54% …")]
)
def test_several_dice_go_by_what_they_make_and_none_is_cut_in_two(width, line):
    move = WeighedMove("redo-i:2", "Roll I I again", 0.5, False, TWO_DICE)
    assert "".join(text for text, _ in outcome_line(move, width)) == line


def test_outcomes_are_read_aloud_as_what_follows_a_choice():
    label = "Spend a card to roll I again"
    hopeless = WeighedMove("redo-i:1", label, 0.4, False, [DieOutcome("I, V or X", 1, "bust", 0.4)])
    assert hopeless.sentence == (
        "If you spend a card to roll I again, whatever falls: bust, winning about 40%."
    )
    told = WeighedMove("roll", "Roll", 0.5, True, TWO_DICE).sentence
    assert told.startswith("If you roll: I I etc., 1 time in 2: bust, winning 43%. I V or V I, ")
