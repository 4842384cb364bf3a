from collections import defaultdict, deque
from random import Random

import numpy as np
import pytest
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics

import alea_ai
from alea import CHANCE, OVER, AleaError
from alea.numerals import FACE_ODDS, FACES
from alea_ai.bots import make_bot
from alea_ai.exact import rivals
from alea_ai.learning.observer import Observer

GAMES = [("centurion", {"target": 30}), ("romanoff", {"target": 30}), ("tributum", {"turns": 3})]
FIXED = ["table", "ev", "course", "threshold:9"]
BOTH_KINDS = pytest.mark.parametrize("game", ["romanoff", "lotto"])  # in bulk, and one by one


def legal_actions(masks, rng):
    """Rolls three times in four, so that hands grow, and else takes any legal action."""
    chosen = (masks * rng.random(masks.shape)).argmax(1)
    return np.where(rng.random(len(masks)) < 3 / 4, 0, chosen)


class Replay:
    """Overhears the dice and the rival of an environment in bulk, and plays them by the rules."""

    def __init__(self, envs, vs):
        self.envs, self.rules, self.observer = envs, envs.rules, Observer(envs.rules)
        self.bot = make_bot(vs, envs.rules, Random()) if vs in FIXED else None
        self.states, self.seats, self.ended = {}, {}, set(range(envs.num_envs))
        self.throws, self.replies = [], []
        duels = envs._duels
        throw, reply = duels._throw, duels._rival.moves

        def overheard_throw(games, dice):
            faces = throw(games, dice)
            self.throws.append(zip(games, faces.reshape(-1, dice), strict=True))
            return faces

        def overheard_reply(starts, spots):
            self.replies.append(reply(starts, spots))
            return self.replies[-1]

        duels._throw, duels._rival.moves = overheard_throw, overheard_reply

    def play(self, state, move, face):
        state = self.rules.play(state, move)
        return self.rules.play(state, FACES[face]) if state.to_move == CHANCE else state

    def play_rival(self, state, faces, moves):
        """Plays up to the end of a turn, or in Romanoff one move."""
        for face, place in zip(faces, moves, strict=True):
            move = self.rules.legal(state)[place]
            assert self.bot is None or move == self.bot.choose(state)
            if getattr(state, "extra", False) and move == "roll":
                return state._replace(extra=False)  # The dice of an extra turn are drawn anew.
            state = self.play(state, move, face)
            if not state.hand:
                break
        return state

    def check(self, actions, observations, info):
        """Checks what the games show, and returns the right rewards, endings and masked actions."""
        own_faces, goes = dict(self.throws[0]), defaultdict(deque)
        for throws, replies in zip(self.throws[1:], self.replies, strict=True):
            for (game, faces), moves in zip(throws, replies, strict=True):
                goes[game].append((faces, moves))
        self.throws, self.replies = [], []
        outcomes = []
        for game, action in enumerate(actions):
            move, is_masked = self.envs.actions[action], False
            if game in self.ended:
                state, self.seats[game] = self.rules.start(), info["seat"][game]
                self.ended.remove(game)
            elif move in self.rules.legal(self.states[game]):
                state = self.play(self.states[game], move, own_faces[game][0])
            else:
                state, is_masked = self.states[game], True
            seat = self.seats[game]
            while state.to_move == 1 - seat:
                state = self.play_rival(state, *goes[game].popleft())
            assert not goes[game]
            assert info["seat"][game] == seat
            assert observations[game].tolist() == self.observer.observation(state, seat).tolist()
            assert info["action_mask"][game].tolist() == self.observer.mask(state, seat).tolist()
            self.states[game], winners = state, self.rules.winners(state)
            if is_masked or state.to_move == OVER:
                self.ended.add(game)
            share = 1 / len(winners) if seat in winners else 0
            outcomes.append((share, game in self.ended, is_masked))
        return outcomes


def replay(envs, vs, seed, steps):
    """Plays with a few masked actions, checks every step, and returns how many games were over."""
    referee, rng, finished = Replay(envs, vs), np.random.default_rng(seed), 0
    referee.check([0] * envs.num_envs, *envs.reset(seed=seed))
    for _ in range(steps):
        actions = legal_actions(envs.action_masks(), rng)
        actions[rng.random(envs.num_envs) < 0.01] = len(envs.actions) - 1
        observations, rewards, terminated, truncated, info = envs.step(actions)
        outcomes = list(zip(rewards, terminated, info["illegal_action"], strict=True))
        assert outcomes == referee.check(actions, observations, info)
        assert observations in envs.observation_space
        assert not truncated.any()
        finished += (terminated & ~info["illegal_action"]).sum()
    return finished


@pytest.mark.parametrize("vs", [*FIXED, "random", "easy"])
@pytest.mark.parametrize(("game", "options"), GAMES)
@pytest.mark.parametrize(("order", "seed"), [("on", 1), ("off", 2)])
def test_games_in_bulk_are_those_of_the_rules(game, options, vs, order, seed):
    envs = alea_ai.vector_env(game, 12, options=options | {"order": order}, vs=vs)
    assert replay(envs, vs, seed, steps=40)


def test_a_table_too_large_to_keep_plays_the_same(monkeypatch):
    monkeypatch.setattr(rivals, "MAX_STARTS", 0)
    envs = alea_ai.vector_env("centurion", 12, options={"target": 30}, vs="table")
    assert replay(envs, "table", seed=1, steps=40)


@pytest.mark.parametrize(("game", "options"), GAMES)
@pytest.mark.parametrize(("level", "order"), [("medium", "on"), ("hard", "off")])
def test_a_level_plays_from_tables_as_it_does_when_asked(game, options, level, order, monkeypatch):
    def seen():
        envs = alea_ai.vector_env(game, 64, options=options | {"order": order}, vs=level)
        envs.reset(seed=1)
        rng = np.random.default_rng(0)
        return [envs.step(legal_actions(envs.action_masks(), rng))[0].tolist() for _ in range(40)]

    from_tables = seen()
    monkeypatch.setattr(rivals, "MAX_STARTS", 0)
    assert from_tables == seen()


def test_the_dice_the_seats_and_the_random_rival_are_fair():
    envs = alea_ai.vector_env("romanoff", 20_000, vs="random")
    seen, info = envs.reset(seed=1)
    is_second = info["seat"] == 1
    assert is_second.mean() == pytest.approx(1 / 2, abs=0.02)
    first_dice = seen[is_second, envs.features["hand"]][:, :3].mean(0)
    assert first_dice == pytest.approx([odds for _, odds in FACE_ODDS], abs=0.02)
    seen = envs.step(np.zeros(20_000, int))[0]
    # No second die busts but a V after a V, which has the odds 1/36. Otherwise a pass scores.
    has_scored = seen[~is_second, envs.features["scores"]][:, 0] > 0
    assert has_scored.mean() == pytest.approx(1 / 2 + 1 / 72, abs=0.02)


@pytest.mark.parametrize(("game", "vs"), [("centurion", "random"), ("lotto", "random")])
def test_a_seed_fixes_the_games_that_follow(game, vs):
    envs = alea_ai.vector_env(game, 4, vs=vs)

    def seen(seed):
        first, rng = envs.reset(seed=seed)[0], np.random.default_rng(0)
        later = [envs.step(legal_actions(envs.action_masks(), rng))[0] for _ in range(30)]
        return np.array([first, *later, envs.reset()[0]]).tolist()

    assert seen(1) == seen(np.int64(1)) != seen(2)


def test_play_in_bulk_looks_like_gymnasiums_own_vector_environment():
    def layout(envs):
        results = [*envs.reset(seed=1), *envs.step([0, 0, 0])]
        arrays = [each if isinstance(each, dict) else {"": each} for each in results]
        spaces = envs.single_observation_space, envs.observation_space, envs.action_space
        shapes = [{key: (a.shape, a.dtype) for key, a in each.items()} for each in arrays]
        return shapes, spaces, envs.single_action_space, envs.metadata["autoreset_mode"]

    envs = alea_ai.vector_env("tributum", 3)
    assert isinstance(envs, VectorEnv)
    assert not isinstance(envs, SyncVectorEnv)
    assert envs.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    assert layout(envs) == layout(SyncVectorEnv([lambda: alea_ai.gym_env("tributum")] * 3))


@pytest.mark.parametrize("max_moves", [None, 1000])
def test_a_masked_action_loses_and_the_next_step_starts_afresh(max_moves):
    envs = RecordEpisodeStatistics(alea_ai.vector_env("centurion", 2, max_moves=max_moves))
    before, _ = envs.reset(seed=1)
    seen, rewards, terminated, _, info = envs.step([1, 0])  # Nobody can stop with no dice.
    assert seen[0].tolist() == before[0].tolist()
    assert (rewards.tolist(), terminated.tolist()) == ([0, 0], [True, False])
    assert info["illegal_action"].tolist() == [True, False]
    assert info["episode"]["l"][0] == 1
    _, rewards, terminated, _, info = envs.step([1, 0])
    assert (rewards[0], terminated[0], info["illegal_action"][0]) == (0, False, False)


def test_some_games_can_be_reset_alone():
    envs = alea_ai.vector_env("tributum", 2)
    envs.reset(seed=1)
    before = envs.step([0, 0])[0]
    seen, info = envs.reset(options={"reset_mask": np.array([False, True])})
    assert seen[0].tolist() == before[0].tolist()
    assert seen[:, envs.features["hand"]].sum(1).tolist() == [1, 0]
    assert info["_seat"].tolist() == [False, True]


@pytest.mark.parametrize(
    "given",
    [{"seats": 3}, {"vs": lambda prompt: "roll"}, {"max_moves": 50}, {"render_mode": "ansi"}],
)
def test_what_cannot_be_played_in_bulk_is_played_one_by_one(given):
    envs = alea_ai.vector_env("romanoff", 2, **given)
    seen, _ = envs.reset(seed=5)
    assert seen[1].tolist() == alea_ai.gym_env("romanoff", **given).reset(seed=6)[0].tolist()
    assert envs.action_masks()[:, 0].tolist() == [True, True]
    assert envs.actions == ("roll", "pass")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"num_envs": 0}, "from 1 up, not 0"),
        ({"num_envs": 2.5}, "from 1 up, not 2.5"),
        ({"game": "centurio"}, "centurion"),
        ({"vs": "tabel"}, "table"),
        ({"vs": "threshold"}, "needs a number"),
        ({"vs": []}, "all seats but one"),
        ({"vs": None}, "vs takes"),
        ({"render_mode": "rgb_array"}, "render_mode is"),
    ],
)
def test_a_wrong_argument_is_named(given, message):
    with pytest.raises(AleaError, match=message):
        alea_ai.vector_env(**{"game": "centurion", "num_envs": 2} | given)


@BOTH_KINDS
@pytest.mark.parametrize(
    ("actions", "message"),
    [(0, r"shape \(2,\)"), ([0.0, 1.0], "not float64"), ([0, -1], "not -1"), ([0, 99], "not 99")],
)
def test_wrong_actions_are_refused_and_change_nothing(game, actions, message):
    envs, twin = alea_ai.vector_env(game, 2, vs="random"), alea_ai.vector_env(game, 2, vs="random")
    envs.reset(seed=1), twin.reset(seed=1)
    with pytest.raises(AleaError, match=message):
        envs.step(actions)
    assert envs.step([0, 0])[0].tolist() == twin.step([0, 0])[0].tolist()


@BOTH_KINDS
def test_a_step_before_a_reset_is_refused(game):
    with pytest.raises(AleaError, match=r"reset\(\) starts"):
        alea_ai.vector_env(game, 2, vs="random").step([0, 0])
