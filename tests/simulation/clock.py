"""Time, threads and chance, put in the simulation's hands so that one seed repeats a run."""

import asyncio
import random
import selectors
from concurrent.futures import Executor, Future
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

FIRST_MOMENT = 1_800_000_000  # in seconds since 1970
_TICK = 1e-6  # Every round of the loop takes so many seconds.
_MOST_BUSY_ROUNDS = 30_000


class _NoWaiting(selectors.SelectSelector):
    """Where a loop would wait, this moves the time on."""

    def __init__(self):
        super().__init__()
        self.seconds = 0.0
        self.at_rest = None
        self._busy_rounds = 0

    def select(self, timeout=None):
        self._busy_rounds = self._busy_rounds + 1 if timeout == 0 else 0
        assert self._busy_rounds != _MOST_BUSY_ROUNDS, "The hub spins, and never comes to rest."
        if timeout != 0 and self.at_rest:
            self.at_rest.set_result(None)
            self.at_rest = None
        else:
            assert timeout is not None, "Every task waits for another."
            self.seconds += timeout + _TICK
        return []


class _InTurn(Executor):
    """Runs a thread's work on the loop, in the order in which it was given."""

    def submit(self, work, /, *args):
        outcome = Future()

        def run():
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(work(*args))
                except Exception as error:
                    outcome.set_exception(error)

        asyncio.get_running_loop().call_soon(run)
        return outcome


class VirtualLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._no_waiting = _NoWaiting()
        super().__init__(self._no_waiting)
        self.slept = 0.0  # the seconds for which the machine has been asleep

    def time(self):
        return self._no_waiting.seconds

    def now(self):
        return FIRST_MOMENT + self.time() + self.slept

    async def come_to_rest(self):
        """Returns when nothing is left to do but to wait for a timer."""
        self._no_waiting.at_rest = self.create_future()
        await self._no_waiting.at_rest

    def call_soon_threadsafe(self, callback, *args, context=None):
        return self.call_soon(callback, *args, context=context)

    def run_in_executor(self, executor, func, *args):
        return asyncio.wrap_future(_InTurn().submit(func, *args))


@contextmanager
def in_charge(loop, seed):
    """Gives the hub the loop's time, no threads, and dice and codes that follow from the seed."""
    chance, seed_by = random.Random(f"hub {seed}"), random.Random.seed

    def seed_always(rng, given=None):
        seed_by(rng, chance.getrandbits(64) if given is None else given)

    stand_ins = {
        "alea_server.clock.now": loop.now,
        "alea_server.clock.steady": loop.time,
        "alea_server.store.database.ThreadPoolExecutor": lambda *_: _InTurn(),
        "alea_server.hub.tables.bots._threads": _InTurn(),
        "random.Random.seed": seed_always,
        "random.SystemRandom.random": chance.random,
        "random.SystemRandom.getrandbits": chance.getrandbits,
        "random.SystemRandom.randbytes": chance.randbytes,
    }
    with ExitStack() as stack:
        for name, stand_in in stand_ins.items():
            stack.enter_context(patch(name, stand_in))
        yield
