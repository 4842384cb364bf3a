"""Runs a tournament from its first check to its report."""

import os
import secrets
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack, closing
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from time import perf_counter
from typing import Any

from alea.errors import AleaError
from alea.games import new_game
from alea.options import Options
from alea.records import Record
from alea_ai.bots import is_external, needs_strategy
from alea_ai.brain import Progress
from alea_ai.external.pipe import BotLimits, LoadError
from alea_ai.games import brain_for
from alea_ai.strategies import evaluator_for
from alea_ai.tournament.cluster import cluster
from alea_ai.tournament.dealer import Dealer
from alea_ai.tournament.executors import Executor, here, local_workers
from alea_ai.tournament.output import OutputFile
from alea_ai.tournament.plan import Plan, chunks, draw_lineups
from alea_ai.tournament.report import Report, report_on, verdict_on
from alea_ai.tournament.results import Results

DEFAULT_GAMES = 1000
SEQUENTIAL_GAMES = 200_000
MAX_GAMES = 1_000_000_000
MAX_JOBS = 256


class Tournament:
    """One that can be asked for its report at any moment."""

    def __init__(
        self,
        game: str,
        bots: Sequence[str],
        *,
        games: int | None = None,
        seats: int = 2,
        options: Options | None = None,
        seed: int | None = None,
        jobs: int | None = None,
        gauntlet: bool = False,
        sequential: bool = False,
        adjust: bool = True,
        records: str | Path | None = None,
        scheduler: str | None = None,
        move_time: float | None = None,
        start_time: float | None = None,
        trace: bool = False,
        whole_games: bool = True,
    ) -> None:
        self.game = rules = new_game(game, seats, options)
        _check_names(bots)
        _check_range("games", games, MAX_GAMES)
        _check_range("jobs", jobs, MAX_JOBS)
        if sequential and (len(bots), seats) != (2, 2):
            raise AleaError("a sequential test is for two bots in two seats")
        if trace and scheduler:
            raise AleaError("a trace is of this machine's bots: leave out the scheduler")
        seed = secrets.randbelow(1 << 32) if seed is None else seed
        lineups = draw_lineups(len(bots), seats, gauntlet, seed)
        self.plan = Plan(
            rules.name,
            seats,
            dict(rules.options),
            tuple(bots),
            lineups,
            seed,
            adjust and brain_for(rules).exact,
            records is not None,
            BotLimits.checked(move_time, start_time, trace),
            Path.cwd(),
            whole_games=whole_games,
        )
        _check_bots(self.plan, are_elsewhere=bool(scheduler))
        if games is None:
            cycle = len(lineups) * seats
            games = SEQUENTIAL_GAMES if sequential else -(-DEFAULT_GAMES // cycle) * cycle
        self.deals = max(-(-games // seats), len(lineups))
        self.results = Results()
        self._jobs = 1 if trace else min(jobs or _cores(), self.deals)
        self._sequential, self._scheduler = sequential, scheduler
        self._records = None if records is None else Path(records)
        self._seconds, self._is_finished = 0.0, False

    def play(
        self, solving: Progress | None = None, playing: Callable[[Results], None] | None = None
    ) -> None:
        with ExitStack() as stack:
            execute = stack.enter_context(self._executor(solving))
            file = self._records and stack.enter_context(closing(OutputFile(self._records)))
            began = perf_counter()
            for batch in execute(chunks(self.deals)):
                results = self.results + batch.results
                if file:
                    file.write(batch.records)
                self.results, self._seconds = results, perf_counter() - began
                if playing:
                    playing(results)
                if self._sequential and verdict_on(results) != "undecided":
                    break
            self._is_finished = True

    def report(self) -> Report:
        interrupted = not self._is_finished
        return report_on(self.plan, self.results, self._seconds, self._sequential, interrupted)

    def _executor(self, solving: Progress | None) -> AbstractContextManager[Executor]:
        if self._scheduler:
            return cluster(self.plan, self._scheduler)
        if self.plan.adjust or any(map(needs_strategy, self.plan.bots)):
            evaluator_for(self.game, wait=True, progress=solving)  # once, for all the jobs
        return here(Dealer(self.plan)) if self._jobs == 1 else local_workers(self.plan, self._jobs)


def run_tournament(game: str, bots: Sequence[str], **settings: Any) -> Report:
    """Plays a tournament. Each setting is the option of `alea tournament` with the same name."""
    tournament = Tournament(game, bots, **settings)
    tournament.play()
    return tournament.report()


def play_game(
    game: str,
    bots: Sequence[str],
    seed: int,
    *,
    options: Options | None = None,
    move_time: float | None = None,
    start_time: float | None = None,
    trace: bool = False,
) -> Record:
    """One game, with the bots in that order of seats. A record's `seed` plays its game again."""
    _check_names(bots)
    rules = new_game(game, len(bots), options)
    seating, limits = tuple(range(len(bots))), BotLimits.checked(move_time, start_time, trace)
    plan = Plan(
        rules.name,
        rules.seats,
        dict(rules.options),
        tuple(bots),
        (seating,),
        seed,
        adjust=False,
        records=True,
        limits=limits,
        folder=Path.cwd(),
    )
    with closing(Dealer(plan)) as dealer:
        played = dealer.play(seating, seed)
        if isinstance(played.fault, LoadError):
            raise played.fault
        return dealer.record(played)


def _check_names(bots: Sequence[str]) -> None:
    if isinstance(bots, str) or not all(isinstance(bot, str) for bot in bots):
        raise AleaError("bots must be a list of names, such as ['py:mybot.py:choose', 'ev']")


def _check_bots(plan: Plan, are_elsewhere: bool) -> None:
    """Refuses a wrong name before the wait for a strategy or a cluster. Starts nothing."""
    bots = [bot for bot in plan.bots if not needs_strategy(bot)]
    known_here = tuple(bot for bot in bots if not (are_elsewhere and is_external(bot)))
    Dealer(replace(plan, bots=known_here, adjust=False))


def _check_range(name: str, value: int | None, most: int) -> None:
    if value is not None and not (isinstance(value, Integral) and 0 < value <= most):
        raise AleaError(f"{name} must be a whole number from 1 to {most:,}, not {value!r}")


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return min(len(allowed(0)) if allowed else os.cpu_count() or 1, MAX_JOBS)
