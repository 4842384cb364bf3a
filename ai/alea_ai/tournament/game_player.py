"""Plays a tournament's games one by one, and looks after the bots' processes."""

from collections.abc import Sequence
from random import Random
from time import perf_counter
from typing import Any, NamedTuple

from alea.dice import Dice
from alea.records import Record
from alea_ai.bot import Bot
from alea_ai.bots import is_external, make_bot, needs_strategy
from alea_ai.external.faults import ForfeitError
from alea_ai.external.object_bot import ObjectBot
from alea_ai.external.pipe import GRACE_SECONDS, PipeBot
from alea_ai.games import brain_for
from alea_ai.play_out import Chooser, Outcome, play_out
from alea_ai.tournament.plan import MAX_ALIVE, Lineup, Plan, derive
from alea_ai.tournament.results import Conduct
from alea_ai.whole_games import Seeds, WholeGames


class Played(NamedTuple):
    seating: Lineup
    seed: int
    moves: list[str]
    state: Any
    winners: Sequence[int]  # none if the game was given up
    fault: ForfeitError | None


class GamePlayer:
    """Plays games with one set of the bots. A game depends on its seating and its seed alone."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._game, self._names = plan, plan.rules(), plan.names
        self._rng = Random()
        self._bots: dict[tuple[int, int], Bot] = {}
        self._alive: dict[PipeBot, None] = {}  # the one that played last, last
        self._whole_games: dict[Bot, WholeGames] = {}
        self._light_rivals = _light_rivals_of(plan)
        for entrant in range(len(plan.bots)):
            self._bot(entrant, 0)  # A wrong name is refused before any game.

    def close(self, grace: float = GRACE_SECONDS) -> None:
        for bot in self._bots.values():
            if isinstance(bot, PipeBot):
                bot.close(grace)

    def play(self, seating: Lineup, seed: int, clocks: dict[int, Conduct] | None = None) -> Played:
        """Plays one game. With `clocks`, it adds the time of each bot's moves there."""
        choosers, pipes = [], []
        for seat, entrant in enumerate(seating):
            bot = self._bot(entrant, seating[:seat].count(entrant))
            choosers.append(bot.choose if clocks is None else _timed(bot, clocks[entrant]))
            if isinstance(bot, PipeBot | ObjectBot):
                bot.begin(derive(seed, f"seat {seat}"))
            if isinstance(bot, PipeBot):
                self._keep_alive(bot)
                pipes.append(bot)
        if clocks is not None:
            for entrant in set(seating):
                clocks[entrant].timed_games += 1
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
            pipe.end(state.scores, winners)
        return Played(seating, seed, moves, state, winners, fault)

    def _play_whole(
        self, seating: Lineup, seed: int, choosers: list[Chooser], clocks: dict[int, Conduct] | None
    ) -> Outcome | None:
        """Plays the game in the process of its one author's bot. Returns None if it cannot."""
        others = [seat for seat, entrant in enumerate(seating) if entrant not in self._light_rivals]
        if len(others) != 1:
            return None
        [seat] = others
        specs = self._plan.bots
        bot = self._bot(seating[seat], 0)
        if isinstance(bot, PipeBot) and bot not in self._whole_games:
            rivals = [specs[entrant] for entrant in self._light_rivals]
            self._whole_games[bot] = WholeGames(bot, self._game, rivals)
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
        """Makes room for a bot's process, by ending the one that has been idle longest."""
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
        """Returns an entrant's bot. One with several seats at a table has a copy for each."""
        if bot := self._bots.get((entrant, copy)):
            return bot
        plan, spec = self._plan, self._plan.bots[entrant]
        if entrant in plan.objects:
            seconds = plan.limits.move_seconds
            bot = ObjectBot(plan.objects[entrant], self._game, seconds, self._names[entrant])
        elif is_external(spec):
            name, submission = self._names[entrant], plan.submissions.get(entrant)
            bot = PipeBot(spec, self._game, plan.limits, plan.folder, name, submission)
        else:
            bot = make_bot(spec, self._game, self._rng)
        self._bots[entrant, copy] = bot
        return bot


def _light_rivals_of(plan: Plan) -> list[int]:
    """Returns the built-in bots that may play in a Python bot's process: all but the slow ones."""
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


def _timed(bot: Bot, conduct: Conduct) -> Chooser:
    """Returns the bot's `choose`, which also adds each move's time to `conduct`."""

    def choose(state: Any) -> str:
        if isinstance(bot, PipeBot):
            bot.start()  # Starting up is no part of a move.
        began = perf_counter()
        move = bot.choose(state)
        conduct.timed_seconds += perf_counter() - began
        conduct.timed_moves += 1
        return move

    return choose
