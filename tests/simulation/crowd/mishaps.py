"""Time passes, and the server fails."""

import asyncio

from alea.protocol import DAY
from tests.simulation.crowd.actions import action
from tests.simulation.server import RETRY

_OUTAGES = (30, 600, 2 * DAY, 10 * DAY, 40 * DAY)  # in seconds


async def _wait(world, seconds):
    world.note(seconds, "seconds pass")
    await asyncio.sleep(seconds)


@action(30)
async def wait_a_moment(world):
    await _wait(world, world.rng.choice((1, 2, 5)))


@action(6)
async def wait_a_while(world):
    await _wait(world, world.rng.choice((15, 25, 70, 200)))


@action(0.8)
async def let_days_pass(world):
    """Most people go home first."""
    rng = world.rng
    share = rng.choice((0.5, 0.8, 1))
    for client in world.clients:
        if rng.random() < share:
            await world.drop(client)
            await _wait(world, rng.choice((0, 0, 25)))
    days = rng.choice((0.5, 1.2) if world.disk.is_full else (0.5, 1.2, 1.2, 3.5, 6.9, 8, 31))
    await _wait(world, days * DAY)
    world.counts["day of running"] += round(days)


@action(2)
async def lose_worker(world):
    """Its people may take a while to come back."""
    worker = world.rng.choice(world.server.workers)
    world.note("a worker dies, with", *map(str, worker.clients.values()))
    for client in worker.clients.values():
        world.cut_off(client)
    world.server.replace_worker(worker)
    world.counts["death of a worker"] += 1
    await _wait(world, world.rng.choice((0, 15, 25)))


@action(0.4)
async def restart_hub(world):
    world.note("the hub stops")
    await _stop(world)
    await _start_later(world)
    world.counts["restart"] += 1


@action(0.4)
async def kill_hub(world):
    """Nothing more reaches the disk or a client, so what the hub does while it closes is lost."""
    world.note("the hub is killed")
    was_full, world.disk.is_full = world.disk.is_full, True
    await _stop(world)
    world.disk.is_full = was_full
    await _start_later(world)
    world.counts["kill"] += 1


async def _stop(world):
    for client in world.clients:
        world.cut_off(client)
    await world.server.stop()


async def _start_later(world):
    await _be_out(world)
    await world.server.start()


@action(0.4)
async def sleep(world):
    """The machine sleeps, and some links do not outlast that."""
    await _be_out(world)
    for client in world.clients:
        if world.rng.random() < 0.5:
            world.note(client, "has lost the link meanwhile")
            world.cut_off(client)
            await client.hang_up()
    world.counts["sleep"] += 1


async def _be_out(world):
    calendar, seconds = world.model.calendar, world.rng.choice(_OUTAGES)
    world.note("the machine is out for", seconds, "seconds")
    calendar.begin_outage()
    world.loop.slept += seconds
    if not world.disk.is_full:
        calendar.end_outage()


@action(0.8)
async def fill_the_disk(world):
    world.note("the disk is full")
    world.disk.is_full = True
    world.model.calendar.begin_outage()
    world.counts["full disk"] += 1


@action(1, when=lambda world: world.disk.is_full)
async def let_a_day_pass_with_the_disk_full(world):
    await _wait(world, 1.2 * DAY)


@action(6, when=lambda world: world.disk.is_full)
async def free_the_disk(world):
    world.note("the disk has room again")
    world.disk.is_full = False
    world.model.calendar.end_outage()
    await _wait(world, RETRY)
