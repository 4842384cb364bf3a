from random import Random

import pytest

from alea.dice import Dice
from alea.games import new_game
from alea.games.lotto import LottoState
from alea_ai.bots import make_bot
from alea_ai.course import deciding_rule
from alea_ai.play_out import play_out


@pytest.mark.parametrize(
    ("options", "marked", "hand", "expected"),
    [
        ({}, (), "X", "common-numbers-can-wait roll"),
        ({}, (), "IV", "build-a-close-line stop:4"),
        ({}, (), "XVII", "build-a-close-line stop:17"),  # It can still make 18, 27 and 28.
        ({}, (28, 19), "XVII", "build-a-close-line roll"),  # Their row lacks 24, 11 and 27.
        ({}, (28, 19, 4, 13), "XVII", "build-a-close-line stop:17"),
        ({}, (7, 23), "X", "build-a-close-line stop:10"),
        ({}, (28, 24, 19, 11), "XVII", "go-for-the-win roll"),
        ({}, (28, 24, 19, 11), "XXVII", "go-for-the-win stop:27"),
        ({}, (28, 24, 19, 11), "XIII", "build-a-close-line stop:13"),
        ({"order": "off"}, (25, 17), "VI", "build-a-close-line stop:4"),
        ({"order": "off"}, (10, 7), "VI", "build-a-close-line stop:6"),
        ({"pattern": "quincunx"}, (), "IV", "build-a-close-line roll"),
    ],
)
def test_lotto_does_as_its_lessons_say(options, marked, hand, expected):
    game = new_game("lotto", 2, options)
    marks = sum(game.square_of[number] for number in marked)
    rule, move = deciding_rule(game, LottoState(0, 0, (marks, 0), hand))
    assert f"{rule.name} {move}" == expected


@pytest.mark.parametrize("pattern", ["full", "x..../...../...../...../....."])
def test_two_who_follow_the_course_finish_any_pattern(pattern):
    game = new_game("lotto", 2, {"pattern": pattern})
    choose = make_bot("course", game, Random(1)).choose
    assert game.winners(play_out(game, [choose, choose], Dice(1))[1])
