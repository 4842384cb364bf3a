import asyncio

from alea_server.gateway.turnstile import Turnstile


async def test_a_crowd_goes_through_in_order_and_other_work_is_done_between():
    turnstile, done = Turnstile(2), []

    async def read(number):
        for _ in range(2):
            await turnstile.go_through(number)
            done.append(number)

    async def move():
        done.append("move")

    await asyncio.gather(*map(read, range(5)), move())
    assert done == [0, 0, 1, 1, "move", 2, 2, 3, 3, 4, 4]
