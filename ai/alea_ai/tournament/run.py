"""Runs one game's tournament, chunk by chunk."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import replace
from itertools import tee
from math import ceil
from numbers import Integral
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Any

from alea.errors import AleaError
from alea.games import new_game
from alea.options import Options
from alea.records import Record
from alea_ai import brain
from alea_ai.bots import is_external, make_bot, needs_strategy
from alea_ai.external.faults import LoadError
from alea_ai.external.hand_ins.submission import Submission
from alea_ai.external.limits import BotLimits
from alea_ai.external.object_bot import randomness_kept
from alea_ai.games import brain_for
from alea_ai.strategies import evaluator_for
from alea_ai.tournament.bulk_deals import chunks_for
from alea_ai.tournament.cluster import cluster, unloadable_on
from alea_ai.tournament.dealer import Batch, Dealer
from alea_ai.tournament.entries import Entry, GivenBots, count_authors, field_of, unloadable
from alea_ai.tournament.executors import Executor, here, local_workers
from alea_ai.tournament.game_player import GamePlayer
from alea_ai.tournament.output import OutputFile
from alea_ai.tournament.plan import MAX_ALIVE, Plan, draw_lineups, first_deals
from alea_ai.tournament.progress import Checkpoint
from alea_ai.tournament.report import Report, report_on, scores_of, verdict_on
from alea_ai.tournament.results import Results, failing
from alea_ai.tournament.scores import Scores
from alea_ai.tournament.slow_bots import SlowBot, slow_bots

DEFAULT_GAMES = 1000
GAMES_OF_AN_ENTRY = 200  # at least, by default, in a folder's tournament
REVIEWED_DEALS = 3  # of each bot
SEQUENTIAL_GAMES = 200_000
MAX_GAMES = 1_000_000_000
MAX_JOBS = 256


class Tournament:
    """A tournament in one game. It can be asked for its report at any moment."""

    def __init__(
        self,
        game: str,
        entries: Sequence[Entry],
        *,
        seed: int,
        games: int | None = None,
        seats: int = 2,
        options: Options | None = None,
        jobs: int | None = None,
        gauntlet: bool = False,
        same_dice: bool = False,
        sequential: bool = False,
        adjust: bool = True,
        review: bool = False,
        keeps_records: bool = False,
        scheduler: str | None = None,
        move_time: float | None = None,
        start_time: float | None = None,
        game_time: float | None = None,
        memory: int | None = None,
        unconfined: bool = False,
        trace: bool = False,
        whole_games: bool = True,
    ) -> None:
        rules = new_game(game, seats, options)
        self.game = rules
        _check_range("games", games, MAX_GAMES)
        _check_range("jobs", jobs, MAX_JOBS)
        lineups = draw_lineups(len(entries), seats, gauntlet, seed)
        objects = _objects(entries)
        if sequential and (len(entries), seats) != (2, 2):
            raise AleaError("a sequential test is for two bots in two seats")
        if gauntlet and (entries[0].is_variant or entries[0].submission):
            raise AleaError("a gauntlet's first bot meets all the others: name one, such as ev")
        if trace and scheduler:
            raise AleaError("a trace is of this machine's bots: leave out the scheduler")
        if objects and (scheduler or (jobs or 1) > 1):
            raise AleaError("a Python object plays in this process: for more, name py:FILE:NAME")
        is_folder = any(entry.submission for entry in entries)
        if same_dice and is_folder:
            raise AleaError("a folder's bots could remember the dice: leave out --same-dice")
        same_dice = same_dice or any(entry.is_variant for entry in entries)
        authors = count_authors(entries)
        is_reviewed = adjust and not brain_for(rules).exact and (review or is_folder)
        self.plan = Plan(
            rules.name,
            seats,
            dict(rules.options),
            tuple(entry.spec for entry in entries),
            lineups,
            seed,
            adjust,
            keeps_records,
            BotLimits.checked(move_time, start_time, trace, game_time, memory, unconfined),
            Path.cwd(),
            same_dice=same_dice and not is_folder,
            fresh_dice=is_folder or (authors > 1 and not same_dice),
            reviewed=first_deals(lineups, REVIEWED_DEALS if is_reviewed else 0),
            objects=objects,
            submissions=_submissions(entries),
            whole_games=whole_games and not is_folder and authors == 1,
        )
        _check_built_in(self.plan)
        self.deals = _count_deals(self.plan, games, sequential, is_folder)
        self.progress = Checkpoint(Results())
        self.is_sequential, self._scheduler = sequential, scheduler
        self._jobs = 1 if trace or objects else min(jobs or _cores(), self.deals)

    def unloadable(self) -> dict[int, str]:
        if self._scheduler and any(map(is_external, self.plan.bots)):
            return unloadable_on(self._scheduler, self.plan)
        return unloadable(self.plan, self._jobs)

    def play(
        self,
        solving: brain.OnProgress | None = None,
        playing: Callable[[Results], None] = lambda results: None,
        records: OutputFile | None = None,
    ) -> None:
        """Plays the chunks that are left, and calls `playing` after each."""
        if self.progress.is_finished:
            return
        with self._executor(solving) as execute:
            began = perf_counter() - self.progress.seconds
            while not self.progress.is_finished:
                # What was played ahead of a withdrawal is played again, without that bot.
                before = self.progress.results.withdrawn
                left, handed_out = tee(self._chunks_left())
                with closing(execute(handed_out, before)) as batches:
                    for chunk, batch in zip(left, batches, strict=True):
                        self._add(chunk, batch, records, perf_counter() - began)
                        playing(self.progress.results)
                        if self.progress.is_finished or self.progress.results.withdrawn != before:
                            break

    def report(self) -> Report:
        results, _, seconds, _, is_finished = self.progress
        return report_on(self.plan, results, seconds, self.is_sequential, not is_finished)

    def scores(self) -> Scores:
        return scores_of(self.plan, self.progress.results, self.is_sequential)

    def slow_bots(self) -> list[SlowBot]:
        return slow_bots(self.plan, self.progress.results, self.deals, self._jobs)

    def _chunks_left(self) -> Iterator[range]:
        """Returns the deals not yet played. Another release may have stopped inside a chunk."""
        done = self.progress.deals
        chunks = chunks_for(self.plan, self.deals, self.is_sequential)
        return (range(max(each.start, done), each.stop) for each in chunks if each.stop > done)

    def _add(self, chunk: range, batch: Batch, records: OutputFile | None, seconds: float) -> None:
        """Adds a chunk's results to the progress, and notes whether the tournament is over."""
        results = self.progress.results + batch.results
        results = replace(results, withdrawn=results.withdrawn | failing(results.conduct))
        if records:
            records.write(batch.records)
        is_finished = (
            chunk.stop == self.deals
            or bool(results.withdrawn and not self.plan.lineups_without(results.withdrawn))
            or (self.is_sequential and verdict_on(self.plan, results) != "undecided")
        )
        written = records.size if records else 0
        self.progress = Checkpoint(results, chunk.stop, seconds, written, is_finished)

    def _executor(self, solving: brain.OnProgress | None) -> AbstractContextManager[Executor]:
        if self._scheduler:
            return cluster(self.plan, self._scheduler)
        if self.plan.adjust or any(map(needs_strategy, self.plan.bots)):
            evaluator_for(self.game, wait=True, progress=solving)  # once, for all the jobs
        return here(Dealer(self.plan)) if self._jobs == 1 else local_workers(self.plan, self._jobs)


def play_game(
    game: str,
    bots: GivenBots,
    seed: int,
    *,
    options: Options | None = None,
    move_time: float | None = None,
    start_time: float | None = None,
    trace: bool = False,
    game_time: float | None = None,
    memory: int | None = None,
    unconfined: bool = False,
) -> Record:
    """Plays one game, with the bots seated in that order.

    A record's `seed` plays its game again.
    """
    entries = field_of(bots).entries
    rules = new_game(game, len(entries), options)
    seating = tuple(range(len(entries)))
    limits = BotLimits.checked(move_time, start_time, trace, game_time, memory, unconfined)
    plan = Plan(
        rules.name,
        rules.seats,
        dict(rules.options),
        tuple(entry.spec for entry in entries),
        (seating,),
        seed,
        adjust=False,
        records=True,
        limits=limits,
        folder=Path.cwd(),
        objects=_objects(entries),
        submissions=_submissions(entries),
    )
    with closing(GamePlayer(plan)) as player, randomness_kept():
        played = player.play(seating, seed)
        if isinstance(played.fault, LoadError):
            raise played.fault
        return player.record(played)


def _count_deals(plan: Plan, games: int | None, sequential: bool, is_folder: bool) -> int:
    """Returns how many deals make at least so many games, with each lineup playing once or more."""
    cycle = len(plan.lineups)
    must_be_even = games is None or is_folder or plan.same_dice or len(plan.bots) > MAX_ALIVE
    if games is None:
        for_a_folder = GAMES_OF_AN_ENTRY * len(plan.bots) // plan.seats if is_folder else 0
        games = SEQUENTIAL_GAMES if sequential else max(DEFAULT_GAMES, for_a_folder)
    deals = max(ceil(games / plan.seats), cycle)
    return ceil(deals / cycle) * cycle if must_be_even else deals


def _objects(entries: Sequence[Entry]) -> dict[int, Any]:
    return {bot: entry.player for bot, entry in enumerate(entries) if entry.player is not None}


def _submissions(entries: Sequence[Entry]) -> dict[int, Submission]:
    return {bot: entry.submission for bot, entry in enumerate(entries) if entry.submission}


def _check_built_in(plan: Plan) -> None:
    """Refuses a wrong name before the wait for a strategy or a cluster."""
    for bot, spec in enumerate(plan.bots):
        if not (bot in plan.objects or is_external(spec) or needs_strategy(spec)):
            make_bot(spec, plan.rules(), Random())


def _check_range(name: str, value: int | None, most: int) -> None:
    if value is not None and not (isinstance(value, Integral) and 0 < value <= most):
        raise AleaError(f"{name} must be a whole number from 1 to {most:,}, not {value!r}")


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return min(len(allowed(0)) if allowed else os.cpu_count() or 1, MAX_JOBS)
