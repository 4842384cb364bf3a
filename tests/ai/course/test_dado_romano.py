import pytest

from alea.games import new_game
from alea.games.dado_romano import DadoRomanoState
from alea_ai.course import deciding_rule


def decision(scores, **fields):
    over = frozenset(seat for seat, score in enumerate(scores) if score > 150)
    state = DadoRomanoState(0, 0, scores, (0,) * len(scores), round=3, reversed=over, **fields)
    return deciding_rule(new_game("dado-romano", len(scores), {}), state)[1]


@pytest.mark.parametrize(
    ("score", "pair", "expected"),
    [
        (140, (2, 5), "answer"),  # 160 is as near as 140.
        (141, (2, 5), "pass"),
        (170, (2, 5), "answer"),  # Over 150, the 20 is taken off.
        (149, (3, 5), "answer"),
        (-10, (3, 5), "pass"),  # A pass goes to 0.
    ],
)
def test_it_answers_to_get_nearer(score, pair, expected):
    assert decision((score, 0), phase="quiz", pair=pair) == expected


@pytest.mark.parametrize(
    ("scores", "out", "expected"),
    [
        ((50, 69), (), "pass"),
        ((50, 70), (), "challenge:2"),
        ((50, 240, 170, 149), (3,), "challenge:3"),
    ],
)
def test_it_duels_from_20_behind(scores, out, expected):
    assert decision(scores, phase="challenge", out=frozenset(out)) == expected


@pytest.mark.parametrize(
    ("score", "pair"),
    [(69, "4-3"), (71, "5-3"), (149, "5-4"), (160, "6-5"), (60, "4-2"), (230, "5-5"), (19, "4-6")],
)
def test_it_declares_as_its_lessons_say(score, pair):
    assert decision((score, 0)) == f"declare:{pair}"
