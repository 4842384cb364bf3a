"""Plays deals, and keeps their results."""

from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from alea.game import CHANCE
from alea.records import write_record
from alea_ai.coach import review
from alea_ai.external.faults import ForfeitError
from alea_ai.external.pipe import GRACE_SECONDS
from alea_ai.tournament import bulk_deals
from alea_ai.tournament.game_player import GamePlayer, Played
from alea_ai.tournament.luck import Auditor, Loss
from alea_ai.tournament.plan import Lineup, Plan
from alea_ai.tournament.results import (
    KEPT_MISTAKES,
    Conduct,
    KeptForfeit,
    KeptMistake,
    Position,
    Results,
    Sums,
    dice_groups,
    distinct_forfeits,
    failing,
    members,
    worst,
)

# Reading the clock takes as long as a quick bot's move, so only one deal in this many is timed.
_TIMED = 16
_TIMED_IN_BULK = 4096
_REVIEWED_MOVES = 1000  # of one game


class Batch(NamedTuple):
    results: Results
    records: str


class _Shares(NamedTuple):
    """One deal's row in each of the results' sums."""

    won: list[float]
    adjusted: list[float]
    by_seat: list[float]


class Dealer:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._game = plan.rules()
        self._auditor = Auditor(self._game) if plan.adjust else None
        self._player = GamePlayer(plan)

    def close(self, grace: float = GRACE_SECONDS) -> None:
        self._player.close(grace)

    def play_deals(self, deals: range, withdrawn: frozenset[int] = frozenset()) -> Batch:
        """Plays some deals, except those of a withdrawn bot, and sums up their results."""
        if len(deals) >= bulk_deals.FEWEST and self._bulk:
            return self._play_in_bulk(self._bulk, deals)
        conduct: dict[int, Conduct] = defaultdict(Conduct)
        rows: dict[Lineup, list[_Shares]] = defaultdict(list)
        numbers: dict[Lineup, list[int]] = defaultdict(list)
        given_up: Counter[Lineup] = Counter()
        moves = 0
        records = []
        for number in deals:
            seed, lineup, order = self.plan.deal(number)
            if not withdrawn.isdisjoint(lineup):
                continue
            clocks = conduct if number // len(self.plan.lineups) % _TIMED == 0 else None
            games = [self._player.play(*game, clocks) for game in self.plan.rotations(seed, order)]
            rows[lineup].append(self._judge(games, lineup, conduct))
            numbers[lineup].append(number)
            for played in games:
                moves += len(played.moves)
                if not played.winners:
                    given_up[lineup] += 1
                if played.fault:
                    withdrawn |= failing(conduct)
                if number in self.plan.reviewed:
                    self._review(played, conduct)
                if self.plan.records:
                    records.append(write_record(self._player.record(played)) + "\n")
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
            by_dice={
                lineup: dice_groups(self.plan, numbers[lineup], [row.adjusted for row in its_rows])
                for lineup, its_rows in rows.items()
                if self.plan.same_dice
            },
        )
        return Batch(results, "".join(records))

    @cached_property
    def _bulk(self) -> bulk_deals.BulkDealer | None:
        return bulk_deals.BulkDealer(self.plan) if bulk_deals.suits_bulk(self.plan) else None

    def _play_in_bulk(self, bulk: bulk_deals.BulkDealer, deals: range) -> Batch:
        """Plays deals in bulk, and a few again one by one, for their mistakes or to time bots."""
        results, with_mistakes, records = bulk.play_deals(deals)
        again: dict[int, Conduct] = defaultdict(Conduct)
        for seating, seed in with_mistakes:
            self._judge([self._player.play(seating, seed)], seating, again)
        cycle = len(self.plan.lineups)
        for number in deals:
            if number // cycle % _TIMED_IN_BULK == 0:
                seed, _, order = self.plan.deal(number)
                self._player.play(order, seed, results.conduct)
        for entrant, conduct in again.items():
            results.conduct[entrant].mistakes = conduct.mistakes
        return Batch(results, records)

    def _judge(self, games: list[Played], lineup: Lineup, conduct: dict[int, Conduct]) -> _Shares:
        """Shares out one deal, and notes its mistakes and faults in `conduct`."""
        seats, auditor = self.plan.seats, self._auditor
        column = {entrant: index for index, entrant in enumerate(members(lineup))}
        won = [0.0] * len(column)
        adjusted = [0.0] * len(column)
        by_seat = [0.0] * seats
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
                if auditor and self.plan.counts_losses:
                    offender.lost += auditor.stake(played.state)
                for before, _, _ in self._game.steps(played.moves):
                    if before.to_move != CHANCE:
                        conduct[played.seating[before.to_move]].has_moved = True
            else:
                for entrant in column:
                    conduct[entrant].finished += 1
        return _Shares(won, adjusted, by_seat)

    def _review(self, played: Played, conduct: dict[int, Conduct]) -> None:
        """Has the coach look for mistakes in a game, and notes them in `conduct`."""
        record = self._player.record(played._replace(moves=played.moves[:_REVIEWED_MOVES]))
        for mistake in review(record, wait=True, explain=False).mistakes:
            loss = Loss(float(mistake.cost), mistake.seat, mistake.index, mistake.better)
            _note_loss(played, loss, conduct[played.seating[mistake.seat]])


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
    conduct.forfeits = distinct_forfeits([*conduct.forfeits, fault])
