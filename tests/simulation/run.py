"""Runs one world, a step at a time, and tells how to repeat a failure."""

import asyncio
import logging
import traceback
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.simulation import checks
from tests.simulation.clock import VirtualLoop, in_charge
from tests.simulation.crowd import Crowd
from tests.simulation.server import made_cheap
from tests.simulation.world import World

STEPS_OF_A_WORLD = 2500


class SimulationError(Exception):
    """The hub has done what the model forbids."""


def simulate(seed, steps=STEPS_OF_A_WORLD, favourites=()):
    """Returns how often each kind of thing has happened. Raises SimulationError.

    The crowd does the actions in `favourites` far more often than usual.
    """
    counts, faults = Counter(), []
    loop = VirtualLoop()
    loop.set_exception_handler(lambda _, context: faults.append(context["exception"]))
    with TemporaryDirectory() as folder:
        world = World(seed, loop, Path(folder), counts)
        with (
            in_charge(loop, seed),
            made_cheap(world.disk),
            _logged_exceptions(faults),
            asyncio.Runner(loop_factory=lambda: loop) as runner,
        ):
            try:
                runner.run(_live(world, Crowd(world, favourites), steps, faults))
            except Exception as error:
                faults.append(error)
            for client in world.clients:
                client.lose_link()
            runner.run(world.server.stop())
    if faults:
        cause = "".join(traceback.format_exception(faults[0], limit=-3))
        again = f"python benchmarks/simulation.py --seed {seed} --steps {world.step}"
        raise SimulationError(
            f"Seed {seed} fails at step {world.step}: {faults[0]}\n"
            f"{world.story}\n{cause}To repeat it: {again}"
        )
    return counts


async def _live(world, crowd, steps, faults):
    await world.server.start()
    while world.step < steps and not faults:
        world.step += 1
        await crowd.take_step()
        await world.loop.come_to_rest()
        checks.check_screens(world)


@contextmanager
def _logged_exceptions(faults):
    def keep_exception(record):
        if record.exc_info:
            faults.append(record.exc_info[1])
        return False

    log = logging.getLogger("alea")
    log.addFilter(keep_exception)
    try:
        yield
    finally:
        log.removeFilter(keep_exception)
