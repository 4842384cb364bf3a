"""Plays deals, and keeps their results."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from random import Random
from time import perf_counter
from typing import Any, NamedTuple

from alea.dice import Dice
from alea.game import CHANCE
from alea.records import Record, write_record
from alea_ai.bot import Bot
from alea_ai.bots import is_external, make_bot, needs_strategy
from alea_ai.coach import review
from alea_ai.external.object_bot import ObjectBot
from alea_ai.external.pipe import GRACE_SECONDS, ForfeitError, PipeBot
from alea_ai.games import brain_for
from alea_ai.play_out import Chooser, Outcome, play_out
from alea_ai.tournament import bulk_deals
from alea_ai.tournament.luck import Auditor, Loss
from alea_ai.tournament.plan import MAX_ALIVE, Lineup, Plan, derive
from alea_ai.tournament.results import (
    KEPT_MISTAKES,
    Conduct,
    KeptForfeit,
    KeptMistake,
    Position,
    Results,
    Sums,
    failing,
    members,
    telling,
    worst,
)
from alea_ai.whole_games import Seeds, WholeGames

# Reading the clock takes as long as a quick bot's move, so only one deal in this many is timed.
_TIMED = 16
_TIMED_IN_BULK = 4096
_REVIEWED_MOVES = 1000  # of one game


class Played(NamedTuple):
    seating: Lineup
    seed: int
    moves: list[str]
    state: Any
    winners: Sequence[int]  # none if the game was given up
    fault: ForfeitError | None


class Batch(NamedTuple):
    results: Results
    records: str


class _Shares(NamedTuple):
    """One deal's row in each of the results' sums."""

    won: list[float]
    adjusted: list[float]
    by_seat: list[float]


class Dealer:
    """Plays deals with one set of the bots. A game depends on its seating and its seed alone."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._game = plan.rules()
        self._names = plan.names
        self._rng = Random()
        self._auditor = Auditor(self._game) if plan.adjust else None
        self._bots: dict[tuple[int, int], Bot] = {}
        self._alive: dict[PipeBot, None] = {}  # the one that played last, last
        self._whole_games: dict[Bot, WholeGames] = {}
        self._guests = _guests_of(plan)
        for entrant in range(len(plan.bots)):
            self._bot(entrant, 0)  # A wrong name is refused before any game.

    def close(self, grace: float = GRACE_SECONDS) -> None:
        for bot in self._bots.values():
            if isinstance(bot, PipeBot):
                bot.close(grace)

    def play_deals(self, deals: range, withdrawn: frozenset[int] = frozenset()) -> Batch:
        if len(deals) >= bulk_deals.FEWEST and self._bulk:
            return Batch(self._play_in_bulk(self._bulk, deals), "")
        conduct: dict[int, Conduct] = defaultdict(Conduct)
        rows: dict[Lineup, list[_Shares]] = defaultdict(list)
        given_up: Counter[Lineup] = Counter()
        moves = 0
        records = []
        for number in deals:
            seed, lineup, order = self.plan.deal(number)
            if not withdrawn.isdisjoint(lineup):
                continue
            clocks = conduct if number // len(self.plan.lineups) % _TIMED == 0 else None
            games = [self.play(*game, clocks) for game in self.plan.rotations(seed, order)]
            rows[lineup].append(self._judge(games, lineup, conduct))
            for played in games:
                moves += len(played.moves)
                if not played.winners:
                    given_up[lineup] += 1
                if played.fault:
                    withdrawn |= failing(conduct)
                if number in self.plan.reviewed:
                    self._review(played, conduct)
                if self.plan.records:
                    records.append(write_record(self.record(played)) + "\n")
        results = Results(
            sum(map(len, rows.values())) * self.plan.seats,
            given_up.total(),
            moves,
            won={lineup: Sums.of([row.won for row in rows[lineup]]) for lineup in rows},
            adjusted={lineup: Sums.of([row.adjusted for row in rows[lineup]]) for lineup in rows},
            by_seat={lineup: Sums.of([row.by_seat for row in rows[lineup]]) for lineup in rows},
            conduct=dict(conduct),
            given_up=dict(given_up),
            withdrawn=withdrawn,
        )
        return Batch(results, "".join(records))

    @cached_property
    def _bulk(self) -> bulk_deals.BulkDealer | None:
        return bulk_deals.BulkDealer(self.plan) if bulk_deals.suits_bulk(self.plan) else None

    def _play_in_bulk(self, bulk: bulk_deals.BulkDealer, deals: range) -> Results:
        """A few games are played again one by one, for their mistakes or to time the bots."""
        results, with_mistakes = bulk.play_deals(deals)
        again: dict[int, Conduct] = defaultdict(Conduct)
        for seating, seed in with_mistakes:
            self._judge([self.play(seating, seed)], seating, again)
        cycle = len(self.plan.lineups)
        for number in (number for number in deals if number // cycle % _TIMED_IN_BULK == 0):
            seed, _, order = self.plan.deal(number)
            self.play(order, seed, results.conduct)
        for entrant, conduct in again.items():
            results.conduct[entrant].mistakes = conduct.mistakes
        return results

    def _judge(self, games: list[Played], lineup: Lineup, conduct: dict[int, Conduct]) -> _Shares:
        """Shares out one deal, and notes its mistakes and faults in `conduct`."""
        seats, auditor = self.plan.seats, self._auditor
        column = {entrant: index for index, entrant in enumerate(members(lineup))}
        won, adjusted, by_seat = [0.0] * len(column), [0.0] * len(column), [0.0] * seats
        for played in games:
            sharers = played.winners or range(seats)
            share = 1 / len(sharers) / seats
            for seat in sharers:
                won[column[played.seating[seat]]] += share
                adjusted[column[played.seating[seat]]] += share
                by_seat[seat] += share
            if auditor:
                luck, losses = auditor.audit(played.moves)
                for seat, entrant in enumerate(played.seating):
                    adjusted[column[entrant]] -= luck[seat] / seats
                for loss in losses:
                    _note_loss(played, loss, conduct[played.seating[loss.seat]])
            if played.fault:
                offender = conduct[played.seating[played.state.to_move]]
                _note_fault(played, played.fault, offender)
                offender.lost += auditor.stake(played.state) if auditor else 0
                for before, _, _ in self._game.steps(played.moves):
                    if before.to_move != CHANCE:
                        conduct[played.seating[before.to_move]].has_moved = True
            else:
                for entrant in column:
                    conduct[entrant].finished += 1
        return _Shares(won, adjusted, by_seat)

    def _review(self, played: Played, conduct: dict[int, Conduct]) -> None:
        record = self.record(played._replace(moves=played.moves[:_REVIEWED_MOVES]))
        for mistake in review(record, wait=True).mistakes:
            loss = Loss(float(mistake.cost), mistake.seat, mistake.index, mistake.better)
            _note_loss(played, loss, conduct[played.seating[mistake.seat]])

    def play(self, seating: Lineup, seed: int, clocks: dict[int, Conduct] | None = None) -> Played:
        choosers, pipes = [], []
        for seat, entrant in enumerate(seating):
            bot = self._bot(entrant, seating[:seat].count(entrant))
            choosers.append(bot.choose if clocks is None else _timed(bot, clocks[entrant]))
            if isinstance(bot, PipeBot | ObjectBot):
                bot.begin(derive(seed, f"seat {seat}"))
            if isinstance(bot, PipeBot):
                self._keep_alive(bot)
                pipes.append(bot)
        outcome = self._play_whole(seating, seed, choosers, clocks) if len(pipes) == 1 else None
        if not outcome:
            self._rng.seed(_rivals_seed(seed))
            outcome = play_out(self._game, choosers, Dice(seed))
        moves, state, fault = outcome
        winners = self._game.winners(state)
        if fault:
            offender = seating[state.to_move]
            winners = tuple(seat for seat, entrant in enumerate(seating) if entrant != offender)
        for pipe in pipes:
            pipe.announce(state.scores, winners)
        return Played(seating, seed, moves, state, winners, fault)

    def _play_whole(
        self, seating: Lineup, seed: int, choosers: list[Chooser], clocks: dict[int, Conduct] | None
    ) -> Outcome | None:
        """The game as played in the process of its one author's bot, if it can be."""
        hosts = [seat for seat, entrant in enumerate(seating) if entrant not in self._guests]
        if len(hosts) != 1:
            return None
        [seat], specs = hosts, self.plan.bots
        bot = self._bot(seating[seat], 0)
        if isinstance(bot, PipeBot) and bot not in self._whole_games:
            guests = [specs[entrant] for entrant in self._guests]
            self._whole_games[bot] = WholeGames(bot, self._game, guests)
        seeds = Seeds(seed, derive(seed, f"seat {seat}"), _rivals_seed(seed))
        if clocks is not None:
            self._rng.seed(seeds.rivals)
        checks = None if clocks is None else choosers
        whole = self._whole_games[bot].play([specs[each] for each in seating], seat, seeds, checks)
        if whole and clocks is not None:
            clocks[seating[seat]].timed_moves += whole.own_moves
            clocks[seating[seat]].timed_seconds += whole.own_seconds
        return whole.outcome if whole else None

    def _keep_alive(self, bot: PipeBot) -> None:
        """Makes room for its process, by ending the one that has waited longest."""
        self._alive.pop(bot, None)
        self._alive[bot] = None
        if len(self._alive) > MAX_ALIVE:
            idle = next(iter(self._alive))
            del self._alive[idle]
            idle.close(grace=0)

    def record(self, played: Played) -> Record:
        names = tuple(self._names[entrant] for entrant in played.seating)
        result = self._game.result(played.state, names)
        if played.fault:
            result = f"{names[played.state.to_move]} forfeits: it {played.fault.reason}"
        notes = {"seed": str(played.seed), "result": result}
        return Record(self._game, names, tuple(played.moves), notes)

    def _bot(self, entrant: int, copy: int) -> Bot:
        """A bot with several seats at one table has a copy of itself for each."""
        if bot := self._bots.get((entrant, copy)):
            return bot
        plan, spec = self.plan, self.plan.bots[entrant]
        if entrant in plan.objects:
            seconds = plan.limits.move_seconds
            bot = ObjectBot(plan.objects[entrant], self._game, seconds, self._names[entrant])
        elif is_external(spec):
            bot = PipeBot(spec, self._game, plan.limits, plan.folder, self._names[entrant])
        else:
            bot = make_bot(spec, self._game, self._rng)
        self._bots[entrant, copy] = bot
        return bot


def _guests_of(plan: Plan) -> list[int]:
    """The built-in bots that may play in a Python bot's process: all but the slow ones."""
    if not plan.whole_games or plan.limits.trace:
        return []
    is_solved = brain_for(plan.rules()).exact
    return [
        entrant
        for entrant, spec in enumerate(plan.bots)
        if not (entrant in plan.objects or is_external(spec))
        and (is_solved or not needs_strategy(spec))
    ]


def _rivals_seed(seed: int) -> int:
    return ~seed << 1  # Any seed but that of the dice.


def _note_loss(played: Played, loss: Loss, conduct: Conduct) -> None:
    conduct.lost += loss.cost
    if len(conduct.mistakes) < KEPT_MISTAKES or loss.cost > conduct.mistakes[-1].cost:
        position = Position(played.seating, played.seed, played.moves[: loss.moves_before])
        mistake = KeptMistake(loss.cost, played.moves[loss.moves_before], loss.best, position)
        conduct.mistakes = worst([*conduct.mistakes, mistake])


def _note_fault(played: Played, error: ForfeitError, conduct: Conduct) -> None:
    conduct.faults[error.kind] += 1
    position = Position(played.seating, played.seed, played.moves)
    fault = KeptForfeit(error.kind, error.reason, error.errors, position)
    conduct.forfeits = telling([*conduct.forfeits, fault])


def _timed(bot: Bot, conduct: Conduct) -> Chooser:
    def choose(state: Any) -> str:
        if isinstance(bot, PipeBot):
            bot.start()  # Starting up is no part of a move.
        began = perf_counter()
        move = bot.choose(state)
        conduct.timed_seconds += perf_counter() - began
        conduct.timed_moves += 1
        return move

    return choose
