"""A crowd that is woken at once goes on a few at a time, so that moves get through meanwhile."""

import asyncio


class Turnstile:
    def __init__(self, at_a_time: int) -> None:
        self._places = asyncio.Semaphore(at_a_time)
        self._through: set[object] = set()

    async def go_through(self, who: object) -> None:
        """Returns at once, unless so many others are through in this round of the event loop."""
        if who not in self._through:
            await self._places.acquire()
            self._through.add(who)
            asyncio.get_running_loop().call_soon(self._make_room, who)

    def _make_room(self, who: object) -> None:
        self._through.remove(who)
        self._places.release()
