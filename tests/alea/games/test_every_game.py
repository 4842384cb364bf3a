"""What holds for every registered game, with any options and any number of seats."""

import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alea import (
    CHANCE,
    OVER,
    Dice,
    IllegalMoveError,
    OptionError,
    Record,
    new_game,
    read_records,
    write_record,
)
from alea.games import GAMES
from alea.options import Choice, Probability, Whole

NAMES = ("Livia", "Marcus", "Tullia", "Gaius", "Flavia", "Titus")
SOME_MOVES = ("roll", "pass", "stop:10", "stop:38", "I", "6", "right", "enter:5@1", "", "ROLL")


def values_of(option):
    match option:
        case Whole():
            return st.integers(option.low, option.high)
        case Probability():
            return st.floats(0, 1)
        case Choice():
            return st.sampled_from(option.choices)
    return st.sampled_from((option.default, *option.examples))


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=25)
@given(data=st.data(), seats=st.integers(2, 6), seed=st.integers(0, 2**32))
def test_the_laws_of_a_game(name, data, seats, seed):
    options = {option.name: data.draw(values_of(option)) for option in GAMES[name].declared}
    game, rng, dice, names = new_game(name, seats, options), Random(seed), Dice(seed), NAMES[:seats]
    state, moves = game.start(), []
    while state.to_move != OVER and len(moves) < 400:
        legal = game.legal(state)
        assert len(set(legal)) == len(legal) > 0
        assert game.winners(state) == ()
        assert len(state.scores) == seats
        for illegal in set(SOME_MOVES) - set(legal):
            with pytest.raises(IllegalMoveError):
                game.play(state, illegal)
        if state.to_move == CHANCE:
            outcomes, odds = zip(*game.odds(state), strict=True)
            assert (outcomes, sum(odds)) == (legal, pytest.approx(1))
            moves.append(dice.throw(game.odds(state)))
        else:
            assert state.to_move == state.turn in range(seats)
            assert json.loads(json.dumps(game.view(state))) == game.view(state)
            assert all(game.label(state, move) for move in legal)
            moves.append(rng.choice(legal))
        before, state = state, game.play(state, moves[-1])
        assert all(line.endswith(".") for line in game.tell(before, moves[-1], state, names))
    if state.to_move == OVER:
        assert game.legal(state) == ()
        assert game.winners(state)
    (record,) = read_records(write_record(Record(game, names, tuple(moves))))
    assert (record.state, hash(record.state)) == (state, hash(state))
    assert (record.game.options, record.players) == (game.options, names)


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("centurion", {"target": 9}, "target must be a whole number from 10 to 500, not '9'"),
        ("centurion", {"target": "lots"}, "from 10 to 500, not 'lots'"),
        ("centurion", {"order": "yes"}, "on or off"),
        ("centurion", {"turns": 5}, "no option 'turns': choose from target, order"),
        ("lotto", {"pattern": "...../...../...../...../....."}, "or a picture"),
        ("lotto", {"card": " ".join(map(str, range(14, 39)))}, "not 38"),
        ("lotto", {"card": "1 " * 25}, "25 different numbers"),
        ("dado-romano", {"knowledge": "nan"}, "from 0 to 1"),
        ("chess", {}, "no game 'chess': choose from centurion"),
    ],
)
def test_a_wrong_option_is_named(game, options, cause):
    with pytest.raises(OptionError, match=cause):
        new_game(game, 2, options)


def test_dice_follow_their_odds_and_their_seed():
    odds = (("I", 1 / 2), ("never", 0), ("V", 1 / 6), ("X", 1 / 3))
    dice = Dice(1)
    throws = [dice.throw(odds) for _ in range(6000)]
    assert [throws.count(face) for face, _ in odds] == pytest.approx([3000, 0, 1000, 2000], rel=0.1)
    resumed = Dice(1, thrown=100)
    assert [resumed.throw(odds) for _ in range(50)] == throws[100:150]


def test_options_that_are_no_dict_are_refused_by_name():
    with pytest.raises(OptionError, match="options are a dict"):
        new_game("centurion", 2, "target=50")
