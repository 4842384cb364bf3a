"""Plays chunks of deals on a Dask cluster, whose workers need Alea and the bots' files."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from uuid import uuid4

from alea.errors import AleaError
from alea.text import clean, quoted
from alea_ai.tournament.dealer import Batch, Dealer
from alea_ai.tournament.executors import AHEAD, Executor, in_order
from alea_ai.tournament.plan import Plan

CONNECT_SECONDS = 10
IDLE_SECONDS = 20  # Then a worker ends the bots of a tournament whose client may have died.

# On a worker: each tournament's dealers between two chunks, with the timers that will close them.
_idle: dict[Dealer, tuple[str, threading.Timer]] = {}
_lock = threading.Lock()


@contextmanager
def cluster(plan: Plan, address: str) -> Iterator[Executor]:
    try:
        import distributed
    except ImportError:
        raise AleaError("--scheduler needs Dask: install Alea with its extra, [dask]") from None
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        problem = f"no Dask scheduler at {quoted(address)} ({clean(str(error), 200)})"
        raise AleaError(f"{problem}: give the address that `dask scheduler` prints") from None
    run = uuid4().hex
    with client:
        if not (threads := sum(client.nthreads().values())):
            raise AleaError(f"the scheduler has no workers: start some with dask worker {address}")
        submit = partial(client.submit, _play, run, _Opaque(plan), pure=False)
        try:
            yield partial(in_order, submit, AHEAD * threads)
        except (distributed.KilledWorker, distributed.CancelledError, ImportError) as error:
            problem = f"the cluster failed ({clean(str(error), 200)})"
            raise AleaError(f"{problem}: every worker needs this version of Alea") from None
        finally:
            with suppress(OSError):
                client.run(_close, run, on_error="ignore")


class _Opaque:
    """Keeps Dask from searching a plan for tasks."""

    def __init__(self, value: Any) -> None:
        self.value = value


def _play(run: str, wrapped: _Opaque, deals: range) -> Batch:
    with _lock:
        dealer = next((dealer for dealer, (its, _) in _idle.items() if its == run), None)
        if dealer:
            _idle.pop(dealer)[1].cancel()
    if not dealer:
        plan: Plan = wrapped.value
        dealer = Dealer(plan if plan.folder.is_dir() else replace(plan, folder=Path.cwd()))
    try:
        return dealer.play_deals(deals)
    finally:
        timer = threading.Timer(IDLE_SECONDS, _retire, [dealer])
        timer.daemon = True
        with _lock:
            _idle[dealer] = run, timer
        timer.start()


def _retire(dealer: Dealer) -> None:
    with _lock:
        entry = _idle.pop(dealer, None)
    if entry:
        entry[1].cancel()
        dealer.close()


def _close(run: str) -> None:
    with _lock:
        dealers = [dealer for dealer, (its, _) in _idle.items() if its == run]
    for dealer in dealers:
        _retire(dealer)
