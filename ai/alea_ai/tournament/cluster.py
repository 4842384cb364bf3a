"""Plays chunks of deals on a Dask cluster, whose workers need Alea and the bots' files."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any
from uuid import uuid4

from alea.errors import AleaError
from alea.text import clean, quoted
from alea_ai.tournament.dealer import Batch, Dealer
from alea_ai.tournament.entries import unloadable
from alea_ai.tournament.executors import AHEAD, Executor, in_order
from alea_ai.tournament.plan import Plan

CONNECT_SECONDS = 10
NO_WORKER_SECONDS = 15.0  # time for one that died to be started again
_LOOK_SECONDS = 1
IDLE_SECONDS = 20  # Then a worker ends the bots of a tournament whose client may have died.

# On a worker: each tournament's dealers between two chunks, with the timers that will close them.
_idle: dict[Dealer, tuple[str, threading.Timer]] = {}
_lock = threading.Lock()


@contextmanager
def cluster(plan: Plan, address: str) -> Iterator[Executor]:
    """Yields an executor that plays on the cluster, and ends its bots afterwards."""
    run = uuid4().hex
    with _connected(address) as client:
        submit = partial(client.submit, _play, run, _Opaque(plan), pure=False)
        ahead = AHEAD * sum(client.nthreads().values())
        try:
            yield partial(in_order, submit, ahead, wait=partial(_result, client))
        finally:
            if client.status == "running":
                with suppress(OSError):
                    client.run(_close, run, on_error="ignore")


def unloadable_on(address: str, plan: Plan) -> dict[int, str]:
    with _connected(address) as client:
        problems: dict[int, str] = _result(client, client.submit(_check, _Opaque(plan), pure=False))
        return problems


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    """Yields a Dask client, and raises the cluster's failures as AleaError."""
    try:
        import distributed
    except ImportError:
        raise AleaError("--scheduler needs Dask: install Alea with its extra, [dask]") from None
    # Dask logs a lost scheduler with tracebacks, and the error below says it in a line.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        problem = f"no Dask scheduler at {quoted(address)} ({clean(str(error), 200)})"
        raise AleaError(f"{problem}: give the address that `dask scheduler` prints") from None
    with client:
        try:
            if not client.nthreads():
                remedy = f"start some with dask worker {address}"
                raise AleaError(f"the scheduler has no workers: {remedy}")
            yield client
        except (distributed.KilledWorker, ImportError) as error:
            problem = f"the cluster failed ({clean(str(error), 200)})"
            raise AleaError(f"{problem}: every worker needs this version of Alea") from None
        except Exception as error:  # Dask has many kinds of error for it, some of them bare.
            is_lost = isinstance(error, distributed.CancelledError | OSError)
            if isinstance(error, AleaError) or (client.status == "running" and not is_lost):
                raise
            raise AleaError(f"lost the Dask scheduler at {quoted(address)}") from None


def _result(client: Any, future: Any) -> Any:
    """Waits for a task's result. Unlike Dask, it gives up once there have long been no workers."""
    last_seen = monotonic()
    while True:
        with suppress(TimeoutError):
            return future.result(timeout=_LOOK_SECONDS)
        if client.nthreads():
            last_seen = monotonic()
        elif monotonic() - last_seen > NO_WORKER_SECONDS:
            raise AleaError(f"the cluster has had no workers for {NO_WORKER_SECONDS:g} s")


class _Opaque:
    """Keeps Dask from searching a plan for tasks."""

    def __init__(self, value: Any) -> None:
        self.value = value


def _on_this_machine(plan: Plan) -> Plan:
    return plan if plan.folder.is_dir() else replace(plan, folder=Path.cwd())


def _check(wrapped: _Opaque) -> dict[int, str]:
    return unloadable(_on_this_machine(wrapped.value), jobs=1)


def _play(run: str, wrapped: _Opaque, deals: range, withdrawn: frozenset[int]) -> Batch:
    """Plays deals on a worker, with an idle dealer of the same run if there is one."""
    with _lock:
        dealer = next((dealer for dealer, (its_run, _) in _idle.items() if its_run == run), None)
        if dealer:
            _idle.pop(dealer)[1].cancel()
    if not dealer:
        dealer = Dealer(_on_this_machine(wrapped.value))
    try:
        return dealer.play_deals(deals, withdrawn)
    finally:
        timer = threading.Timer(IDLE_SECONDS, _retire, [dealer])
        timer.daemon = True
        with _lock:
            _idle[dealer] = run, timer
        timer.start()


def _retire(dealer: Dealer) -> None:
    """Closes a worker's dealer if it is idle."""
    with _lock:
        entry = _idle.pop(dealer, None)
    if entry:
        entry[1].cancel()
        dealer.close()


def _close(run: str) -> None:
    """Closes a worker's idle dealers of one run."""
    with _lock:
        dealers = [dealer for dealer, (its_run, _) in _idle.items() if its_run == run]
    for dealer in dealers:
        _retire(dealer)
