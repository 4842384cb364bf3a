"""Chooses what happens next. The modules beside this one hold the actions."""

import asyncio
from itertools import accumulate

from tests.simulation.crowd import challenging, hosting, mishaps, playing, teaching, visiting
from tests.simulation.crowd.actions import ACTIONS

__all__ = ["Crowd", "challenging", "hosting", "mishaps", "playing", "teaching", "visiting"]

_TASTES = (0.3, 1, 1, 3)  # Each crowd does some things more often than other crowds do.
_FAVOUR = 15
_CHANCE_OF_A_RACE = 0.05
_CHANCE_OF_A_CRASH = 0.03  # in a race


class Crowd:
    def __init__(self, world, favourites):
        self._world, self._rng = world, world.rng
        weights = (
            action.weight * (_FAVOUR if action.run in favourites else self._rng.choice(_TASTES))
            for action in ACTIONS
        )
        self._weights = list(accumulate(weights))

    async def take_step(self):
        world, rng = self._world, self._rng
        action, client = self._choose(world.clients)
        if action.races and rng.random() < _CHANCE_OF_A_RACE:
            await asyncio.gather(action.run(world, client), self._race_with(client))
        elif client:
            await action.run(world, client)
        else:
            await action.run(world)

    def _choose(self, clients):
        while True:
            (action,) = self._rng.choices(ACTIONS, cum_weights=self._weights)
            if not action.when(self._world):
                continue
            if action.by is None:
                return action, None
            if able := list(filter(action.by, clients)):
                return action, self._rng.choice(able)

    async def _race_with(self, first):
        world, rng = self._world, self._rng
        for _ in range(rng.randrange(12)):
            await asyncio.sleep(0)
        if rng.random() < _CHANCE_OF_A_CRASH:
            await rng.choice([mishaps.kill_hub, mishaps.lose_worker])(world)
            return
        others = [each for each in world.clients if each is not first and each.code == first.code]
        moves = [(a, each) for a in ACTIONS if a.races for each in others if a.by(each)]
        if moves:
            action, client = rng.choice(moves)
            world.counts["race"] += 1
            await action.run(world, client)
