import pytest

from alea import CHANCE, new_game
from alea.games import GAMES
from alea_ai.coach import advise, rank, review
from tests.ai.playing import played, short_game
from tests.ai.reasons.positions import positions, rolled


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize("name", GAMES)
def test_outcomes_add_up_to_their_move(name, seats):
    game = short_game(name, seats)
    for state in positions(game, 3 if name == "dado-romano" else 40):
        advice = advise(game, state, wait=True)
        for move, win in advice.moves:
            outcomes = advice.outcomes[move]
            assert bool(outcomes) == (game.apply(state, move).to_move == CHANCE)
            assert len({each.makes for each in outcomes}) == len(outcomes) <= 6
            assert all(-1e-9 < each.win < 1 + 1e-9 for each in outcomes)
            if outcomes:
                assert sum(each.odds for each in outcomes) == pytest.approx(1)
                assert sum(each.odds * each.win for each in outcomes) == pytest.approx(
                    win, abs=1e-6
                )


def test_outcomes_worked_out_by_hand():
    # Livia made 5, and Marcus has X X X I I. An I or a V is a maximum that wins, and an X busts.
    game = new_game("tributum", 2, {"turns": 1})
    state = game.replay(["roll", "X", "stop:10", *rolled("XXXII")])
    outcomes = advise(game, state, wait=True).outcomes
    assert [(each.label, each.odds, each.makes, each.win) for each in outcomes["roll"]] == [
        ("I", 1 / 2, "33, a maximum", pytest.approx(1)),
        ("V", 1 / 6, "37, a maximum", pytest.approx(1)),
        ("X", 1 / 3, "bust", 0),
    ]
    assert outcomes["stop:32"] == ()


def test_faces_that_make_the_same_are_one_outcome():
    game = new_game("centurion")
    state = game.replay(rolled("VIII"))
    bust, eighteen = advise(game, state, wait=True).outcomes["roll"]
    assert (bust.label, bust.odds, bust.makes) == ("I or V", pytest.approx(2 / 3), "bust")
    assert eighteen.makes == "XVIII = 18"


def test_a_grading_works_out_no_reason_and_no_outcome():
    record = played(short_game("tributum"), ["random", "table"], 3)
    full, bare = (review(record, wait=True, explain=flag).mistakes for flag in (True, False))
    assert [each[:6] for each in full] == [each[:6] for each in bare] != []
    assert all(each.why and set(each.outcomes) == {each.move, each.better} for each in full)
    assert not any(each.why or each.outcomes for each in bare)
    advice = rank(record.game, record.game.replay(record.moves[: full[0].index]), wait=True)
    assert (advice.best, advice.why, advice.outcomes) == (full[0].better, "", {})
