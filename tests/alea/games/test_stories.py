"""Each game in words. Every figure here is worked out by hand from the rules."""

import pytest

from alea import new_game

STORIES = [
    (
        "centurion",
        {"target": 50},
        "roll I roll X roll X roll X roll X  roll X roll I stop:11  roll V roll V",
        "A rolls I X X X X: a maximum of 39, and another turn. A rolls X I and banks 11."
        " A finishes on 50. B rolls V V: bust.",
    ),
    (
        "romanoff",
        {},
        "roll V  roll X  roll V  roll I  pass",
        "A opens with V. B adds X: V X makes 15. A adds V to V X: bust. B scores 15."
        " B opens with I. A passes. B scores 1.",
    ),
    (
        "lotto",
        {},
        "roll I roll V stop:4  roll I roll X roll X roll X roll X",
        "A rolls I V and marks 4. B rolls I X X X X: a maximum of 39, with no square to mark.",
    ),
    (
        "tributum",
        {},
        "roll X roll X stop:20  roll V roll V  roll I roll X roll X roll X roll X pass",
        "A rolls X X: 20 less 9 tax is +11. B rolls V V: bust, and pays 9."
        " A rolls I X X X X: a maximum for +24, and an extra turn. A declines the extra turn.",
    ),
    (
        "alea-romana",
        {},
        "roll V roll V redo-v:1 V redo-v:1 X enter:15@3  roll I pass",
        "A has V V and spends a card to roll V again. A has V V and spends the joker to roll V"
        " again. A has V X and enters 15 in slot 3. B has I and passes.",
    ),
    (
        "dado-romano",
        {},
        "roll 6 5  roll 3 4  roll 1 3",
        "A throws VI-V, Titus Livius (go to 170). A goes from 0 to 170."
        " B throws III-IV, Marcus Aurelius (a debt: lose the next rival's pair)."
        " A throws I-III, Iulius Caesar (gain 5). B loses 4 for the debt and is on -4."
        " A, over 150, loses 5 and is on 165.",
    ),
]


@pytest.mark.parametrize(("name", "options", "moves", "story"), STORIES, ids=lambda x: str(x)[:11])
def test_the_story(name, options, moves, story):
    game = new_game(name, 2, options)
    assert (
        " ".join(s for step in game.steps(moves.split()) for s in game.tell(*step, "AB")) == story
    )
