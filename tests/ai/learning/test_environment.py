import pickle
from copy import deepcopy
from pathlib import Path
from random import Random

import numpy as np
import pytest

import alea_ai
from alea import CHANCE, AleaError, Dice
from alea.games import GAMES
from alea_ai.api import PYTHON_HAS_PETTINGZOO
from alea_ai.bots import make_bot
from tests.ai.playing import SHORT

pytestmark = pytest.mark.skipif(not PYTHON_HAS_PETTINGZOO, reason="PettingZoo stops at Python 3.14")

VARIED = [
    ("centurion", 2, {}),
    ("centurion", 6, {"target": 10, "order": "off"}),
    ("romanoff", 2, {"order": "off"}),
    ("romanoff", 5, {"target": 60}),
    ("lotto", 2, {"pattern": "diagonal"}),
    ("lotto", 3, {"order": "off", "card": " ".join(map(str, [*range(1, 22), 28, 33, 37, 39]))}),
    ("tributum", 2, {}),
    ("tributum", 4, {"turns": 1, "order": "off"}),
    ("alea-romana", 2, {}),
    ("alea-romana", 6, {"rounds": 7, "order": "off"}),
    ("dado-romano", 2, {"declare": "third-only", "knowledge": 0.2}),
    ("dado-romano", 6, {"rounds": 12, "miss": 50}),
]


def steps(env, seed, choose=None):
    """Plays a game, at random by default. Yields each agent with what `last` tells it."""
    rng = Random(seed)
    env.reset(seed)
    for agent in env.agent_iter():
        seen, _, terminated, truncated, _ = last = env.last()
        yield agent, *last
        legal = np.flatnonzero(seen["action_mask"])
        env.step(None if terminated or truncated else (choose or rng.choice)(legal))


def choices_in(record):
    return [state for state, _, _ in record.game.steps(record.moves) if state.to_move >= 0]


def finished(env, seed):
    list(steps(env, seed))
    return env.record


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(
    "how", [{}, {"seats": 4, "vs": ["random", "ev"]}, {"vs": "random", "max_moves": 30}], ids=str
)
def test_pettingzoos_own_tests_pass(name, how):
    from pettingzoo.test import api_test, seed_test

    api_test(alea_ai.env(name, options=SHORT[name], **how), num_cycles=100)
    seed_test(lambda: alea_ai.env(name, options=SHORT[name], **how), num_cycles=50)


@pytest.mark.parametrize(("name", "seats", "options"), VARIED)
def test_the_mask_is_the_legal_moves_and_observations_are_in_bounds(name, seats, options):
    env = alea_ai.env(name, seats, options, max_moves=600)
    assert len(set(env.actions)) == len(env.actions) == env.action_space("player_0").n
    for seed in range(6):
        shown = []
        for agent, seen, _, terminated, truncated, _ in steps(env, seed):
            assert env.observation_space(agent).contains(seen)
            if not (terminated or truncated):
                shown.append((agent, {env.actions[a] for a in np.flatnonzero(seen["action_mask"])}))
                others = (env.observe(other) for other in env.agents if other != agent)
                assert not any(other["action_mask"].any() for other in others)
        states = choices_in(env.record)
        assert shown == [(f"player_{s.to_move}", set(env.rules.legal(s))) for s in states]


def test_alea_romana_has_an_action_for_every_move_on_any_row_of_dice():
    env = alea_ai.env("alea-romana", options={"order": "off"})
    sheets = [(0,) * 7, (1, 2, 3, 4, 5, 6, 7), *((0, 0, 0, n, 0, 0, 0) for n in (1, 20, 39))]
    for sheet in sheets:
        for hand in env.rules.readings:
            state = env.rules.start()._replace(hand=hand, sheets=(sheet, sheet))
            assert set(env.rules.legal(state)) <= set(env.actions)


# What the turn so far has left on show. At a choice, `turn` is `to_move`, and no bell has rung.
PAST = {"declared", "called", "rival", "first_pair", "dice", "changes", "turn", "phase"}


def still_mattering(state):
    fields = {name: value for name, value in state._asdict().items() if name not in PAST}
    if "rollers" in fields:
        fields["rollers"] = state.rollers[-1:]
    if "pair" in fields and state.phase == "start":
        fields["pair"] = ()
    return fields


@pytest.mark.parametrize(("name", "seats", "options"), VARIED[1::2])
def test_a_change_to_any_part_of_the_position_shows(name, seats, options):
    env, rng = alea_ai.env(name, seats, options, max_moves=600), Random(1)
    states = [state for seed in range(4) for state in choices_in(finished(env, seed))]
    changes = 0
    for _ in range(200):
        state, other = rng.sample(states, 2)
        seat = (state.to_move + 1) % seats
        for field in still_mattering(state):
            changed = state._replace(**{field: getattr(other, field)})
            if still_mattering(changed) != still_mattering(state):
                first, second = (env.encode(s, seat)["observation"] for s in (state, changed))
                assert (first != second).any(), field
                changes += 1
    assert changes > 200


def test_an_observation_starts_from_the_observers_seat():
    env = alea_ai.env("tributum", 3)
    moves = "roll X stop:10 roll I stop:1 roll I roll X"
    state = env.rules.replay(moves.split())
    numbers = env.encode(state, 1)["observation"]
    assert {name: numbers[part].tolist() for name, part in env.features.items()} == {
        "seat": [0, 1, 0],
        "to_move": [0, 1, 0],
        "scores": [-4, 0, 5],
        "hand": [1, 0, 0, 0, 0, 1] + [0] * 12,
        "readings": [9, 9],
        "round": [1],
        "extra": [0],
    }


def test_the_reward_is_the_share_of_the_win_and_comes_at_the_end():
    env, totals = alea_ai.env("tributum", 3, {"turns": 1}, vs=["random"]), set()
    for seed in range(100):
        for _, _, reward, terminated, _, info in steps(env, seed):
            scores = env.record.state.scores
            has_won = terminated and scores[info["seat"]] == max(scores)
            assert reward == has_won / scores.count(max(scores))
            totals.add(reward)
    assert {0, 0.5, 1} <= totals


def test_bots_play_their_own_moves_from_every_seat():
    env, seats = alea_ai.env("centurion", 3, {"target": 30}, vs="ev"), set()
    ev = make_bot("ev", env.rules, Random())
    assert env.possible_agents == ["player_0"]
    for seed in range(12):
        record = finished(env, seed)
        seats.add(record.players.index("player_0"))
        for state, move, _ in env.rules.steps(record.moves):
            if state.to_move >= 0 and record.players[state.to_move] == "ev":
                assert move == ev.choose(state)
    assert seats == {0, 1, 2}


def test_a_seed_gives_the_dice_of_that_seed_and_fixes_the_games_after():
    env, dice = alea_ai.env("romanoff", vs="random"), Dice(7)
    for state, move, _ in env.rules.steps(finished(env, 7).moves):
        assert state.to_move != CHANCE or move == dice.throw(env.rules.odds(state))

    def two_games():
        env.reset(np.int64(7))
        for _ in range(2):
            list(steps(env, None, min))
            yield env.record.moves

    first, second = two_games()
    assert first != second
    assert [first, second] == list(two_games())


def test_an_endless_game_is_truncated_with_no_reward():
    env = alea_ai.env("lotto", max_moves=500)
    ends = [last[2:5] for last in steps(env, 1, min)][-2:]  # Both always roll.
    assert ends == [(0, False, True)] * 2
    assert len(env.record.moves) == 500
    with pytest.raises(AleaError, match="reset"):
        env.step(0)


def test_a_game_never_starts_finished():
    env = alea_ai.env("lotto", 6, {"pattern": "x..../...../...../...../....."}, vs="ev")
    for seed in range(20):  # The first bot to roll an X wins.
        env.reset(seed)
        assert env.last()[0]["action_mask"].any()


@pytest.mark.parametrize("action", [1, -1, 39, None, "roll", 0.5, np.array([0, 1])], ids=repr)
def test_a_wrong_action_is_refused_and_changes_nothing(action):
    env = alea_ai.env("centurion")
    with pytest.raises(AleaError, match=r"only roll|from 0 to 38"):
        env.step(action)
    assert not env.record.moves
    env.step(np.array(0))
    assert "The dice show" in env.render()


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ({"game": "tribute"}, "did you mean tributum"),
        ({"seats": 7}, "2 to 6 players"),
        ({"options": {"turn": 3}}, "did you mean turns"),
        ({"vs": "tabel"}, "did you mean table"),
        ({"vs": ["ev", "ev"]}, "none of 2 seats"),
        ({"vs": "py:mybot.py:choose"}, "built-in"),
        ({"vs": 3}, "built-in"),
        ({"max_moves": 0}, "1 to 100,000"),
    ],
)
def test_a_wrong_setting_is_named(how, cause):
    with pytest.raises(AleaError, match=cause):
        alea_ai.env(**{"game": "tributum"} | how)


@pytest.mark.parametrize("name", GAMES)
def test_every_feature_is_in_the_manual(name):
    manual = (Path(__file__).parents[3] / "docs" / "bots.md").read_text("utf-8")
    table = manual.partition("| game | features |")[2].partition("\n\n")[0]
    assert all(f"`{feature}`" in table for feature in alea_ai.env(name).features)


@pytest.mark.parametrize("copy", [deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_alike_and_leaves_the_original_alone(copy):
    def rest_of(env):
        while not env.last()[2]:
            env.step(np.flatnonzero(env.last()[0]["action_mask"])[-1])
        return env.record.moves

    env, twin = (alea_ai.env("tributum", vs="random") for _ in range(2))
    for each in (env, twin):
        each.reset(1)
        each.step(0)
    assert rest_of(copy(env)) == rest_of(env) == rest_of(twin)


def test_an_agent_never_plays_the_turn_of_a_rival_that_has_failed():
    env = alea_ai.env("romanoff", vs=lambda prompt: "roll" if not prompt.view["hand"] else 1 / 0)
    env.reset(seed=2)  # The agent moves first.
    with pytest.raises(ZeroDivisionError):
        env.step(0)
    with pytest.raises(AleaError, match="reset"):
        env.step(0)
