"""Trains MaskablePPO on Centurion against `ev`, and has the result evaluated exactly.

    pip install sb3-contrib
    python train_ppo.py [--steps N] [--self-play]

It saves the model in ppo.zip, and the scale of its inputs in ppo.pkl.
"""

import argparse

from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

import alea_ai

parser = argparse.ArgumentParser(description="Trains MaskablePPO, and evaluates the result.")
parser.add_argument("--steps", type=int, default=2_000_000, help="to learn from")
parser.add_argument("--self-play", action="store_true", help="against itself, which is slower")
given = parser.parse_args()


def policy(observations, masks):
    scaled = games.normalize_obs(observations)
    actions, _ = model.predict(scaled, action_masks=masks, deterministic=True)
    return actions


learner = alea_ai.as_bot(policy)
rival = learner if given.self_play else "ev"
games = make_vec_env(lambda: alea_ai.gym_env("centurion", vs=rival), n_envs=64)
games = VecNormalize(games, norm_reward=False)  # Observations are not scaled.
model = MaskablePPO(
    "MlpPolicy",
    games,
    gamma=1,  # A late win is worth as much as an early one.
    gae_lambda=0.8,
    n_steps=128,
    batch_size=1024,
    n_epochs=4,
    learning_rate=lambda remaining: 0.002 * max(remaining, 0),
    ent_coef=0.01,
    seed=1,
)
model.learn(given.steps)
model.save("ppo.zip")
games.save("ppo.pkl")

for name, bot in (("MaskablePPO", learner), ("table", "table")):
    result = alea_ai.evaluate("centurion", bot, vs="ev")
    print(f"{name} wins {result.share:.4f} against ev.")
