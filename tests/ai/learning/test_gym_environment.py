import pickle
import random
import subprocess
import sys
from copy import deepcopy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import alea_ai
from alea import AleaError, new_game
from alea.games import GAMES
from alea_ai.api import PYTHON_HAS_PETTINGZOO
from tests.ai.playing import SHORT


def steps(env, seed, choose=None):
    """Plays a game, at random by default, and yields what each step returns."""
    choose = choose or random.Random(seed).choice
    env.reset(seed=seed)
    has_ended = False
    while not has_ended:
        result = env.step(choose(np.flatnonzero(env.action_masks())))
        has_ended = result[2] or result[3]
        yield result


def last_move(prompt):
    return prompt.legal[-1]


def last_action(observations, masks):
    return [np.flatnonzero(mask)[-1] for mask in masks]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("how", [{}, {"seats": 3, "vs": ["random", last_move]}], ids=["2", "3"])
def test_gymnasiums_own_check_passes_without_a_warning(name, how):
    check_env(alea_ai.gym_env(name, **how))


def test_gymnasium_makes_it_by_name_alone_and_without_pettingzoo():
    script = """
import sys
sys.modules["pettingzoo"] = None
import gymnasium
env = gymnasium.make("alea_ai.gym:alea/dado-romano-v0", seats=3, vs="random")
env.reset()
print(env.rules.title, env.rules.seats, env.action_masks().any())
"""
    output = subprocess.check_output([sys.executable, "-W", "error", "-c", script], text=True)
    assert output == "Dado Romano 3 True\n"


def test_gymnasiums_vector_of_them_gives_the_masks():
    games = gymnasium.make_vec("alea_ai.gym:alea/lotto-v0", 3, vectorization_mode="sync")
    _, info = games.reset(seed=1)
    assert info["action_mask"].tolist() == [[1] + [0] * 38] * 3  # Only `roll` is legal.


@pytest.mark.skipif(not PYTHON_HAS_PETTINGZOO, reason="PettingZoo stops at Python 3.14")
@pytest.mark.parametrize("name", GAMES)
def test_a_seed_gives_the_game_that_pettingzoo_gives(name):
    how = {"seats": 3, "options": SHORT[name], "vs": "random", "max_moves": 200}
    env, other = alea_ai.gym_env(name, **how), alea_ai.env(name, **how)
    other.reset(5)
    for observation, *outcome, info in steps(env, 5, max):
        other.step(np.flatnonzero(other.last()[0]["action_mask"])[-1])
        seen, *expected, other_info = other.last()
        assert (outcome, info["seat"]) == (expected, other_info["seat"])
        assert np.array_equal(observation, seen["observation"])
        assert np.array_equal(info["action_mask"], seen["action_mask"])
    assert env.record.moves == other.record.moves


def test_the_reward_is_the_share_of_the_win_and_comes_at_the_end():
    env, rewards = alea_ai.gym_env("tributum", 3, {"turns": 1}, vs="random"), set()
    for seed in range(100):
        for _, reward, terminated, _, info in steps(env, seed):
            scores = env.record.state.scores
            has_won = terminated and scores[info["seat"]] == max(scores)
            assert reward == has_won / scores.count(max(scores))
            assert not info["illegal_action"]
            rewards.add(reward)
    assert {0, 0.5, 1} <= rewards


def test_a_masked_action_loses_and_is_not_played():
    env = alea_ai.gym_env("centurion")
    env.reset(seed=1)
    moves = env.record.moves
    _, *outcome, info = env.step(env.actions.index("stop:20"))
    assert (outcome, info["illegal_action"]) == ([0, True, False], True)
    assert env.record.moves == moves
    with pytest.raises(AleaError, match="reset"):
        env.step(0)


@pytest.mark.parametrize("action", [-1, 39, None, "roll", 0.0, np.array([0, 1])], ids=repr)
def test_what_is_no_action_is_refused_and_the_game_goes_on(action):
    env = alea_ai.gym_env("centurion")
    env.reset(seed=1)
    with pytest.raises(AleaError, match="from 0 to 38"):
        env.step(action)
    assert not env.step(np.array(0))[2]


def test_an_endless_game_is_truncated_with_no_reward():
    env = alea_ai.gym_env("lotto", vs=lambda prompt: "roll", max_moves=100)
    *_, last = steps(env, 1, min)
    assert last[1:4] == (0, False, True)


def test_a_function_plays_its_own_seat_and_is_not_asked_before_a_reset():
    prompts = []

    def rival(prompt):
        prompts.append(prompt)
        return last_move(prompt)

    env = alea_ai.gym_env("centurion", 3, {"target": 20}, vs=["random", rival])
    assert not prompts
    list(steps(env, 2))
    seat = env.record.players.index("rival")
    played = [step[:2] for step in env.rules.steps(env.record.moves) if step[0].to_move == seat]
    assert played
    assert played == [(prompt.state, prompt.legal[-1]) for prompt in prompts]


def test_a_function_leaves_the_learners_random_numbers_alone():
    plain, numpy = random.getstate(), np.random.get_state()[1].tolist()
    list(steps(alea_ai.gym_env("centurion", options={"target": 20}, vs=last_move), 1))
    assert (plain, numpy) == (random.getstate(), np.random.get_state()[1].tolist())


@pytest.mark.parametrize(
    ("rival", "error", "cause"),
    [
        (lambda prompt: 0, AleaError, "<lambda> made an illegal move"),
        (lambda prompt: 1 / 0, ZeroDivisionError, "division"),
    ],
)
def test_a_rivals_error_is_raised_and_ends_the_game(rival, error, cause):
    env = alea_ai.gym_env("centurion", vs=rival)
    with pytest.raises(error, match=cause):
        list(steps(env, 1))
    with pytest.raises(AleaError, match="reset"):
        env.step(0)


def test_a_rivals_error_in_a_reset_ends_the_game_too():
    env = alea_ai.gym_env("centurion", vs=lambda prompt: 1 / 0)
    env.reset(seed=2)  # The agent moves first.
    with pytest.raises(ZeroDivisionError):
        env.reset(seed=1)
    with pytest.raises(AleaError, match="reset"):
        env.step(1)


def test_a_seed_may_be_numpys():
    env = alea_ai.gym_env("tributum")
    assert env.reset(seed=np.int64(1))[0].tolist() == env.reset(seed=1)[0].tolist()


def test_each_mode_renders_in_its_own_way(capsys):
    shown = {}
    for mode in (None, "ansi", "human"):
        env = alea_ai.gym_env("centurion", render_mode=mode)
        env.reset(seed=1)
        shown[mode] = capsys.readouterr().out, env.render()
    text = shown["ansi"][1]
    assert "player_0: 0." in text
    assert shown == {None: ("", None), "ansi": ("", text), "human": (f"{text}\n\n", None)}


@pytest.mark.parametrize("copy", [deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_alike(copy):
    env = alea_ai.gym_env("tributum", 3, vs=["random", alea_ai.as_bot(last_action)])
    env.reset(seed=1)
    twin = copy(env)
    for each in (env, twin):
        for _ in range(10):
            each.step(0)
    assert twin.record.moves == env.record.moves


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ({"game": "tribute"}, "did you mean tributum"),
        ({"options": {"turn": 3}}, "did you mean turns"),
        ({"vs": "tabel"}, "did you mean table"),
        ({"max_moves": "5"}, "max_moves is from 1"),
        ({"vs": None}, "built-in bot"),
        ({"vs": dict}, "built-in bot"),
        ({"vs": ["ev"], "seats": 3}, "give 2 bots"),
        ({"render_mode": "rgb_array"}, "ansi or human"),
    ],
)
def test_a_wrong_setting_is_named(how, cause):
    with pytest.raises(AleaError, match=cause):
        alea_ai.gym_env(**{"game": "tributum"} | how)


@pytest.mark.parametrize("name", GAMES)
def test_a_policy_as_a_rival_sees_what_an_agent_would_in_its_seat(name):
    seen = []

    def policy(observations, masks):
        seen.extend(zip(observations, masks, strict=True))
        return last_action(observations, masks)

    env = alea_ai.gym_env(name, options=SHORT[name], vs=alea_ai.as_bot(policy), max_moves=300)
    *_, (*_, info) = steps(env, 1)
    seat = 1 - info["seat"]
    states = [state for state, _, _ in env.rules.steps(env.record.moves) if state.to_move == seat]
    choices = [state for state in states if len(env.rules.legal(state)) > 1]
    assert choices
    for state, (observation, mask) in zip(choices, seen, strict=True):
        scores = observation[env.features["scores"]].tolist()
        assert scores == [state.scores[seat], state.scores[1 - seat]]
        assert {env.actions[at] for at in np.flatnonzero(mask)} == set(env.rules.legal(state))


def test_a_policy_is_evaluated_in_batches_as_its_twin_is_one_by_one():
    batches = []

    def policy(observations, masks):
        batches.append(len(masks))
        return last_action(observations, masks)

    batched, single = (
        alea_ai.evaluate("centurion", bot, "ev", options={"target": 10})
        for bot in (alea_ai.as_bot(policy), last_move)
    )
    assert (batched.seats, batched.bot) == (single.seats, "policy")
    assert max(batches) > 1


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        (lambda observations, masks: 0, "an action for each row"),
        (lambda observations, masks: ([0], None), "an action for each row"),
        (lambda observations, masks: [0.5], "from 0 to 38"),
        (lambda observations, masks: [20], "masked action"),
        ("ppo.zip", "takes a function"),
    ],
)
def test_a_wrong_policy_is_named(policy, cause):
    rules = new_game("centurion")
    with pytest.raises(AleaError, match=cause):
        alea_ai.as_bot(policy).choose_all(rules, [rules.replay(["roll", "X"])])
