"""Where chunks of deals are played: in this process, or in local workers."""

import os
import pickle
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from queue import SimpleQueue
from typing import Any

from alea.errors import AleaError
from alea_ai.processes.child import Child, run_function
from alea_ai.tournament.dealer import Batch, Dealer
from alea_ai.tournament.plan import Plan

AHEAD = 4  # chunks handed out for each job; so few that memory stays flat
_GRACE_SECONDS = 5

# Gives the chunks' results in their own order, so that nothing depends on who played them.
# It leaves out the bots in its second argument.
Executor = Callable[[Iterable[range], frozenset[int]], Generator[Batch, None, None]]


def in_order(
    submit: Callable[[range, frozenset[int]], Future[Batch]],
    ahead: int,
    chunks: Iterable[range],
    withdrawn: frozenset[int],
    wait: Callable[[Future[Batch]], Batch] = Future.result,
) -> Generator[Batch, None, None]:
    """Yields each chunk's results in order, with up to `ahead` chunks submitted at a time."""
    waiting: deque[Future[Batch]] = deque()
    try:
        for chunk in chunks:
            waiting.append(submit(chunk, withdrawn))
            if len(waiting) >= ahead:
                yield wait(waiting.popleft())
        while waiting:
            yield wait(waiting.popleft())
    except GeneratorExit:
        for future in waiting:
            future.cancel()
        raise


@contextmanager
def here(dealer: Dealer) -> Iterator[Executor]:
    """Yields an executor that plays in this process."""
    try:
        yield lambda chunks, withdrawn: (dealer.play_deals(chunk, withdrawn) for chunk in chunks)
        dealer.close()
    finally:
        dealer.close(grace=0)


@contextmanager
def local_workers(plan: Plan, jobs: int) -> Iterator[Executor]:
    """Yields an executor that plays in so many worker processes."""
    idle: SimpleQueue[Child] = SimpleQueue()

    def play(deals: range, withdrawn: frozenset[int]) -> Batch:
        worker = idle.get()
        try:
            _send(worker, (deals, withdrawn))
            batch: Batch = _receive(worker)
            return batch
        finally:
            idle.put(worker)

    with ExitStack() as cleanup:
        # A worker that is killed cannot remove its entries' copies itself.
        scratch = tempfile.TemporaryDirectory(prefix="alea-", ignore_cleanup_errors=True)
        cleanup.enter_context(scratch)
        threads = ThreadPoolExecutor(jobs)
        cleanup.callback(threads.shutdown, cancel_futures=True)
        workers = []
        for _ in range(jobs):
            workers.append(run_function(_serve, scratch.name))
            cleanup.callback(workers[-1].close)
        for worker in workers:
            _send(worker, plan)
        for worker in workers:
            _receive(worker)
            idle.put(worker)
        yield partial(in_order, lambda *task: threads.submit(play, *task), AHEAD * jobs)
        threads.shutdown(wait=False, cancel_futures=True)
        with ThreadPoolExecutor(jobs) as closers:
            for worker in workers:
                closers.submit(worker.close, grace=_GRACE_SECONDS)


def _serve(scratch: str) -> None:
    """Runs a worker, which reads a plan and then ranges of deals, and answers each in turn."""
    tempfile.tempdir = scratch
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def answer(value: object) -> None:
        pickle.dump(value, answers)
        answers.flush()

    try:
        with closing(Dealer(pickle.load(sys.stdin.buffer))) as dealer, suppress(EOFError):
            answer("ready")
            while True:
                answer(dealer.play_deals(*pickle.load(sys.stdin.buffer)))
    except AleaError as error:
        answer(AleaError(str(error)))


def _send(worker: Child, value: object) -> None:
    with suppress(OSError):  # The answer will say what is wrong.
        pickle.dump(value, worker.input)
        worker.input.flush()


def _receive(worker: Child) -> Any:
    try:
        answer = pickle.load(worker.output)
    except (EOFError, pickle.UnpicklingError):
        code = worker.wait(1)
        cause = "".join(worker.take_errors().splitlines()[-1:]) or f"exit code {code}"
        raise AleaError(f"a worker process died ({cause}): try fewer --jobs") from None
    if isinstance(answer, AleaError):
        raise answer
    return answer
