"""Where chunks of deals are played: in this process, or in local workers."""

import pickle
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from queue import SimpleQueue
from typing import Any

from alea.errors import AleaError
from alea_ai.external.program import Program
from alea_ai.tournament.arena import Arena, Batch
from alea_ai.tournament.plan import Plan

AHEAD = 4  # chunks handed out for each job; so few that memory stays flat
_GRACE_SECONDS = 5

# Gives the chunks' results in their own order, so that nothing depends on who played them.
Executor = Callable[[Iterable[range]], Iterator[Batch]]

# Neither the caller's script nor their folder is any part of a worker.
_WORKER = "from alea_ai.tournament.worker import serve; serve()"
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}


def in_order(
    submit: Callable[[range], Future[Batch]], ahead: int, chunks: Iterable[range]
) -> Iterator[Batch]:
    waiting: deque[Future[Batch]] = deque()
    for chunk in chunks:
        waiting.append(submit(chunk))
        if len(waiting) >= ahead:
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()


@contextmanager
def here(arena: Arena) -> Iterator[Executor]:
    try:
        yield partial(map, arena.play_deals)
        arena.close()
    finally:
        arena.close(grace=0)


@contextmanager
def local_workers(plan: Plan, jobs: int) -> Iterator[Executor]:
    """Unlike `multiprocessing`, these do not import the caller's script, and die with us."""
    idle: SimpleQueue[Program] = SimpleQueue()

    def play(deals: range) -> Batch:
        worker = idle.get()
        try:
            _send(worker, deals)
            batch: Batch = _receive(worker)
            return batch
        finally:
            idle.put(worker)

    with ExitStack() as cleanup:
        threads = ThreadPoolExecutor(jobs)
        cleanup.callback(threads.shutdown, cancel_futures=True)
        workers = []
        for _ in range(jobs):
            workers.append(Program([sys.executable, "-Pc", _WORKER], None, _ONE_THREAD))
            cleanup.callback(workers[-1].close)
        for worker in workers:
            _send(worker, plan)
        for worker in workers:
            _receive(worker)
            idle.put(worker)
        yield partial(in_order, lambda deals: threads.submit(play, deals), AHEAD * jobs)
        threads.shutdown(wait=False, cancel_futures=True)
        with ThreadPoolExecutor(jobs) as closers:
            for worker in workers:
                closers.submit(worker.close, grace=_GRACE_SECONDS)


def _send(worker: Program, value: object) -> None:
    with suppress(OSError):  # The answer will say what is wrong.
        pickle.dump(value, worker.input)
        worker.input.flush()


def _receive(worker: Program) -> Any:
    try:
        answer = pickle.load(worker.output)
    except (EOFError, pickle.UnpicklingError):
        code = worker.wait(1)
        cause = "".join(worker.take_errors().splitlines()[-1:]) or f"exit code {code}"
        raise AleaError(f"a worker process died ({cause}): try fewer --jobs") from None
    if isinstance(answer, AleaError):
        raise answer
    return answer
