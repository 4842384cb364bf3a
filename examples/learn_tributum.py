"""Learns Tributum with NumPy alone, and has the result evaluated exactly.

    python learn_tributum.py [--games N] [--turns N]

The learner is model-based. It plays at random, counts what each action did to each hand, and then
plans backwards from the last turn on those counts. It is told no odds, prices or numerals: only
that the turns alternate, that the dice ignore the score, and that the higher score wins.
"""

import argparse
import random
from collections import Counter, defaultdict

import numpy as np

import alea_ai

parser = argparse.ArgumentParser(description="Learns Tributum, and evaluates the result.")
parser.add_argument("--games", type=int, default=4000, help="to learn from")
parser.add_argument("--turns", type=int, default=10, help="for each player")
given = parser.parse_args()

env = alea_ai.env("tributum", options={"turns": given.turns})
ROLL = env.actions.index("roll")
SCORES, HAND, EXTRA, TO_MOVE = (env.features[n] for n in ("scores", "hand", "extra", "to_move"))
MOST = 150  # A larger lead counts as this one.
LEADS = np.arange(-MOST, MOST + 1)


def hand_in(numbers):
    """What the learner tells apart within a turn. None once the turn has passed on."""
    return (numbers[HAND].tobytes(), *numbers[EXTRA]) if numbers[TO_MOVE][0] else None


def explore(games):
    """For each hand and action, how often it brought each gain and next hand."""
    counts = defaultdict(lambda: defaultdict(Counter))
    for seed in range(games):
        env.reset(seed)
        for agent in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                break
            legal = seen["action_mask"].nonzero()[0].tolist()
            action = ROLL if random.random() < 0.8 else random.choice(legal)
            env.step(action)
            before, after = seen["observation"], env.observe(agent)["observation"]
            gain = int(after[SCORES][0] - before[SCORES][0])
            counts[hand_in(before)][action][gain, hand_in(after)] += 1
    return counts


def plan(counts, first_hand):
    """For each turn and hand, the best action at every lead."""

    def worth(outcomes):
        total = sum(
            count * values.get(hand, values[None]).take(LEADS + MOST + gain, mode="clip")
            for (gain, hand), count in outcomes.items()
        )
        return total / outcomes.total()

    best, at_the_end = {}, (np.sign(LEADS) + 1) / 2
    for turn in reversed(range(2 * given.turns)):
        values = {None: at_the_end}  # the mover's chance of winning, by hand and lead
        for _ in range(10):  # Extra turns lead back to the start, so it takes several sweeps.
            for hand, tried in reversed(counts.items()):
                worths = np.array([worth(outcomes) for outcomes in tried.values()])
                values[hand] = worths.max(axis=0)
                best[turn, hand] = np.array(list(tried))[worths.argmax(axis=0)]
        at_the_end = 1 - values[first_hand][::-1]
    return best


def learn(games):
    """A bot: a function from a prompt to a move."""
    env.reset()
    first_hand = hand_in(env.observe("player_0")["observation"])
    best = plan(explore(games), first_hand)

    def learner(prompt):
        numbers = env.encode(prompt.state, prompt.seat)["observation"]
        turn, (own, rival) = 2 * (prompt.view["round"] - 1) + prompt.seat, numbers[SCORES].tolist()
        actions = best.get((turn, hand_in(numbers)))
        if actions is None:  # a hand that it never met
            return prompt.legal[-1]
        return env.actions[actions[max(-MOST, min(MOST, int(own - rival))) + MOST]]

    return learner


random.seed(1)
for name, bot in (("The learner", learn(given.games)), ("ev", "ev")):
    result = alea_ai.evaluate("tributum", bot, options=env.rules.options, by_lead=True)
    print(f"{name} wins {result.share:.4f} against perfect play.")
